"""Driving sessions from the terminal: live progress, and questions for whoever is there."""

import asyncio
import hashlib
import json
import logging
import signal
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import typer

from councild.cli import results, terminal
from councild.cli.options import FailOn, Format
from councild.client import merge_gate, preview, steering
from councild.client.driver import Driver
from councild.council.outcomes.report import moment
from councild.documents import pages, text
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.report import Report
from councild.model.session import QUESTIONS, Order
from councild.platform import posix
from councild.store.folder import Address

AT_ONCE = 250
INTERRUPTED = 130


class _Progress:
    """A line for each change, so that it reads the same in a terminal and in a CI log."""

    def __init__(self, *, named: bool) -> None:
        self._named = named
        self._said: set[tuple[Address, str]] = set()

    def __call__(self, address: Address, report: Report) -> None:
        if report.status != "running":
            return
        troubles = [
            (f"{seat.name}: {seat.reason}", "yellow")
            for seat in report.seats
            if seat.reason and not seat.sha256
        ]
        for line, colour in (*troubles, (report.reason, None)):
            if (address, line) not in self._said:
                self._said.add((address, line))
                terminal.say(f"{address.name}: {line}" if self._named else line, colour)


def _drive(services: Services, addresses: Sequence[Address]) -> list[Report]:
    async def drive_all() -> list[Report]:
        turns, task = asyncio.Semaphore(AT_ONCE), asyncio.current_task()

        def interrupt() -> None:
            terminal.say("Stopping once the calls in flight are saved. Press Ctrl-C to stop now.")
            if task:
                task.cancel()

        async def drive(address: Address) -> Report:
            async with turns:
                return await driver.drive(address)

        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, interrupt)
        async with Driver(services, _Progress(named=len(addresses) > 1)) as driver:
            driving = asyncio.gather(*map(drive, addresses), return_exceptions=True)
            return [_or_raise(ending) for ending in await driving]

    try:
        return asyncio.run(drive_all())
    except asyncio.CancelledError:
        terminal.say("Stopped. `councild run` carries on from here.")
        raise typer.Exit(INTERRUPTED) from None


def _or_raise(ending: Report | BaseException) -> Report:
    if isinstance(ending, BaseException):
        raise ending
    return ending


def _answer_questions(address: Address, report: Report) -> Order | None:
    before = address.files.read(QUESTIONS)
    page = text.decode(before)
    for question in report.questions:
        option = question.options[terminal.choose(question.text, question.options)]
        if option in question.waiting_options:
            return None
        page = pages.tick(page, option)
    address.files.replace(QUESTIONS, page.encode(), hashlib.sha256(before).hexdigest(), "history/0")
    return Order(kind="look", digest=hashlib.sha256(page.encode()).hexdigest())


def _consult(services: Services, address: Address, report: Report) -> Order | None:
    if report.questions:
        return _answer_questions(address, report)
    if not steering.waits_on_bridge(services, address, report):
        return None
    choices = {
        "Skip it": "skip-halted",
        "Retry, now that I have mended it": "rerun",
        "Abort": "cancel",
    }
    kind = list(choices.values())[terminal.choose(report.reason, list(choices))]
    return Order.model_validate({"kind": kind})


def drive(services: Services, addresses: Sequence[Address]) -> list[Report]:
    terminal.start_logging(logging.WARNING)
    posix.allow_many_files()
    services.attended = terminal.is_attended() and len(addresses) == 1
    reports = _drive(services, addresses)
    while services.attended and (order := _consult(services, addresses[0], reports[0])):
        services.ledger.post(addresses[0], order)
        reports = _drive(services, addresses)
    return reports


@dataclass(frozen=True, kw_only=True)
class Run:
    """The flags that every command which runs a council shares."""

    use: Sequence[str] | None = None
    form: Format = Format.TEXT
    fail_on: FailOn | None = None
    dry_run: bool = False
    detach: bool = False

    @property
    def _is_gate(self) -> bool:
        return self.fail_on not in (None, FailOn.NEVER)

    def check(self, project: Path) -> None:
        if self.detach and self._is_gate:
            raise Problem("`--detach` returns before the verdict that `--fail-on` needs. Drop one.")
        if self.use and not self.dry_run and locks.is_served(project):
            raise Problem(
                "A daemon serves this project with its own configuration, so `--use` cannot apply. "
                "Drop the flag, or stop the daemon."
            )

    def __call__(
        self, services: Services, addresses: Sequence[Address], *, many: bool = False
    ) -> NoReturn:
        if self.dry_run:
            self._preview(services, addresses, many=many)
        if self.detach:
            self._detach(addresses[0])
        began = moment(services.clock())
        unread = [merge_gate.is_unnamed(services, each) for each in addresses if self._is_gate]
        reports = drive(services, addresses)
        ended = list(zip(addresses, reports, strict=True))
        results.show(ended, self.form, many=many)
        for address, report in ended if self.form == Format.TEXT else ():
            steering.note_shown(services, address, report)
        if self._is_gate:
            codes = [
                self._gate(services, *one, was) for one, was in zip(ended, unread, strict=True)
            ]
            raise typer.Exit(results.worst(codes))
        if not many and (old := reports[0]).revision and old.pack.sent and old.timestamp < began:
            fresh = f"`councild rerun {old.review_id} --fresh` reads it as it is now."
            terminal.say(f"This verdict is on the code as the council found it. {fresh}", "yellow")
        raise typer.Exit(results.worst([results.exit_code(report, None) for report in reports]))

    def _gate(self, services: Services, address: Address, report: Report, was_unread: bool) -> int:
        code = results.exit_code(report, self.fail_on)
        just_read = report.made_here and was_unread
        if why := merge_gate.objection(
            services, address, report, just_read=just_read, passes=not code
        ):
            terminal.say(f"{address.name} passes no gate. {why}", "yellow")
            return results.WAITING
        return code

    def _preview(self, services: Services, addresses: Sequence[Address], *, many: bool) -> NoReturn:
        reports = [preview.dry_run(services, address, approved=not many) for address in addresses]
        if self.form == Format.TEXT:
            for report in reports:
                results.preflight(report)
            if self.use:
                terminal.put("`--use` is not saved, so give it to `councild run` too.")
        else:
            results.show(list(zip(addresses, reports, strict=True)), self.form, many=many)
        stopped = [report for report in reports if report.status in ("invalid", "over-budget")]
        raise typer.Exit(results.worst([results.exit_code(report, None) for report in stopped]))

    def _detach(self, address: Address) -> NoReturn:
        if not locks.is_served(address.project):
            uses = [f"--use={runtime}" for runtime in self.use or ()]
            subprocess.Popen(
                [sys.executable, "-P", "-m", "councild", "run", *uses, str(address.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        if self.form == Format.JSON:
            print(json.dumps({"review_id": address.name, "path": str(address.path)}))
        else:
            terminal.put(address.name)
        raise typer.Exit
