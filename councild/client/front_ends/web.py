"""`PageClient` is the client of the web page. It drives councils in the server's own process.

It also gathers the files that a page shows beside a report.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from councild.client import errors, statuses, steering, writing
from councild.client.driver import Driver
from councild.client.front_ends.forms import FormClient
from councild.client.front_ends.overview import Overview
from councild.documents import text
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem, digest
from councild.model.report import Report
from councild.model.request import FILE
from councild.model.session import CHAIR, CONTEXT, PLAN
from councild.store import folder, search
from councild.store.folder import COUNCIL, Address
from councild.store.home import Home

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Approval:
    """This is what waits for a person's word, with the text that they are to read."""

    kind: str  # `held`, or the letter of a gate.
    digest: str
    text: str = ""


@dataclass(frozen=True)
class Council:
    """This is all that a page shows of one council. Every text in it is redacted."""

    report: Report
    answers: dict[str, str]  # By seat.
    minutes: str  # CHAIR.md, when a person chairs.
    revisions: list[Report]
    approval: Approval | None
    is_driven: bool  # Otherwise a running seat is only one that the planner would launch.


def _text(address: Address, file: str) -> str:
    return search.read(address.project, f"{COUNCIL}/{address.name}/{file}")


def _body(page: str) -> str:
    try:
        return text.split(page)[1]
    except Problem:
        return page


def _approval(services: Services, address: Address, report: Report) -> Approval | None:
    """The text is read after the report, so a digest is never newer than the text beside it."""
    if report.status == "held":
        request = _text(address, address.context_file() or CONTEXT)
        return Approval("held", digest(request), services.redactor.clean(request))
    gate = steering.waiting_gate(report)
    if gate is None:
        return None
    plan = _text(address, PLAN) if gate.gate == "B" else ""
    return Approval(gate.gate, gate.digest, services.redactor.clean(plan))


class PageClient(FormClient):
    """It keeps the ledger open, so it may be used only in the thread that made it."""

    def __init__(self, project: Path | None, *, priced: bool = True) -> None:
        super().__init__(project or ".", exact=project is not None)
        home = Home.of_user()
        self._driver = Driver(Services(home, home.config(), priced=priced))
        if priced:  # The scanner releases the GIL, so it loads while the server starts.
            Thread(target=self._driver.loop.services.redactor.warm).start()
        self.overview = Overview(self.project, lambda: self._driver.loop.services)
        self._drives: set[asyncio.Task[None]] = set()

    @contextmanager
    def _open(self, *, acting: bool = False, priced: bool = False) -> Iterator[Services]:
        """An action obeys the configuration as it is now. Looking goes on even if it is broken."""
        loop = self._driver.loop
        with errors.as_problems():
            if acting:
                loop.use(loop.services.reconfigured(loop.services.home.config()))
            yield loop.services

    def has(self, session: str) -> bool:
        with errors.as_problems():
            is_listed = session in folder.names(self.project)
        return is_listed and bool(Address(self.project, session).context_file())

    def council(self, session: str) -> Council:
        with self._open() as services:
            address = self._find(session)
            report, entry = statuses.peek(services, address), services.ledger.at(address)

            def redacted(file: str) -> str:
                return services.redactor.clean(_body(_text(address, file)))

            return Council(
                report=report,
                answers={seat.name: redacted(seat.file) for seat in report.seats if seat.sha256},
                minutes=redacted(CHAIR) if report.chair == FILE else "",
                revisions=services.ledger.revisions(entry.id) if entry else [],
                approval=_approval(services, address, report),
                is_driven=report.status != "held" and locks.is_driven(address),
            )

    def approve_as_shown(self, session: str, shown: str) -> None:
        """Approve what waits, if it still has the digest that the page showed."""
        with self._open(acting=True) as services:
            address = self._address(session)
            waiting = _approval(services, address, statuses.peek(services, address))
        if waiting is None or waiting.digest != shown:
            raise Problem(
                "Nothing was approved: what you read has changed, or no longer waits. "
                "This is how the council stands now."
            )
        self.approve(session, digest=None if waiting.kind == "held" else shown)

    def answer_questions(self, session: str, options: Sequence[str]) -> None:
        with self._open(acting=True) as services:
            writing.answer_questions(services, self._address(session), options)

    @asynccontextmanager
    async def driving(self) -> AsyncIterator[None]:
        """`start` works within this. At its end, the answers that are on their way are saved."""
        async with self._driver:
            yield
            if self._drives:
                log.warning("Waiting for calls in flight. Interrupt again to stop at once.")
            for task in self._drives:
                task.cancel()
            await asyncio.gather(*self._drives, return_exceptions=True)

    def start(self, session: str) -> None:
        task = asyncio.create_task(self._drive(self._address(session)))
        self._drives.add(task)
        task.add_done_callback(self._drives.discard)

    async def _drive(self, address: Address) -> None:
        try:
            await self._driver.drive(address)
        except (Problem, OSError) as problem:
            log.warning("%s: %s", address.name, problem)
