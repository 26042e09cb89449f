"""The daemon starts, ticks, reloads its configuration and drains at the end. `main` runs it.

On each tick, `changes` finds the sessions to look at and `schedules` convenes those that are due.
"""

import asyncio
import gc
import logging
import sqlite3
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from councild.daemon import projects, systemd
from councild.daemon.changes import ChangeFinder
from councild.daemon.journal import Journal
from councild.daemon.schedules import Calendar
from councild.engine.loop import DRAIN_SECONDS, TICK, Loop
from councild.engine.notify import Notifier
from councild.engine.services import Services
from councild.model.base import Problem
from councild.platform import console, processes
from councild.store import folder
from councild.store.files import changed_at
from councild.store.home import Home

log = logging.getLogger(__name__)

WARMING = 2.0  # Seconds. A start is not held longer for libraries: they go on loading after it.
CONFIG_REST = 0.2  # Seconds that a saved configuration is left alone, so that it is read whole.


class Daemon:
    def __init__(
        self, services: Services, given: Sequence[Path], here: Path, use: Sequence[str]
    ) -> None:
        """It serves the `given` projects; with none, those in the configuration, or `here`."""
        self.is_stopping = self.must_reload = False
        self._given, self._use = given, use
        self._manager = systemd.Manager()
        chosen = given or projects.configured(services.config) or [here]
        self._projects = projects.Projects(services.home, services.ledger, chosen)
        self._loop = Loop(services, lambda address: self._projects.holds(address.project))
        self._loop.claimed = self._projects.claims
        self._refusals: dict[Path, str] = {}
        self._journal = Journal(self._loop, self._projects)
        self._changes = ChangeFinder(self._loop)
        self._notifier = Notifier(self._loop)
        self._calendar = Calendar(services)
        self._config_stamp = self._stamp_config()

    def stop(self) -> None:
        log.info("Stopping. Agent CLIs keep running, and the next start adopts them.")
        self.is_stopping, self._loop.launching = True, False

    async def run(self) -> None:
        """Run until `stop`, and then drain. Cancelled, it waits for nothing."""
        try:
            await self._serve()
        except Exception:
            await self._wind_down()  # Answers that were paid for are worth waiting for.
            raise
        else:
            await self._wind_down()
        finally:
            self._changes.stop()
            self._projects.release()

    async def _serve(self) -> None:
        await self._beating(self._start(), "Starting")
        self._manager.tell("READY=1")
        while not self.is_stopping:
            await self._tick()
            self._manager.beat(self._journal.summary())
            await asyncio.sleep(TICK)

    async def _wind_down(self) -> None:
        self._manager.tell("STOPPING=1")
        self._changes.stop()
        await self._beating(self._loop.drain(DRAIN_SECONDS), "Stopping: waiting for API calls")
        await self._beating(self._notifier.finish(), "Stopping: sending notifications")
        self._loop.services.ledger.checkpoint()  # Now, since a late signal skips the exit hooks.

    async def _beating(self, work: Awaitable[None], status: str) -> None:
        """Keep telling systemd that we are alive, through work that takes the place of ticks."""
        task = asyncio.ensure_future(work)
        try:
            while not task.done():
                self._manager.beat(status)
                await asyncio.wait([task], timeout=TICK)
        finally:
            task.cancel()
        task.result()

    async def _start(self) -> None:
        # Every lock comes first, so that a daemon which is refused has launched nothing.
        taken = [project for project in self._projects.awaited if self._projects.take(project)]
        began = time.monotonic()
        for project in taken:
            await self._changes.add(project)
        self._changes.schedule_sweeps()
        patience = max(0, began + WARMING - time.monotonic())
        warming = self._loop.calls.warm()
        warming.add_done_callback(lambda _: gc.freeze())  # No collection need walk the libraries.
        await asyncio.wait([warming], timeout=patience)
        self._calendar.tick(self._projects.held)
        self._name_idle_schedules()
        for project in taken:
            log.info("Serving %s", project)

    async def _tick(self) -> None:
        ledger = self._loop.services.ledger
        if not ledger.is_current():
            raise Problem(
                f"{ledger.path} was removed. Start councild again: sessions will be held."
            )
        if self.must_reload or self._config_was_saved():
            self._manager.tell("RELOADING=1")
            self._reload()
            self._manager.tell("READY=1")
        await self._take_projects()
        await self._changes.tick()
        self._calendar.tick(self._projects.held)
        with suppress(sqlite3.OperationalError):  # The next tick tries again.
            self._loop.tick()

    async def _take_projects(self) -> None:
        for project in self._projects.departed():
            await self._beating(self._changes.remove(project), "Following a project")
        for project in self._projects.awaited:
            try:
                if self._projects.take(project):
                    self._refusals.pop(project, None)
                    await self._changes.add(project)
                    log.info("Serving %s", project)
            except (Problem, OSError) as problem:
                if self._refusals.get(project) != str(problem):
                    self._refusals[project] = str(problem)
                    log.error("%s", problem)

    def _name_idle_schedules(self) -> None:
        services, wanted = self._loop.services, self._projects.wanted
        for schedule in services.config.schedules:
            if projects.locate(services.ledger, Path(schedule.project)) not in wanted:
                log.info("The schedule %s is for another project, and is not kept.", schedule.name)

    def _stamp_config(self) -> int:
        return changed_at(self._loop.services.home.config_file)

    def _config_was_saved(self) -> bool:
        """An editor may move the file away as it saves, so its absence is no change."""
        stamp = self._stamp_config()
        has_rested = abs(time.time_ns() - stamp) / 1e9 > CONFIG_REST
        return stamp not in (0, self._config_stamp) and has_rested

    def _reload(self) -> None:
        """A broken configuration is reported, and the one before it stays in force."""
        self.must_reload, self._config_stamp = False, self._stamp_config()
        before = self._loop.services
        try:
            services = before.reconfigured(before.home.config(self._use))
        except Problem as problem:
            log.error("The configuration was not reloaded. %s", problem)
            return
        self._loop.use(services)
        self._loop.calls.warm()
        self._calendar = Calendar(services)
        if not self._given:
            listed = projects.configured(services.config)
            self._projects.want(listed)
            for project in set(projects.configured(before.config)) - set(listed):
                log.info("%s is no longer listed, and is served until a restart.", project)
        self._name_idle_schedules()
        self._changes.schedule_sweeps()
        self._changes.look_at_undecided()
        log.info("Configuration reloaded.")


async def _run_until_signalled(daemon: Daemon) -> None:
    task = asyncio.create_task(daemon.run())

    def stop() -> None:
        """The first signal drains; a second does not wait."""
        if daemon.is_stopping:
            task.cancel()
        else:
            daemon.stop()

    def reload() -> None:
        daemon.must_reload = True

    with (
        console.hearing(console.STOP, stop),
        console.hearing(console.RELOAD, reload),
        suppress(asyncio.CancelledError),
    ):
        await task
    console.end_at_interrupt()  # Nothing is left to save.


def main(given: Sequence[Path], use: Sequence[str]) -> None:
    processes.allow_many_files()
    home = Home.of_user()
    services = Services(home, home.config(use))
    Thread(target=services.redactor.warm).start()
    asyncio.run(_run_until_signalled(Daemon(services, given, folder.project_of(Path.cwd()), use)))
