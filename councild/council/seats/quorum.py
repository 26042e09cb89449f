"""Whether enough of the right seats have answered."""

from collections.abc import Sequence

from councild.council.seats import roster
from councild.council.sitting import SeatState, Sitting
from councild.model.opinion import ABSTAIN
from councild.model.report import Quorum
from councild.model.request import FILE


def _available(slot: SeatState) -> bool:
    absent = ("skipped", "withdrawn", "halted") if slot.seat.members else ("skipped", "withdrawn")
    return not (slot.walk_in or slot.seat.suggested or slot.status in absent)


def is_overdue(s: Sitting) -> bool:
    return s.deadline is not None and s.now >= s.deadline


def _family(s: Sitting, runtime: str, model: str | None) -> str:
    """A model whose family is not known is a family of its own."""
    profile = s.snapshot.profiles.get(runtime)
    configured = model if not profile or model in profile.models else profile.models[0]
    return roster.family_of(profile, model) or configured or runtime


def lacks_a_family(s: Sitting, slots: Sequence[SeatState]) -> bool:
    """A roster that spans model families may not be decided by one of them alone."""
    request = s.request
    if request.quorum or request.single_model or request.council or s.depth.quorum < 2:
        return False
    seated = {
        _family(s, slot.seat.runtime, slot.seat.model)
        for slot in slots
        if slot.seat.runtime != FILE and slot.status != "withdrawn"
    }
    voices = [slot.voice for slot in slots if slot.voice]
    heard = {_family(s, voice.runtime, voice.model) for voice in voices}
    return len(seated) > 1 and len(heard) == 1 and all(voice.launched for voice in voices)


def assess(s: Sitting, slots: Sequence[SeatState]) -> Quorum:
    least = 1 if s.request.council else s.depth.quorum
    required = s.request.quorum or max(least, sum(map(_available, slots)) // 2 + 1)
    received = sum(slot.voice is not None for slot in slots)
    awaited = tuple(
        slot.seat.name
        for slot in slots
        if slot.voice is None
        and (
            slot.seat.required
            or (slot.seat.runtime == FILE and _available(slot) and not s.request.quorum)
        )
    )
    complete = is_overdue(s) or not (awaited or lacks_a_family(s, slots))
    voted = any(slot.voice and slot.voice.stance != ABSTAIN for slot in slots)
    met = received >= required and complete and voted
    return Quorum(required=required, received=received, met=met, awaited=() if met else awaited)
