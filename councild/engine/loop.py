"""The loop decides when each session is looked at. The look itself is in `reconcile`.

Sessions go on side by side, and each has one look at a time. An event says only "look at this
session". However many arrive during a look, one more follows it.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path

from councild.engine import locks, offloading
from councild.engine.calls import Calls
from councild.engine.reconcile import Look, reconcile
from councild.engine.services import Services
from councild.engine.session import Session
from councild.model.report import Report
from councild.store.folder import Address

log = logging.getLogger(__name__)

TICK = 0.2  # Seconds between checks for orders, and for a clock that has jumped.
DRAIN_SECONDS = 60.0
SENDING = 0.04  # Seconds for new calls to go out, before the look that shows them in the views.
TOGETHER = 0.05  # Seconds. Calls of a session that end as close as this cause one look.

Listener = Callable[[Address, str | None, Report], None]


class Loop:
    def __init__(self, services: Services, drives: Callable[[Address], bool]) -> None:
        """`drives` says which sessions this process holds the lock for."""
        self.services = services
        self.calls = Calls(services, self._call_ended)
        self.listeners: list[Listener] = []
        self.launching = True
        self.signatures: dict[Address, str] = {}
        self.claimed: Container[Path] = ()  # The paths of projects that this process answers for.
        self._drives = drives
        self._sessions: dict[Address, Session] = {}
        self._workers: dict[Address, asyncio.Task[None]] = {}
        self._dirty: set[Address] = set()
        self._alarms: dict[Address, tuple[float, asyncio.TimerHandle]] = {}
        self._waiters: dict[Address, list[asyncio.Future[Look]]] = {}
        self._last_order = 0

    def use(self, services: Services) -> None:
        self.services = self.calls.services = services

    def look(self, address: Address) -> None:
        if address.is_archived or not self._drives(address):
            return
        self._dirty.add(address)
        if address not in self._workers:
            self._workers[address] = asyncio.create_task(self._work(address))

    async def leave(self, project: Path) -> None:
        """Let the looks in a project that is driven no more end, and forget what they saw."""
        while busy := [task for at, task in self._workers.items() if at.project == project]:
            await asyncio.wait(busy)
        for known in (self.signatures, self._sessions):
            for address in [at for at in known if at.project == project]:
                del known[address]

    async def until_idle(self, address: Address) -> Look:
        """Drive a session until it is settled or waits on a person."""
        idle = asyncio.get_running_loop().create_future()
        self._waiters.setdefault(address, []).append(idle)
        self.look(address)
        look: Look = await idle
        return look

    async def _work(self, address: Address) -> None:
        look = Look()
        try:
            while address in self._dirty:
                await offloading.give_way()
                self._dirty.remove(address)
                if not self._drives(address):
                    break
                look = await self._reconcile(self._session(address))
                self._note(address, look)
                if look.has_launched:
                    await asyncio.sleep(SENDING)
                    self._dirty.add(address)
        finally:
            del self._workers[address]
        if not look.busy:
            if not (look.session and self.calls.of(look.session)):
                self._sessions.pop(address, None)
            for idle in self._waiters.pop(address, ()):
                if not idle.done():
                    idle.set_result(look)

    def _session(self, address: Address) -> Session:
        """What was read from a folder says nothing of one that was wiped or put in its place."""
        known = self._sessions.get(address)
        if not known or known.folder.was_wiped():
            self._sessions[address] = Session(address, self.services)
        return self._sessions[address]

    async def _reconcile(self, session: Session) -> Look:
        with suppress(sqlite3.Error, OSError):  # The look itself reports these.
            if self._is_in_other_hands(session.address):
                return Look(busy=True, wake_at=self.services.clock() + TICK)
        return await reconcile(self.services, self.calls, session, lambda: self.launching)

    def _is_in_other_hands(self, address: Address) -> bool:
        """Whether this may be a session that another process still has calls for, at its old path.

        A project that is moved by a copy and a delete leaves its lock behind. To go on would be to
        count those calls as lost, and buy them again.
        """
        ledger, home = self.services.ledger, self.services.home
        if ledger.at(address):
            return False
        theirs = (ledger.entry(each) for each in ledger.in_flight() if not self.calls.of(each))
        namesakes = (entry.address for entry in theirs if entry and entry.name == address.name)
        gone = (was for was in namesakes if was and not was.context_file())
        return any(
            locks.is_claimed(home, was.project, was.path)
            for was in gone
            if was.project not in self.claimed and not self._drives(was)
        )

    def _note(self, address: Address, look: Look) -> None:
        self.signatures[address] = look.signature
        self._set_alarm(address, look.wake_at)
        if look.report is None:
            return
        for listener in self.listeners:
            try:
                listener(address, look.session, look.report)
            except Exception:
                log.exception("%s: a listener failed", address.name)

    def _set_alarm(self, address: Address, at: float | None) -> None:
        if address in self._alarms:
            self._alarms.pop(address)[1].cancel()
        if at is not None:
            delay = at - self.services.clock()
            timer = asyncio.get_running_loop().call_later(delay, self._wake, address)
            self._alarms[address] = at, timer

    def _wake(self, address: Address) -> None:
        self._set_alarm(address, None)
        self.look(address)

    def _call_ended(self, session: str) -> None:
        with suppress(sqlite3.Error):  # The sweep will come to it.
            entry = self.services.ledger.entry(session)
            if not (entry and (address := entry.address)):
                return
            # A look that is under way ends by setting the alarm anew, so it is asked to go on.
            if not (self.launching and self.calls.of(session)) or address in self._workers:
                self.look(address)
            else:
                soon = self.services.clock() + TOGETHER
                self._set_alarm(address, min(soon, self._alarms.get(address, (soon,))[0]))

    def tick(self) -> None:
        """Timers stop while a laptop sleeps, so alarms are also held against the wall clock."""
        now = self.services.clock()
        for address in [address for address, (at, _) in self._alarms.items() if at <= now]:
            self._wake(address)
        for number, address in self.services.ledger.ordered(self._last_order):
            self._last_order = max(self._last_order, number)
            self.look(address)

    async def drain(self, seconds: float) -> None:
        """Launch nothing more, and publish what comes in meanwhile."""
        self.launching = False
        for address in [each for each in self._alarms if each in self._sessions]:
            self._wake(address)  # An answer may be waiting for others that end with it.
        await self.calls.drain(seconds)
        while self._workers:
            await asyncio.wait(self._workers.values())
