"""This stage holds the debate: cross-review and revision, or in a deep council a coordinator.

Each round sees the case as the last one left it. The next stage is `doubts`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from councild.council import keys
from councild.council.hearing import Debate, Opinions, answers
from councild.council.jobs import exhibits, rounds
from councild.council.modes import REVISION_ROUNDS
from councild.council.outcomes import second_thoughts, veto
from councild.council.state import Agenda, Council
from councild.council.transcript import Answer, Transcript, names
from councild.model.opinion import ABSTAIN, GRAVE, Finding
from councild.model.plan import Job
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import Exhibit, Stage

_AGREEING = {"conditional": "support"}
_COORDINATED: tuple[tuple[str, Stage], ...] = (
    ("debate", "debate"),
    ("integration check", "integration"),
    ("integration challenge", "debate"),
)


def _job(
    council: Council,
    stage: Stage,
    seat: Seat,
    path: str,
    asks: tuple[str, ...],
    shows: Callable[[], tuple[Exhibit, ...]],
) -> Job:
    take = council.takes("debate")
    return Job(
        key=keys.reply(council.question, stage, path, take),
        stage=stage,
        seat=seat,
        path=path,
        title=f"{stage.capitalize()}: {seat.title}",
        asks=("summary", "responses", *asks),
        shows=shows,
        sees="export",
        replaces="any" if take else "nothing",
    )


def _speakers(ballots: Sequence[Answer]) -> list[Answer]:
    """The launched seats, each on the runtime that answered for it."""
    return [
        replace(ballot, seat=ballot.seat.but(runtime=ballot.runtime, model=None))
        if ballot.seat.runtime not in (ballot.runtime, FILE)
        else ballot
        for ballot in ballots
        if ballot.launched
    ]


def _so_far(council: Council, debate: Debate) -> Transcript:
    return council.transcript(debate.ballots, debate.replies)


def _round(
    council: Council,
    debate: Debate,
    name: str,
    jobs: Sequence[Job],
    called: Sequence[str],
    agenda: Agenda,
) -> Debate:
    states, pause = rounds.hold(council, name, jobs, called, agenda)
    held = {name: states} if states else {}
    return replace(debate, rounds={**debate.rounds, **held}, pause=pause)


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
    if not _speakers(ballots):
        return "no seat was launched, so none can be asked"
    if len(ballots) < 2 and not council.request.council:
        return "there is only one opinion"
    if council.request.short_circuit and _is_beyond_doubt(ballots):
        return "round 1 was unanimous, confident and low in risk"
    return ""


def _veto_fields(council: Council, ballot: Answer) -> tuple[str, ...]:
    return veto.asks(council, ballot.seat, cast=bool(ballot.opinion.veto))


def _review_job(council: Council, debate: Debate, ballot: Answer) -> Job:
    asks = ("risks", *council.form.in_debate, *_veto_fields(council, ballot))

    def shows() -> tuple[Exhibit, ...]:
        others = exhibits.shuffled(debate.ballots, ballot.name, council.question)
        case = council.case_of(_so_far(council, debate))
        cast = [Exhibit("The veto that you cast in round 1", ballot.opinion.veto)]
        shown = (*exhibits.anonymous(case, others), *exhibits.source(others))
        return (*shown, *cast) if "veto_lifted" in asks else shown

    return _job(council, "review", ballot.seat, f"reviews/{ballot.name}.md", asks, shows)


def _cross_review(council: Council, first: Opinions, agenda: Agenda, *, held: bool) -> Debate:
    debate, name = Debate(ballots=first.ballots), "cross-review"
    jobs = [_review_job(council, debate, ballot) for ballot in _speakers(debate.ballots)]
    debate = _round(council, debate, name, jobs, [job.seat.name for job in jobs if held], agenda)
    if debate.pause or not debate.rounds:
        return debate
    return second_thoughts.take_in(council, first, debate, 1, name, agenda)


def _for_coordinator(
    council: Council, so_far: Transcript, shown: Sequence[Answer]
) -> tuple[Exhibit, ...]:
    case = council.case_of(so_far)
    return (*exhibits.anonymous(case, shown), *exhibits.source(shown), exhibits.standing(case))


def _coordinate(council: Council, first: Opinions, agenda: Agenda, *, held: bool) -> Debate:
    debate, runtime = Debate(ballots=first.ballots), council.roster.chair
    if runtime in (CLERK, FILE):
        runtime = next((ballot.runtime for ballot in _speakers(debate.ballots)), FILE)
    seat = Seat(name="coordinator", title="Coordinator", runtime=runtime)
    for number, (name, stage) in enumerate(_COORDINATED[: council.depth.debate_rounds], 1):
        shown = exhibits.shuffled(debate.ballots, "", council.question)
        if number == 3:
            shown = [each for each in debate.replies if each.stage == "integration" and each.items]
        asks = council.form.combined if stage == "integration" else ("analysis", "assumptions")
        shows = partial(_for_coordinator, council, _so_far(council, debate), shown)
        job = _job(council, stage, seat, f"reviews/debate/round-{number}.md", asks, shows)
        debate = _round(council, debate, name, [job], [seat.name] if held and shown else [], agenda)
        if debate.pause:
            break
    return debate


def _dissenters(council: Council, debate: Debate) -> tuple[str, ...]:
    """The seats on either side of a point that is sharp enough, at this depth, to argue."""
    any_dissent, transcript = council.depth.argues_any_dissent, _so_far(council, debate)
    found: list[Answer] = []
    if council.form.sides:
        voters = [ballot for ballot in debate.ballots if ballot.stance != ABSTAIN]
        sides = {_AGREEING.get(voter.stance, voter.stance) for voter in voters}
        if len(sides if any_dissent else sides - {"need-info"}) > 1:
            found += [voter for voter in voters if any_dissent or voter.stance != "need-info"]
    contested = {
        (source.bridge, source.finding_id)
        for finding in council.case_of(transcript).findings
        if finding.positions and (any_dissent or finding.severity in GRAVE)
        for source in finding.source_findings
    }
    found += [b for b in debate.ballots for f in b.opinion.findings if (b.name, f.id) in contested]
    for author, item, reply in transcript.challenges():
        sharp = (author.name, item.id) in contested if isinstance(item, Finding) else any_dissent
        if reply.objects and sharp:
            found += [author, reply.answer]
    return names(found)


def _revision_job(
    council: Council, debate: Debate, number: int, ballot: Answer, group: tuple[str, ...]
) -> Job:
    def shows() -> tuple[Exhibit, ...]:
        everyone = exhibits.shuffled(debate.ballots, ballot.name, council.question)
        others = [other for other in everyone if other.name in group]
        latest = [r for r in debate.replies if r.stage == "revision" and r.name != ballot.name]
        so_far = _so_far(council, debate)
        return (
            exhibits.unsigned("Your answer", ballot, spared=True),
            *exhibits.objections(so_far, ballot.name),
            *exhibits.anonymous(council.case_of(so_far), (*others, *latest)),
            *exhibits.source((ballot, *others)),
        )

    form = council.form
    asks = (*second_thoughts.vote_fields(form), *form.in_debate, "evidence", "confidence")
    asks += ("change_reason", "would_change", "values_split", *_veto_fields(council, ballot))
    path = f"reviews/deliberation-{number}/{ballot.name}.md"
    return _job(council, "revision", ballot.seat, path, asks, shows)


def _why_stop(council: Council, first: Opinions, debate: Debate, name: str) -> str:
    if not _dissenters(council, debate):
        return "the seats no longer disagree"
    replies = answers(debate.rounds[name])
    if 2 * sum(reply.opinion.values_split for reply in replies) > len(replies):
        return "the split is one of values, which no evidence would settle"
    earlier = [each for each in (*debate.ballots, *debate.replies) if each.round != name]
    cited = {source for each in earlier for source in each.opinion.evidence}
    new = any(
        set(reply.opinion.evidence) - cited
        or any(r.stance in ("withdraw", "downgrade") for r in reply.opinion.responses)
        for reply in replies
    )
    moves = second_thoughts.moves(council.form, first, debate.replies)
    return "" if new or any(reply.round == name for reply, *_ in moves) else "nothing new was said"


def _revise(council: Council, first: Opinions, debate: Debate, agenda: Agenda) -> Debate:
    """Seats that disagree answer each other. A person answers by editing their file."""
    reviewed = "cross-review" in debate.rounds
    for number in range(1, REVISION_ROUNDS + 1):
        name, speakers = f"deliberation {number}", _speakers(debate.ballots)
        group = _dissenters(council, debate) if reviewed and not debate.ended else ()
        jobs = [_revision_job(council, debate, number, ballot, group) for ballot in speakers]
        free = (ballot for ballot in speakers if second_thoughts.may_move(council, first, ballot))
        called = [ballot.name for ballot in free if ballot.name in group]
        debate = _round(council, debate, name, jobs, called, agenda)
        if debate.pause or name not in debate.rounds:
            break
        debate = second_thoughts.take_in(council, first, debate, 1 + number, name, agenda)
        if debate.pause:
            break
        last = "it had its two rounds" if number == REVISION_ROUNDS else ""
        debate = replace(debate, ended=_why_stop(council, first, debate, name) or last)
    if reviewed and "deliberation 1" not in debate.rounds:
        return replace(debate, skipped={"deliberation": "no launched seat was in sharp dissent"})
    return debate


def hold(council: Council, first: Opinions, agenda: Agenda) -> Debate:
    why_not = _no_challenge(council, first.ballots)
    challenge = _coordinate if council.request.council else _cross_review
    debate = challenge(council, first, agenda, held=not why_not)
    if debate.pause:
        return debate
    if not debate.rounds:
        why_not = why_not or "it was not held before the verdict"
        debate = replace(debate, skipped={"challenge": why_not})
    return _revise(council, first, debate, agenda)
