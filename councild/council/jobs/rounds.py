"""This module says how long a round waits. One rule serves round 1, bridges and the debate."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from councild.council import keys
from councild.council.hearing import Debate
from councild.council.jobs import attempts, exhibits, retry
from councild.council.seats import naming
from councild.council.state import Agenda, Council, Pause, SeatState
from councild.model.plan import Job, Launch
from councild.model.request import FILE, Seat
from councild.model.session import Exhibit, Round, Stage

LEAST_GRACE = 30.0
AGENT_GRACE = 600.0
NEVER = float("inf")


@dataclass(frozen=True)
class Wait:
    states: tuple[SeatState, ...]
    awaited: tuple[str, ...]
    launches: tuple[Launch, ...]


def _grace(council: Council, state: SeatState, states: Sequence[SeatState]) -> float:
    if council.request.grace is not None:
        return council.request.grace
    profile = council.snapshot.profiles.get(state.seat.runtime)
    least = AGENT_GRACE if profile and profile.is_agent else LEAST_GRACE
    return max(least, 2 * max(other.took for other in states)) + retry.OVERLOAD * state.overloaded


def _left_behind(state: SeatState) -> SeatState:
    if not state.active:
        return state
    if state.answer:  # It was sent back, and its first answer stands meanwhile.
        return replace(state, status="answered", reason="")
    if state.in_flight:
        return replace(state, reason="no answer in time; one that comes later still counts")
    reason = state.cause or state.reason or "no answer in time"
    return replace(state, status="failed", reason=reason)


def wait(
    council: Council,
    name: str,
    states: Sequence[SeatState],
    agenda: Agenda,
    *,
    quorate: bool,
    deadline: float | None = None,
) -> Wait:
    """Wait for every launched seat, but once there is a quorum, only for its grace.

    A seat that holds a veto is waited for until it answers or fails, or the deadline comes.
    """
    before = agenda.memory.current.rounds.get(name, Round())
    quorate_at = (before.quorate_at or council.now) if quorate else None
    awaited = []
    for state in states:
        if not state.active or (quorate and state.seat.name in before.closed):
            continue
        ends = NEVER
        if state.began is not None and quorate_at is not None and not state.seat.holds_veto:
            ends = max(quorate_at, state.began) + _grace(council, state, states)
        if state.began is not None and deadline is not None and state.began < deadline:
            ends = min(ends, deadline)
        if council.now < ends:
            awaited.append(state)
            agenda.wake(ends)
    after = before.but(quorate_at=quorate_at)
    if quorate and not awaited:
        after = after.but(closed=tuple(state.seat.name for state in states))
    if after != before:
        agenda.remember_in("rounds", name, after)
    names = tuple(state.seat.name for state in awaited)
    return Wait(
        tuple(state if state.seat.name in names else _left_behind(state) for state in states),
        names,
        tuple(launch for state in awaited for launch in state.launches),
    )


def progress(name: str, states: Sequence[SeatState], awaited: Sequence[str]) -> Pause:
    done = ", ".join(state.seat.name for state in states if state.answer and not state.active)
    answered = f"{done} answered; " if done else ""
    names = ", ".join(dict.fromkeys(awaited))
    return Pause("running", f"{name.capitalize()}: {answered}waiting for {names}.")


def _speakers(council: Council, possible: Sequence[Job], called: Sequence[str]) -> tuple[str, ...]:
    pages = council.pages
    return tuple(
        job.seat.name
        for job in possible
        if (job.path in pages and attempts.stands_for(council, pages[job.path], job))
        or (job.seat.name in called and job.seat.runtime != FILE)
    )


def may_open(council: Council) -> bool:
    """After a verdict, no round is bought unless a person has asked for the debate again."""
    return not council.current.concluded or bool(council.reruns("debate"))


def hold(
    council: Council, name: str, possible: Sequence[Job], wanted: Round, agenda: Agenda
) -> tuple[Round, tuple[SeatState, ...], Pause | None]:
    """Hold a round after the first, and go on without a seat that fails.

    Every seat that could speak has a job in `possible`. Who does is settled as the round opens:
    those that are `wanted`, and any whose file came with the folder.
    """
    if (opened := council.current.rounds.get(name)) is None:
        seats = _speakers(council, possible, wanted.seats)
        opened = wanted.but(seats=seats) if seats else Round()
        agenda.remember_in("rounds", name, opened)
    states = []
    for job in (job for job in possible if job.seat.name in opened.seats):
        state = agenda.note(attempts.pursue(council, job, council.pages.get(job.path)))
        states.append(replace(state, answer=state.answer and replace(state.answer, round=name)))
    settled = sum(not state.active for state in states)
    quorate = bool(opened.closed) or 2 * settled >= len(states)
    waiting = wait(council, name, states, agenda, quorate=quorate)
    agenda.launches += waiting.launches
    pause = progress(name, states, waiting.awaited) if waiting.awaited else agenda.pending_writes
    return opened, waiting.states, pause


def add(
    council: Council, debate: Debate, name: str, jobs: Sequence[Job], wanted: Round, agenda: Agenda
) -> Debate:
    """The debate with one more round, if anyone speaks in it."""
    opened, states, pause = hold(council, name, jobs, wanted, agenda)
    if not states:
        return replace(debate, pause=pause)
    held, on = {**debate.rounds, name: states}, {**debate.opened, name: opened}
    return replace(debate, rounds=held, opened=on, pause=pause)


def reply_job(
    council: Council,
    stage: Stage,
    seat: Seat,
    path: str,
    asks: tuple[str, ...],
    shows: Callable[[], Iterable[Exhibit]],
    *,
    take: int = 0,
) -> Job:
    """A job in a round of debate. It is shown the material first, as round 1 was."""
    take += council.reruns("debate")
    return Job(
        key=keys.reply(council.question, stage, path, take),
        stage=stage,
        seat=seat,
        path=naming.portable(path, council.pages),
        title=f"{stage.capitalize()}: {seat.title}",
        asks=("summary", "responses", *asks),
        shows=lambda: (*exhibits.material(council), *shows()),
        sees=council.sees,
        replaces="any" if take else "nothing",
    )
