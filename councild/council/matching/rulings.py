"""This module lets the examiner overrule likeness of words, for items of any kind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from councild.model.opinion import Grading

_Told = TypeVar("_Told")


def contradictions(gradings: Mapping[str, Grading]) -> dict[str, set[str]]:
    """By point: those that cannot be true with it, whichever of the two the examiner wrote on."""
    return _both_ways(
        (each.point, other) for each in gradings.values() for other in each.contradicts
    )


def _both_ways(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    related: dict[str, set[str]] = {}
    for one, other in pairs:
        if one != other:
            related.setdefault(one, set()).add(other)
            related.setdefault(other, set()).add(one)
    return related


def regroup(
    groups: Sequence[list[_Told]], point: Callable[[_Told], str], gradings: Mapping[str, Grading]
) -> list[list[_Told]]:
    """The groups, less the tellings that were ruled to differ, and joined where ruled the same.

    Where the rulings conflict, items stay apart, since a false merge fakes agreement.
    """
    if not gradings:
        return list(groups)
    apart = _both_ways(
        (each.point, other)
        for each in gradings.values()
        for other in (*each.differs_from, *each.contradicts)
    )

    def clash(one: list[_Told], other: list[_Told]) -> bool:
        against = {name for told in one for name in apart.get(point(told), ())}
        return not against.isdisjoint(map(point, other))

    parts: list[list[_Told]] = []
    for lead, *others in groups:
        parts.append(kept := [lead])
        for told in others:
            if clash([told], kept):
                parts.append([told])
            else:
                kept.append(told)
    part_of = {point(told): part for part in parts for told in part}
    for grading in gradings.values():
        for name in grading.same_as:
            one, other = part_of.get(grading.point), part_of.get(name)
            if one and other and one is not other and not clash(one, other):
                one, other = sorted((one, other), key=len, reverse=True)
                one += other
                part_of |= dict.fromkeys(map(point, other), one)
                other.clear()
    return [part for part in parts if part]
