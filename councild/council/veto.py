"""Ratification: each seat that holds a veto either lets the outcome stand or says why not."""

from councild.council.sitting import Sitting
from councild.model.base import digest
from councild.model.report import Remark, Veto


def name(veto: Veto) -> str:
    """What an override refers to. A new veto, or a new reason, needs a new override."""
    return digest([(remark.seats, remark.text) for remark in veto.reasons])


def find(s: Sitting) -> Veto | None:
    said = {
        (voice.name, voice.opinion.veto): None
        for voice in (*s.ballots, *s.debate)
        if voice.seat.veto and voice.opinion.veto
    }
    said |= {(remark.seats[0], remark.text): None for remark in s.vetoes}
    if not said:
        return None
    veto = Veto(
        standing=True, reasons=tuple(Remark(seats=(n,), text=text) for n, text in sorted(said))
    )
    reason = s.current.overrides.get(name(veto))
    return veto if reason is None else veto.but(standing=False, overridden=reason)


def ratifiers(s: Sitting, veto: Veto | None) -> tuple[str, ...]:
    objectors = {remark.seats[0] for remark in veto.reasons} if veto else set()
    return tuple(v.name for v in s.ballots if v.seat.veto and v.name not in objectors)
