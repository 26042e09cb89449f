"""This module opens a seat's opinion for a form, and saves it again in the exact form.

`writing.add_opinion` puts the file in its place.
"""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from councild.client import statuses, writing
from councild.client.errors import Conflict, Mistake
from councild.council import modes
from councild.council.seats import naming, roster
from councild.documents import opinion as opinions
from councild.documents import pages
from councild.documents import text as texts
from councild.documents.opinion import normal
from councild.documents.text import seal
from councild.engine import sittings
from councild.engine.services import Services
from councild.model.base import Problem, letters, slug
from councild.model.opinion import Opinion, Reading
from councild.model.report import Report, SeatReport
from councild.model.request import FILE, Seat, SeatRequest
from councild.store.folder import Address

_KEPT_IN_FRONT = ("seat", "name", "role", "runtime", "model", "session")
_MISSING = {
    "position": ("vote", "Choose your position."),
    "choice": ("vote", "Choose an option, or score two or more."),
    "findings": ("vote", "Give a verdict, or add a finding."),
    "recommendations": ("recommendations", "Say what you recommend, or abstain."),
    "proposals": ("proposals", "Add a proposal, or abstain."),
    "observations": ("observations", "Add an observation, or abstain."),
}


@dataclass(frozen=True)
class Sheet:
    """This is one seat's place in a council, and its file as it is now. Its text is redacted."""

    report: Report
    form: modes.Form
    seat: Seat
    file: str
    text: str = ""
    sha256: str = ""  # Empty if there is no file.
    reading: Reading = Reading()  # noqa: RUF009

    @property
    def standing(self) -> SeatReport | None:
        return next((each for each in self.report.seats if each.name == self.seat.name), None)

    @property
    def is_a_models(self) -> bool:
        return bool(self.standing and self.standing.runtime != FILE)

    @property
    def veto(self) -> str:
        """The reason of the seat's veto, which may stand though its file no longer gives it."""
        reasons = self.report.veto.reasons if self.report.veto else ()
        held = (each.text for each in reasons if self.seat.name in each.seats)
        return self.reading.opinion.veto or next(held, "")

    def written(self, opinion: Opinion, unread: Sequence[str] = ()) -> str:
        """Return the file for an opinion. A model's keeps its seal, as under an edit by hand."""
        front = {}
        with suppress(Problem):
            given = texts.split(self.text)[0]
            front = {key: given[key] for key in _KEPT_IN_FRONT if isinstance(given.get(key), str)}
        comment = seal.comment(self.text)
        body = opinions.render(
            opinion,
            title=self.seat.title if comment else self.reading.title or self.seat.title,
            question=self.report.question if comment else "",
            front=front,
            unread=unread,
            personal=True,
        )
        return f"{body}\n{comment}\n" if comment else body

    def left_out(self, opinion: Opinion, unread: Sequence[str]) -> list[str]:
        """Return the lines of the file with a word that it would lose if this were saved."""
        kept = _words(self.written(opinion, unread))
        return [line for line in self.text.split("\n") if _words(line) - kept]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))


def _seats(services: Services, address: Address, report: Report) -> dict[str, Seat]:
    """Return all who have a seat, or a file that may come to count, with their personas."""
    titles = {seat.name: seat.title for seat in report.seats}
    for file in (each.name for each in report.ignored_files):
        name = naming.stem(file)
        is_version = any(naming.goes_on_after(name, other) for other in titles)
        if not ("/" in file or naming.why_no_seat(file) or is_version):
            titles.setdefault(name, name)
    wishes = {}
    with suppress(OSError, Problem):
        wishes = {slug(wish.name): wish for wish in sittings.request_of(address).seats}
    return {
        name: roster.seat_for(wishes.get(name, SeatRequest(name=name)), services.personas).but(
            title=title
        )
        for name, title in titles.items()
    }


def sheet(services: Services, address: Address, name: str) -> Sheet:
    """Open the seat that has this name, which may be a new one or none yet."""
    report = statuses.peek(services, address)
    form, clean = modes.MODES[report.mode].forms[report.shape], services.redactor.clean
    seat = _seats(services, address, report).get(slug(name))
    seat = seat or roster.seat_for(SeatRequest(name=clean(name)), services.personas)
    file = writing.file_of(report, seat.name)
    if not seat.name or naming.why_no_seat(f"{seat.name}.md") or len(file.encode()) > 255:
        return Sheet(report, form, seat, file)
    try:
        data = address.files.read(file)
    except FileNotFoundError:
        return Sheet(report, form, seat, file)
    page = pages.read(file, data, report.options, clean, form.needs)
    try:
        text = clean(texts.decode(data))
    except Problem as problem:
        raise Problem(f"{file} cannot be opened here: {problem}") from None
    return Sheet(report, form, seat, file, text, page.sha256, page.reading)


def _bare(name: str) -> str:
    apart = unicodedata.normalize("NFKD", name)
    return slug("".join(each for each in apart if not unicodedata.combining(each)))


def _is_alike(one: str, other: str) -> bool:
    one, other = _bare(one), _bare(other)
    goes_on = naming.goes_on_after(one, other) or naming.goes_on_after(other, one)
    return goes_on or letters(one) == letters(other)


def namesakes(services: Services, address: Address, name: str) -> list[Sheet]:
    """Return the seats that a person who gives this name may mean, or may be taken for.

    There are none if it is, letter for letter, the name of an open seat that waits for a person.
    """
    report = statuses.peek(services, address)
    try:
        services.redactor.check_name("Your name", name)
        writing.check_name(slug(name))
    except Problem as problem:
        raise Mistake("name", str(problem) if name else "Give your name.") from None
    alike = [
        sheet(services, address, seat.name)
        for seat in _seats(services, address, report).values()
        if any(_is_alike(name, known) for known in (seat.name, seat.title, seat.domain) if known)
    ]
    is_open = any(
        name in (each.seat.name, each.seat.title) and not (each.sha256 or each.is_a_models)
        for each in alike
    )
    return [] if is_open else alike


def check(form: modes.Form, opinion: Opinion) -> None:
    """Refuse an opinion that would not count, or not as its author means it."""
    stance = form.stance(opinion)
    if not stance:
        raise Mistake(*_MISSING[form.needs])
    if outscored := normal.outscored(opinion.choice, opinion.scores):
        raise Mistake("scores", outscored)
    is_undecided = opinion.position == "need-info" and opinion.scores and not opinion.choice
    if (opinion.position == "abstain" or is_undecided) and stance != opinion.position:
        given = "scores" if form.needs == "choice" else form.needs
        raise Mistake(
            "vote", f"Your {given} would still count. Take them out, or choose otherwise."
        )


def save(
    services: Services,
    address: Address,
    opened: Sheet,
    opinion: Opinion,
    unread: Sequence[str],
    *,
    replacing: str,
) -> None:
    """Write the opinion, unless the file has another hash than `replacing` by now."""
    text, before = opened.written(opinion, unread), opened.reading
    is_sound = before.kind == "exact" and not (before.problem or before.draft)
    if is_sound and text == opened.written(before.opinion, [x.text for x in before.unread]):
        return  # Nothing has changed, so no revision is bought.
    if seal.comment(text) != seal.comment(opened.text):
        raise Problem("This quotes councild's own seal, `<!-- councild … -->`. Take that line out.")
    if opened.sha256 and not replacing:
        raise Conflict(f"{opened.file} is there already.")
    writing.add_opinion(services, address, opened.seat.name, text, replacing=replacing)
