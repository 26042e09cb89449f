"""How long a round waits. The same rule serves round 1, a bridge's council and the debate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from councild.council.jobs import attempts, retry
from councild.council.sitting import Pause, SeatState, Sitting
from councild.model.plan import Job, Launch
from councild.model.request import FILE
from councild.model.session import Round

LEAST_GRACE = 30.0
AGENT_GRACE = 600.0
NEVER = float("inf")


@dataclass(frozen=True)
class Wait:
    slots: list[SeatState]
    awaited: tuple[str, ...]
    launches: tuple[Launch, ...]


def _grace(s: Sitting, slot: SeatState, slots: Sequence[SeatState]) -> float:
    if s.request.grace is not None:
        return s.request.grace
    profile = s.snapshot.profiles.get(slot.seat.runtime)
    least = AGENT_GRACE if profile and profile.is_agent else LEAST_GRACE
    return max(least, 2 * max(other.took for other in slots)) + retry.OVERLOAD * slot.overloaded


def _left_behind(slot: SeatState) -> SeatState:
    if not slot.active:
        return slot
    if slot.in_flight:
        return replace(slot, reason="no answer in time; one that comes later still counts")
    reason = slot.reason.removesuffix(retry.AGAIN) or "no answer in time"
    return replace(slot, status="failed", reason=reason)


def wait(
    s: Sitting,
    name: str,
    slots: Sequence[SeatState],
    *,
    quorate: bool,
    deadline: float | None = None,
) -> Wait:
    """Wait for every launched seat, but once there is a quorum, only for its grace.

    A seat that holds a veto is waited for until it answers or fails, or the deadline comes.
    """
    before = s.current.rounds.get(name, Round())
    quorate_at = (before.quorate_at or s.now) if quorate else None
    awaited = []
    for slot in slots:
        if not slot.active or (quorate and slot.seat.name in before.closed):
            continue
        ends = NEVER
        if slot.began is not None and quorate_at is not None and not slot.seat.holds_veto:
            ends = max(quorate_at, slot.began) + _grace(s, slot, slots)
        if slot.began is not None and deadline is not None and slot.began < deadline:
            ends = min(ends, deadline)
        if s.now < ends:
            awaited.append(slot)
            s.wake(ends)
    after = before.but(quorate_at=quorate_at)
    if quorate and not awaited:
        after = after.but(closed=tuple(slot.seat.name for slot in slots))
    if after != before:
        s.remember(rounds=s.current.rounds | {name: after})
    names = tuple(slot.seat.name for slot in awaited)
    return Wait(
        [slot if slot.seat.name in names else _left_behind(slot) for slot in slots],
        names,
        tuple(launch for slot in awaited for launch in slot.launches),
    )


def progress(name: str, slots: Sequence[SeatState], awaited: Sequence[str]) -> Pause:
    done = ", ".join(slot.seat.name for slot in slots if slot.voice)
    answered = f"{done} answered; " if done else ""
    names = ", ".join(dict.fromkeys(awaited))
    return Pause("running", f"{name.capitalize()}: {answered}waiting for {names}.")


def hold(s: Sitting, name: str, possible: Sequence[Job], called: Sequence[str]) -> list[SeatState]:
    """Hold a round after the first, and go on without a seat that fails.

    Every seat that could speak has a job in `possible`. Who does is settled as the round opens:
    those `called`, unless there is a verdict already, and any whose file came with the folder.
    """
    if name not in s.current.rounds:
        if s.current.concluded and not s.current.takes.get("debate"):
            called = ()
        speakers = tuple(
            job.seat.name
            for job in possible
            if (job.path in s.pages and attempts.answers(s, s.pages[job.path], job))
            or (job.seat.name in called and job.seat.runtime != FILE)
        )
        s.remember(rounds=s.current.rounds | {name: Round(seats=speakers)})
    members = s.current.rounds[name].seats
    slots = [
        attempts.pursue(s, job, s.pages.get(job.path))
        for job in possible
        if job.seat.name in members
    ]
    slots = [
        replace(slot, voice=replace(slot.voice, round=name)) if slot.voice else slot
        for slot in slots
    ]
    settled = sum(not slot.active for slot in slots)
    closed = bool(s.current.rounds[name].closed)
    waiting = wait(s, name, slots, quorate=closed or 2 * settled >= len(slots))
    if slots:
        s.rounds[name] = waiting.slots
    s.launches += waiting.launches
    if waiting.awaited:
        raise progress(name, slots, waiting.awaited)
    s.catch_up()
    return slots
