"""This module holds a bridge: a seat whose answer is the minutes of a council of its own.

Its experts answer blind, its checkers examine what they said, and those who are challenged answer
in a `deliberation`. Then the clerk writes the bridge's file, which round 1 reads as any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from councild.council import keys
from councild.council.hearing import Debate, answers
from councild.council.jobs import attempts, exhibits, rounds
from councild.council.outcomes import clerk
from councild.council.seats import seating
from councild.council.stages import asking, deliberation
from councild.council.stages.asking import Uncounted
from councild.council.state import Agenda, Council, SeatState
from councild.council.transcript import Answer
from councild.model.plan import Job
from councild.model.report import SeatStatus
from councild.model.request import CHECKERS, Seat
from councild.model.session import Exhibit, Page


def _waiting(own: Job, states: Sequence[SeatState], reason: str) -> SeatState:
    """Each step begins the bridge's grace anew."""
    starts = [state.began for state in states if state.began is not None]
    return SeatState(
        seat=own.seat,
        path=own.path,
        status="running" if starts or answers(states) else "pending",
        reason=reason,
        active=True,
        in_flight=any(state.in_flight for state in states),
        began=min(starts, default=None),
    )


def _checking(council: Council, job: Job, experts: tuple[Answer, ...]) -> Job:
    def shows() -> tuple[Exhibit, ...]:
        shown = exhibits.shuffled(experts, "", council.question)
        case = council.case_of(council.transcript(experts))
        return (*job.shows(), *exhibits.anonymous(case, shown), *exhibits.source(shown))

    return replace(
        job, turn="check", asks=tuple(dict.fromkeys(("responses", *job.asks))), shows=shows
    )


def _check(
    council: Council, job: Job, page: Page | None, experts: tuple[Answer, ...]
) -> Iterator[SeatState]:
    """With no expert's answer to examine, a checker is not launched."""
    if experts or page or council.attempts(job.key):
        state = attempts.pursue(council, _checking(council, job, experts), page)
        yield replace(state, answer=state.answer and replace(state.answer, round="check"))


def _silent(own: Job, states: Sequence[SeatState]) -> SeatState:
    statuses = {state.status for state in states}
    ranked: tuple[SeatStatus, ...] = ("pending", "halted", "skipped")
    status = next((status for status in ranked if status in statuses), ranked[-1])
    reason = "; ".join(dict.fromkeys(state.reason for state in states))
    return SeatState(seat=own.seat, path=own.path, status=status, reason=reason, within=(*states,))


def _report(
    council: Council, own: Job, page: Page | None, debate: Debate, took: float
) -> SeatState:
    """The bridge's own file, which the clerk writes from its members' files."""
    members, seat = debate.ballots, own.seat
    key = keys.bridge(council.question, own.key, (x.page for x in (*members, *debate.replies)))
    own = replace(own, key=key, replaces="any" if own.replaces == "any" else "ours")
    transcript = council.transcript(members, debate.replies)
    case = council.case_of(transcript)
    if page and attempts.stands_for(council, page, own):
        state = attempts.read(council, own, page, took)
        families = {member.family for member in members}
        family = families.pop() if len(families) == 1 else None
        survivors = frozenset(each.title for each in case.findings if each.survived_devils_advocate)
        answer = state.answer and replace(
            state.answer,
            members=members,
            replies=debate.replies,
            survivors=survivors,
            family=family,
        )
        return replace(state, answer=answer, is_behind=not page.seal or page.seal.job != key)
    if page is None and council.current.filled.get(own.path) == key:
        return attempts.pursue(council, own, None)
    writing = SeatState(seat=seat, path=own.path, status="running", active=True, in_flight=True)
    models, runtimes = {each.model for each in members}, {each.runtime for each in members}
    runtime = runtimes.pop() if len(runtimes) == 1 else seat.runtime
    seal = council.seal(own.path, key, runtime, models.pop() if len(models) == 1 else None)
    minutes = clerk.report_of_bridge(transcript, case, council.form)
    return replace(writing, actions=council.writing(seal, seat, f"Bridge: {seat.title}", minutes))


def _conclude(
    council: Council, own: Job, page: Page | None, states: Sequence[SeatState], agenda: Agenda
) -> SeatState:
    order = {member.name: n for n, member in enumerate(own.seat.members)}
    ballots = tuple(sorted(answers(states), key=lambda x: order.get(x.name, len(order))))
    debate = Debate(ballots=ballots, first_stances={each.name: each.stance for each in ballots})
    forum = deliberation.of_bridge(council, own.seat)
    # A round opens on the members' checked quotes, so it waits for those.
    debate = replace(debate, pause=agenda.pending_writes)
    if not debate.pause:
        debate = deliberation.hold(council, forum, debate, agenda)
    if debate.pause:
        held = [state for states in debate.rounds.values() for state in states if state.active]
        return replace(
            _waiting(own, held, "its members are debating"), status="running", in_flight=True
        )
    took = max(state.took for state in states)
    within = (*states, *(state for held in debate.rounds.values() for state in held))
    return replace(agenda.note(_report(council, own, page, debate, took)), within=within)


def hold(
    council: Council, seat: Seat, page: Page | None, agenda: Agenda, *, withhold: bool
) -> tuple[SeatState, list[Uncounted]]:
    """How the bridge stands as a seat, and the files in its folder that do not count."""
    own = asking.job(council, seat)
    found = seating.seat_files(seat.members, council.pages, f"bridges/{seat.name}/", council.form)
    wanted = [asking.job(council, member, seat) for member in seat.members]
    convened = found.filled or any(council.attempts(member.key) for member in wanted)
    if page and not convened and attempts.stands_for(council, page, own):
        return agenda.note(attempts.read(council, own, page)), []  # A report from elsewhere.

    later = [job for job in wanted if job.seat.domain in CHECKERS]
    later = later if len(later) < len(wanted) else []
    states = [
        agenda.note(attempts.pursue(council, j, found.filled.get(j.seat.name), withhold=withhold))
        for j in wanted
        if j not in later
    ]
    extra, uncounted = asking.walk_ins(council, found, len(wanted), seat, agenda)
    states += extra
    quorate = 2 * len(answers(states)) >= len(states) + (not later)
    wait = rounds.wait(council, f"bridge {seat.name}", states, agenda, quorate=quorate)
    if wait.awaited:
        heard = f"{len(answers(states))} of its {len(wanted) + len(extra)} members have answered"
        return replace(_waiting(own, states, heard), launches=wait.launches), uncounted

    experts = answers(states)
    checks = [
        agenda.note(state)
        for job in later
        for state in _check(council, job, found.filled.get(job.seat.name), experts)
    ]
    quorate = 2 * sum(not state.active for state in checks) >= len(checks)
    wait = rounds.wait(council, f"bridge {seat.name} check", checks, agenda, quorate=quorate)
    agenda.launches += wait.launches
    if wait.awaited:
        return replace(_waiting(own, checks, "its checkers are at work"), in_flight=True), uncounted
    states += checks
    if not answers(states):
        return _silent(own, states), uncounted
    return _conclude(council, own, page, states, agenda), uncounted
