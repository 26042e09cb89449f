"""`TerminalClient` is the client of the command line. It drives councils in the foreground.

It also takes a session by its path, and carries out what a person answers at a prompt.
"""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import Literal

from councild.client.api import Client
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.report import Report
from councild.model.session import Order
from councild.platform import processes
from councild.store import folder, names
from councild.store.folder import Address
from councild.store.home import Home

BridgeChoice = Literal["skip-halted", "rerun", "cancel"]


class TerminalClient(Client):
    """It serves one command, and keeps the ledger open until that ends."""

    is_dry_run = False  # A new request is then only kept here, for `dry_run`.
    merged: Sequence[Path] = ()  # These reports take a seat in a new session.

    def __init__(self, *, use: Sequence[str] | None = None, runs: bool = False) -> None:
        """A command that `runs` councils needs prices and the secret scanner, which are slow."""
        super().__init__(use=use or ())
        self._runs = runs
        self._unwritten: tuple[str, Mapping[str, bytes]] | None = None
        if runs:  # The scanner releases the GIL, so it loads while the rest is imported.
            Thread(target=self._services.redactor.warm).start()

    @cached_property
    def _services(self) -> Services:
        home = Home.of_user()
        return Services(home, home.config(self._use), priced=self._runs)

    @contextmanager
    def _open(self, *, acting: bool = False, priced: bool = False) -> Iterator[Services]:
        if acting and not self.is_dry_run:
            self._check_use()
        yield self._services

    def _convene(self, services: Services, question: str, keys: Mapping[str, object]) -> Address:
        """A request that cannot start is written all the same, since a person can mend the file."""
        from councild.client import preview, writing
        from councild.documents import bridge_reports

        files = dict(map(bridge_reports.as_seat, self.merged))
        request = writing.compose(services, self.project, question, keys)
        if not self.is_dry_run:
            return writing.convene(services, self.project, request, files=files)
        self._unwritten = request, files
        return Address(self.project, preview.UNNAMED)

    def _post(self, services: Services, address: Address, order: Order) -> None:
        if not self.is_dry_run:
            services.ledger.post(address, order)

    # Finding sessions

    def names(self, *, archived: bool = False) -> list[str]:
        return folder.names(self.project, archived=archived)

    def path(self, session: str) -> Path:
        return Address(self.project, session).path

    def locate(self, session: str) -> str:
        """Turn to the project of a session that is given by name or path, and return its name."""
        return self._find(self.turn_to(session)).name

    def turn_to(self, session: str) -> str:
        """Do the same, but leave a part of a name as it is."""
        is_here = names.is_name(session) and Address(self.project, session).context_file()
        at = None if is_here else names.at_path(session)
        if at is None or (names.is_name(session) and not at.context_file()):
            return session
        self.project = at.project
        return names.Whole(at.name)

    def locate_all(self, path: str) -> list[str] | None:
        """Turn to the project at `path` and return its sessions, or None if it names a session."""
        start = Path(path).resolve()
        is_session = folder.COUNCIL in (start.parent.name, start.parent.parent.name)
        if is_session or not start.is_dir() or path in self.names():
            return None
        self.project = folder.project_of(start)
        if not (found := folder.sessions(self.project)):
            advice = 'Try `councild ask "QUESTION"`.'
            raise Problem(f"{self.project} has no .council/<session>/CONTEXT.md. {advice}")
        return [address.name for address in found]

    def prefix(self) -> str:
        """Return the project's path within its git repository."""
        from councild.project.repository import git

        return git.prefix(git.repository(self.project) or self.project, self.project)

    # Running them

    def release(self, session: str) -> None:
        """Approve a session's request as it is now, as naming it to `councild run` does."""
        from councild.client import steering

        with self._open(acting=True) as services:
            steering.release(services, self._address(session))

    def dry_run(self, session: str, *, approved: bool) -> Report:
        from councild.client import preview

        if self._unwritten:
            return preview.of_request(self._services, self.project, *self._unwritten)
        return preview.dry_run(self._services, self._address(session), approved=approved)

    def is_driven(self, session: str) -> bool:
        return locks.is_driven(self._address(session))

    async def drive(
        self, sessions: Sequence[str], progress: Callable[[str, Report], None], *, attended: bool
    ) -> list[Report]:
        """Drive sessions in this process. Cancelled, it first saves the answers on their way."""
        from councild.client.driver import Driver

        self._check_use()
        processes.allow_many_files()
        self._services.attended = attended
        async with Driver(self._services, lambda at, report: progress(at.name, report)) as driver:
            return await driver.drive_all([Address(self.project, name) for name in sessions])

    def merge_gate(self, session: str) -> Callable[[Report, bool], str]:
        """Call this before a run, and call the result with its report and whether that passes.

        It says why the verdict cannot vouch for the code that is here now, or returns "".
        """
        from councild.client import merge_gate

        services, address = self._services, self._address(session)
        was_unread = merge_gate.is_unnamed(services, address)
        return lambda report, passes: merge_gate.objection(
            services, address, report, just_read=report.made_here and was_unread, passes=passes
        )

    # What the person at the terminal has read and answered

    @staticmethod
    def read_question(argument: str) -> str:
        """Decode a question as a file would be. `-` stands for what is on stdin."""
        from councild.documents import text

        return text.decode(sys.stdin.buffer.read() if argument == "-" else os.fsencode(argument))

    def note_shown(self, session: str, report: Report) -> None:
        from councild.client import steering

        steering.note_shown(self._services, Address(self.project, session), report)

    def answer_questions(self, session: str, options: Sequence[str]) -> None:
        from councild.client import writing

        writing.answer_questions(self._services, self._address(session), options)

    def halted_bridges(self, session: str, report: Report) -> list[str]:
        """Describe each bridge that has halted, until a person says what should become of it."""
        entry = self._services.ledger.at(Address(self.project, session))
        if entry is None or report.status != "waiting":
            return []
        memory = self._services.ledger.memory(entry.id)
        is_open = memory.owed and not memory.current.skip_halted
        halted = (seat for seat in report.seats if seat.bridge_status == "HALTED")
        return [f"{seat.name} ({seat.reason})" for seat in halted if is_open]

    def answer_halt(self, session: str, choice: BridgeChoice) -> None:
        self._services.ledger.post(self._address(session), Order(kind=choice))
