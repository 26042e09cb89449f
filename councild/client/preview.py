"""A preview runs the planner without acting on its plan.

It tells how a session stands by its files, what a run would send, and whether a request can start.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from councild.council import planner
from councild.documents import request as requests
from councild.documents.render import reports
from councild.engine import background, earlier, exports, locks
from councild.engine.services import Services
from councild.engine.session import Session
from councild.model import plan
from councild.model.base import Problem
from councild.model.material import Material, Reviewed
from councild.model.report import Report
from councild.model.session import CONTEXT, Memory, Order, Snapshot
from councild.project.repository import checkout, git
from councild.store import folder
from councild.store.folder import Address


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
                snapshot = replace(snapshot, code_now=Reviewed(sha256=""))  # It is not written.
            elif isinstance(action, plan.Export) and scratch:
                code = exports.source(services, address.project, snapshot.request)
                made = exports.build(services, address, code, scratch, action)
                snapshot = replace(snapshot, exports={action.key: made})
        if snapshot is before:
            return _with_the_pack(planned, snapshot) if scratch else planned


def _with_the_pack(planned: plan.Plan, snapshot: Snapshot) -> plan.Plan:
    """A report lists the pack once the seats are asked, but another call may come before them."""
    material = snapshot.exports.get(planned.export or "")
    if material is None or planned.report.pack != Material():
        return planned
    return replace(planned, describe=lambda: planned.report.but(pack=material.for_the_record()))


def _is_pending(planned: plan.Plan) -> bool:
    """Say whether its report speaks of launches or of a verdict that have not been made."""
    return bool(planned.actions) and planned.report.status in ("running", "decided", "partial")


def look(services: Services, address: Address) -> Report:
    snapshot = _snapshot(services, Session(address, services))
    planned = _plan_ahead(services, address, snapshot, None)
    if planned.report.status == "held":
        shown = _plan_ahead(services, address, _approved(snapshot), None).report
        reason = planned.report.reason
        if shown.revision and not shown.made_here:
            reason = f"{shown.headline} (not made here). {reason}"
        return shown.but(status="held", reason=reason)
    if (operation := checkout.operation(address.project)) and not operation.is_brief:
        return planned.report.but(status="held", reason=operation.reason)
    if not _is_pending(planned):
        return planned.report
    if not (locks.is_driven(address) or locks.has_worker(services.home, address)):
        reason = f"It has work to do, and nothing is driving it: `councild run {address.name}`."
        return planned.report.but(status="waiting", reason=reason)
    if planned.report.status != "running":
        return planned.report.but(status="running", reason="The outcome is being written.")
    return planned.report


def check(services: Services, project: Path, text: str) -> None:
    """Refuse a CONTEXT.md that would be invalid in this project, before it is written."""
    request = requests.read(text)
    background.exhibits(services, project, request)
    if request.diff:
        git.merge_base(project, request.diff)
    snapshot = Snapshot(
        id="",
        name="",
        request=request,
        memory=Memory(approved=True),
        earlier=earlier.thread(services, project, request) if request.fixes else None,
        dismissals=(),
        bridge_settings=background.bridge_settings(project) if request.council else {},
        profiles=services.profiles,
        personas=services.personas,
        limits=services.config.limits,
    )
    report = planner.plan(snapshot, services.clock()).report
    if report.status == "invalid":
        raise Problem(report.reason)


def dry_run(services: Services, address: Address, *, approved: bool) -> Report:
    """Work out the roster, pack and estimate. It enters the session and writes `summary.json`."""
    session = Session(address, services)
    snapshot = _snapshot(services, session)
    if not session.is_placed:  # Or the summary would make it look like someone else's.
        services.ledger.place(snapshot.id, address, snapshot.memory)
    is_approved = snapshot.memory.approved
    with tempfile.TemporaryDirectory() as scratch:
        snapshot = _approved(snapshot) if approved else snapshot
        planned = _plan_ahead(services, address, snapshot, Path(scratch, "export"))
    report = planned.report
    if _is_pending(planned):
        report = report.but(status="waiting", reason="Dry run: nothing was sent.")
    if not is_approved and _is_pending(planned):
        report = report.but(reason=f"{report.reason} `councild run {address.name}` starts it.")
    if report.status != "held":
        address.files.overwrite(folder.SUMMARY, reports.as_json(report))
    return report
