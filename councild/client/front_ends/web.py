"""`PageClient` is the client of the web page. It drives councils in the server's own process.

`story` gathers what a council's page shows, and `ways` what can be done there.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from threading import Thread

from councild.client import errors, writing
from councild.client.driver import Driver
from councild.client.front_ends import editing, story, ways
from councild.client.front_ends.forms import FormClient
from councild.client.front_ends.overview import Overview
from councild.client.front_ends.story import Story
from councild.client.front_ends.ways import Ways
from councild.engine import offloading
from councild.engine.services import Services
from councild.model.base import Problem
from councild.store import names
from councild.store.folder import Address
from councild.store.home import Home

log = logging.getLogger(__name__)


_CHANGED = "what you read has changed, or no longer waits. This is how the council stands now."
WAYS_KEPT = 16


class PageClient(FormClient):
    """It keeps the ledger open, so it may be used only in the thread that made it."""

    def __init__(self, project: Path | None, *, priced: bool = True) -> None:
        super().__init__(project or ".", exact=project is not None)
        home = Home.of_user()
        self.state = home.state
        self._driver = Driver(Services(home, home.config(), priced=priced))
        if priced:  # The scanner releases the GIL, so it loads while the server starts.
            Thread(target=self._driver.loop.services.redactor.warm).start()
        self.overview = Overview(self.project, lambda: self._driver.loop.services)
        self._drives: set[asyncio.Task[None]] = set()
        self._ways: dict[Address, tuple[object, asyncio.Task[Ways]]] = {}

    @contextmanager
    def _open(self, *, acting: bool = False, priced: bool = False) -> Iterator[Services]:
        """An action obeys the configuration as it is now. Looking goes on even if it is broken."""
        loop = self._driver.loop
        with errors.as_problems():
            if acting:
                loop.use(loop.services.reconfigured(loop.services.home.config()))
            yield loop.services

    def check_configuration(self) -> None:
        with self._open(acting=True):
            pass

    def has(self, session: str) -> bool:
        address = Address(self.project, session)
        with suppress(OSError):  # Such as a name that is too long to be a folder's.
            return names.is_name(session) and bool(address.or_archived().context_file())
        return False

    def is_archived(self, session: str) -> bool:
        return self._find(session).is_archived

    def story(self, session: str) -> Story:
        with suppress(Problem), self._open() as services:
            if services.home.config() != services.config:  # `councild setup` may have run.
                self.check_configuration()
        with self._open() as services:
            return story.of(services, self._find(session))

    async def ways(self, session: str, shown: Story) -> Ways:
        """To say what a button would launch can take an export, which is made in a thread, once."""
        with self._open() as services:
            # Until a council has started, its times are counted from now.
            timeless = shown.report.but(timestamp="", deadline=None)
            address, basis = self._find(session), (timeless, shown.files, services.config)
            kept = self._ways.pop(address, None)
            if not kept or kept[0] != basis:
                work = offloading.run(services, lambda x: ways.of(x, address, shown), large=True)
                kept = basis, asyncio.create_task(work)
            self._ways = dict([*self._ways.items(), (address, kept)][-WAYS_KEPT:])
            try:
                return await asyncio.shield(kept[1])
            except Exception:
                self._ways.pop(address, None)  # Its cause may be mended by the next look.
                raise

    def approve_as_shown(self, session: str, shown: str) -> None:
        """Approve what waits, if it still has the digest that the page showed."""
        now = self.story(session)
        if not shown or ways.to_approve(now) != shown:
            raise Problem(f"Nothing was approved: {_CHANGED}")
        self.approve(session, digest=None if now.report.status == "held" else shown)

    def override_as_shown(self, session: str, shown: str, reason: str) -> None:
        if not shown or ways.to_override(self.status(session)) != shown:
            raise Problem(f"Nothing was overridden: {_CHANGED}")
        self.approve(session, override_veto=reason)

    def check_unmoved(self, session: str, shown: str) -> None:
        """A form that is sent twice, by a second click or from an old tab, buys nothing twice."""
        if shown != self.story(session).moment:
            raise Problem(
                "Nothing was asked, since the council has moved on, perhaps because this form was "
                "sent already. This is how it stands now. If you still want it, send it again."
            )

    def save(self, session: str, file: str, text: str, seen: str) -> None:
        with self._open(acting=True) as services:
            editing.save(services, self._address(session), file, text, seen)

    def end_draft(self, session: str) -> None:
        with self._open(acting=True) as services:
            editing.set_key(services, self._address(session), "draft", None)

    def raise_cap(self, session: str, usd: float) -> None:
        with self._open(acting=True) as services:
            editing.raise_cap(services, self._address(session), usd)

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
