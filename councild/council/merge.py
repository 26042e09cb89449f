"""Which claims describe one issue, and which of those deny what the rest assert.

A false merge fakes consensus, which is worse than a missed one. So wording must always carry a
merge: a shared place lowers the bar and a different one raises it or forbids the merge.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from councild.council import dissent, linkage, similarity

THRESHOLD = 0.17  # The mean score between two groups at which they join.
NEAR_LINES = 3
FAR_LINES = 20
# What the likeness of two wordings is multiplied by, for where the claims point.
SAME_PLACE = 2.0
NEAR = 1.1
ELSEWHERE = 0.5
MIN_QUOTE = 12  # Characters. A shorter quote, such as `return None`, could be from anywhere.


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
    members: tuple[int, ...]  # Indexes of claims, the most central first and dissenters last.
    dissenters: tuple[int, ...] = ()  # The members that deny what the others assert.


class _Place(NamedTuple):
    claim: Claim
    path: str  # With a leading slash, so that one can be the tail of another.
    name: str
    mentions: set[str]  # Words of the text that could be the name of another file.
    quote: str  # Without white space.


@lru_cache(maxsize=64)
def cluster(claims: tuple[Claim, ...]) -> tuple[Cluster, ...]:
    """Every claim is in one cluster. Clusters come in the order of their first claim."""
    # An order of our own, so that ties fall the same way whichever seat answered first.
    order = sorted(range(len(claims)), key=lambda index: _sort_key(claims[index]))
    texts = [_emphasis(claims[index]) for index in order]
    points = similarity.vectors(texts, [claims[index].seat for index in order])
    clusters = []
    for block in linkage.blocks(points):
        indexes = [order[position] for position in block]
        scores = _scores([claims[i] for i in indexes], [points[position] for position in block])
        for group in linkage.groups(scores, THRESHOLD):
            members = [indexes[member] for member in _central_first(group, scores)]
            clusters.append(_with_dissent(members, claims))
    return tuple(sorted(clusters, key=lambda each: min(each.members)))


def _sort_key(claim: Claim) -> tuple[str, int, str, str, str, str]:
    return claim.file, claim.line or 0, claim.text, claim.seat, claim.title, claim.quote


def _emphasis(claim: Claim) -> similarity.Vector:
    if not claim.file:
        return similarity.emphasis(claim.text)
    # Two bugs in one line both name what stands there, and the place is counted separately.
    names = " ".join([claim.file, *similarity.identifiers(claim.text), claim.quote])
    return similarity.emphasis(claim.text, muted=set(similarity.terms(names)))


def _central_first(group: list[int], scores: list[list[float]]) -> list[int]:
    return sorted(sorted(group), key=lambda one: -math.fsum(scores[one][other] for other in group))


def _with_dissent(members: list[int], claims: Sequence[Claim]) -> Cluster:
    if len(members) == 1:
        return Cluster(tuple(members))
    headlines = [dissent.headline(claims[index].title, claims[index].text) for index in members]
    against = tuple(members[position] for position in dissent.dissenters(headlines))
    return Cluster((*(index for index in members if index not in against), *against), against)


def _scores(claims: Sequence[Claim], points: Sequence[similarity.Vector]) -> list[list[float]]:
    rows = similarity.cosines(points)
    places = [_place(claim) for claim in claims]
    for row, place in zip(rows, places, strict=True):
        if not place.path:
            continue
        for other, cosine in enumerate(row):
            if places[other].path:
                factor = _closeness(place, places[other])
                row[other] = cosine * factor if factor else linkage.APART
    for earlier, later in _alternatives(claims, rows):
        rows[later][earlier] = 0
    for earlier, later in _other_kinds(claims):
        rows[later][earlier] = linkage.APART
    for index, row in enumerate(rows):
        row += [0.0, *(later[index] for later in rows[index + 1 :])]
    return rows


def _alternatives(claims: Sequence[Claim], rows: list[list[float]]) -> Iterator[tuple[int, int]]:
    frames = [dissent.frame(claim.text) for claim in claims]
    terse = [index for index, frame in enumerate(frames) if frame]
    for earlier, later in combinations(terse, 2):
        if rows[later][earlier] > 0 and dissent.are_alternatives(frames[earlier], frames[later]):
            yield earlier, later


def _other_kinds(claims: Sequence[Claim]) -> Iterator[tuple[int, int]]:
    kinds = [dissent.injection(dissent.headline(claim.title, claim.text)) for claim in claims]
    named = [index for index, kind in enumerate(kinds) if kind]
    return ((one, other) for one, other in combinations(named, 2) if kinds[one] != kinds[other])


def _place(claim: Claim) -> _Place:
    path = claim.file.strip().replace("\\", "/").removeprefix("./").lstrip("/").casefold()
    name = path.rpartition("/")[2]
    words = re.findall(r"\w+(?:[.-]\w+)*", claim.text[: similarity.MAX_CHARACTERS].casefold())
    quote = re.sub(r"[\s`]+", "", claim.quote[: similarity.MAX_CHARACTERS])
    telling = quote if len(quote) >= MIN_QUOTE else ""
    return _Place(claim, path and f"/{path}", name, set(words) - {name}, telling)


def _closeness(one: _Place, other: _Place) -> float:
    """Zero where they cannot be one issue: the same mistake in two places is two findings."""
    if not (one.path.endswith(other.path) or other.path.endswith(one.path)):
        return ELSEWHERE if other.name in one.mentions or one.name in other.mentions else 0
    quoted = bool(one.quote and other.quote)
    same_code = quoted and (one.quote in other.quote or other.quote in one.quote)
    if one.claim.line is None or other.claim.line is None:
        return SAME_PLACE if same_code else ELSEWHERE if quoted else 1
    distance = abs(one.claim.line - other.claim.line)
    if one.claim.seat == other.claim.seat:
        return 0 if distance else ELSEWHERE  # Its author told them apart.
    if distance <= NEAR_LINES:
        return SAME_PLACE if same_code or not distance else NEAR
    if same_code:
        return 1  # Models miscount lines.
    return 0 if quoted and distance > FAR_LINES else ELSEWHERE
