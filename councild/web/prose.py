"""This module turns Markdown from models and people into HTML that runs and fetches nothing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from councild.web import tones

HEADING_SHIFT = 3  # Their headings rank below the page's own.
LONGEST_CELL = 60  # Characters. A table with a longer cell is laid out as a list.
_MOVED = " → "


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("https://", "http://", "mailto:"))


def _image(_: RendererHTML, tokens: Sequence[Token], index: int, *__: object) -> str:
    return escape(f"[image: {tokens[index].content or 'not loaded'}]")


_parser, _ours = _Parser("js-default", {"html": False}), MarkdownIt("js-default", {"html": False})
_parser.add_render_rule("image", _image)


def _html(tokens: Sequence[Token], shift: int) -> Markup:
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which the page's policy forbids.
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + shift, 6)}"
    return Markup(_parser.renderer.render(tokens, _parser.options, {}))


@lru_cache(maxsize=512)
def block(text: str) -> Markup:
    return _html(_parser.parse(text), HEADING_SHIFT)


def inline(text: str) -> Markup:
    return Markup(_parser.renderInline(text))


def anchor(file: str) -> str:
    return f"file-{file}"


def _link(children: Sequence[Token], files: Sequence[str]) -> None:
    """A link to a file leads to its place on the page, and any other but to the web is text."""
    ends = (token for token in children if token.type == "link_close")
    for start, end in zip((x for x in children if x.type == "link_open"), ends, strict=True):
        address = str(start.attrs["href"])
        if unquote(address) in files:
            start.attrs["href"] = f"#{anchor(address)}"
        elif not _parser.validateLink(address):
            start.tag, end.tag, start.attrs = "span", "span", {}


def _tagged(cell: Token) -> None:
    words = cell.content.split(_MOVED)
    if all(tones.tone(word) != "plain" for word in words):
        tags = (f'<span class="tag {tones.tone(word)}">{word}</span>' for word in words)
        cell.children = [Token("html_inline", "", 0, content=_MOVED.join(tags))]


def _lay_out(table: Sequence[Token]) -> None:
    """Each cell learns its column's name, which it shows where the table becomes a list."""
    heads = [cell.content for start, cell in pairwise(table) if start.type == "th_open"]
    cells = [(start, cell) for start, cell in pairwise(table) if start.type == "td_open"]
    long = {n % len(heads) for n, (_, x) in enumerate(cells) if len(x.content) > LONGEST_CELL}
    table[0].attrs = {"class": "listed"} if long else {"tabindex": "0"}
    for n, (start, cell) in enumerate(cells):
        start.attrs["data-label"] = heads[n % len(heads)]
        start.attrs["class"] = "long" * (n % len(heads) in long) or "blank" * (cell.content == "–")
        _tagged(cell)


def _tables(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    edges = [n for n, token in enumerate(tokens) if token.tag == "table"]
    return (tokens[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def record(text: str, files: Sequence[str] = (), shift: int = 0) -> Markup:
    """Print a part of a page that councild wrote. The web page has each of these `files`."""
    tokens = _ours.parse(text)
    for token in tokens:
        _link(token.children or (), files)
    for table in _tables(tokens):
        _lay_out(table)
    return _html(tokens, shift)
