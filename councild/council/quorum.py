"""Whether enough of the right seats have answered."""

from collections.abc import Sequence

from councild.council import roster
from councild.council.sitting import Sitting, Slot
from councild.model.report import Quorum
from councild.model.request import FILE


def _available(slot: Slot) -> bool:
    absent = ("skipped", "withdrawn", "halted") if slot.seat.members else ("skipped", "withdrawn")
    return not (slot.walk_in or slot.seat.suggested or slot.status in absent)


def is_overdue(s: Sitting) -> bool:
    return s.deadline is not None and s.now >= s.deadline


def lacks_a_family(s: Sitting, slots: Sequence[Slot]) -> bool:
    """A roster that spans model families may not be decided by one of them alone."""
    request, profiles = s.request, s.snapshot.profiles
    if request.quorum or request.single_model or request.council or s.depth.quorum < 2:
        return False
    seated = {
        roster.family_of(profiles.get(slot.seat.runtime), slot.seat.model)
        for slot in slots
        if slot.seat.runtime != FILE and slot.status != "withdrawn"
    }
    heard = {slot.voice.family if slot.voice.launched else None for slot in slots if slot.voice}
    return len(seated - {None}) > 1 and len(heard) == 1 and None not in heard


def assess(s: Sitting, slots: Sequence[Slot]) -> Quorum:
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
    met = received >= required and complete
    return Quorum(required=required, received=received, met=met, awaited=() if met else awaited)
