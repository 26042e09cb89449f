"""A verdict of 0.1.0, which has no basis on record, is given one if its files are unchanged.

It stays as it was decided, whatever today's readers would make of those files, and nothing is
written to its folder. With no ledger, its outcome is the one that CHAIR.md states.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from councild.council.outcomes import report, veto
from councild.council.seats import seating
from councild.council.sitting import Pause, Sitting
from councild.council.stages import record
from councild.model.plan import CheckQuotes, EnterRevision
from councild.model.report import Report

_STATED = ("verdict", "headline", "revision", "timestamp", "fingerprint", "status", "reason")


def _is_unchanged(s: Sitting, old: Report) -> bool:
    used = {seat.file: seat.sha256 for seat in old.seats if seat.sha256}
    used |= {said.file: said.sha256 for held in old.debate for said in held.contributions}
    if any(path not in s.pages or s.pages[path].sha256 != sha for path, sha in used.items()):
        return False
    found = seating.seat_files(s.roster.seats, s.pages, "", s.form)
    others = [page for page in (found.filled | found.others).values() if page.path not in used]
    if s.snapshot.last is None:
        known = {file.name for file in old.ignored_files}
        return all(page.path in known or page.reading.draft for page in others)
    seen = {key.partition(" ")[0] for key in s.snapshot.memory.written_for}
    edited = [p for p in s.pages.values() if p.path.startswith("reviews/") and not p.ours]
    return all(page.sha256 in seen for page in (*others, *edited))


def _as_stated(trial: Sitting, stated: Report) -> Report:
    """Today's account of the files, under the outcome and the veto that were stated."""
    built = report.build(trial, "decided", "", decided=True)
    outcome = stated.decision.outcome or built.decision.outcome
    return built.but(
        **{name: getattr(stated, name) for name in _STATED},
        decision=built.decision.but(
            outcome=outcome, choice=stated.decision.choice or built.decision.choice
        ),
        veto=stated.veto,
    )


def adopt(s: Sitting, stages: Sequence[Callable[[Sitting], None]]) -> None:
    """`stages` are run apart, for what they establish. What they ask for is dropped."""
    snapshot, last = s.snapshot, s.snapshot.last
    old = last or snapshot.stated
    if s.current.basis or s.memory.owed or old is None or not _is_unchanged(s, old):
        return
    before = snapshot.memory.current
    if last and (s.roster, s.current.overrides) != (before.roster, before.overrides):
        return
    trial = Sitting(replace(snapshot, memory=s.memory), s.now)
    trial.request, trial.roster = s.request, s.roster
    with suppress(Pause):
        for stage in stages:
            stage(trial)
    if checks := [action for action in trial.actions if isinstance(action, CheckQuotes)]:
        s.actions += checks
        s.catch_up()
    s.synthesis = trial.synthesis or old.fingerprint
    if last is None:
        old = _as_stated(trial, old)
        s.memory = trial.memory
        s.remember(inherited=tuple(seat.name for seat in s.roster.seats))
        if old.veto:
            s.remember(vetoes={remark.seats[0]: remark.text for remark in old.veto.reasons})
        if old.veto and old.veto.overridden:
            s.remember(overrides={veto.name(old.veto): old.veto.overridden})
        s.actions.append(EnterRevision(old))
    absent = tuple(seat for seat in old.seats if not seat.sha256)
    record.note(s, old, absent, snapshot.machine.id if last else "")
    s.catch_up()
