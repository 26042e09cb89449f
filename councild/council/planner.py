"""The planner: from a snapshot of one session to what should happen next.

It holds every rule of a council, and touches no file, clock, process or network. The stages of
`PIPELINE` run until one must wait (`Sitting` explains how). Any of them may want launches, so
`preflight` comes after them all: it is the one door through which money is spent.
`modes` has the tables that make one pipeline serve every kind of council.
"""

from councild.council.jobs import preflight
from councild.council.outcomes import report
from councild.council.sitting import Pause, Sitting
from councild.council.stages import (
    admission,
    chair,
    consent,
    debate,
    doubts,
    gates,
    opinions,
    record,
    transcription,
    upgrade,
    verdict,
)
from councild.model.plan import Plan
from councild.model.report import Report
from councild.model.session import EXPORT_KEPT, STALLED, Snapshot

# From a request to a revision. None of it runs while the last revision stands.
PIPELINE = (
    verdict.settle_unreadable,  # Such as a change of lock files alone.
    opinions.research,
    transcription.transcribe,
    opinions.gather,  # Round 1, up to a quorum; findings are merged as they come.
    debate.challenge,
    debate.revise,
    doubts.weigh,
    chair.speak,
    verdict.decide,  # With any veto.
)
_AS_FIRST_RELEASED = (opinions.gather, debate.challenge, debate.revise, chair.speak)


def _sit(s: Sitting) -> Pause:
    try:
        admission.admit(s)  # Orders, holds, and which question this is.
        record.inherit(s)
        admission.convene(s)  # Scope and roster.
        upgrade.adopt(s, _AS_FIRST_RELEASED)
        record.recall(s)
        consent.take_turn(s)
        stages = iter(PIPELINE)
        while s.revision is None:
            next(stages)(s)
        verdict.publish(s, s.revision)
        verdict.append_to_corpus(s, s.revision)
        gates.advance(s, s.revision)
    except Pause as pause:
        return pause
    return Pause("partial" if s.revision.status == "partial" else "decided", s.revision.reason)


def _report(s: Sitting, pause: Pause) -> Report:
    last = s.snapshot.last
    if s.revision:
        return report.bring_up_to_date(s, s.revision).but(status=pause.status, reason=pause.reason)
    if pause.status == "stale" and last and s.current.concluded:
        return last.but(status="stale", reason=pause.reason, review_id=s.snapshot.name)
    return report.build(s, pause.status, pause.reason)


def _has_lapsed(s: Sitting, pause: Pause) -> bool:
    """A stalled council keeps its export for a while, so that a `rerun` sees the same code."""
    if pause.status not in STALLED or s.export not in s.snapshot.exports:
        return False
    ends = (attempt.ended or s.now for attempt in s.snapshot.attempts)
    until = max(ends, default=s.current.started) + EXPORT_KEPT
    s.wake(until)
    return s.now >= until


def plan(snapshot: Snapshot, now: float) -> Plan:
    s = Sitting(snapshot, now)
    if not s.current.started:
        s.remember(started=now)
    pause = _sit(s)
    in_flight = any(attempt.result is None for attempt in snapshot.attempts)
    try:
        preflight.launch(s)
    except Pause as stopped:
        # A call in flight holds its estimate, and may yet cost less.
        pause = pause if stopped.status == "over-budget" and in_flight else stopped
    if snapshot.settling and not s.revision and pause.status in ("running", "waiting", "no-quorum"):
        pause = Pause("running", f"Waiting for {', '.join(snapshot.settling)} to be saved.")
    verdict.retract(s, pause)
    consent.sign(s, pause)

    is_over = s.current.concluded and not s.memory.owed and pause.status != "running"
    done_with_export = is_over or bool(s.questions) or _has_lapsed(s, pause)
    return Plan(
        memory=s.memory,
        actions=tuple(s.actions),
        describe=lambda: _report(s, pause),
        wake_at=s.wake_at,
        busy=pause.status == "running"
        or bool(snapshot.settling)
        or (in_flight and not (s.slots or s.revision)),
        export=None if done_with_export and not in_flight else s.export,
    )
