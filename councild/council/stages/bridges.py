"""This module holds a bridge: a seat whose answer is the minutes of a council of its own."""

from collections.abc import Sequence
from dataclasses import replace

from councild.council import keys
from councild.council.hearing import answers
from councild.council.jobs import attempts, rounds
from councild.council.outcomes import clerk
from councild.council.seats import seating
from councild.council.stages import asking
from councild.council.stages.asking import Uncounted
from councild.council.state import Agenda, Council, SeatState
from councild.model.plan import Job
from councild.model.report import SeatStatus
from councild.model.request import Seat
from councild.model.session import Page


def _waiting(own: Job, states: Sequence[SeatState], wait: rounds.Wait) -> SeatState:
    starts = [state.began for state in states if state.began is not None]
    heard = answers(states)
    return SeatState(
        seat=own.seat,
        path=own.path,
        status="running" if starts or heard else "pending",
        reason=f"{len(heard)} of its {len(states)} members have answered",
        active=True,
        in_flight=any(state.in_flight for state in states),
        launches=wait.launches,
        began=min(starts, default=None),
    )


def _silent(own: Job, states: Sequence[SeatState]) -> SeatState:
    statuses = {state.status for state in states}
    ranked: tuple[SeatStatus, ...] = ("pending", "halted", "skipped")
    status = next((status for status in ranked if status in statuses), ranked[-1])
    reason = "; ".join(dict.fromkeys(state.reason for state in states))
    return SeatState(seat=own.seat, path=own.path, status=status, reason=reason)


def _report(
    council: Council, own: Job, page: Page | None, states: Sequence[SeatState], agenda: Agenda
) -> SeatState:
    """The bridge's own file, which the clerk writes from its members' files."""
    members, seat = answers(states), own.seat
    key = keys.bridge(council.question, own.key, (member.page for member in members))
    own = replace(own, key=key, replaces="any" if own.replaces == "any" else "ours")
    if page and attempts.stands_for(council, page, own):
        state = attempts.read(council, own, page, max(state.took for state in states))
        families = {member.family for member in members}
        family = families.pop() if len(families) == 1 else None
        answer = state.answer and replace(state.answer, members=members, family=family)
        return replace(state, answer=answer)
    if page is None and council.current.filled.get(own.path) == key:
        return attempts.pursue(council, own, None)
    writing = SeatState(seat=seat, path=own.path, status="running", active=True, in_flight=True)
    if agenda.behind:  # Its members' quotes are checked first.
        return writing
    models, runtimes = {each.model for each in members}, {each.runtime for each in members}
    runtime = runtimes.pop() if len(runtimes) == 1 else seat.runtime
    seal = council.seal(own.path, key, runtime, models.pop() if len(models) == 1 else None)
    minutes = clerk.report_of_bridge(council.transcript(members), council.form)
    return replace(writing, actions=council.writing(seal, seat, f"Bridge: {seat.title}", minutes))


def hold(
    council: Council, seat: Seat, page: Page | None, agenda: Agenda, *, withhold: bool
) -> tuple[SeatState, list[Uncounted]]:
    """How the bridge stands as a seat, and the files in its folder that do not count."""
    own = asking.job(council, seat)
    found = seating.seat_files(seat.members, council.pages, f"bridges/{seat.name}/", council.form)
    wanted = [asking.job(council, member, seat) for member in seat.members]
    convened = found.filled or any(council.attempts(member.key) for member in wanted)
    if page and not convened and attempts.stands_for(council, page, own):
        return agenda.take(attempts.read(council, own, page)), []  # A report from elsewhere.

    states = [
        agenda.take(attempts.pursue(council, j, found.filled.get(j.seat.name), withhold=withhold))
        for j in wanted
    ]
    extra, uncounted = asking.walk_ins(council, found, len(states), seat, agenda)
    states += extra
    quorate = 2 * len(answers(states)) > len(states)
    wait = rounds.wait(council, f"bridge {seat.name}", states, agenda, quorate=quorate)
    if wait.awaited:
        return _waiting(own, states, wait), uncounted
    if not answers(states):
        return _silent(own, states), uncounted
    return agenda.take(_report(council, own, page, states, agenda)), uncounted
