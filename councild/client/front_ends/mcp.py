"""`AgentClient` is the client of the MCP server. It limits the opinions that an agent may give."""

import threading
from pathlib import Path
from typing import Unpack

from councild.client import statuses, writing
from councild.client.api import Client
from councild.client.arguments import Keys as Keys
from councild.council import modes
from councild.documents import opinion, pages
from councild.engine.services import Services
from councild.model import english
from councild.model.base import MAX_FILE_BYTES, Problem, slug
from councild.model.report import Report
from councild.model.request import FILE, Request


def opinion_needs(report: Report) -> str:
    """Say what an opinion must state in order to count in this council."""
    return modes.MODES[report.mode].forms[report.shape].wanted


def _leave_models_their_seats(report: Report, name: str, text: str) -> None:
    """A file whose name or title suggests a seat fills it, which would silence that seat's veto."""
    title = slug(opinion.read(text[:MAX_FILE_BYTES], report.options).title)
    for seat in report.seats:
        aliases = (seat.name, slug(seat.title))
        is_meant = title in aliases or any(f"{a}-".startswith(f"{slug(name)}-") for a in aliases)
        if is_meant and seat.runtime != FILE and not seat.sha256:
            raise Problem(
                f"A model holds the seat {seat.name}. Answer under a name and title of your own."
            )


def _leave_people_their_say(services: Services, report: Report, text: str) -> None:
    """A person's file can dismiss a finding or close an earlier one, and an agent's may not.

    The text is read as its file will be, since a seal or a line ending changes the reading.
    """
    form = modes.MODES[report.mode].forms[report.shape]
    if form.needs != "findings":
        return
    data, redact = services.redactor.clean(text).encode(), services.redactor.for_seats
    page = pages.read("agent.md", data, report.options, redact, form.needs)
    findings = page.reading.opinion.findings
    if page.seal:
        raise Problem("This ends with councild's own seal. Take out that comment.")
    if any(each.wont_fix for each in findings):
        raise Problem("Only a person can dismiss a finding. Take out `Status: won't fix`.")
    if report.follows and any(each.withdrawn or each.disputed for each in findings):
        raise Problem("Only a person can close an earlier finding. Mend it, and `review` again.")
    if report.follows and (unread := page.reading.unread):  # Its transcription might close one.
        raise Problem(f"Line {unread[0].line} could not be read. Give {form.wanted}.")


class AgentClient(Client):
    def __init__(self, project: Path | None) -> None:
        super().__init__(project or ".", exact=project is not None)
        self._opinions: dict[str, tuple[str, str]] = {}  # By session: a seat, and its file's hash.
        self._answering = threading.Lock()

    def ask(self, question: str, **keys: Unpack[Keys]) -> str:
        """Convene a council. A review of a diff follows its branch's last, and drops no finding."""
        if keys.get("diff") and question.strip() and keys.get("mode") in (None, "review", "audit"):
            asked = Request(question=question, diff=keys["diff"])
            keys["mode"] = keys.get("mode") or english.mode_of(asked)
            return self.review(question, **keys)
        return self.convene(question, **keys)

    def add_opinion(self, session: str, seat: str, text: str, *, replacing: str = "") -> None:
        """An agent has one opinion in a council. It may replace that one, and no other."""
        with self._answering, self._open() as services:
            address = self._address(session)
            name, written = self._opinions.get(address.name, (slug(seat), ""))
            if name != slug(seat):
                raise Problem(
                    f"You have answered as {name}. Use that name to replace your opinion."
                )
            report = statuses.peek(services, address)
            if report.status == "held":
                raise Problem(f"Only a person can release a held session. {report.reason}")
            _leave_models_their_seats(report, seat, text)
            _leave_people_their_say(services, report, text[:MAX_FILE_BYTES])
            written = writing.add_opinion(services, address, seat, text, replacing=written)
            self._opinions[address.name] = name, written
