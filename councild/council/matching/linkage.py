"""This module groups by likeness: average linkage, and cheaper ways for a crowd."""

import heapq
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from councild.council.matching.similarity import Vector, vectors

MAX_EXACT = 1000  # Linkage takes time and memory in the square of this.
BLOCK = 100
_LOOKED_AT = 200  # How many holders of its rarest terms an item looks through for neighbours.
_NEIGHBOURS = 6
_LOOKS_ALIKE = 0.3
APART = float("-inf")  # Survives averaging, so no group ever holds such a pair.


def groups(scores: Sequence[Sequence[float]], threshold: float) -> list[list[int]]:
    """Join the groups with the best mean score while it reaches the threshold.

    Follows a chain of nearest neighbours until two are each other's, which gives the same groups
    as always joining the best pair, in quadratic time.
    """
    rows = [list(row) for row in scores]
    for index, row in enumerate(rows):
        row[index] = APART
    growing = {index: [index] for index in range(len(rows))}
    finished = []
    chain: list[int] = []
    while growing:
        chain = chain or [next(iter(growing))]
        last = chain[-1]
        best = max(rows[last])
        if best < threshold:
            finished.append(growing.pop(chain.pop()))
        elif len(chain) > 1 and rows[last][chain[-2]] == best:
            kept = chain[-2]
            del chain[-2:]
            share = len(growing[last]) / (len(growing[last]) + len(growing[kept]))
            pairs = zip(rows[last], rows[kept], strict=True)
            rows[kept] = [share * one + (1 - share) * other for one, other in pairs]
            growing[kept] += growing.pop(last)
            for index in growing:
                rows[index][kept] = rows[kept][index]
                rows[index][last] = APART
        else:
            chain.append(rows[last].index(best))
    return finished


def blocks(points: Sequence[Vector]) -> list[list[int]]:
    """Sets of items that can be clustered apart. In a crowd, this may miss a merge."""
    if len(points) <= MAX_EXACT:
        return [list(range(len(points)))]
    block_of = [[index] for index in range(len(points))]
    for _, one, other in sorted(_neighbours(points), reverse=True):
        small, large = sorted((block_of[one], block_of[other]), key=len)
        if small is not large and len(small) + len(large) <= BLOCK:
            large += small
            for index in small:
                block_of[index] = large
    return [sorted(block) for index, block in enumerate(block_of) if block[0] == index]


@lru_cache(maxsize=8)
def side_by_side(*texts: str) -> tuple[int, ...]:
    """An order in which a text moves up to stand with the earlier one that it is most like."""
    links = sorted(_neighbours(vectors(texts)))
    closest = {index: earlier for cosine, index, earlier in links if cosine >= _LOOKS_ALIKE}
    first = list(range(len(texts)))
    for index in sorted(closest):
        first[index] = first[closest[index]]
    return tuple(sorted(range(len(texts)), key=first.__getitem__))


def _neighbours(points: Sequence[Vector]) -> list[tuple[float, int, int]]:
    holders: dict[str, list[int]] = {}
    links = []
    for index, point in enumerate(points):
        shared: Counter[int] = Counter()
        room = _LOOKED_AT
        for term in sorted(point, key=point.__getitem__, reverse=True):
            earlier = holders.setdefault(term, [])
            if room > 0:
                shared.update(earlier[-room:])
                room -= len(earlier)
            earlier.append(index)
        for other in heapq.nlargest(_NEIGHBOURS, shared, key=shared.__getitem__):
            theirs = points[other]
            cosine = sum(weight * theirs[term] for term, weight in point.items() if term in theirs)
            links.append((cosine, index, other))
    return links
