"""This module tells people that a council is decided, needs them or has failed.

An event is marked in the ledger before it is sent, so none is sent twice. Each delivery is a
process of its own with a time limit, which no council waits for.
"""

import asyncio
import json
import logging
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from councild.documents.render import reports
from councild.engine import send_message
from councild.engine.loop import Loop
from councild.model.base import digest
from councild.model.config import Event, Notify
from councild.model.report import Report
from councild.model.session import CHAIR
from councild.platform import processes
from councild.store.folder import Address
from councild.store.ledger import Ledger

log = logging.getLogger(__name__)

TIMEOUT = 60.0  # Seconds for one delivery.
PATIENCE = 10.0  # Seconds that an exit waits for the next delivery to end.
BACKLOG = 1000  # Deliveries that may wait for one notifier.

# `held` is absent on purpose: the text of a cloned session goes nowhere.
EVENTS: dict[str, Event] = {
    "decided": "decided",
    "waiting": "needs-person",
    "stale": "needs-person",
    "over-budget": "needs-person",
    "invalid": "failed",
    "no-quorum": "failed",
    "partial": "failed",
}


@dataclass(frozen=True)
class _Delivery:
    notifier: str  # Its place in the configuration. The address itself is a secret.
    command: Sequence[str]
    stdin: bytes
    variables: Mapping[str, str] = field(default_factory=dict)
    failures: Mapping[int, str] = field(default_factory=dict)  # By exit status.


def _halt(report: Report) -> str:
    """What tells one halt from another. The reason is left out, as its counts and names drift."""
    gates = [(gate.gate, gate.status) for gate in report.gates]
    stage = bool(report.seats), bool(report.questions), report.quorum.met, gates
    # To run out again after more calls is news.
    calls = report.cost.calls if report.status in ("over-budget", "no-quorum") else 0
    return digest(report.status, report.revision, stage, calls)


def _is_news(ledger: Ledger, session: str, report: Report) -> bool:
    """Marks it as told. A decision has a mark of its own, which outlasts a spell as `stale`."""
    state = f"state {session}"
    now = "decided" if report.status == "decided" else _halt(report)
    has_changed = ledger.mark(state) != now
    if has_changed:
        ledger.set_mark(state, now)
    if report.status != "decided":
        return has_changed
    decision = f"decision {session} {report.revision} {report.fingerprint}"
    if ledger.mark(decision):
        return False
    ledger.set_mark(decision, "told")
    return True


def _deliveries(
    notify: Notify, event: Event, address: Address, report: Report
) -> Iterator[_Delivery]:
    if notify.command:
        chair = address.path / CHAIR
        variables = {
            "COUNCILD_EVENT": event,
            "COUNCILD_STATUS": report.status,
            "COUNCILD_SESSION": address.name,
            "COUNCILD_REVISION": str(report.revision),
            "COUNCILD_PROJECT": str(address.project),
            "COUNCILD_FOLDER": str(address.path),
            "COUNCILD_CHAIR": str(chair) if chair.is_file() else "",
        }
        yield _Delivery("notify.command", notify.command, reports.as_json(report), variables)
    revision = f" (revision {report.revision})" if report.revision > 1 else ""
    lines = report.question[:300], report.reason[:600], str(address.path)
    for number, url in enumerate(notify.urls, 1):
        message = {
            "url": url,
            "event": event,
            "title": f"{address.name}: {report.status}{revision}",
            "body": "\n".join(filter(None, lines)),
        }
        yield _Delivery(
            f"Address {number} of notify.urls",
            (sys.executable, "-P", "-m", send_message.__name__),
            json.dumps(message).encode(),
            failures=send_message.FAILURES,
        )


async def _run(delivery: _Delivery, folder: Path) -> int:
    name, *arguments = delivery.command
    name = str(folder / name) if os.path.dirname(name) else name
    with tempfile.TemporaryFile() as stdin:  # A pipe would block on a program that does not read.
        stdin.write(delivery.stdin)
        stdin.seek(0)
        process = await asyncio.create_subprocess_exec(
            *processes.command([name, *arguments], os.environ),
            stdin=stdin,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
            cwd=folder,
            env={**os.environ, **delivery.variables},
            **processes.apart(),
        )
    tree = processes.Tree(process.pid)
    try:
        return await asyncio.wait_for(process.wait(), TIMEOUT)
    finally:
        if process.returncode is None:
            tree.kill()
            await process.wait()


class Notifier:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._pending: defaultdict[str, set[asyncio.Task[None]]] = defaultdict(set)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        loop.listeners.append(self._note)

    def _note(self, address: Address, session: str | None, report: Report) -> None:
        services, event = self._loop.services, EVENTS.get(report.status)
        if not (event and session and services.ledger.memory(session).approved):
            return
        # It is marked even with nobody to tell, or a new notifier would be told all of the past.
        if _is_news(services.ledger, session, report) and event in services.config.notify.on:
            for delivery in _deliveries(services.config.notify, event, address, report):
                self._queue(delivery, address, session)

    def _queue(self, delivery: _Delivery, address: Address, session: str) -> None:
        pending = self._pending[delivery.notifier]
        if len(pending) >= BACKLOG:
            _warn(delivery, address, f"{BACKLOG} others are waiting for it")
            return
        task = asyncio.create_task(self._deliver(delivery, address, session))
        pending.add(task)
        task.add_done_callback(pending.discard)

    async def _deliver(self, delivery: _Delivery, address: Address, session: str) -> None:
        # Not the project's folder, where a relative name could find a file of the project's.
        folder = self._loop.services.home.config_file.parent
        try:
            async with self._turns[delivery.notifier]:  # Each hears of events in their order.
                if self._loop.services.ledger.entry(session) is None:
                    return  # It was forgotten while this waited.
                status = await _run(delivery, folder)
        except TimeoutError:
            _warn(delivery, address, f"it was stopped after {TIMEOUT:g} s")
        except (OSError, ValueError) as error:
            _warn(delivery, address, f"it cannot be started ({error})")
        except asyncio.CancelledError:
            _warn(delivery, address, "it had not ended when councild did")
            raise
        else:
            if status:
                _warn(delivery, address, delivery.failures.get(status, f"exit status {status}"))

    async def finish(self) -> None:
        """Wait for as long as deliveries keep ending, and give up the rest."""
        try:
            while tasks := self._unfinished():
                ended, _ = await asyncio.wait(
                    tasks, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED
                )
                if not ended:
                    break
        finally:
            for task in (tasks := self._unfinished()):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _unfinished(self) -> list[asyncio.Task[None]]:
        return [task for tasks in self._pending.values() for task in tasks if not task.done()]


def _warn(delivery: _Delivery, address: Address, cause: str) -> None:
    log.warning("%s failed for %s: %s.", delivery.notifier, address.path, cause)
