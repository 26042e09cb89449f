"""This module marks a finding's quote, from its first line to its last, in the lines around it."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from councild.model.case import MergedFinding

LEAST_MATCH = 6  # Characters other than white space.
MOST_COMPARED = 2000


@dataclass(frozen=True)
class Line:
    number: int | None  # It has none if it is of the quote, past the end of the excerpt.
    text: str
    is_quoted: bool


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _line_at(lines: list[str], offset: int) -> int:
    return sum(end <= offset for end in accumulate(len(_squeezed(line)) for line in lines))


@lru_cache(maxsize=512)
def _span(excerpt: str, quote: str, cited: int) -> tuple[int, int, list[str]]:
    """Return the first and last line of the quote, and what is left of it after the excerpt."""
    shown, said = excerpt.split("\n"), quote.split("\n")
    source, wanted = _squeezed(excerpt), _squeezed(quote)[:MOST_COMPARED]
    if wanted in _squeezed("".join(shown[cited : cited + 1])):
        return cited, cited, []
    # The quote was found already, though perhaps with an elision or with numbers in its margin.
    blocks = SequenceMatcher(None, source, wanted, autojunk=False).get_matching_blocks()
    found = [block for block in blocks if block.size >= LEAST_MATCH]
    if not found:
        return cited, cited, []
    end = found[-1]
    first, last = _line_at(shown, found[0].a), _line_at(shown, end.a + end.size - 1)
    is_cut = not "".join(shown[last + 1 :]).strip()
    rest = said[_line_at(said, end.b + end.size - 1) + 1 :] if is_cut else []
    return min(first, cited), len(shown) if rest else last, rest


def lines(finding: MergedFinding) -> list[Line]:
    if not (finding.excerpt and finding.excerpt_line):
        return []
    cited = (finding.line or finding.excerpt_line) - finding.excerpt_line
    is_found = finding.evidence_status in ("verified", "moved")
    first, last, rest = _span(finding.excerpt, finding.evidence * is_found, cited)
    shown = enumerate(finding.excerpt.split("\n"))
    around = [Line(finding.excerpt_line + n, text, first <= n <= last) for n, text in shown]
    return around + [Line(None, text, True) for text in rest]
