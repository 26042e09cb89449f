"""What the page shows of one council: its report, arranged, and the files behind it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from councild.client import statuses, steering
from councild.documents import text
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem, digest
from councild.model.report import Report
from councild.model.request import FILE
from councild.model.session import CHAIR, CONTEXT
from councild.store import search
from councild.store.folder import COUNCIL, Address

State = Literal["done", "now", "ahead", "skipped"]

_GATES = {"A": "Accept", "B": "Plan", "C": "Hand-off"}
_GATE_STATES: dict[str, State] = {"approved": "done", "done": "done", "pending": "ahead"}
_UNSTARTED = ("draft", "invalid", "held")


@dataclass(frozen=True)
class Stage:
    name: str
    state: State
    note: str = ""


@dataclass(frozen=True)
class Approval:
    """What waits for a person's word, with the text that they are to read."""

    kind: str  # `held`, or the letter of a gate.
    digest: str
    text: str = ""


@dataclass(frozen=True)
class Council:
    report: Report
    stages: list[Stage]
    answers: dict[str, str]  # By seat.
    minutes: str  # CHAIR.md, when a person chairs.
    revisions: list[Report]
    approval: Approval | None
    is_driven: bool  # Otherwise a running seat is only one that the planner would launch.


def _text(address: Address, file: str) -> str:
    return search.read(address.project, f"{COUNCIL}/{address.name}/{file}")


def _body(page: str) -> str:
    try:
        return text.split(page)[1]
    except Problem:
        return page


def _stages(report: Report) -> Iterator[Stage]:
    started, has_outcome = report.status not in _UNSTARTED, bool(report.headline)
    yield Stage("Request", "done") if started else Stage("Request", "now", report.status)
    if not started:
        yield from (Stage("Opinions", "ahead"), Stage("Outcome", "ahead"))
        return

    rounds = []
    for held in report.debate:
        is_over = has_outcome or not held.absent or held is not report.debate[-1]
        heard = f"{len(held.contributions)} of {len(held.contributions) + len(held.absent)}"
        rounds.append(Stage(held.name, "done" if is_over else "now", heard))
    rounds += [Stage(skipped.name, "skipped", "skipped") for skipped in report.stages_skipped]
    research = [stage for stage in rounds if stage.name == "research"]
    debate = [stage for stage in rounds if stage.name != "research"]
    gathered = has_outcome or bool(debate)
    debated = gathered and all(stage.state != "now" for stage in debate)

    yield from research
    yield Stage("Opinions", "done" if gathered else "now", f"{report.quorum.received} received")
    yield from debate
    if has_outcome:
        yield Stage("Outcome", "done")
    else:
        yield Stage("Outcome", "now" if debated else "ahead")
    for gate in report.gates:
        state = _GATE_STATES.get(gate.status, "now")
        yield Stage(f"Gate {gate.gate}: {_GATES[gate.gate]}", state, gate.status)


def approval(address: Address, report: Report) -> Approval | None:
    """The text is read after the report, so a digest is never newer than the text beside it."""
    if report.status == "held":
        request = _text(address, address.context_file() or CONTEXT)
        return Approval("held", digest(request), request)
    gate = steering.waiting_gate(report)
    if gate is None:
        return None
    return Approval(gate.gate, gate.digest, _text(address, "PLAN.md") if gate.gate == "B" else "")


def council(services: Services, address: Address) -> Council:
    report, entry = statuses.peek(services, address), services.ledger.at(address)

    def redacted(file: str) -> str:
        return services.redactor.clean(_body(_text(address, file)))

    waiting = approval(address, report)
    return Council(
        report=report,
        stages=list(_stages(report)),
        answers={seat.name: redacted(seat.file) for seat in report.seats if seat.sha256},
        minutes=redacted(CHAIR) if report.chair == FILE else "",
        revisions=services.ledger.revisions(entry.id) if entry else [],
        approval=waiting and replace(waiting, text=services.redactor.clean(waiting.text)),
        is_driven=report.status != "held" and locks.is_driven(address),
    )
