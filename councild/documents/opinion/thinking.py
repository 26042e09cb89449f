"""This module finds where a model's thinking aloud ends and its answer begins."""

import re
from typing import NamedTuple

from councild.documents.opinion import markup, typed
from councild.documents.opinion.loose import lines
from councild.model.base import Problem

CUT_OFF = "It is cut off before the answer begins. Give the whole answer."
_OPENING = re.compile(r"\s*<(think|thinking)>")
_CLOSING = re.compile(r"</think(?:ing)?>")


class Cut(NamedTuple):
    line: int
    tag: str
    answer: str  # What follows the tag, on the lines where it stood.
    plain: bool  # What comes before is running prose, as thinking is and a document is not.


def without(text: str) -> str:
    """Return the text less the thinking that it opens with, on the lines where it stood."""
    opening = _OPENING.match(text)
    if not opening:
        return text
    thought, closed, answer = text.partition(f"</{opening[1]}>")
    if not closed:
        raise Problem(CUT_OFF)
    return "\n" * thought.count("\n") + answer


def lone_tag(text: str) -> Cut | None:
    """Return the last closing tag that is not in code, in JSON or in the middle of a sentence."""
    if not _CLOSING.search(text):
        return None
    rows = _without_json(text).split("\n")
    found, headed, fences, at = None, False, True, 0
    while at < len(rows):
        if fences and (fence := markup.fence(rows, at)):
            fences = fence[1] < len(rows)
            at = fence[1] if fences else at
        elif "</think" in rows[at]:
            *_, tag = None, *_CLOSING.finditer(markup.masked(rows[at]))
            if tag and _ends_thought(rows[at][: tag.start()], rows[at][tag.end() :].strip()):
                found = at, tag, headed
        headed |= bool(lines.HEADING.match(rows[at]))
        at += 1
    if not found:
        return None
    at, tag, headed = found
    end = sum(len(row) + 1 for row in rows[:at]) + tag.end()
    opens = markup.speaks(text.lstrip().partition("\n")[0])
    return Cut(at + 1, tag[0], "\n" * at + text[end:], plain=not headed and not opens)


def _ends_thought(before: str, after: str) -> bool:
    begins = not after or after.startswith(("{", "```")) or markup.speaks(after)
    return begins or not before.strip()


def _without_json(text: str) -> str:
    """Return text of the same length, in which no JSON string holds a tag."""
    kept, at = [], 0
    for start, end, _ in typed.objects(text):
        kept += [text[at:start], text[start:end].replace("<", " ")]
        at = end
    return "".join(kept) + text[at:]
