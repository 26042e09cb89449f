"""This module says whether enough of the right seats have answered."""

from collections.abc import Sequence

from councild.council.seats import roster
from councild.council.state import Council, SeatState
from councild.model.opinion import ABSTAIN
from councild.model.report import Quorum
from councild.model.request import FILE


def _available(state: SeatState) -> bool:
    absent = ("skipped", "withdrawn", "halted") if state.seat.members else ("skipped", "withdrawn")
    return not (state.walk_in or state.seat.suggested or state.status in absent)


def _family(council: Council, runtime: str, model: str | None) -> str:
    """A model whose family is not known is a family of its own."""
    profile = council.snapshot.profiles.get(runtime)
    configured = model if not profile or model in profile.models else profile.models[0]
    return roster.family_of(profile, model) or configured or runtime


def lacks_a_family(council: Council, states: Sequence[SeatState]) -> bool:
    """A roster that spans model families may not be decided by one of them alone."""
    request = council.request
    if request.quorum or request.single_model or request.council or council.depth.quorum < 2:
        return False
    seated = {
        _family(council, state.seat.runtime, state.seat.model)
        for state in states
        if state.seat.runtime != FILE and state.status != "withdrawn"
    }
    answers = [state.answer for state in states if state.answer]
    heard = {_family(council, answer.runtime, answer.model) for answer in answers}
    return len(seated) > 1 and len(heard) == 1 and all(answer.launched for answer in answers)


def assess(council: Council, states: Sequence[SeatState]) -> Quorum:
    least = 1 if council.request.council else council.depth.quorum
    required = council.request.quorum or max(least, sum(map(_available, states)) // 2 + 1)
    received = sum(state.answer is not None for state in states)
    awaited = tuple(
        state.seat.name
        for state in states
        if state.answer is None
        and (
            state.seat.required
            or (state.seat.runtime == FILE and _available(state) and not council.request.quorum)
        )
    )
    complete = council.is_overdue or not (awaited or lacks_a_family(council, states))
    voted = any(state.answer and state.answer.stance != ABSTAIN for state in states)
    met = received >= required and complete and voted
    return Quorum(required=required, received=received, met=met, awaited=() if met else awaited)
