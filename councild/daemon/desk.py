"""What a front end can do short of driving: find, read, start and steer sessions."""

import hashlib
import secrets
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path

from councild.council import modes, planner
from councild.daemon import locks, material
from councild.daemon.services import Services
from councild.daemon.session import Session
from councild.documents import opinion, reports
from councild.documents import request as requests
from councild.model import plan
from councild.model.base import MAX_FILE_BYTES, RESERVED, Problem, Value, slug
from councild.model.report import Report
from councild.model.session import CHAIR, CONTEXT, Order, Snapshot
from councild.store import folder, search
from councild.store.files import Files
from councild.store.folder import COUNCIL, Address
from councild.store.ledger import Entry

NEEDS_A_PERSON = ("held", "waiting", "stale", "invalid", "no-quorum", "over-budget", "partial")


class Listing(Value):
    review_id: str
    status: str
    reason: str
    question: str


def _snapshot(services: Services, address: Address) -> Snapshot:
    """As the files are now, settled or not."""
    snapshot = Session(address, services).snapshot(services, settle=0)
    if snapshot is None:
        raise Problem(f"{address.path} has no {CONTEXT}.")
    return snapshot


def _imagine(
    services: Services, address: Address, snapshot: Snapshot, scratch: Path | None
) -> plan.Plan:
    """Plan as far as is possible with no write to the folder or the ledger."""
    while True:
        planned = planner.plan(snapshot, services.clock())
        before = snapshot
        for action in planned.actions:
            if isinstance(action, plan.Check):
                checked = material.check(services, address.project, snapshot.id, action)
                snapshot = replace(snapshot, evidence={**snapshot.evidence, **checked})
            elif isinstance(action, plan.Export) and scratch:
                made = material.build(services, address.project, scratch, action)
                snapshot = replace(snapshot, exports={action.key: made})
        if snapshot is before:
            return planned


def peek(services: Services, address: Address) -> Report:
    """How a session stands, even a held one. It writes and launches nothing."""
    entry = services.ledger.at(address)
    if (
        entry
        and _is_fresh(services, address, entry)
        and (report := services.ledger.report(entry.id))
    ):
        return report
    snapshot = _snapshot(services, address)
    planned = _imagine(services, address, snapshot, None)
    if planned.report.status == "held":
        shown = _imagine(services, address, _approved(snapshot), None).report
        return shown.but(status="held", reason=planned.report.reason)
    unwritten = planned.actions and planned.report.status in ("running", "decided", "partial")
    if unwritten and not locks.is_driven(address):
        reason = f"It has work to do, and nothing is driving it: `councild run {address.name}`."
        return planned.report.but(status="waiting", reason=reason)
    return planned.report


def decision(services: Services, address: Address) -> str:
    """The decision as Markdown, or with none, how the council stands."""
    report = peek(services, address)
    page = search.read(address.project, f"{COUNCIL}/{address.name}/{CHAIR}")
    standing = reports.status(report, runtimes=bool(services.config.runtimes))
    if not page:
        return standing
    return page if report.status == "decided" else f"{standing}\n---\n\n{page}"


def _approved(snapshot: Snapshot) -> Snapshot:
    return replace(snapshot, orders=(*snapshot.orders, Order(kind="approve")))


def _is_fresh(services: Services, address: Address, entry: Entry) -> bool:
    """Whether the ledger's last look still holds."""
    return (
        entry.status != "held"
        and entry.signature == folder.signature(folder.scan(address))
        and not services.ledger.orders(address)
        and (not entry.busy or locks.is_driven(address))
    )


def listing(services: Services, project: Path) -> list[Listing]:
    """Every session: those that need a person first, then the newest."""
    entries = {entry.name: entry for entry in services.ledger.entries(project)}
    found = []
    for address in reversed(folder.sessions(project)):
        entry = entries.get(address.name)
        known = entry if entry and _is_fresh(services, address, entry) else peek(services, address)
        fields = {name: getattr(known, name) for name in ("status", "reason", "question")}
        found.append(Listing(review_id=address.name, **fields))
    return sorted(
        found, key=lambda item: (item.status not in NEEDS_A_PERSON, item.status != "running")
    )


def preview(services: Services, address: Address, *, approved: bool) -> Report:
    """A dry run: roster, pack and estimate. It writes `summary.json`, and sends nothing."""
    session = Session(address, services)
    snapshot = session.snapshot(services, settle=0)
    if snapshot is None:
        raise Problem(f"{address.path} has no {CONTEXT}.")
    if not session.is_placed:  # Or the summary would make it look like someone else's.
        services.ledger.place(snapshot.id, address, snapshot.memory)
    with tempfile.TemporaryDirectory() as scratch:
        planned = _imagine(
            services,
            address,
            _approved(snapshot) if approved else snapshot,
            Path(scratch, "export"),
        )
    report = planned.report
    if planned.actions and report.status in ("running", "decided"):
        report = report.but(status="waiting", reason="Dry run: nothing was sent.")
    if report.status != "held":
        address.files.overwrite(folder.SUMMARY, reports.as_json(report))
    return report


def convene(
    services: Services,
    project: Path,
    question: str,
    keys: Mapping[str, object],
    *,
    name: str | None = None,
    files: Mapping[str, bytes] = {},
    held: bool = False,
) -> Address:
    """Write a new session, with any councillor `files`. A bad request is refused before that."""
    if not question.strip():
        raise Problem("The question is empty. Say what the council should consider.")
    text = requests.write(question, keys)
    requests.read(text)
    words = slug(services.redactor.quick(question[:200])).split("-")
    topic = "-".join(words[:6]).encode()[:48].decode(errors="ignore").strip("-") or "council"
    address = Address(project, name or f"{date.today()}-{topic}-{secrets.token_hex(2)}")
    create(services, address, {**files, CONTEXT: text.encode()}, held=held)
    return address


def create(
    services: Services, address: Address, written: Mapping[str, bytes], *, held: bool = False
) -> None:
    """Write a session's files in order, each vouched for so that it needs no settling."""
    if held:
        written = {folder.SUMMARY: b"{}", **written}
    for path, data in written.items():
        order = Order(kind="look" if held else "approve", digest=hashlib.sha256(data).hexdigest())
        services.ledger.post(address, order)
        if not Files(address.project).create(f"{COUNCIL}/{address.name}/{path}", data):
            raise Problem(f"{address.path / path} already exists.")


def add_opinion(services: Services, address: Address, seat: str, text: str) -> str:
    """Write a councillor file for someone, if it would count and takes nobody's place."""
    name = slug(seat)
    if not name or name in RESERVED or len(name.encode()) > 100:
        raise Problem(f"{seat!r} cannot be the name of a seat. Choose another.")
    report, path = peek(services, address), f"{name}.md"
    data = text.replace("\r\n", "\n").encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise Problem("The opinion is over the limit of 2 MB.")
    reading, form = opinion.read(text, report.options), modes.MODES[report.mode].forms[report.shape]
    if reading.problem or not form.stance(reading.opinion):
        raise Problem(f"This would not count: {reading.problem or f'add {form.wanted}.'}")
    taken = any(other.name == name and other.sha256 for other in report.seats)
    if taken or not address.files.create(path, data):
        raise Problem(f"{name} has answered already. Edit that file, or choose another name.")
    services.ledger.post(address, Order(kind="look", digest=hashlib.sha256(data).hexdigest()))
    return path
