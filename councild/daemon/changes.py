"""This module notices which sessions have changed, and has `engine/loop.py` look at each.

File events make that quick, and periodic sweeps make it certain.
"""

import asyncio
import logging
from functools import partial
from pathlib import Path

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from councild.daemon.watcher import Watcher
from councild.engine.loop import Loop
from councild.model.base import Problem
from councild.model.report import Report
from councild.store import folder
from councild.store.folder import Address

log = logging.getLogger(__name__)

SWEEP_SHARE = 1000  # Decided sessions that one periodic sweep checks; the next takes the next.
GATHER = 0.01  # Seconds for the events of one save to arrive, so that they cause one check.


class ChangeFinder:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._projects: list[Path] = []
        self._watchers: dict[Path, Watcher] = {}
        self._noticed: set[tuple[Path, str | None]] = set()
        self._decided: set[Address] = set()
        self._troubles: dict[Path, str] = {}
        self._sweeps = 0
        self._is_behind = False
        # By default, a job that is a second late is dropped.
        self._scheduler = AsyncIOScheduler(job_defaults={"misfire_grace_time": None})
        loop.listeners.append(self._note)

    async def add(self, project: Path) -> None:
        """Look at every session that is not decided. The next tick checks those that are."""
        ledger = self._loop.services.ledger
        in_flight, ordered = ledger.in_flight(), {address for _, address in ledger.ordered(0)}
        for address in ordered:
            if address.project == project:
                self._loop.look(address)
        for entry in ledger.entries(project):
            address = Address(project, entry.name or "")
            if entry.id in in_flight or address in ordered:
                self._loop.look(address)
            elif entry.status == "decided" and not entry.busy:
                self._decided.add(address)
                self._loop.signatures[address] = entry.signature
        self._projects.append(project)
        await self._watch(project)
        await self._sweep([a for a in self._sessions(project) if a not in self._decided], turns=1)
        self._is_behind = True

    async def remove(self, project: Path) -> None:
        self._projects.remove(project)
        if watcher := self._watchers.pop(project, None):
            watcher.stop()
        await self._loop.leave(project)
        self._decided = {address for address in self._decided if address.project != project}

    async def tick(self) -> None:
        for project in self._projects:
            if await self._watch(project):
                self._notice(project, None)
        if self._is_behind:
            self._is_behind = False
            await self._sweep(list(self._decided), turns=1)

    def schedule_sweeps(self) -> None:
        seconds = self._loop.services.config.sweep_seconds
        self._scheduler.remove_all_jobs()
        self._scheduler.add_job(self._sweep_all, "interval", seconds=seconds)
        if not self._scheduler.running:
            self._scheduler.start()

    async def _sweep_all(self) -> None:
        everything = [address for p in self._projects for address in self._sessions(p)]
        await self._sweep(everything, turns=len(self._decided) // SWEEP_SHARE + 1)
        for address in self._loop.signatures.keys() - set(everything):
            self._part_with(address)

    def _part_with(self, address: Address) -> None:
        """A folder that is gone gets one last look, and is forgotten at the sweep after."""
        self._decided.discard(address)
        if self._loop.signatures.pop(address):
            self._loop.look(address)

    def look_at_undecided(self) -> None:
        for address in self._loop.signatures.keys() - self._decided:
            self._loop.look(address)

    def stop(self) -> None:
        self._scheduler.remove_all_jobs()
        self._unwatch()

    def _unwatch(self) -> None:
        while self._watchers:
            self._watchers.popitem()[1].stop()

    def _note(self, address: Address, _: str | None, report: Report) -> None:
        if report.status == "decided":
            self._decided.add(address)
        else:
            self._decided.discard(address)

    async def _watch(self, project: Path) -> bool:
        """Return True if the watch is new, so that changes may have gone unseen."""
        if not self._loop.services.config.watch:
            self._unwatch()
            return False
        if project not in self._watchers:
            call_soon = asyncio.get_running_loop().call_soon_threadsafe
            notice = partial(self._notice, project)
            self._watchers[project] = Watcher(project, partial(call_soon, notice))
        watcher = self._watchers[project]
        if not watcher.is_blind():
            return False
        await asyncio.to_thread(watcher.renew)
        return True

    def _notice(self, project: Path, name: str | None) -> None:
        if not self._noticed:
            asyncio.get_running_loop().call_later(GATHER, self._heed)
        self._noticed.add((project, name))

    def _heed(self) -> None:
        noticed, self._noticed = self._noticed, set()
        for project, name in noticed:
            for address in self._sessions(project) if name is None else [Address(project, name)]:
                self._check(address)

    async def _sweep(self, addresses: list[Address], *, turns: int) -> None:
        self._sweeps += 1
        for number, address in enumerate(addresses):
            if address not in self._decided or number % turns == self._sweeps % turns:
                self._check(address)
            if number % 200 == 199:
                await asyncio.sleep(0)

    def _check(self, address: Address) -> None:
        """Look only at a folder that differs from the last look: our own writes make events too."""
        if folder.signature(folder.scan(address)) != self._loop.signatures.get(address):
            self._loop.look(address)

    def _sessions(self, project: Path) -> list[Address]:
        try:
            names = folder.names(project)
        except (Problem, OSError) as problem:
            if self._troubles.get(project) != str(problem):
                self._troubles[project] = str(problem)
                log.warning("%s", problem)
            return []
        self._troubles.pop(project, None)
        return [Address(project, name) for name in names]
