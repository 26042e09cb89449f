"""A verdict is a record: while what it was computed from is unchanged, it is not computed again.

The ledger remembers that basis, and `record.json` carries it to other machines with the facts that
no councillor file shows. `recall` finds a revision that still stands, and `keep` notes a new one.
"""

from collections.abc import Iterable

from councild.council import keys
from councild.council.hearing import Hearing
from councild.council.outcomes import report
from councild.council.outcomes.doubts import unread
from councild.council.seats import naming
from councild.council.state import FRESH, Agenda, Council
from councild.council.transcript import Answer
from councild.model.opinion import Evidence
from councild.model.plan import EnterRevision, WriteRecord
from councild.model.report import Report
from councild.model.request import FILE
from councild.model.session import (
    CHAIR,
    DELIBERATION,
    HANDED_OFF,
    PLAN,
    PROPOSED,
    QUESTIONS,
    RESEARCH,
    Basis,
    Facts,
    Page,
    Record,
)
from councild.model.thread import THREAD

_NOT_INPUTS = (
    CHAIR,
    PROPOSED,
    DELIBERATION,
    PLAN,
    QUESTIONS,
    RESEARCH,
    THREAD,
    HANDED_OFF,
)


def _is_input(council: Council, page: Page) -> bool:
    if page.path in _NOT_INPUTS or page.path.endswith(".proposed.md"):
        return page.path == CHAIR and council.roster.chair == FILE
    # A README or a picture's caption changes nothing, unless it might raise a doubt.
    return (
        "/" in page.path
        or not naming.why_no_seat(page.path)
        or unread.may_object(page, council.form)
    )


def _inputs(council: Council) -> str:
    return keys.inputs(
        (page for page in council.pages.values() if _is_input(council, page)),
        [file.name for file in council.snapshot.unopened],
        council.roster.key,
        council.request.quorum,
        council.current.overrides,
        council.current.dismissals,
    )


def _calls_ended(council: Council) -> int:
    attempts = council.snapshot.attempts
    return sum(a.result is not None and a.stage not in ("plan", "implement") for a in attempts)


def note(council: Council, basis: Basis, agenda: Agenda) -> Basis:
    """Remember that the revision of this basis stands for the files as they are."""
    basis = basis.but(inputs=_inputs(council))
    agenda.remember(basis=basis, calls_weighed=_calls_ended(council))
    return basis


def _checked(council: Council, answers: Iterable[Answer]) -> dict[str, Evidence]:
    return {
        keys.quote(council.question, council.reruns(FRESH), cited, launched=each.launched): found
        for answer in answers
        for each in answer.parts
        for cited, found in each.evidence.items()
    }


def keep(
    council: Council, hearing: Hearing, revision: Report, synthesis: str, agenda: Agenda
) -> None:
    """The folder comes first, so that after a crash it is never behind the ledger."""
    snapshot, before = council.snapshot, council.current.basis
    is_new = revision is not snapshot.last
    basis = Basis(
        fingerprint=revision.fingerprint,
        synthesis=synthesis,
        machine=before.machine if before and not is_new else snapshot.machine.id,
        absent=report.absent(council, hearing),
    )
    basis = note(council, basis, agenda)
    if is_new or (before and before.inputs != basis.inputs and snapshot.record):
        facts = Facts(**{name: getattr(council.current, name) for name in Facts.model_fields})
        answers = (*hearing.ballots, *hearing.replies)
        parts = (x for each in answers for x in each.parts)
        facts = facts.but(opened={job: x for each in parts for job, x in each.opened.items()})
        evidence = _checked(council, answers)
        evidence |= hearing.past.checked if hearing.past else {}
        record = Record(basis=basis, facts=facts, evidence=evidence, report=revision)
        agenda.actions.append(WriteRecord(record))
    if is_new:
        agenda.actions.append(EnterRevision(revision))


def inherit(council: Council, agenda: Agenda) -> None:
    """Take over a revision that came with the folder, from another machine or another branch."""
    record, last = council.snapshot.record, council.snapshot.last
    is_asked_again = council.memory.owed and council.current.concluded
    if record is None or record.facts.question != council.question or is_asked_again:
        return
    fingerprint = record.report.fingerprint
    seals = (council.pages[path].seal for path in (CHAIR, PROPOSED) if path in council.pages)
    is_shown = any(seal and seal.job in (fingerprint, keys.stale(fingerprint)) for seal in seals)
    if not is_shown or (last and last.fingerprint == fingerprint):
        return
    facts = record.facts
    seats = (*(facts.roster.seats if facts.roster else ()), *filter(None, [facts.specialist]))
    agenda.remember(
        **dict(record.facts),
        basis=record.basis,
        concluded=True,
        calls_weighed=_calls_ended(council),
        inherited=tuple(seat.name for seat in seats),
    )
    agenda.update(owed=False)
    agenda.actions.append(EnterRevision(record.report, record.evidence))
    agenda.pause_for_writes()


def recall(council: Council) -> Report | None:
    """The last revision, if it stands. Only its list of ignored files is made afresh."""
    basis, last, pages = council.current.basis, council.snapshot.last, council.pages
    if council.memory.owed or not basis or not last or last.fingerprint != basis.fingerprint:
        return None
    if basis.inputs != _inputs(council) or council.current.calls_weighed != _calls_ended(council):
        return None
    counted = {seat.file for seat in last.seats if seat.sha256}
    ignored = [*council.snapshot.ignored]
    ignored += [each.omission for each in council.files.passed if each.page.path not in counted]
    listed = {file.name for file in ignored}
    ignored += [f for f in last.ignored_files if f.name in pages and f.name not in listed]
    return last.but(ignored_files=tuple(ignored))
