"""A driver runs single sessions in this process, on the loop of `engine/loop.py`.

Where a daemon or another driver holds a session's lock, it follows that process instead.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import TracebackType
from typing import Self

from councild.client import statuses
from councild.engine import locks
from councild.engine.loop import DRAIN_SECONDS, TICK, Loop
from councild.engine.notify import Notifier
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.report import Report
from councild.model.session import Order
from councild.store.folder import Address

AT_ONCE = 250  # Sessions.

Progress = Callable[[Address, Report], None]


class Driver:
    def __init__(self, services: Services, progress: Progress = lambda *_: None) -> None:
        self._held: set[Address] = set()
        self._progress = progress
        self.loop = Loop(services, self._held.__contains__)
        self.loop.listeners.append(lambda address, _, report: progress(address, report))
        self._notifier = Notifier(self.loop)

    async def __aenter__(self) -> Self:
        self._ticker = asyncio.create_task(self._tick())
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._ticker.cancel()
        await self._notifier.finish()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            with suppress(sqlite3.OperationalError):  # The next tick tries again.
                self.loop.tick()

    async def drive_all(self, addresses: Sequence[Address]) -> list[Report]:
        """Drive sessions side by side. A failure is raised only once all of them have ended."""
        turns = asyncio.Semaphore(AT_ONCE)

        async def in_turn(address: Address) -> Report:
            async with turns:
                return await self.drive(address)

        tasks = [asyncio.create_task(in_turn(address)) for address in addresses]
        await asyncio.gather(*tasks, return_exceptions=True)
        return [task.result() for task in tasks]

    async def drive(self, address: Address) -> Report:
        """Drive a session until it rests, and then any review that its hand-off has convened."""
        report = await self._until_it_rests(address)
        review = address._replace(name=report.next_sitting or "")
        if report.next_sitting and review.context_file():
            await self._until_it_rests(review)
        return report

    async def _until_it_rests(self, address: Address) -> Report:
        ledger, has_asked, is_second_try = self.loop.services.ledger, False, False
        while address.context_file():
            with locks.session(self.loop.services.home, address) as is_ours:
                if is_ours and (report := await self._drive(address)):
                    return report
            if not has_asked:
                ledger.post(address, Order(kind="look"))
                has_asked = True
            await asyncio.sleep(TICK / 4)
            if statuses.awaits_look(self.loop.services, address):
                continue
            entry = ledger.at(address)
            if entry is None and not is_second_try:
                # The folder that a clone replaced can hold its session until the next look here.
                has_asked, is_second_try = False, True
                continue
            if entry is None:
                raise Problem(f"The daemon could not read {address.path}. Its log says why.")
            if report := ledger.report(entry.id):
                self._progress(address, report)
                if not entry.busy:
                    return report
        raise Problem(f"{address.path} has no CONTEXT.md any more.")

    async def _drive(self, address: Address) -> Report | None:
        self._held.add(address)
        try:
            look = await self.loop.until_idle(address)
            if look.report is None and (entry := self.loop.services.ledger.at(address)):
                await self.loop.calls.see_out(entry.id)  # Renamed, perhaps: keep what is paid for.
            if look.session and self.loop.calls.of(look.session):
                self._held.remove(address)
                await self.loop.calls.let_go(look.session)
                self._held.add(address)
                if not self.loop.services.ledger.in_flight() & {look.session}:
                    look = await self.loop.until_idle(address)
            return look.report
        except asyncio.CancelledError:
            await self.loop.drain(DRAIN_SECONDS)
            raise
        finally:
            self._held.discard(address)
