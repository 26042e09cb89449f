"""This stage decides a review that needs no call, unless people are to take part in it.

Either no model could be shown any of the change, or nothing has changed since the last sitting.
"""

from councild.council.hearing import Hearing, Research, Speech
from councild.council.outcomes import doubts, review
from councild.council.stages import earlier, verdict
from councild.council.state import Agenda, Council
from councild.council.threads import findings
from councild.model.base import some
from councild.model.case import Case
from councild.model.material import Material
from councild.model.report import Report
from councild.model.request import FILE


def _has_people(council: Council) -> bool:
    roster, found = council.roster, council.files
    runtimes = (roster.chair, *(seat.runtime for seat in roster.seats))
    return bool(FILE in runtimes or found.filled or found.others or found.passed)


def _as_it_stood(council: Council, agenda: Agenda) -> tuple[Hearing, Case]:
    """The last sitting's findings, with today's dismissals."""
    past = earlier.recall(council, Research(), (), agenda)
    agenda.pause_for_writes()
    transcript = council.transcript((), (), past)
    case = review.conclude(transcript, findings.follow(transcript, past) if past else Case())
    return Hearing(past=past), case


def _unreadable(material: Material, case: Case) -> Case:
    if case.findings:
        return case
    if material.unseen:
        return case.but(headline="PASS: nothing could be reviewed", grounds="")
    grounds = f"Only {some(material.routine)} changed, which no reviewer reads."
    return case.but(headline="PASS: nothing needed review", grounds=grounds)


def settle(council: Council, agenda: Agenda) -> Report | None:
    snapshot, current = council.snapshot, council.current
    material = snapshot.exports.get(council.export, current.material)
    reviewed = snapshot.code_now or current.reviewed
    is_bare = material.empty and not material.missing and (material.routine or material.unseen)
    is_unreadable = is_bare and council.request.diff and council.mode.whole_project
    is_unchanged = reviewed is not None and reviewed.fresh == {}
    if not (is_unreadable or is_unchanged) or _has_people(council):
        return None
    agenda.remember(material=material, reviewed=reviewed)
    council = council.after(agenda)
    hearing, case = _as_it_stood(council, agenda)
    if is_unreadable:
        case = _unreadable(material, case)
    else:
        case = case.but(grounds=f"No line has changed since the last sitting. {case.grounds}")
    return verdict.decide(council, hearing, doubts.weigh(council, hearing, case), Speech(), agenda)
