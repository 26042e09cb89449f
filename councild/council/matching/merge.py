"""This module says which findings of different seats describe one issue.

A false merge fakes agreement, which is worse than a missed one. So a merge takes either like words,
for which a shared place lowers the bar and a different one raises it, or one verified quote.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from councild.council.matching import linkage, similarity

THRESHOLD = 0.18  # The mean score between two groups at which they join.
BARELY = THRESHOLD + 0.001  # Still enough once averaging has rounded it.
# A few texts cannot show which words are common. So words with no shared place to back them score
# less, by this over the number of texts.
CAUTION = 0.2
NEAR_LINES = 3
FAR_LINES = 10
# What the likeness of two wordings is multiplied by, for where the claims point.
SAME_PLACE = 1.5
NEXT_DOOR = 0.75  # Near lines, but the verified quotes show that other code is meant.
ELSEWHERE = 0.5
MIN_QUOTE = 12  # Characters. A shorter quote, such as `return None`, could be from anywhere.


@dataclass(frozen=True)
class Claim:
    seat: str
    text: str
    level: int = 0  # Of severity, counted down from the gravest.
    file: str = ""
    line: int | None = None
    quote: str = ""
    verified: bool = False  # The quote stands in that file, at that line.

    @cached_property
    def path(self) -> str:
        """The file with a leading slash, so that one spelling can be the tail of another."""
        path = self.file.strip().replace("\\", "/").removeprefix("./").lstrip("/").casefold()
        return path and f"/{path}"

    @cached_property
    def code(self) -> str:
        """The quote without the spaces and signs that differ between two copies of it."""
        return re.sub(r"\W+", "", self.quote)

    @cached_property
    def span(self) -> int:
        """How many lines the quote runs on for, after its first."""
        return self.quote.strip().count("\n")


@lru_cache(maxsize=64)
def cluster(claims: tuple[Claim, ...]) -> tuple[tuple[int, ...], ...]:
    """Groups of indexes, each with its most central claim first and at most one of any seat."""
    # An order of our own, so that ties fall the same way whichever seat answered first.
    order = sorted(range(len(claims)), key=lambda index: repr(claims[index]))
    ordered = [claims[index] for index in order]
    points = similarity.vectors([claim.text for claim in ordered])
    caution = CAUTION / max(1, len(claims))
    clusters = []
    for block in linkage.blocks(points):
        scores = _scores([ordered[n] for n in block], [points[n] for n in block], caution)
        for group in linkage.groups(scores, THRESHOLD):
            clusters.append(tuple(order[block[n]] for n in _central_first(group, scores)))
    return tuple(sorted(clusters, key=min))


def _central_first(group: list[int], scores: list[list[float]]) -> list[int]:
    return sorted(sorted(group), key=lambda one: -math.fsum(scores[one][other] for other in group))


def _scores(
    claims: Sequence[Claim], points: Sequence[similarity.Vector], caution: float
) -> list[list[float]]:
    rows = [
        [
            _score(claim, other, likeness, caution)
            for other, likeness in zip(claims, row, strict=False)
        ]
        for claim, row in zip(claims, similarity.cosines(points), strict=True)
    ]
    for earlier, later in _joined_by_quote(claims):
        rows[later][earlier] += 1
    for index, row in enumerate(rows):
        row += [0.0, *(later[index] for later in rows[index + 1 :])]
    return rows


def _score(one: Claim, other: Claim, likeness: float, caution: float) -> float:
    if one.seat == other.seat or not (closeness := _closeness(one, other)):
        return linkage.APART
    score = likeness * closeness - (0 if closeness == SAME_PLACE else caution)
    # Ratings that cannot confirm each other join last, so neither takes the place of one that can.
    return score if abs(one.level - other.level) <= 1 else min(score, BARELY)


def _closeness(one: Claim, other: Claim) -> float:
    """Zero where they cannot be one issue: the same mistake in two places is two findings."""
    if not (one.path and other.path):
        return 1
    if one.verified and other.verified:
        return _verified_closeness(one, other)
    if not (one.path.endswith(other.path) or other.path.endswith(one.path)):
        return 0
    same_code = _same_code(one, other) and min(len(one.code), len(other.code)) >= MIN_QUOTE
    if one.line is None or other.line is None:
        return SAME_PLACE if same_code else 1
    distance = abs(one.line - other.line)
    if distance <= NEAR_LINES:
        return SAME_PLACE if same_code or not distance else 1
    if same_code:
        return 1  # Models miscount lines.
    return 0 if one.code and other.code and distance > FAR_LINES else ELSEWHERE


def is_elsewhere(one: Claim, other: Claim) -> bool:
    """Whether both give a line, and neither that line nor their code is the same."""
    is_same = _closeness(one, other) == SAME_PLACE or _same_code(one, other)
    return bool(one.line and other.line) and not is_same


def _verified_closeness(one: Claim, other: Claim) -> float:
    if one.file != other.file:
        return 0
    distance = abs((one.line or 0) - (other.line or 0))
    if not distance or _same_quote(one, other):
        return SAME_PLACE
    if distance <= NEAR_LINES:
        return NEXT_DOOR
    return 0 if distance > FAR_LINES or one.code == other.code else ELSEWHERE


def _same_code(one: Claim, other: Claim) -> bool:
    return bool(one.code and other.code) and (one.code in other.code or other.code in one.code)


def _same_quote(one: Claim, other: Claim) -> bool:
    """Whether one verified quote is part of the other, and no copy from elsewhere in the file."""
    span = max(one.span, other.span)
    return abs((one.line or 0) - (other.line or 0)) <= span and _same_code(one, other)


def _joined_by_quote(claims: Sequence[Claim]) -> Iterator[tuple[int, int]]:
    """Pairs with the same verified quote, where the quote cannot mean any other finding."""
    by_file: dict[str, list[int]] = {}
    for index, claim in enumerate(claims):
        if claim.file:
            by_file.setdefault(claim.file, []).append(index)
    for here in by_file.values():
        quoted = [n for n in here if claims[n].verified]
        quoting = {n: {n} for n in quoted}
        for a, b in combinations(quoted, 2):
            if _same_quote(claims[a], claims[b]):
                quoting[a].add(b)
                quoting[b].add(a)
        at_line: dict[int | None, set[int]] = {}
        for n in here:
            at_line.setdefault(claims[n].line, set()).add(n)
        there = {n: quoting[n] | at_line[claims[n].line] for n in quoted}
        clear = [n for n in quoted if len({claims[m].seat for m in there[n]}) == len(there[n])]
        for a, b in combinations(clear, 2):
            # A long quote may hold a second finding, and then does not say which one it means.
            if b in quoting[a] and quoting[a] <= there[b] and quoting[b] <= there[a]:
                yield a, b
