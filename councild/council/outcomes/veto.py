"""Vetoes: which stand, and what ends one.

Only an explicit act does: its author lifts it or takes out its line, the finding that it names is
withdrawn, or a person overrides it. A file that is deleted, broken or a draft leaves it standing.
"""

from councild.council.sitting import SeatState, Sitting
from councild.council.transcript import Answer
from councild.model.base import digest, letters
from councild.model.opinion import ABSTAIN, Finding, Opinion
from councild.model.report import Remark, Veto
from councild.model.request import Seat


def name(veto: Veto) -> str:
    """What an override refers to. A new veto, or a new reason, needs a new override."""
    return digest([(remark.seats, remark.text) for remark in veto.reasons])


def asks(s: Sitting, seat: Seat, *, cast: bool = False) -> tuple[str, ...]:
    """The fields that a seat is offered. One that has `cast` its veto may lift it."""
    fields = ("veto", *["veto_finding"] * (s.form.needs == "findings"), *["veto_lifted"] * cast)
    return fields if seat.veto else ()


def named_finding(opinion: Opinion) -> Finding | None:
    wanted = letters(opinion.veto_finding)
    named = [f for f in opinion.findings if wanted and wanted in (letters(f.id), letters(f.title))]
    return named[0] if len(named) == 1 else None


def _prose(opinion: Opinion) -> str:
    """A name for what a file says beside its statements. Empty if that is nothing."""
    said = letters(" ".join((opinion.summary, opinion.analysis, *opinion.risks, *opinion.ungraded)))
    return said and digest(said)


def _in_file(s: Sitting, slot: SeatState) -> str:
    page, seat = slot.page, slot.seat.name
    before = s.current.vetoes.get(seat, "")
    if page is None or page.reading.draft:
        return before
    opinion = page.reading.opinion
    if opinion.veto:
        s.remember(beside_veto=s.current.beside_veto | {seat: _prose(opinion)})
    if opinion.veto or opinion.veto_lifted:
        return opinion.veto
    if page.ours or slot.voice is None or page.reading.unread:
        return before
    # To take the line out lifts it. To put other words in its place may only be to restate it.
    nothing_added = _prose(opinion) in ("", s.current.beside_veto.get(seat, _prose(opinion)))
    return "" if nothing_added and letters(before) not in letters(page.text) else before


def heed(s: Sitting, slot: SeatState) -> None:
    """Note how a seat's file leaves its veto. One stands even in a file that gives no vote."""
    s.vetoes[slot.seat.name] = _in_file(s, slot) if slot.seat.veto else ""


def keep(s: Sitting) -> None:
    """Remember them all, with those of walk-ins whose files are gone and were not just renamed."""
    gone = {
        seat: reason
        for seat, reason in s.current.vetoes.items()
        if seat not in s.vetoes and reason not in s.vetoes.values()
    }
    held = {seat: reason for seat, reason in (s.vetoes | gone).items() if reason}
    s.remember(vetoes=held)
    shown = {slot.seat.name for slot in s.slots if slot.voice and slot.voice.opinion.veto}
    s.vetoes = {seat: reason for seat, reason in held.items() if seat not in shown}


def has_fallen(s: Sitting, voice: Answer) -> bool:
    finding = named_finding(voice.opinion)
    return finding is not None and any(
        (source.bridge, source.finding_id) == (voice.name, finding.id)
        for withdrawn in s.case.withdrawn_findings
        for source in withdrawn.source_findings
    )


def standing(s: Sitting) -> dict[str, str]:
    """Each seat's reason, whether or not it is overridden."""
    cast = (voice for voice in s.ballots if voice.seat.veto and voice.opinion.veto)
    return s.vetoes | {voice.name: voice.opinion.veto for voice in cast if not has_fallen(s, voice)}


def find(s: Sitting) -> Veto | None:
    reasons = tuple(Remark(seats=(n,), text=text) for n, text in sorted(standing(s).items()))
    if not reasons:
        return None
    veto = Veto(standing=True, reasons=reasons)
    reason = s.current.overrides.get(name(veto))
    return veto if reason is None else veto.but(standing=False, overridden=reason)


def ratifiers(s: Sitting) -> tuple[str, ...]:
    objectors = standing(s)
    holders = (voice for voice in s.ballots if voice.seat.veto and voice.stance != ABSTAIN)
    return tuple(voice.name for voice in holders if voice.name not in objectors)
