"""This module turns Markdown from models and people into HTML that runs and fetches nothing."""

from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

HEADING_SHIFT = 3  # Their headings rank below the page's own.


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("https://", "http://", "mailto:"))


def _image(_: RendererHTML, tokens: Sequence[Token], index: int, *__: object) -> str:
    return escape(f"[image: {tokens[index].content or 'not loaded'}]")


_parser = _Parser("js-default", {"html": False})
_parser.add_render_rule("image", _image)


@lru_cache(maxsize=512)
def block(text: str) -> Markup:
    tokens = _parser.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which the page's policy forbids.
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + HEADING_SHIFT, 6)}"
    return Markup(_parser.renderer.render(tokens, _parser.options, {}))


def inline(text: str) -> Markup:
    return Markup(_parser.renderInline(text))
