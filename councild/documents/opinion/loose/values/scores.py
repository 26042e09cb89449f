"""This module reads the scores given to a question's options, in lines and in tables."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from councild.documents.opinion.loose import lines
from councild.documents.opinion.loose.values import options, words

_NUMBER = re.compile(r"[\s*]*\d+(?:[.,]\d+)?(?:\s?(?:/|out of)\s?\d+)?[\s*]*(?:\(.*\))?")
_TOP = re.compile(r"(?:/|out of|[-–]|to) ?(\d+)")
_ORDER = re.compile(r"\W*(?:#|no|rank|ranking|order|place)\W*", re.I)
_REVERSED = re.compile(
    r"\b(?:1|lower|lowest)\b[ (=:–-]{1,4}(?:is |being |means )?(?:the )?(?:best|better)\b(?!-)",
    re.I,
)


class Scored(NamedTuple):
    scores: list[tuple[str, int | None]]  # A score off the scale is None.
    prose: str  # The text itself, if it says more than the scores do.


def is_reversed(text: str, offered: Sequence[str] = ()) -> bool:
    """Tell whether it explains a scale on which 1 is best. An option's name explains nothing."""
    for option in offered:
        text = re.sub(rf"(?<!\w){re.escape(option)}(?!\w)", "option", text, flags=re.I)
    return bool(_REVERSED.search(text)) and not lines.BULLET.match(text)


def may_be_ranks(given: Mapping[str, int]) -> bool:
    return len(given) > 1 and sorted(given.values()) == list(range(1, len(given) + 1))


def read(rows: Sequence[str], offered: Sequence[str]) -> Iterator[Scored]:
    for barred, group in itertools.groupby(rows, key=lambda row: "|" in row):
        block = list(group)
        if barred and (block[0].startswith("|") or any(map(lines.DIVIDER.fullmatch, block))):
            yield _table(block, offered)
            continue
        for row in block:
            found = options.scores(row, offered)
            needed = sum(len(words.terms(option)) + 2 for option, _ in found)
            yield Scored(found, row if not found or len(words.terms(row)) > needed else "")


def _table(block: list[str], offered: Sequence[str]) -> Scored:
    body = [lines.cells(row)[:20] for row in block if not lines.DIVIDER.fullmatch(row)]
    header = body.pop(0) if body and not any(map(_NUMBER.fullmatch, body[0])) else []
    column = _column(header, body)
    if column is None:
        return Scored([], "\n".join(block))
    top = _TOP.search("".join(header[column : column + 1]))
    found = []
    for row in (row for row in body if column < len(row)):
        label = next((cell for cell in row if not _NUMBER.fullmatch(cell)), row[0])
        scale = f"/{top[1]}" if top and row[column].strip("*").isdigit() else ""
        found += options.scores(f"{label}: {row[column].strip('*')}{scale}", offered)
    whole = len(found) == len(body) and all(len(row) == 2 for row in body)
    return Scored(found, "" if whole else "\n".join(block))


def _column(header: list[str], body: list[list[str]]) -> int | None:
    """Return the one column that is headed as the score, or else the one that holds numbers."""
    found = {at for at, cell in enumerate(header) if lines.SCORE_COLUMN.fullmatch(cell)}
    if not found:
        found = {at for row in body for at, cell in enumerate(row) if _NUMBER.fullmatch(cell)}
        found -= {at for at, cell in enumerate(header) if _ORDER.fullmatch(cell)}
    return found.pop() if len(found) == 1 else None
