"""Which file in a folder belongs to which seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from councild.model.base import RESERVED, slug
from councild.model.material import Omission
from councild.model.request import Seat
from councild.model.session import Page


@dataclass(frozen=True)
class Seating:
    filled: dict[str, Page]  # By seat.
    others: dict[str, Page]  # By the name that each would have as a walk-in.
    ignored: list[Omission]


def stem(path: str) -> str:
    return slug(path.rpartition("/")[2][: -len(".md")])


def _could_mean(seat: Seat, name: str, page: Page) -> bool:
    known_as = {seat.name, slug(seat.title), seat.domain} - {""}
    shortened = any(alias.startswith(f"{name}-") for alias in known_as)
    return name in known_as or shortened or slug(page.reading.title) in known_as


def seat_files(seats: Sequence[Seat], pages: Mapping[str, Page], folder: str) -> Seating:
    named: dict[str, Page] = {}
    ignored = []
    here = [page for page in pages.values() if page.path.rpartition("/")[0] == folder.rstrip("/")]
    for page in sorted(here, key=lambda page: (page.ours, page.path.swapcase())):
        name, seal = stem(page.path), page.seal
        if name in RESERVED or page.path.endswith(".proposed.md"):
            if not seal and name not in ("context", "chair"):
                ignored.append(Omission(name=page.path, reason="a reserved name is never a seat"))
        elif not name:
            ignored.append(Omission(name=page.path, reason="its name has no letter or digit"))
        elif seal and page.ours and seal.file != page.path and seal.file in pages:
            ignored.append(Omission(name=page.path, reason=f"an unchanged copy of {seal.file}"))
        elif name in named:
            reason = f"{named[name].path} already fills the seat {name}"
            ignored.append(Omission(name=page.path, reason=reason))
        else:
            named[name] = page

    filled = {seat.name: named.pop(seat.name) for seat in seats if seat.name in named}
    guesses = [
        (seat.name, name)
        for seat in seats
        for name, page in named.items()
        if seat.name not in filled and _could_mean(seat, name, page)
    ]
    for seat_name, name in guesses:
        if sum(seat_name == other_seat or name == other for other_seat, other in guesses) == 1:
            filled[seat_name] = named.pop(name)
    return Seating(filled, named, ignored)
