"""The planner: from a snapshot of one session to what should happen next.

It holds every rule of a council, and touches no file, clock, process or network. The stages of
`PIPELINE` run until one must wait (`Sitting` explains how). Any of them may want launches, so
`preflight` comes after them all: it is the one door through which money is spent.
`modes` has the tables that make one pipeline serve every kind of council.
"""

from councild.council import admission, chair, debate, gates, opinions, preflight, report, verdict
from councild.council.sitting import Pause, Sitting
from councild.model.plan import Plan
from councild.model.report import Report
from councild.model.session import Snapshot

PIPELINE = (
    admission.admit,  # Orders, holds, and which question this is.
    admission.convene,  # Scope and roster.
    opinions.research,
    opinions.gather,  # Round 1, up to a quorum; findings are merged as they come.
    debate.challenge,
    debate.revise,
    chair.speak,
    verdict.publish,  # With any veto.
    verdict.append_to_corpus,
    gates.advance,
)


def _sit(s: Sitting) -> Pause:
    try:
        for stage in PIPELINE:
            stage(s)
    except Pause as pause:
        return pause
    return Pause(*verdict.outcome(s))


def _report(s: Sitting, pause: Pause) -> Report:
    last = s.snapshot.last
    if s.revision:
        return report.bring_up_to_date(s, s.revision).but(status=pause.status, reason=pause.reason)
    if pause.status == "stale" and last and s.current.concluded:
        return last.but(status="stale", reason=pause.reason, review_id=s.snapshot.name)
    return report.build(s, pause.status, pause.reason)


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

    is_over = s.current.concluded and not s.memory.owed and pause.status != "running"
    done_with_export = is_over or bool(s.questions)
    return Plan(
        memory=s.memory,
        actions=tuple(s.actions),
        describe=lambda: _report(s, pause),
        wake_at=s.wake_at,
        busy=pause.status == "running" or bool(snapshot.settling) or (in_flight and not s.slots),
        export=None if done_with_export and not in_flight else s.export,
    )
