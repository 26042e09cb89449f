"""The daemon: the loop, fed by file events, sweeps, schedules and signals, until it is stopped."""

import asyncio
import logging
import signal
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from councild.daemon import locks
from councild.daemon.loop import DRAIN_SECONDS, TICK, Loop
from councild.daemon.services import Services
from councild.daemon.watcher import Watcher
from councild.model.base import Problem
from councild.model.report import Report
from councild.store import folder
from councild.store.folder import Address

log = logging.getLogger(__name__)

SWEEP_SHARE = 2000  # Decided sessions that one periodic sweep checks; the next takes the next.
GATHER = 0.02  # Seconds for the events of one save to arrive, so that they cause one check.


class Daemon:
    def __init__(
        self, services: Services, projects: Sequence[Path], use: Sequence[str] = ()
    ) -> None:
        self.projects, self._use = projects, use
        self.loop = Loop(services, lambda address: address.project in projects)
        self.loop.listeners.append(self._log)
        self.stop = asyncio.Event()
        self._scheduler = AsyncIOScheduler(job_defaults={"misfire_grace_time": None})
        self._watchers: dict[Path, Watcher] = {}
        self._noticed: set[tuple[Path, str | None]] = set()
        self._decided: set[Address] = set()
        self._said: dict[Address, str] = {}
        self._sweeps = 0
        self._config_stamp = self._stamp_config()

    def _log(self, address: Address, _: str | None, report: Report) -> None:
        line = f"{address.name}: {report.status}. {' '.join(report.reason.split())}"
        if self._said.get(address) != line:
            self._said[address] = line
            bad = report.status in ("invalid", "partial", "no-quorum", "over-budget")
            log.log(logging.WARNING if bad else logging.INFO, "%s", line)
        (self._decided.add if report.status == "decided" else self._decided.discard)(address)

    def _check(self, address: Address) -> None:
        """Look only at a folder that differs from the last look: our own writes make events too."""
        if folder.signature(folder.scan(address)) != self.loop.signatures.get(address):
            self.loop.look(address)

    def _notice(self, project: Path, name: str | None) -> None:
        if not self._noticed:
            asyncio.get_running_loop().call_later(GATHER, self._heed)
        self._noticed.add((project, name))

    def _heed(self) -> None:
        noticed, self._noticed = self._noticed, set()
        for project, name in noticed:
            for address in self._sessions(project) if name is None else [Address(project, name)]:
                self._check(address)

    def _sessions(self, project: Path) -> Iterator[Address]:
        try:
            yield from (Address(project, name) for name in folder.names(project))
        except (Problem, OSError) as problem:
            log.warning("%s", problem)

    async def sweep(self, *, whole: bool = False) -> None:
        everything = [address for project in self.projects for address in self._sessions(project)]
        turns = 1 if whole else len(self._decided) // SWEEP_SHARE + 1
        self._sweeps += 1
        for number, address in enumerate(everything):
            if address not in self._decided or number % turns == self._sweeps % turns:
                self._check(address)
            if number % 200 == 199:
                await asyncio.sleep(0)

    def _recall(self) -> None:
        """Trust the ledger's last look at a decided session; look again at every other."""
        ledger = self.loop.services.ledger
        in_flight = ledger.in_flight()
        for project in self.projects:
            for entry in ledger.entries(project):
                address = Address(project, entry.name or "")
                if entry.status == "decided" and not entry.busy and entry.id not in in_flight:
                    self._decided.add(address)
                    self.loop.signatures[address] = entry.signature

    def _stamp_config(self) -> int:
        with suppress(OSError):
            return self.loop.services.home.config_file.stat().st_ctime_ns
        return 0

    def reload(self) -> None:
        """A broken configuration is reported, and the one before it stays in force."""
        services = self.loop.services
        self._config_stamp = self._stamp_config()
        try:
            self.loop.use(services.reconfigured(services.home.config(self._use)))
        except Problem as problem:
            log.error("The configuration was not reloaded. %s", problem)
            return
        log.info("Configuration reloaded.")
        self.loop.calls.warm()
        self._schedule()
        for address in self.loop.signatures.keys() - self._decided:
            self.loop.look(address)

    def _schedule(self) -> None:
        self._scheduler.remove_all_jobs()
        self._scheduler.add_job(
            self.sweep, "interval", seconds=self.loop.services.config.sweep_seconds
        )

    async def _keep_watch(self) -> None:
        for project, watcher in self._watchers.items():
            if watcher.is_blind():
                await asyncio.to_thread(watcher.renew)
                self._notice(project, None)

    async def _start(self) -> None:
        running, services = asyncio.get_running_loop(), self.loop.services
        warm = self.loop.calls.warm()
        for project in self.projects if services.config.watch else ():
            changed = partial(running.call_soon_threadsafe, partial(self._notice, project))
            self._watchers[project] = Watcher(project, changed)
            await asyncio.to_thread(self._watchers[project].renew)
        self._recall()
        await self.sweep(whole=True)
        self._schedule()
        self._scheduler.start()
        await warm
        _ = services.profiles

    async def _tick(self) -> None:
        services = self.loop.services
        if not services.ledger.is_current():
            raise Problem(
                f"{services.ledger.path} was removed. Start councild again: sessions will be held."
            )
        if 0 < (stamp := self._stamp_config()) != self._config_stamp and _has_rested(stamp):
            self.reload()
        await self._keep_watch()
        with suppress(sqlite3.OperationalError):
            self.loop.tick()

    async def run(self) -> None:
        try:
            await self._start()
            log.info("Serving %s", ", ".join(map(str, self.projects)))
            while not self.stop.is_set():
                await self._tick()
                await asyncio.sleep(TICK)
        finally:
            log.info("Stopping. Agent CLIs keep running, and the next start adopts them.")
            for watcher in self._watchers.values():
                watcher.stop()
            if self._scheduler.running:
                self._scheduler.shutdown(wait=False)
            await self.loop.drain(DRAIN_SECONDS)


def _has_rested(changed_ns: int) -> bool:
    return abs(time.time_ns() - changed_ns) > 2e8


async def _lock(stack: ExitStack, project: Path) -> None:
    for tries in count():
        if stack.enter_context(locks.project(project)):
            return
        if locks.is_served(project):
            raise Problem(f"Another councild is already serving {project}. Stop it first.")
        if tries == 2:
            log.info("Waiting for a `councild run` in %s to end.", project)
        await asyncio.sleep(TICK)


async def serve(services: Services, projects: Sequence[Path], use: Sequence[str]) -> None:
    with ExitStack() as stack:
        for project in projects:
            await _lock(stack, project)
        daemon = Daemon(services, projects, use)
        running, task = asyncio.get_running_loop(), asyncio.create_task(daemon.run())

        def stop() -> None:
            """The first signal drains; a second does not wait."""
            if daemon.stop.is_set():
                task.cancel()
            daemon.stop.set()

        running.add_signal_handler(signal.SIGTERM, stop)
        running.add_signal_handler(signal.SIGINT, stop)
        running.add_signal_handler(signal.SIGHUP, daemon.reload)
        with suppress(asyncio.CancelledError):
            await task
