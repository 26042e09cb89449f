"""A preview runs the planner without acting on its plan.

It tells how a session stands by its files, what a run would send, and whether a request can start.
"""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from councild.council import planner
from councild.council.admission import consent
from councild.engine import earlier, exports, locks
from councild.engine.services import Services
from councild.engine.session import Session
from councild.model import plan
from councild.model.base import Problem
from councild.model.material import Reviewed
from councild.model.report import Cost, Report
from councild.model.session import CONTEXT, Order, Snapshot
from councild.platform import InUse
from councild.project.repository import checkout, git
from councild.store import folder
from councild.store.folder import Address

UNNAMED = "(dry run)"  # In the place of a name, for a request that has no session.


def _snapshot(services: Services, session: Session) -> Snapshot:
    """Read the files as they are now, settled or not."""
    snapshot = session.snapshot(services, settle=0)
    if snapshot is None:
        raise Problem(f"{session.address.path} has no {CONTEXT}.")
    return snapshot


def _approved(snapshot: Snapshot) -> Snapshot:
    return replace(snapshot, orders=(*snapshot.orders, Order(kind="approve")))


def _is_new(planned: plan.Plan) -> bool:
    """Say whether its revision is yet to be written, unlike one that came with the folder."""
    return any(isinstance(action, plan.WriteRecord) for action in planned.actions)


def _code_now(
    services: Services, address: Address, snapshot: Snapshot, wanted: plan.IdentifyCode
) -> Reviewed | None:
    """A later sitting is sent only what is new, so its estimate needs the real comparison."""
    project, request = address.project, snapshot.request
    if not wanted.compare:
        return None
    code, before = (
        exports.source(services, project, request),
        earlier.marks(services, project, request),
    )
    return exports.identify(services, code, wanted, before)[0]


def _plan_ahead(
    services: Services, address: Address, snapshot: Snapshot, scratch: Path | None
) -> plan.Plan:
    """Plan as far as is possible with no write to the folder or the ledger."""
    while True:
        planned = planner.plan(snapshot, services.clock())
        before = snapshot
        for action in planned.actions:
            if isinstance(action, plan.CheckQuotes):
                code = exports.source(services, address.project, snapshot.request)
                checked = exports.check(services, code, snapshot.id, action)
                snapshot = replace(snapshot, evidence={**snapshot.evidence, **checked})
            elif (
                isinstance(action, plan.EnterRevision)
                and action.report.revision
                and not _is_new(planned)
            ):
                evidence = {**snapshot.evidence, **action.evidence}
                snapshot = replace(
                    snapshot,
                    memory=planned.memory,
                    orders=(),
                    last=action.report,
                    evidence=evidence,
                )
            elif isinstance(action, plan.WriteDriver):
                snapshot = replace(snapshot, driver=snapshot.machine)
            elif isinstance(action, plan.IdentifyCode) and not snapshot.code_now:
                now = _code_now(services, address, snapshot, action) if scratch else None
                snapshot = replace(snapshot, code_now=now or Reviewed(sha256=""))
            elif isinstance(action, plan.Export) and scratch:
                code = exports.source(services, address.project, snapshot.request)
                made = exports.build(services, address, code, scratch, action)
                snapshot = replace(snapshot, exports={action.key: made})
        if snapshot is before:
            return planned


def _is_pending(planned: plan.Plan) -> bool:
    """Say whether its report speaks of launches or of a verdict that have not been made."""
    return bool(planned.actions) and planned.report.status in ("running", "decided", "partial")


def look(services: Services, address: Address) -> Report:
    try:
        snapshot = _snapshot(services, Session(address, services))
    except InUse as cause:
        name, reason = map(services.redactor.clean, (address.name, f"{cause}."))
        return Report(review_id=name, timestamp="", status="waiting", reason=reason)
    planned = _plan_ahead(services, address, snapshot, None)
    if planned.report.status == "held":
        shown = _plan_ahead(services, address, _approved(snapshot), None).report
        reason = planned.report.reason
        if shown.revision and not shown.made_here:
            reason = consent.made_elsewhere(shown, reason)
        return shown.but(status="held", reason=reason)
    if reason := checkout.hold_up(address.project):
        return planned.report.but(status="held", reason=reason)
    # A call that was cut off with its driver leaves the planner nothing to do but wait for it.
    if not (_is_pending(planned) or planned.report.status == "running"):
        return planned.report
    if not (locks.is_driven(address) or locks.has_worker(services.home, address)):
        reason = f"It has work to do, and nothing is driving it: `councild run {address.name}`."
        return planned.report.but(status="waiting", reason=reason)
    if planned.report.status != "running":
        return planned.report.but(status="running", reason="The outcome is being written.")
    return planned.report


