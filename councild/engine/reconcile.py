"""A look at a session takes a snapshot, plans and acts, until the plan has nothing left to do.

This is the whole path from a CONTEXT.md to its CHAIR.md, and `_converge` is its loop.
`Session.snapshot` reads the folder and the ledger, `planner.plan` decides, and `Performer.perform`
acts. Each time round is a pass.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from councild.council import planner
from councild.council.outcomes.report import moment
from councild.engine import exports, offloading, views
from councild.engine.actions import Performer
from councild.engine.calls import Calls
from councild.engine.services import Services
from councild.engine.session import Session
from councild.model.base import Problem
from councild.model.plan import Action, Export, HandOff, Plan, Spend
from councild.model.report import Report, Status
from councild.model.session import Snapshot
from councild.platform import InUse, disk
from councild.project.repository import checkout
from councild.store import folder

log = logging.getLogger(__name__)

MOST_PASSES = 100
MOST_REPEATS = 3  # Of the same actions on the same files.
STOPPING = 5.0  # Seconds for which a look goes on once we are told to stop.
PATIENCE = 5.0  # Seconds for which a locked index, or an open file, is taken to be about to clear.
TRY_AGAIN = 10.0  # Seconds, after the disk has refused.


@dataclass(frozen=True)
class Look:
    session: str | None = None
    report: Report | None = None
    busy: bool = False
    wake_at: float | None = None
    signature: str = ""
    has_launched: bool = False  # It stopped to let new calls go out, and another look must follow.


@dataclass
class _Limits:
    """These end a look that is getting nowhere, whatever the cause."""

    passes: int = 0
    repeats: int = 0
    last: object = None
    stop_by: float | None = None

    def allow(self, snapshot: Snapshot, actions: list[Action]) -> bool:
        """Counts a pass, and says whether another is worth making."""
        state = actions, snapshot.memory, [page.version for page in snapshot.pages.values()]
        self.repeats = self.repeats + 1 if state == self.last else 0
        self.passes, self.last = self.passes + 1, state
        return self.passes < MOST_PASSES and self.repeats < MOST_REPEATS

    def is_time_to_stop(self) -> bool:
        """Asked once we are stopping. The answers are in the ledger, for the next start."""
        self.stop_by = self.stop_by or time.monotonic() + STOPPING
        return time.monotonic() > self.stop_by


async def _observe(
    services: Services, calls: Calls, session: Session, *, large: bool
) -> Snapshot | None:
    snapshot = await offloading.run(services, session.snapshot, large=large)
    if snapshot and not session.is_placed:
        services.ledger.place(snapshot.id, session.address, snapshot.memory)
    if snapshot:
        # A call may have ended while a thread read the folder, and must not be taken for an orphan.
        ended = {attempt.id: attempt for attempt in snapshot.attempts if attempt.result}
        attempts = services.ledger.attempts(snapshot.id, ended) if large else snapshot.attempts
        if calls.adopt(snapshot.id, tuple(attempts), session.options):
            return await offloading.run(services, session.snapshot, large=large)
    if snapshot is None and not session.folder.is_there():
        services.ledger.acknowledge_looks(session.address)
    if snapshot is None and (entry := services.ledger.at(session.address)) and entry.has_moved_out:
        # Its folder is gone, but what was in flight must still be seen to its end.
        calls.adopt(entry.id, tuple(services.ledger.attempts(entry.id)), ())
        if not calls.of(entry.id):
            disk.remove_tree(services.home.attempts(entry.id))
    return snapshot


def _plan(snapshot: Snapshot, services: Services) -> Plan:
    return planner.plan(snapshot, services.clock())


def _preview(session: Session, snapshot: Snapshot, plan: Plan, services: Services) -> None:
    views.publish(services, session.folder, snapshot, plan.report)


def _show(session: Session, snapshot: Snapshot, plan: Plan, services: Services) -> str:
    """Show how things stand, and note what the folder looked like when they did."""
    address, stamps = session.address, session.folder.stamps
    if snapshot.memory.approved and plan.report.status != "held":
        views.publish(services, session.folder, snapshot, plan.report)
        written = {name: at for name, at in folder.scan(address).items() if name in folder.VIEWS}
        stamps = {name: at for name, at in stamps.items() if name not in folder.VIEWS} | written
    # With no signature, every sweep looks again: what makes a request invalid may lie elsewhere.
    signature = "" if snapshot.settling or snapshot.problem else folder.signature(stamps)
    services.ledger.seen(
        snapshot.id,
        plan.report,
        busy=plan.busy,
        signature=signature,
        files=list(session.folder.settled),
    )
    return signature


async def _end_look(
    services: Services, session: Session, snapshot: Snapshot, plan: Plan, *, large: bool
) -> Look:
    signature = await offloading.run(services, partial(_show, session, snapshot, plan), large=large)
    if not any(attempt.result is None for attempt in snapshot.attempts):
        disk.remove_tree(services.home.attempts(snapshot.id))
        for export in exports.unused(services, snapshot.id, plan.export):
            await asyncio.to_thread(disk.remove_tree, export)
    settled_at = None if session.settles_in is None else services.clock() + session.settles_in
    wake_at = min((at for at in (plan.wake_at, settled_at) if at is not None), default=None)
    return Look(snapshot.id, plan.report, plan.busy, wake_at, signature)


def _wait_for_git(services: Services, calls: Calls, session: Session) -> Look | None:
    """Nothing is written while git is in mid-operation, or it could neither go on nor go back."""
    address, now = session.address, services.clock()
    operation = checkout.operation(address.project)
    context = address.context_file() if operation else None
    # A hook may hold a council of its own while its commit has the index locked.
    if not (operation and context) or (
        operation.is_brief and not checkout.in_index(address.path / context)
    ):
        session.git_is_busy_since = None
        return None
    session.git_is_busy_since = session.git_is_busy_since or now
    if operation.is_brief and now < session.git_is_busy_since + PATIENCE:
        return Look(busy=True, wake_at=now + 0.1)
    look = _report_trouble(services, calls, session, "held", operation.reason)
    return replace(look, wake_at=now + 1)


def _wait_for_file(services: Services, calls: Calls, session: Session, cause: InUse) -> Look:
    now = services.clock()
    if now < (session.in_use_since or now) + PATIENCE:
        return Look(busy=True, wake_at=now + 0.5)
    look = _report_trouble(services, calls, session, "waiting", f"{cause}, and the work goes on.")
    return replace(look, wake_at=now + 2)


def _give_up(services: Services, calls: Calls, session: Session, action: Action) -> Look:
    """Our own attempts changed the folder, and must not count as a reason to look again."""
    reason = f"Its files keep changing, or one cannot be moved: {type(action).__name__}."
    look = _report_trouble(services, calls, session, "invalid", reason)
    return replace(look, signature=folder.signature(folder.scan(session.address)))


async def _converge(
    services: Services, calls: Calls, session: Session, launching: Callable[[], bool]
) -> Look:
    session.obstacle, session.code_now = "", None
    limits = _Limits()
    while launching() or not limits.is_time_to_stop():
        if waiting := _wait_for_git(services, calls, session):
            return waiting
        large = offloading.is_large(services, session.address)
        snapshot = await _observe(services, calls, session, large=large)
        if snapshot is None:
            wait = session.settles_in
            return Look() if wait is None else Look(busy=True, wake_at=services.clock() + wait)
        plan = await offloading.run(services, partial(_plan, snapshot), large=large)
        if waiting := _wait_for_git(services, calls, session):  # It began while we read.
            return waiting
        if plan.memory != snapshot.memory or snapshot.orders:
            services.ledger.remember(snapshot.id, plan.memory, snapshot.orders)
        actions = [
            a for a in plan.actions if launching() or not isinstance(a, Spend | Export | HandOff)
        ]
        if not actions:
            snapshot = replace(snapshot, memory=plan.memory)
            return await _end_look(services, session, snapshot, plan, large=large)
        if not limits.allow(snapshot, actions):
            return _give_up(services, calls, session, actions[0])
        if folder.SUMMARY not in session.folder.stamps and isinstance(actions[-1], Export):
            # A folder that cannot be written to is found out before anything is spent.
            await offloading.run(services, partial(_preview, session, snapshot, plan), large=large)
        in_flight = len(calls.of(snapshot.id))
        performer = Performer(services, calls, session, snapshot, large)
        for action in actions:
            await performer.perform(action)
        if len(calls.of(snapshot.id)) > in_flight:
            return Look(snapshot.id, busy=True, has_launched=True)
        # Sockets and signals are served between passes. A look that repeats itself queues again.
        await (offloading.give_way() if limits.repeats else asyncio.sleep(0))
    return Look(busy=True)


async def reconcile(
    services: Services, calls: Calls, session: Session, launching: Callable[[], bool]
) -> Look:
    """It never raises: one broken session stops no other. `launching` is false once we stop."""
    in_use_since, session.in_use_since = session.in_use_since, None
    try:
        return await _converge(services, calls, session, launching)
    except InUse as cause:
        session.in_use_since = in_use_since or services.clock()
        return _wait_for_file(services, calls, session, cause)
    except Problem as problem:
        return _report_trouble(services, calls, session, "invalid", str(problem))
    except (OSError, sqlite3.Error) as error:
        if not session.address.context_file():
            return Look()  # It was deleted or renamed under us.
        reason = f"Cannot write: {error}. Paid answers are kept; it carries on once that is mended."
        return _report_trouble(services, calls, session, "waiting", reason)
    except Exception as error:
        log.exception("%s: councild itself failed", session.address.name)
        return _report_trouble(
            services, calls, session, "invalid", f"councild itself failed: {error!r}"
        )


def _report_trouble(
    services: Services, calls: Calls, session: Session, status: Status, reason: str
) -> Look:
    now, address = services.clock(), session.address
    name, reason = map(services.redactor.clean, (address.name, reason))
    report = Report(review_id=name, timestamp=moment(now), status=status, reason=reason)
    look = Look(report=report, wake_at=now + TRY_AGAIN)
    with suppress(OSError, sqlite3.Error, Problem):
        services.ledger.acknowledge_looks(address)
        if entry := services.ledger.at(address):
            memory = services.ledger.memory(entry.id)
            report = report.but(timestamp=moment(memory.current.started))
            look = replace(look, session=entry.id, report=report, busy=bool(calls.of(entry.id)))
            files = list(session.folder.settled) or services.ledger.files(address)
            services.ledger.seen(entry.id, report, busy=look.busy, signature="", files=files)
            if memory.approved and status != "held":
                unread = Snapshot(id=entry.id, name=address.name)
                views.publish(services, session.folder, unread, report)
    return look
