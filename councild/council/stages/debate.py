"""This stage holds the debate: cross-review and deliberation, or in a deep council a coordinator.

Each round sees the material, and the case as the last round left it. The next stage is
`earlier`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from councild.council.hearing import Debate, Opinions
from councild.council.jobs import exhibits, rounds
from councild.council.outcomes import second_thoughts, veto
from councild.council.seats import frames, naming, roster
from councild.council.stages import chair, deliberation
from councild.council.state import Agenda, Council, Pause, SeatState
from councild.council.transcript import Answer, Transcript
from councild.model.base import MAX_SEATS
from councild.model.opinion import GRAVE
from councild.model.plan import Job
from councild.model.request import FILE, Seat
from councild.model.session import Exhibit, Round, Stage

CROSS_REVIEW = "cross-review"
_COORDINATED: tuple[tuple[str, Stage], ...] = (
    ("debate", "debate"),
    ("integration check", "integration"),
    ("integration challenge", "debate"),
)


def _is_beyond_doubt(ballots: Sequence[Answer]) -> bool:
    """Unanimous, confident and low in risk."""
    opinions = [ballot.opinion for ballot in ballots]
    found = (finding for opinion in opinions for finding in opinion.findings)
    return (
        len({ballot.stance for ballot in ballots}) == 1
        and all(opinion.confidence == "high" and not opinion.veto for opinion in opinions)
        and not any(finding.severity in GRAVE and not finding.withdrawn for finding in found)
    )


def _no_challenge(council: Council, ballots: Sequence[Answer]) -> str:
    if not council.depth.challenges:
        return f"{council.request.depth} depth has none"
    if not deliberation.speakers(ballots):
        return "no seat was launched, so none can be asked"
    if len(ballots) < 2 and not council.request.council:
        return "there is only one opinion"
    if council.is_small_push:
        return "for a small push, the examiner checks the findings"
    if council.request.short_circuit and _is_beyond_doubt(ballots):
        return "round 1 was unanimous, confident and low in risk"
    return "" if rounds.may_open(council) else "it was not held before the verdict"


def _may_grow(council: Council) -> bool:
    return council.depth.fills_gaps and not (
        council.request.members or council.request.runtime == FILE
    )


def _review_job(council: Council, debate: Debate, ballot: Answer) -> Job:
    def shows() -> Iterator[Exhibit]:
        others = exhibits.shuffled(debate.ballots, ballot.name, council.question)
        yield from exhibits.anonymous(council.case_of(council.transcript(debate.ballots)), others)
        yield exhibits.own(ballot)
        yield from exhibits.source(others)

    asks = ("risks", *council.form.in_debate, *["specialists"] * _may_grow(council))
    asks += veto.asks(council, ballot.seat, cast=bool(ballot.opinion.veto))
    path = f"reviews/{ballot.name}.md"
    return rounds.reply_job(council, "review", ballot.seat, path, asks, shows)


def _fill_a_gap(council: Council, debate: Debate, agenda: Agenda) -> Pause | None:
    """Seat the specialist that most reviewers miss. Round 1 then asks it, as blind as the rest."""
    current, seats = council.current, council.roster.seats
    is_too_late = current.specialist or current.concluded or deliberation.FIRST in current.rounds
    if is_too_late or not _may_grow(council) or len(debate.ballots) >= MAX_SEATS:
        return None
    wishes = (wish for reply in debate.replies for wish in frames.specialists(reply.opinion)[:1])
    wanted = [roster.next_seat(x, council.request, len(seats), council.snapshot) for x in wishes]
    taken = {*map(naming.stem, council.pages), *(n for x in seats for n in (x.name, x.domain))}
    new = [x for x in wanted if x.runtime != FILE and taken.isdisjoint((x.name, x.domain))]
    if not new:
        return None
    missed = Counter(seat.domain for seat in new)
    agenda.remember(specialist=max(new, key=lambda seat: missed[seat.domain]))
    agenda.wake(council.now + 0.01)
    return Pause("running", "Cross-review named a gap, so a specialist is seated.")


def _as_it_stands(council: Council, debate: Debate, state: SeatState) -> SeatState:
    """A seat that has answered anew since its review is not held to what it said of itself then."""
    if (reply := state.answer) is None:
        return state
    ballot = next(each for each in debate.ballots if each.name == reply.name)
    answered, reviewed = (
        max((each.id for each in council.attempts(seal.job)), default=0) if seal else 0
        for seal in (ballot.page.seal, reply.page.seal)
    )
    if not 0 < reviewed < answered:
        return state
    own, said = {ballot.point(item) for item in ballot.items}, reply.opinion
    said = said.but(
        responses=tuple(each for each in said.responses if each.point not in own),
        veto_lifted=False, position=None, choice="", scores={}, verdict=None,
    )  # fmt: skip
    return replace(state, answer=replace(reply, opinion=said))


def _cross_review(council: Council, debate: Debate, agenda: Agenda, *, held: bool) -> Debate:
    jobs = [_review_job(council, debate, each) for each in deliberation.speakers(debate.ballots)]
    wanted = Round(seats=tuple(job.seat.name for job in jobs if held))
    debate = rounds.add(council, debate, CROSS_REVIEW, jobs, wanted, agenda)
    if debate.pause or not debate.rounds:
        return debate
    states = tuple(_as_it_stands(council, debate, each) for each in debate.rounds[CROSS_REVIEW])
    debate = replace(debate, rounds={CROSS_REVIEW: states})
    debate = second_thoughts.take_in(council, debate, 1, CROSS_REVIEW, agenda)
    return replace(debate, pause=debate.pause or _fill_a_gap(council, debate, agenda))


def _for_coordinator(
    council: Council, so_far: Transcript, shown: Sequence[Answer]
) -> tuple[Exhibit, ...]:
    case = council.case_of(so_far)
    return (*exhibits.anonymous(case, shown), *exhibits.source(shown), exhibits.standing(case))


def _coordinate(council: Council, debate: Debate, agenda: Agenda, *, held: bool) -> Debate:
    seat = Seat(
        name="coordinator",
        title="Coordinator",
        runtime=chair.runtime_for_rulings(council, debate.ballots),
    )
    for number, (name, stage) in enumerate(_COORDINATED[: council.depth.debate_rounds], 1):
        shown = exhibits.shuffled(debate.ballots, "", council.question)
        if number == 3:
            shown = [each for each in debate.replies if each.stage == "integration" and each.items]
        asks = council.form.combined if stage == "integration" else ("analysis", "assumptions")
        so_far = council.transcript(debate.ballots, debate.replies)
        shows = partial(_for_coordinator, council, so_far, shown)
        job = rounds.reply_job(
            council, stage, seat, f"reviews/debate/round-{number}.md", asks, shows
        )
        wanted = Round(seats=(seat.name,) if held and shown else ())
        debate = rounds.add(council, debate, name, [job], wanted, agenda)
        if debate.pause:
            break
    return debate


def hold(council: Council, first: Opinions, agenda: Agenda) -> Debate:
    debate = Debate(ballots=first.ballots, first_stances=first.first_stances)
    why_not = _no_challenge(council, first.ballots)
    challenge = _coordinate if council.request.council else _cross_review
    debate = challenge(council, debate, agenda, held=not why_not)
    if debate.pause:
        return debate
    if not debate.rounds:
        debate = replace(
            debate, skipped={"challenge": why_not or "it was not held before the verdict"}
        )
    reviewed = CROSS_REVIEW in debate.rounds
    forum = deliberation.of_council(council, is_open=reviewed and rounds.may_open(council))
    debate = deliberation.hold(council, forum, debate, agenda)
    if reviewed and deliberation.FIRST not in debate.rounds:
        return replace(debate, skipped={"deliberation": "no model was in sharp dissent"})
    return debate if debate.pause else deliberation.reconsider(council, debate, agenda)