def _unwritten(
    services: Services, project: Path, text: str, files: Mapping[str, bytes]
) -> tuple[Address, Snapshot]:
    """Return the snapshot that a new session with this CONTEXT.md and these files would have."""
    session = Session(Address(project, UNNAMED), services)
    session.folder = folder.Unwritten(session.address, (), services.redactor.clean)
    session.folder.hold({**files, CONTEXT: text.encode()})
    return session.address, _approved(_snapshot(services, session))


def check(services: Services, project: Path, text: str) -> None:
    """Refuse a CONTEXT.md that would be invalid in this project, before it is written."""
    _, snapshot = _unwritten(services, project, text, {})
    if snapshot.request.diff:
        git.merge_base(project, snapshot.request.diff)
    report = planner.plan(snapshot, services.clock()).report
    if snapshot.problem or report.status == "invalid":
        raise Problem(snapshot.problem or report.reason)


def _quote(services: Services, address: Address, snapshot: Snapshot, next_step: str) -> Report:
    with tempfile.TemporaryDirectory() as scratch:
        planned = _plan_ahead(services, address, snapshot, Path(scratch, "export"))
    if not _is_pending(planned):
        return planned.report
    report, said = planned.report, ["Dry run: nothing was sent or written.", next_step]
    if _is_new(planned) and report.mode in ("review", "audit"):  # No plan follows its verdict.
        report = report.but(estimate=Cost(), estimate_if_split=Cost(), most_usd=0)
        said.insert(1, "It needs no call.")
    return report.but(status="waiting", reason=" ".join(said).strip())


def of_request(
    services: Services, project: Path, text: str, files: Mapping[str, bytes] = {}
) -> Report:
    """Work out the roster, pack and estimate of a CONTEXT.md, and leave no session behind."""
    return _quote(services, *_unwritten(services, project, text, files), "")


def dry_run(services: Services, address: Address, *, approved: bool) -> Report:
    """Work out the same for a session that is there, and leave it as it is."""
    snapshot = _snapshot(services, Session(address, services))
    next_step = "" if snapshot.memory.approved else f"`councild run {address.name}` starts it."
    return _quote(services, address, _approved(snapshot) if approved else snapshot, next_step)


@dataclass(frozen=True)
class Ahead:
    """This is what an order would set in motion."""

    report: Report
    has_work: bool  # Otherwise it would only wait.
    launches: tuple[plan.Launch, ...]  # The first calls, if nothing has to be written before them.
    hand_off: plan.HandOff | None
    runtimes: tuple[str, ...]  # Of all the seats and the chair.
    chair: str

    @property
    def usd(self) -> float:
        return sum(launch.usd or 0 for launch in self.launches)

    @property
    def may_call(self) -> bool:
        return self.report.status == "running" and bool(
            self.runtimes and self.report.estimate.calls
        )


def ahead(services: Services, address: Address, order: Order, *, undraft: bool = False) -> Ahead:
    snapshot = _snapshot(services, Session(address, services))
    request = snapshot.request.but(draft=False) if undraft else snapshot.request
    snapshot = replace(snapshot, request=request, orders=(*snapshot.orders, order))
    with tempfile.TemporaryDirectory() as scratch:
        planned = _plan_ahead(services, address, snapshot, Path(scratch, "export"))
    roster, actions = planned.memory.current.roster, planned.actions
    seats = [each for seat in (roster.seats if roster else ()) for each in seat.members or (seat,)]
    chair = roster.chair if roster else ""
    named = dict.fromkeys((*(seat.runtime for seat in seats), chair))
    return Ahead(
        report=planned.report,
        has_work=bool(actions) or planned.report.status != "waiting",
        launches=tuple(
            x for each in actions if isinstance(each, plan.Spend) for x in each.launches
        ),
        hand_off=next((each for each in actions if isinstance(each, plan.HandOff)), None),
        runtimes=tuple(name for name in named if name in snapshot.profiles),
        chair=chair,
    )
