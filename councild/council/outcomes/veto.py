"""This module says which vetoes stand, and what ends one.

Only an explicit act does: its author lifts it or takes out its line, the finding that it names is
withdrawn or dismissed, or a person overrides it. A file that is deleted, broken or a draft leaves
it standing.
"""

from collections.abc import Mapping, Sequence

from councild.council import keys
from councild.council.hearing import Hearing, answers
from councild.council.state import Agenda, Council, SeatState
from councild.council.transcript import Answer
from councild.model.base import digest, letters
from councild.model.case import Case, MergedFinding, Remark
from councild.model.opinion import ABSTAIN, GRAVE, Finding, Opinion
from councild.model.report import Veto
from councild.model.request import Seat
from councild.model.thread import Thread


def asks(council: Council, seat: Seat, *, cast: bool = False) -> tuple[str, ...]:
    """The fields that a seat is offered. One that has `cast` its veto may lift it."""
    fields = (
        "veto",
        *["veto_finding"] * (council.form.needs == "findings"),
        *["veto_lifted"] * cast,
    )
    return fields if seat.veto else ()


def named_finding(opinion: Opinion) -> Finding | None:
    wanted = letters(opinion.veto_finding)
    named = [f for f in opinion.findings if wanted and wanted in (letters(f.id), letters(f.title))]
    return named[0] if len(named) == 1 else None


def _prose(opinion: Opinion) -> str:
    """A name for what a file says beside its statements. Empty if that is nothing."""
    said = letters(" ".join((opinion.summary, opinion.analysis, *opinion.risks, *opinion.ungraded)))
    return said and digest(said)


def _in_file(council: Council, state: SeatState) -> str:
    page, seat = state.page, state.seat.name
    before = council.current.vetoes.get(seat, "")
    if page is None or page.reading.draft:
        return before
    opinion = page.reading.opinion
    if opinion.veto or opinion.veto_lifted:
        return opinion.veto
    if page.ours or state.answer is None or page.reading.unread:
        return before
    # To take the line out lifts it. To put other words in its place may only be to restate it.
    nothing_added = _prose(opinion) in ("", council.current.beside_veto.get(seat, _prose(opinion)))
    return "" if nothing_added and letters(before) not in letters(page.text) else before


def follow(
    council: Council, seated: Sequence[SeatState], others: Sequence[SeatState], agenda: Agenda
) -> dict[str, str]:
    """Remember how each file leaves its veto, and return those that stand on no ballot.

    One stands even in a file that gives no vote, and after a walk-in's file is gone.
    """
    found = {}
    for state in (*others, *seated):
        name, page = state.seat.name, state.page
        found[name] = _in_file(council, state) if state.seat.veto else ""
        if found[name] and page and page.reading.opinion.veto and not page.reading.draft:
            agenda.remember_in("beside_veto", name, _prose(page.reading.opinion))
    gone = {  # And not just renamed.
        seat: reason
        for seat, reason in council.current.vetoes.items()
        if seat not in found and reason not in found.values()
    }
    held = {seat: reason for seat, reason in (found | gone).items() if reason}
    agenda.remember(vetoes=held)
    shown = {ballot.name for ballot in answers(seated) if ballot.opinion.veto}
    return {seat: reason for seat, reason in held.items() if seat not in shown}


def has_fallen(answer: Answer, case: Case) -> bool:
    """The finding that it names is in its own file or, by its title, in a reply of its author."""
    finding, title = named_finding(answer.opinion), letters(answer.opinion.veto_finding)

    def is_among(found: Sequence[MergedFinding]) -> bool:
        return any(
            (finding and source.finding_id == finding.id)
            or (title and letters(source.title) == title)
            for each in found
            for source in each.source_findings
            if source.bridge == answer.name
        )

    fallen = (*case.withdrawn_findings, *case.dismissed_findings)
    return is_among(fallen) and not is_among(case.findings)


def cast(hearing: Hearing, case: Case) -> dict[str, str]:
    """Each seat's reason, for the vetoes of this sitting."""
    held = (ballot for ballot in hearing.ballots if ballot.seat.veto and ballot.opinion.veto)
    on_ballots = {each.name: each.opinion.veto for each in held if not has_fallen(each, case)}
    return {**hearing.opinions.vetoes, **on_ballots}


def _still_open(case: Case) -> list[MergedFinding]:
    return [x for x in case.findings if x.severity in GRAVE and x.standing == "open"]


def standing(hearing: Hearing, case: Case) -> dict[str, str]:
    """Each seat's reason, whether or not it is overridden.

    A later sitting reads only what has changed. So an earlier veto stands while any grave finding
    of its author is still open, unless that author lifts it. One that rested on no such finding
    stands until its author answers again.
    """
    authors = {seat for finding in _still_open(case) for seat in finding.confirmed_by}
    authors -= {ballot.name for ballot in hearing.ballots if ballot.opinion.veto_lifted}
    thread = hearing.past.thread if hearing.past else Thread()
    earlier = thread.vetoes
    grave = (x for x in thread.findings if x.severity in GRAVE and x.standing == "open")
    if not thread.overridden:
        answered = {ballot.name for ballot in hearing.ballots}
        authors |= earlier.keys() - answered - {seat for x in grave for seat in x.reported_by}
    return {seat: why for seat, why in earlier.items() if seat in authors} | cast(hearing, case)


def _overridden_before(hearing: Hearing, case: Case, held: Mapping[str, str]) -> str | None:
    """An override lasts while each veto has the same reason, or names a finding that was open."""
    thread = hearing.past.thread if hearing.past else Thread()
    known = {(x.bridge, x.finding_id) for f in _still_open(case) for x in f.source_findings}
    named = ((ballot, named_finding(ballot.opinion)) for ballot in hearing.ballots)
    restated = {x.name for x, found in named if found and (x.name, x.id_of(found)) in known}
    is_covered = all(
        seat in thread.vetoes and (why == thread.vetoes[seat] or seat in restated)
        for seat, why in held.items()
    )
    return thread.overridden if thread.overridden and is_covered else None


def find(council: Council, hearing: Hearing, case: Case) -> Veto | None:
    if not (held := dict(sorted(standing(hearing, case).items()))):
        return None
    reasons = tuple(Remark(seats=(seat,), text=why) for seat, why in held.items())
    veto = Veto(standing=True, reasons=reasons)
    reason = council.current.overrides.get(keys.veto(veto), _overridden_before(hearing, case, held))
    return veto if reason is None else veto.but(standing=False, overridden=reason)


def ratifiers(hearing: Hearing, case: Case) -> tuple[str, ...]:
    objectors = standing(hearing, case)
    holders = (each for each in hearing.ballots if each.seat.veto and each.stance != ABSTAIN)
    return tuple(holder.name for holder in holders if holder.name not in objectors)
