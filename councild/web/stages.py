"""This module turns a report into the row of stages at the top of a council's page."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from councild.model.report import Report

State = Literal["done", "now", "ahead", "skipped"]

_GATES = {"A": "Accept", "B": "Plan", "C": "Hand-off"}
_GATE_STATES: dict[str, State] = {"approved": "done", "done": "done", "pending": "ahead"}
_EARLY = ("framing", "research")
_UNSTARTED = ("draft", "invalid", "held")


@dataclass(frozen=True)
class Stage:
    name: str
    state: State
    note: str = ""


def of(report: Report) -> Iterator[Stage]:
    has_outcome = bool(report.headline)
    started = has_outcome or report.status not in _UNSTARTED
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
    early = [stage for name in _EARLY for stage in rounds if stage.name == name]
    debate = [stage for stage in rounds if stage.name not in _EARLY]
    debate.sort(key=lambda stage: stage.name == "examination")  # It follows even a skipped round.
    gathered = has_outcome or bool(debate)
    debated = gathered and all(stage.state != "now" for stage in debate)

    yield from early
    yield Stage("Opinions", "done" if gathered else "now", f"{report.quorum.received} received")
    yield from debate
    if has_outcome:
        yield Stage("Outcome", "done")
    else:
        yield Stage("Outcome", "now" if debated else "ahead")
    for gate in report.gates:
        state = _GATE_STATES.get(gate.status, "now")
        yield Stage(f"Gate {gate.gate}: {_GATES[gate.gate]}", state, gate.status)
