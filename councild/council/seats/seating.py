"""This module says which file in a folder belongs to which seat."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from councild.council.modes import Form
from councild.council.seats.naming import goes_on_after, stem, why_no_seat
from councild.model.base import RESERVED, slug
from councild.model.material import Omission
from councild.model.request import Seat
from councild.model.session import MERGED, Page

_NO_SEAT = re.compile(r"(.*-)?template|chair-.*")


@dataclass(frozen=True)
class Passed:
    """A file that is no seat's."""

    page: Page
    reason: str
    original: Page | None = None  # The file that it seems to be a version of.

    @property
    def omission(self) -> Omission:
        return Omission(name=self.page.path, reason=self.reason)


@dataclass(frozen=True)
class Seating:
    filled: dict[str, Page]  # By seat.
    others: dict[str, Page]  # By the name that each would have as a walk-in.
    passed: list[Passed]


def _could_mean(seat: Seat, name: str, page: Page) -> bool:
    known_as = {seat.name, slug(seat.title), seat.domain} - {""}
    shortened = any(alias.startswith(f"{name}-") for alias in known_as)
    titled = slug(page.reading.title) in known_as and not name.startswith(MERGED)
    return name in known_as or shortened or titled


def _precedence(page: Page) -> tuple[bool, bool, str]:
    """Of two files for one seat: a person's before ours, and then the plainly spelt one."""
    return page.ours, not page.path.endswith(f"{stem(page.path)}.md"), page.path


def _by_name(here: list[Page], pages: Mapping[str, Page]) -> tuple[dict[str, Page], list[Passed]]:
    named: dict[str, Page] = {}
    passed = []
    for page in sorted(here, key=_precedence):
        name, seal = stem(page.path), page.seal
        if name in ("context", "chair") or (
            seal and (name in RESERVED or ".proposed." in page.path)
        ):
            continue
        if reason := why_no_seat(page.path):
            passed.append(Passed(page, reason))
        elif seal and page.ours and seal.file != page.path and seal.file in pages:
            passed.append(Passed(page, f"an unchanged copy of {seal.file}", pages[seal.file]))
        elif name in named:
            reason = f"{named[name].path} already fills the seat {name}"
            passed.append(Passed(page, reason, named[name]))
        else:
            named[name] = page
    return named, passed


def _original(page: Page, named: Mapping[str, Page]) -> Page | None:
    """The file whose name this one has, with more after it or, if the text is the same, before."""
    name = stem(page.path)
    for end in range(1, len(name) + 1):
        other = named.get(name[:end])
        if other and other is not page and (end == len(name) or goes_on_after(name, name[:end])):
            return other
        other = named.get(name[end:])
        if other and name[end - 1] == "-" and other.words_key == page.words_key:
            return other
    return None


def _walks_in(name: str, page: Page, original: Page | None, form: Form) -> str:
    """Why a file that fills no seat is no walk-in either, if it is none."""
    if original:
        return (
            f"by its name, another version of {original.path}. If it is someone else's, "
            "list it under `seats` in CONTEXT.md, or give it a name of its own"
        )
    if _NO_SEAT.fullmatch(name):
        return "a template, or an old chair"
    return (
        "notes, which give no answer"
        if name == "notes" and not form.stance(page.reading.opinion)
        else ""
    )


def seat_files(
    seats: Sequence[Seat], pages: Mapping[str, Page], folder: str, form: Form
) -> Seating:
    here = [page for page in pages.values() if page.path.rpartition("/")[0] == folder.rstrip("/")]
    named, passed = _by_name(here, pages)
    everyone = dict(named)
    passed = [
        replace(each, original=each.original or _original(each.page, everyone)) for each in passed
    ]
    filled = {seat.name: named.pop(seat.name) for seat in seats if seat.name in named}
    for name, page in list(named.items()):
        # Merged reports are named by councild, and a generated file says whose it is.
        is_own = name.startswith(MERGED) or (page.seal and page.seal.file == page.path)
        original = None if is_own else _original(page, everyone)
        if reason := _walks_in(name, page, original, form):
            passed.append(Passed(named.pop(name), reason, original))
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
    return Seating(filled, named, passed)
