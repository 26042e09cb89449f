"""This module lays out a document's text, and finds its pages again."""

import re
import textwrap
from collections.abc import Sequence

from councild.model.base import some
from councild.model.material import CONVERTED

WIDTH = 240  # Tools and excerpts cut longer lines.
EXPLAINED = (
    "A PDF, DOCX or HTML document is given as text, in which a line `[Page 3]` starts that page. "
    f"Cite it by its own name. Tools read it under that name with `{CONVERTED}` added."
)

MARK = re.compile(r"^\[Page (\d+)\]$", re.MULTILINE)
LINK = re.compile(r"<https?://[^\s<>]+>")


def joined(pages: Sequence[str], *, is_numbered: bool) -> str:
    """A line of the document that looks like a mark is changed, so that it moves no page."""
    texts = [MARK.sub(r"(Page \1)", _wrapped(page)) for page in pages]
    if is_numbered:
        texts = [f"[Page {number}]\n{text}" for number, text in enumerate(texts, 1)]
    return "\n\n".join(texts) + "\n"


def not_read(pictures: Sequence[int]) -> str:
    listed = some([str(number) for number in pictures])
    return (
        f"a picture with no text is all there is on {'pages' if pictures[1:] else 'page'} {listed}"
    )


def at(lines: Sequence[str], index: int) -> int | None:
    """The page on which a line stands."""
    marks = (MARK.match(lines[above]) for above in range(index, -1, -1))
    return next((int(mark[1]) for mark in marks if mark), None)


def _wrapped(page: str) -> str:
    wrapper = textwrap.TextWrapper(WIDTH, break_long_words=False, break_on_hyphens=False)
    lines = (line.rstrip() for line in page.strip().splitlines())
    return "\n".join(wrapper.fill(line) if len(line) > WIDTH else line for line in lines)
