"""This module runs sessions from the terminal, shows their progress and asks whoever is there.

`Run` is the way in. Once the sessions have ended, `results` prints them.
"""

import asyncio
import json
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NoReturn

import typer

from councild.cli import results, terminal
from councild.cli.options import FailOn, Format
from councild.client.front_ends.cli import BridgeChoice, TerminalClient
from councild.model.base import Problem
from councild.model.report import Report
from councild.platform import console

INTERRUPTED = 130

_BRIDGE_CHOICES: dict[str, BridgeChoice] = {
    "Skip it": "skip-halted",
    "Retry, now that I have mended it": "rerun",
    "Abort": "cancel",
}


class _Progress:
    """It prints a line for each change, so that it reads the same in a terminal and a CI log."""

    def __init__(self, *, named: bool) -> None:
        self._named = named
        self._said: set[tuple[str, str]] = set()

    def __call__(self, session: str, report: Report) -> None:
        if report.status != "running":
            return
        troubles = [
            (f"{seat.name}: {seat.reason}", "yellow")
            for seat in report.seats
            if seat.reason and not seat.sha256
        ]
        for line, colour in (*troubles, (report.reason, None)):
            if (session, line) not in self._said:
                self._said.add((session, line))
                terminal.say(f"{session}: {line}" if self._named else line, colour)


def _drive(client: TerminalClient, sessions: Sequence[str], *, attended: bool) -> list[Report]:
    async def until_interrupted() -> list[Report]:
        progress = _Progress(named=len(sessions) > 1)
        task = asyncio.create_task(client.drive(sessions, progress, attended=attended))

        def interrupt() -> None:
            terminal.say("Stopping once the calls in flight are saved. Press Ctrl-C to stop now.")
            task.cancel()

        with console.hearing(console.STOP, interrupt):
            return await task

    try:
        return asyncio.run(until_interrupted())
    except asyncio.CancelledError:
        terminal.say("Stopped. `councild run` carries on from here.")
        raise typer.Exit(INTERRUPTED) from None


def _consult(client: TerminalClient, session: str, report: Report) -> bool:
    """Put to the person whatever the council waits for, and say whether it can now go on."""
    chosen = []
    for question in report.questions:
        chosen.append(question.options[terminal.choose(question.text, question.options)])
        if chosen[-1] in question.waiting_options:
            return False
    if chosen:
        client.answer_questions(session, chosen)
        return True
    if halted := client.halted_bridges(session, report):
        choice = terminal.choose(
            f"A bridge needs a person: {'; '.join(halted)}", [*_BRIDGE_CHOICES]
        )
        client.answer_halt(session, [*_BRIDGE_CHOICES.values()][choice])
    return bool(halted)


def drive(client: TerminalClient, sessions: Sequence[str]) -> dict[str, Report]:
    terminal.start_logging(logging.WARNING)
    attended = terminal.is_attended() and len(sessions) == 1
    reports = _drive(client, sessions, attended=attended)
    while attended and _consult(client, sessions[0], reports[0]):
        reports = _drive(client, sessions, attended=attended)
    return dict(zip(sessions, reports, strict=True))


@dataclass(frozen=True, kw_only=True)
class Run:
    """These are the flags that every command which runs a council shares."""

    use: Sequence[str] | None = None
    form: Format = Format.TEXT
    fail_on: FailOn | None = None
    detach: bool = False

    def __post_init__(self) -> None:
        if self.detach and self._is_gate:
            raise Problem("`--detach` returns before the verdict that `--fail-on` needs. Drop one.")

    @property
    def _is_gate(self) -> bool:
        return self.fail_on not in (None, FailOn.NEVER)

    def __call__(
        self, client: TerminalClient, sessions: Sequence[str], *, many: bool = False
    ) -> NoReturn:
        if client.is_dry_run:
            self._preview(client, sessions, many=many)
        if self.detach:
            self._detach(client, sessions[0])
        began = int(time.time())
        gates = {session: client.merge_gate(session) for session in sessions if self._is_gate}
        ended = drive(client, sessions)
        results.show(client, ended, self.form, many=many)
        for session, report in ended.items() if self.form == Format.TEXT else ():
            client.note_shown(session, report)
        if self._is_gate:
            raise typer.Exit(results.worst([self._gate(s, ended[s], gates[s]) for s in sessions]))
        first = ended[sessions[0]]
        is_old = datetime.fromisoformat(first.timestamp).timestamp() < began
        if not many and first.revision and first.pack.sent and is_old:
            fresh = f"`councild rerun {first.review_id} --fresh` reads it as it is now."
            terminal.say(f"This verdict is on the code as the council found it. {fresh}", "yellow")
        raise typer.Exit(results.worst([results.exit_code(each, None) for each in ended.values()]))

    def _gate(self, session: str, report: Report, objection: Callable[[Report, bool], str]) -> int:
        code = results.exit_code(report, self.fail_on)
        if why := objection(report, not code):
            terminal.say(f"{session} passes no gate. {why}", "yellow")
            return results.WAITING
        return code

    def _preview(self, client: TerminalClient, sessions: Sequence[str], *, many: bool) -> NoReturn:
        reports = {session: client.dry_run(session, approved=not many) for session in sessions}
        if self.form == Format.TEXT:
            for report in reports.values():
                results.preflight(report)
            if self.use and sessions[0] in client.names():
                terminal.put("`--use` is not saved, so give it to `councild run` too.")
        else:
            results.show(client, reports, self.form, many=many)
        stopped = [each for each in reports.values() if each.status in ("invalid", "over-budget")]
        raise typer.Exit(results.worst([results.exit_code(report, None) for report in stopped]))

    def _detach(self, client: TerminalClient, session: str) -> NoReturn:
        client.start(session)
        if self.form == Format.JSON:
            print(json.dumps({"review_id": session, "path": str(client.path(session))}))
        else:
            terminal.put(session)
        raise typer.Exit
