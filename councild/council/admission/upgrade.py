"""A verdict of 0.1.0, which has no basis on record, is given one if its files are unchanged.

It stays as it was decided, whatever today's readers would make of those files, and nothing is
written to its folder. With no ledger, its outcome is the one that CHAIR.md states.
"""

from councild.council import keys
from councild.council.admission import record
from councild.council.hearing import Hearing, Speech, Transcriptions
from councild.council.outcomes import report
from councild.council.stages import chair, debate, opinions
from councild.council.state import Agenda, Council
from councild.model.case import Case
from councild.model.plan import CheckQuotes, EnterRevision
from councild.model.report import Report
from councild.model.session import Basis

_STATED = ("verdict", "headline", "revision", "timestamp", "fingerprint", "status", "reason")


def _is_unchanged(council: Council, old: Report) -> bool:
    used = {seat.file: seat.sha256 for seat in old.seats if seat.sha256}
    used |= {said.file: said.sha256 for held in old.debate for said in held.contributions}
    if any(
        path not in council.pages or not council.pages[path].had(sha) for path, sha in used.items()
    ):
        return False
    found = council.files
    others = [page for page in (found.filled | found.others).values() if page.path not in used]
    if council.snapshot.last is None:
        known = {file.name for file in old.ignored_files}
        return all(page.path in known or page.reading.draft for page in others)
    seen = {key.partition(" ")[0] for key in council.snapshot.memory.written_for}
    edited = [p for p in council.pages.values() if p.path.startswith("reviews/") and not p.ours]
    return all(any(map(page.had, seen)) for page in (*others, *edited))


def _as_stated(built: Report, stated: Report) -> Report:
    """Today's account of the files, under the outcome and the veto that were stated."""
    outcome = stated.decision.outcome or built.decision.outcome
    return built.but(
        **{name: getattr(stated, name) for name in _STATED},
        decision=built.decision.but(
            outcome=outcome, choice=stated.decision.choice or built.decision.choice
        ),
        veto=stated.veto,
    )


def _hear_again(council: Council, trial: Agenda) -> tuple[Hearing, Case, Speech]:
    """The stages that 0.1.0 had."""
    first = opinions.gather(council, Transcriptions(), trial)
    held = None if first.pause else debate.hold(council, first, trial)
    hearing = Hearing(opinions=first, debate=held)
    case = council.case_of(council.transcript(hearing.ballots, hearing.replies))
    return hearing, case, Speech() if hearing.pause else chair.speak(council, hearing, case, trial)


def adopt(council: Council, agenda: Agenda) -> None:
    snapshot, last = council.snapshot, council.snapshot.last
    old, before = last or snapshot.stated, snapshot.memory.current
    if council.current.basis or council.memory.owed or not (old and _is_unchanged(council, old)):
        return
    if council.current.dismissals:  # 0.1.0 had none, so they call for a new revision.
        return
    if last and (council.roster, council.current.overrides) != (before.roster, before.overrides):
        return
    trial = Agenda(council.memory, council.now)  # Of what it asks for, only checks are made.
    hearing, case, speech = _hear_again(council, trial)
    agenda.actions += [action for action in trial.actions if isinstance(action, CheckQuotes)]
    agenda.pause_for_writes()
    if last is None:
        agenda.memory = trial.memory
        old = _as_stated(report.final(council.after(trial), hearing, case, speech.minutes), old)
        agenda.remember(inherited=tuple(seat.name for seat in council.roster.seats))
        if old.veto:
            agenda.remember(vetoes={remark.seats[0]: remark.text for remark in old.veto.reasons})
        if old.veto and old.veto.overridden:
            agenda.remember(overrides={keys.veto(old.veto): old.veto.overridden})
        agenda.actions.append(EnterRevision(old))
    basis = Basis(
        fingerprint=old.fingerprint,
        synthesis=speech.key or old.fingerprint,
        machine=snapshot.machine.id if last else "",
        absent=tuple(seat for seat in old.seats if not seat.sha256),
    )
    record.note(council.after(agenda), basis, agenda)
    agenda.pause_for_writes()
