"""The planner goes from a snapshot of one session to what should happen next.

It touches no file, clock, process or network, and it follows two rules.

1. Every look runs the stages from the top, as if for the first time. What a stage needs and finds,
   it returns. What it does not find, it asks for on the agenda, and the look pauses there. So a
   restart, an edit and a finished call are all the same thing: another look.
2. No stage spends. Stages only want launches, and `preflight` checks those after them all.

Start at `plan`, at the end. `_proceed` and `_hear` are the whole pipeline, and the tables in
`modes` make it serve every kind of council. `engine/actions.py` carries out the plan.
"""

from dataclasses import dataclass

from councild.council.admission import consent, opening, record, upgrade
from councild.council.hearing import Hearing
from councild.council.jobs import preflight
from councild.council.outcomes import doubts, report
from councild.council.stages import (
    chair,
    debate,
    earlier,
    examination,
    fixing,
    framing,
    gates,
    no_calls,
    opinions,
    research,
    transcription,
    verdict,
)
from councild.council.state import Agenda, Council, Pause
from councild.model.case import Case
from councild.model.plan import Plan
from councild.model.report import Gate, Report
from councild.model.session import EXPORT_KEPT, STALLED, Snapshot

# Each of these sees what the ones before it remembered, and raises `Pause` if nothing may go on.
_ADMISSION = (
    opening.obey_orders,
    consent.check_request,
    opening.take_up_the_question,
    opening.clear_away,
    record.inherit,  # A revision that came with the folder.
    earlier.take_in,  # The thread that it follows, and the dismissals.
    opening.choose_seats,
    upgrade.adopt,  # A verdict of 0.1.0.
)


@dataclass(frozen=True)
class _Progress:
    """How far one look got."""

    pause: Pause
    hearing: Hearing
    case: Case | None
    revision: Report | None
    gates: tuple[Gate, ...] = ()


def _hear(council: Council, agenda: Agenda) -> Hearing:
    if waiting := framing.frame(council, agenda):
        return waiting
    found = research.gather(council, agenda)
    if found.pause:
        return Hearing(found)
    transcribed = transcription.transcribe(council, agenda)
    first = opinions.gather(council, transcribed, agenda)
    if first.pause:
        return Hearing(found, transcribed, first)
    argued = debate.hold(council, first, agenda)
    if argued.pause:
        return Hearing(found, transcribed, first, argued)
    past = earlier.recall(council, found, first.ballots, agenda)
    return Hearing(found, transcribed, first, examination.hold(council, argued, past, agenda), past)


def _proceed(council: Council, agenda: Agenda) -> _Progress:
    hearing, case, revision = Hearing(), None, None
    try:
        for step in _ADMISSION:
            step(council.after(agenda), agenda)
        council = council.after(agenda)
        revision = record.recall(council)  # While the last one stands, nothing is heard again.
        consent.take_turn(council, agenda, has_work=revision is None)
        revision = revision or fixing.settle(council, agenda) or no_calls.settle(council, agenda)
        if revision is None:
            hearing = _hear(council, agenda)
            if hearing.pause:
                raise hearing.pause
            case = doubts.weigh(council, hearing)
            earlier.waive(council, hearing, case, agenda)
            speech = chair.speak(council, hearing, case, agenda)
            if speech.pause:
                raise speech.pause
            revision = verdict.decide(council.after(agenda), hearing, case, speech, agenda)
        council = council.after(agenda)
        verdict.publish(council, revision, agenda)
    except Pause as pause:
        return _Progress(pause, hearing, case, revision)
    reached, waiting = gates.advance(council, revision, agenda)
    settled = Pause("partial" if revision.status == "partial" else "decided", revision.reason)
    return _Progress(waiting or settled, hearing, case, revision, reached)


def _launch(council: Council, progress: _Progress, agenda: Agenda) -> Pause:
    """Make the launches that may be made, and say what the council then waits for."""
    pause, settling = progress.pause, council.snapshot.settling
    try:
        preflight.launch(council, progress.hearing, agenda)
    except Pause as stopped:
        # A call in flight holds its estimate, and may yet cost less.
        is_early = stopped.status == "over-budget" and council.snapshot.has_calls_in_flight
        pause = pause if is_early else stopped
    if settling and not progress.revision and pause.status in ("running", "waiting", "no-quorum"):
        return Pause("running", f"Waiting for {', '.join(settling)} to be saved.", pause.questions)
    return pause


def _needs_export(council: Council, pause: Pause, agenda: Agenda) -> bool:
    """A stalled council keeps its export for a while, so that a `rerun` sees the same code."""
    snapshot = council.snapshot
    if snapshot.has_calls_in_flight:
        return True
    is_over = council.current.concluded and not council.memory.owed and pause.status != "running"
    if is_over or pause.questions:
        return False
    if pause.status not in STALLED or council.export not in snapshot.exports:
        return True
    ends = (attempt.ended or council.now for attempt in snapshot.attempts)
    until = max(ends, default=council.current.started) + EXPORT_KEPT
    agenda.wake(until)
    return council.now < until


def _report(council: Council, progress: _Progress, pause: Pause) -> Report:
    last = council.snapshot.last
    stands = {"status": pause.status, "reason": pause.reason, "limit": pause.limit}
    if progress.revision:
        revision = report.bring_up_to_date(council, progress.revision)
        next_sitting = council.memory.next_sitting or None
        return revision.but(gates=progress.gates, next_sitting=next_sitting, **stands)
    if pause.status == "stale" and last and council.current.concluded:
        return last.but(review_id=council.snapshot.name, **stands)
    return report.interim(council, progress.hearing, pause, progress.case)


def plan(snapshot: Snapshot, now: float) -> Plan:
    council, agenda = Council(snapshot, snapshot.memory, now), Agenda(snapshot.memory, now)
    agenda.remember(started=council.current.started or now)
    progress = _proceed(council, agenda)
    pause = _launch(council.after(agenda), progress, agenda)
    council = council.after(agenda)
    if progress.revision is None:
        verdict.retract(council, progress.hearing, pause, agenda)
    consent.sign(council, pause, agenda)
    export = council.export if _needs_export(council, pause, agenda) else None
    has_sat = progress.hearing.opinions.states or progress.revision
    return Plan(
        memory=agenda.memory,
        actions=tuple(agenda.actions),
        describe=lambda: _report(council, progress, pause),
        wake_at=agenda.wake_at,
        busy=pause.status == "running"
        or bool(snapshot.settling)
        or (snapshot.has_calls_in_flight and not has_sat),
        export=export,
    )
