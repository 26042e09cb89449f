"""Which file in a folder belongs to which seat."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from councild.model.base import RESERVED, slug
from councild.model.material import Omission
from councild.model.request import Seat
from councild.model.session import MERGED, Page

_VERSION = re.compile(r"old|new|draft|final|backup|prev(ious)?|orig(inal)?|v\d+")
_NO_SEAT = re.compile(r"(.*-)?template|chair-.*")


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
    titled = slug(page.reading.title) in known_as and not name.startswith(MERGED)
    return name in known_as or shortened or titled


def _precedence(page: Page) -> tuple[bool, bool, str]:
    """Of two files for one seat: a person's before ours, and then the plainly spelt one."""
    return page.ours, not page.path.endswith(f"{stem(page.path)}.md"), page.path


def _is_version_of(page: Page, name: str, named: Mapping[str, Page]) -> str:
    """`dana-old.md` beside `dana.md` is not a second person. Returns that other file."""
    base, _, suffix = name.rpartition("-")
    original = named.get(base)
    numbered_twin = suffix.isdigit() and original is not None and original.sha256 == page.sha256
    if original and (numbered_twin or _VERSION.fullmatch(suffix)):
        return original.path
    return ""


def seat_files(seats: Sequence[Seat], pages: Mapping[str, Page], folder: str) -> Seating:
    named: dict[str, Page] = {}
    ignored = []
    here = [page for page in pages.values() if page.path.rpartition("/")[0] == folder.rstrip("/")]
    for page in sorted(here, key=_precedence):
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
    everyone = filled | named
    for name, page in list(named.items()):
        original = _is_version_of(page, name, everyone)
        if original or _NO_SEAT.fullmatch(name):
            reason = f"another version of {original}" if original else "a template, or an old chair"
            ignored.append(Omission(name=named.pop(name).path, reason=reason))
    guesses = [
        (seat.name, name)
        for seat in seats
        for name, page in named.items()
        if seat.name not in filled and _could_mean(seat, name, page)
    ]
    files_for, seats_for = (
        Counter(seat for seat, _ in guesses),
        Counter(name for _, name in guesses),
    )
    for seat_name, name in guesses:
        if files_for[seat_name] == seats_for[name] == 1:
            filled[seat_name] = named.pop(name)
    return Seating(filled, named, ignored)
