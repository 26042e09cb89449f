"""This module says what a council waits for from a person, and what else they can do with it.

Every status has a way forward. The page has one form for each `Way`, and `steering` carries it out.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from councild.client import preview, steering
from councild.client.front_ends.story import Story
from councild.client.housekeeping.archive import UNSETTLED
from councild.council import keys
from councild.engine import sittings
from councild.engine.services import Services
from councild.model.base import Problem, digest
from councild.model.report import Gate, Report
from councild.model.request import FILE
from councild.model.session import CONTEXT, Order
from councild.project.repository import checkout
from councild.store.folder import Address

Way = Literal[
    "answers", "approval", "start", "run", "rerun", "cap", "limit", "override", "opinion",
    "request", "minutes", "plan", "revise", "again", "follow-up", "cancel", "archive", "restore",
]  # fmt: skip

BY_STATUS: dict[str, tuple[Way, ...]] = {
    "held": ("approval",),
    "draft": ("start",),
    "invalid": ("request", "run"),
    "stale": ("rerun",),
    "partial": ("rerun",),
    "cancelled": ("rerun",),
    "no-quorum": ("rerun", "opinion"),
}
_BY_LIMIT: dict[str, tuple[Way, ...]] = {"max_cost": ("cap",), "": ("rerun",)}
_BY_GATE: dict[tuple[str, str], tuple[Way, ...]] = {
    ("A", "waiting"): ("approval",),
    ("A", "blocked"): ("override",),
    ("B", "waiting"): ("approval",),
    ("B", "blocked"): ("plan",),
    ("B", "failed"): ("rerun", "plan"),
    ("C", "failed"): ("rerun",),
}
_CANCELLABLE = (*UNSETTLED, "no-quorum")


@dataclass(frozen=True)
class Ways:
    due: tuple[Way, ...]  # It waits for one of these.
    others: tuple[Way, ...]
    ahead: preview.Ahead | None  # What the first that is due would launch.
    gate: Gate | None  # The one at which it waits.
    digest: str  # Of what an approval accepts.
    veto: str  # The same for an override.
    awaited: list[str]  # The seats that people have yet to fill.
    launched: list[str]  # Those that can be asked again.
    most_usd: float  # The configured limit on a session.
    cap: float | None  # Its own `max_cost`.
    has_runtimes: bool
    is_open: bool  # It can be changed, which one that is held or archived cannot.
    may_dismiss: bool


def to_approve(story: Story) -> str:
    """Return the digest of what waits for approval, if anything does."""
    if story.report.status == "held":
        return digest(story.files[CONTEXT].sha256)
    gate = steering.waiting_gate(story.report)
    return gate.digest if gate else ""


def to_override(report: Report) -> str:
    return keys.veto(report.veto) if report.veto and report.veto.standing else ""


def _order(report: Report, way: Way) -> Order:
    gate = steering.waiting_gate(report)
    if way == "approval" and report.status == "held":
        return Order(kind="approve")
    if way == "approval" and gate:
        return steering.passing(gate)
    return Order(kind="rerun" if way == "rerun" else "look")


def _when_waiting(report: Report, gate: Gate | None, now: preview.Ahead) -> tuple[Way, ...]:
    if report.questions:
        return ("answers",)
    if now.has_work:
        return ("run",)
    if gate:
        return _BY_GATE[gate.gate, gate.status]
    return ("minutes",) if report.quorum.met and now.chair == FILE else ("opinion",)


def _others(report: Report, gate: Gate | None) -> Iterator[Way]:
    status, has_outcome = report.status, bool(report.headline)
    is_at_rest = status != "running"
    offered: dict[Way, object] = {
        "override": is_at_rest and report.veto and report.veto.standing,
        "plan": gate and gate.gate == "B",
        "follow-up": is_at_rest and has_outcome and report.revision,
        "revise": is_at_rest and has_outcome and report.has_model_chair,
        "minutes": has_outcome and report.chair == FILE,
        "run": report.questions,
        "opinion": report.seats,
        "again": is_at_rest and has_outcome and (steering.launched(report) or report.doubts),
        "request": is_at_rest and (status == "stale" or not has_outcome),
        "cancel": status in _CANCELLABLE or any(seat.status == "running" for seat in report.seats),
        "archive": status not in UNSETTLED,
    }
    return (way for way, is_offered in offered.items() if is_offered)


def _cap(address: Address) -> float | None:
    with suppress(OSError, Problem):
        return sittings.request_of(address).max_cost
    return None


def of(services: Services, address: Address, story: Story) -> Ways:
    report, due = story.report, BY_STATUS.get(story.report.status, ())
    gate = next((x for x in report.gates if (x.gate, x.status) in _BY_GATE), None)
    gate = gate if report.status == "waiting" else None
    people = (seat for seat in report.seats if seat.runtime == FILE and not seat.suggested)
    awaited = [seat.name for seat in people if seat.status in ("pending", "unclear")]
    if address.is_archived:
        due = ("restore",)
    elif report.status == "held" and checkout.hold_up(address.project):
        due = ()  # Its reason says what to finish in git.
    elif report.status == "over-budget":
        due = _BY_LIMIT.get(report.limit, ("limit",))
    elif report.status == "waiting":
        due = _when_waiting(report, gate, preview.ahead(services, address, Order(kind="look")))
    elif report.status == "running" and awaited:
        due = ("opinion",)
    launching = [way for way in due[:1] if way in ("approval", "start", "run", "rerun")]
    ahead = (
        preview.ahead(services, address, _order(report, way), undraft=way == "start")
        for way in launching
    )
    is_open = report.status != "held" and not address.is_archived
    return Ways(
        due=due,
        others=tuple(way for way in _others(report, gate) if is_open and way not in due),
        ahead=next(ahead, None),
        gate=gate,
        digest=to_approve(story),
        veto=to_override(report),
        awaited=awaited,
        launched=steering.launched(report),
        most_usd=services.config.limits.session_usd,
        cap=_cap(address),
        has_runtimes=bool(services.config.runtimes),
        is_open=is_open,
        may_dismiss=is_open and bool(report.verdict and report.revision),
    )
