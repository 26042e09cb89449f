"""A verdict is a record: while what it was computed from is unchanged, it is not computed again.

The ledger remembers that basis, and `record.json` carries it to other machines with the facts that
no councillor file shows. `recall` finds a revision that still stands, and `keep` notes a new one.
"""

from councild.council.seats import seating
from councild.council.sitting import Sitting
from councild.council.stages import doubts
from councild.model.base import digest
from councild.model.plan import EnterRevision, WriteRecord
from councild.model.report import Report, SeatReport
from councild.model.request import FILE
from councild.model.session import (
    CHAIR,
    DELIBERATION,
    PLAN,
    PROPOSED,
    QUESTIONS,
    RESEARCH,
    Basis,
    Facts,
    Page,
    Record,
)

_NOT_INPUTS = (
    CHAIR,
    PROPOSED,
    DELIBERATION,
    PLAN,
    QUESTIONS,
    RESEARCH,
    "reviews/handoff/result.md",
)


def _is_input(s: Sitting, page: Page) -> bool:
    if page.path in _NOT_INPUTS or page.path.endswith(".proposed.md"):
        return page.path == CHAIR and s.roster.chair == FILE
    # A README or a picture's caption changes nothing, unless it might raise a doubt.
    return "/" in page.path or not seating.why_no_seat(page.path) or doubts.may_object(page, s.form)


def _inputs(s: Sitting) -> str:
    files = sorted(
        (page.path, page.content or page.sha256)
        for page in s.snapshot.pages.values()
        if _is_input(s, page)
    )
    unopened = [file.name for file in s.snapshot.unopened]
    return digest(files, unopened, s.roster.key, s.request.quorum, s.current.overrides)


def _calls_ended(s: Sitting) -> int:
    attempts = s.snapshot.attempts
    return sum(a.result is not None and a.stage not in ("plan", "implement") for a in attempts)


def note(s: Sitting, revision: Report, absent: tuple[SeatReport, ...], machine: str) -> Basis:
    basis = Basis(
        fingerprint=revision.fingerprint,
        inputs=_inputs(s),
        synthesis=s.synthesis,
        machine=machine,
        absent=absent,
    )
    s.remember(basis=basis, calls_weighed=_calls_ended(s))
    return basis


def keep(s: Sitting, revision: Report, absent: tuple[SeatReport, ...], *, is_new: bool) -> None:
    """The folder comes first, so that after a crash it is never behind the ledger."""
    before = s.current.basis
    machine = before.machine if before and not is_new else s.snapshot.machine.id
    basis = note(s, revision, absent, machine)
    if is_new or (before and before.inputs != basis.inputs and s.snapshot.record):
        facts = Facts(**{name: getattr(s.current, name) for name in Facts.model_fields})
        s.actions.append(
            WriteRecord(Record(basis=basis, facts=facts, evidence=s.checked, report=revision))
        )
    if is_new:
        s.actions.append(EnterRevision(revision))


def inherit(s: Sitting) -> None:
    """Take over a revision that came with the folder, from another machine or another branch."""
    record, last = s.snapshot.record, s.snapshot.last
    is_asked_again = s.memory.owed and s.current.concluded
    if record is None or record.facts.question != s.question_key or is_asked_again:
        return
    fingerprint = record.report.fingerprint
    seals = (s.pages[path].seal for path in (CHAIR, PROPOSED) if path in s.pages)
    is_shown = any(seal and seal.job.removesuffix("-stale") == fingerprint for seal in seals)
    if not is_shown or (last and last.fingerprint == fingerprint):
        return
    seats = record.facts.roster.seats if record.facts.roster else ()
    s.remember(
        **dict(record.facts),
        basis=record.basis,
        concluded=True,
        calls_weighed=_calls_ended(s),
        inherited=tuple(seat.name for seat in seats),
    )
    s.memory = s.memory.but(owed=False)
    s.actions.append(EnterRevision(record.report, record.evidence))
    s.catch_up()


def recall(s: Sitting) -> None:
    """Set `s.revision` if the last one stands."""
    basis, last = s.current.basis, s.snapshot.last
    if s.memory.owed or not basis or not last or last.fingerprint != basis.fingerprint:
        return
    if basis.inputs != _inputs(s) or s.current.calls_weighed != _calls_ended(s):
        return
    s.revision, s.synthesis = last, basis.synthesis
    passed = seating.seat_files(s.roster.seats, s.pages, "", s.form).passed
    counted = {seat.file for seat in last.seats if seat.sha256}
    s.ignored += [each.omission for each in passed if each.page.path not in counted]
    listed = {file.name for file in s.ignored}
    s.ignored += [f for f in last.ignored_files if f.name in s.pages and f.name not in listed]
