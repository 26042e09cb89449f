"""Which claims describe one issue, and which of those deny what the rest assert.

A false merge fakes consensus, which is worse than a missed one. So wording must always carry a
merge: a shared place lowers the bar and a different one raises it, but neither decides alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from councild.council import linkage, similarity

THRESHOLD = 0.2  # The mean score between two groups at which they join.
NEAR_LINES = 3
FAR_LINES = 20
# What the likeness of two wordings is multiplied by, for where the claims point.
SAME_LINE = 1.6
NEAR = 1.15
FAR = 0.6
OTHER_FILE = 0.4


@dataclass(frozen=True)
class Claim:
    seat: str
    text: str  # Includes the title.
    title: str = ""
    file: str = ""
    line: int | None = None
    quote: str = ""


@dataclass(frozen=True)
class Cluster:
    members: tuple[int, ...]  # Indexes of claims, the most central first.
    dissenters: tuple[int, ...] = ()  # The members that deny what the others assert.


class _Place(NamedTuple):
    path: str  # With a leading slash, so that one can be the tail of another.
    line: int | None
    quote: str


@lru_cache(maxsize=64)
def cluster(claims: tuple[Claim, ...]) -> tuple[Cluster, ...]:
    """Every claim is in one cluster. Clusters come in the order of their first claim."""
    # An order of our own, so that ties fall the same way whichever seat answered first.
    order = sorted(range(len(claims)), key=lambda index: _sort_key(claims[index]))
    points = similarity.vectors([claims[index].text for index in order])
    clusters = []
    for block in linkage.blocks(points):
        indexes = [order[position] for position in block]
        scores = _scores([claims[i] for i in indexes], [points[position] for position in block])
        for group in linkage.groups(scores, THRESHOLD):
            members = tuple(indexes[member] for member in _central_first(group, scores))
            clusters.append(Cluster(members))
    return tuple(sorted(clusters, key=lambda each: min(each.members)))


def _sort_key(claim: Claim) -> tuple[str, int, str, str, str, str]:
    return claim.file, claim.line or 0, claim.text, claim.seat, claim.title, claim.quote


def _central_first(group: list[int], scores: list[list[float]]) -> list[int]:
    return sorted(sorted(group), key=lambda one: -sum(scores[one][other] for other in group))


def _scores(claims: Sequence[Claim], points: Sequence[similarity.Vector]) -> list[list[float]]:
    rows = similarity.cosines(points)
    places = [_place(claim) for claim in claims]
    for row, place in zip(rows, places, strict=True):
        if place.path or place.quote:
            for other, cosine in enumerate(row):
                if cosine:
                    row[other] = cosine * _closeness(place, places[other])
    for index, row in enumerate(rows):
        row += [0.0, *(later[index] for later in rows[index + 1 :])]
    return rows


def _place(claim: Claim) -> _Place:
    path = claim.file.strip().replace("\\", "/").removeprefix("./").lstrip("/").casefold()
    return _Place(path and f"/{path}", claim.line, re.sub(r"[\s`]+", "", claim.quote))


def _closeness(one: _Place, other: _Place) -> float:
    if not one.path or not other.path:
        return 1
    if not (one.path.endswith(other.path) or other.path.endswith(one.path)):
        return OTHER_FILE
    if one.line is None or other.line is None:
        return 1
    distance = abs(one.line - other.line)
    if distance == 0:
        return SAME_LINE
    return NEAR if distance <= NEAR_LINES else 1 if distance <= FAR_LINES else FAR
