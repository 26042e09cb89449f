"""This module holds the rounds in which seats that were challenged answer, and may move.

They serve a council after its cross-review, and a bridge after its checkers. A person answers by
editing their file, and if that file had moved a vote, the seat that moved is asked again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from councild.council.hearing import Debate, answers
from councild.council.jobs import exhibits, rounds
from councild.council.modes import REVISION_ROUNDS
from councild.council.outcomes import disputes, second_thoughts, veto
from councild.council.outcomes.disputes import Dispute
from councild.council.state import Agenda, Council
from councild.council.transcript import Answer
from councild.model.base import count
from councild.model.plan import Job
from councild.model.request import FILE, Seat
from councild.model.session import Exhibit, Round

FIRST = "deliberation 1"
MOST_RECONSIDERATIONS = 6  # With the other rounds, they fill the marks of `second_thoughts`.


@dataclass(frozen=True, kw_only=True)
class Forum:
    """Where a deliberation is held. Each round adds its number to `name` and to `folder`."""

    name: str
    folder: str
    rounds: int
    is_open: bool  # Whether a round that was not yet opened may call anyone.
    any_dissent: bool
    take: int = 0


def of_council(council: Council, *, is_open: bool) -> Forum:
    return Forum(
        name="deliberation",
        folder="reviews/deliberation-",
        rounds=REVISION_ROUNDS,
        is_open=is_open,
        any_dissent=council.depth.argues_any_dissent,
    )


def of_bridge(council: Council, bridge: Seat) -> Forum:
    take = council.reruns(f"seat:{bridge.name}")
    return Forum(
        name=f"bridge {bridge.name} debate",
        folder=f"bridges/{bridge.name}/debate-",
        rounds=council.depth.bridge_rounds,
        is_open=bool(take) or rounds.may_open(council),
        any_dissent=True,
        take=take,
    )


def speakers(ballots: Sequence[Answer]) -> list[Answer]:
    """The launched seats, each on the runtime that answered for it."""
    return [
        replace(ballot, seat=ballot.seat.but(runtime=ballot.runtime, model=None))
        if ballot.seat.runtime not in (ballot.runtime, FILE)
        else ballot
        for ballot in ballots
        if ballot.launched
    ]


def _disputes(council: Council, forum: Forum, debate: Debate) -> list[Dispute]:
    so_far = council.transcript(debate.ballots, debate.replies)
    case, has_sides = council.case_of(so_far), bool(council.form.sides)
    return disputes.find(so_far, case, has_sides=has_sides, any_dissent=forum.any_dissent)


def _opponents(ballot: Answer, ballots: Sequence[Answer], among: Sequence[Dispute]) -> set[str]:
    allies = {other.name for other in ballots if disputes.side(other) == disputes.side(ballot)}
    found: set[str] = set()
    for dispute in (dispute for dispute in among if ballot.name in dispute.seats):
        if dispute.is_vote:
            found |= dispute.holders.keys() - allies
        elif ballot.name in dispute.holders:
            found |= {*dispute.seats} - dispute.holders.keys()
        else:
            found |= dispute.holders.keys()
    return found


def _job(council: Council, forum: Forum, debate: Debate, number: int, ballot: Answer) -> Job:
    def shows() -> Iterator[Exhibit]:
        so_far, open_ones = (
            council.transcript(debate.ballots, debate.replies),
            _disputes(council, forum, debate),
        )
        opposed = _opponents(ballot, debate.ballots, open_ones)
        everyone = exhibits.shuffled(debate.ballots, ballot.name, council.question)
        others = [other for other in everyone if other.name in opposed]
        yield exhibits.unsigned("Your answer", ballot, so_far=so_far, spared=True)
        yield from exhibits.anonymous(council.case_of(so_far), others, so_far)
        yield from exhibits.source(
            (ballot, *others, *(x for x in debate.replies if x.name in opposed))
        )
        yield from exhibits.in_dispute(ballot.name, open_ones)

    path = f"{forum.folder}{number}/{ballot.name}.md"
    asks = _asks(council, ballot)
    return rounds.reply_job(council, "revision", ballot.seat, path, asks, shows, take=forum.take)


def _asks(council: Council, ballot: Answer) -> tuple[str, ...]:
    form = council.form
    grounds = ("conditions", "assumptions", "recommendations") if form.sides else ()
    return (
        *second_thoughts.vote_fields(form), *form.in_debate, *grounds,
        "evidence", "confidence", "confidence_reason",
        "change_reason", "would_change", "values_split",
        *veto.asks(council, ballot.seat, cast=bool(ballot.opinion.veto)),
    )  # fmt: skip


def _wanted(council: Council, forum: Forum, debate: Debate) -> Round:
    open_ones = _disputes(council, forum, debate)
    called = disputes.challenged(council.transcript(debate.ballots, debate.replies), open_ones)
    free = (x for x in speakers(debate.ballots) if second_thoughts.may_move(council, debate, x))
    parties = {seat for dispute in open_ones for seat in dispute.seats}
    return Round(
        seats=tuple(ballot.name for ballot in free if ballot.name in called),
        points=tuple(str(dispute)[:500] for dispute in open_ones[:50]),
        saw={each.name: each.page.words_key for each in debate.ballots if each.name in parties},
    )


def _why_stop(council: Council, forum: Forum, debate: Debate, name: str) -> str:
    if not _disputes(council, forum, debate):
        return "the seats no longer disagree"
    replies = answers(debate.rounds[name])
    if 2 * sum(reply.opinion.values_split for reply in replies) > len(replies):
        return "the split is one of values, which no evidence would settle"
    earlier = [each for each in (*debate.ballots, *debate.replies) if each.round != name]
    cited = {source for each in earlier for source in _sources(each)}
    is_new = any(
        _sources(reply) - cited
        or any(r.stance in ("withdraw", "downgrade") for r in reply.opinion.responses)
        for reply in replies
    )
    moved = any(reply.round == name for reply, *_ in second_thoughts.moves(council.form, debate))
    return "" if is_new or moved else "nothing new was said"


def _sources(answer: Answer) -> set[str]:
    quoted = (f"{x.file}:{x.line}" for x in answer.evidence.values() if x.found)
    return {*answer.opinion.evidence, *quoted}


def hold(council: Council, forum: Forum, debate: Debate, agenda: Agenda) -> Debate:
    for number in range(1, forum.rounds + 1):
        name = f"{forum.name} {number}"
        opens = forum.is_open and not debate.ended and name not in council.current.rounds
        jobs = [_job(council, forum, debate, number, each) for each in speakers(debate.ballots)]
        wanted = _wanted(council, forum, debate) if opens else Round()
        debate = rounds.add(council, debate, name, jobs, wanted, agenda)
        if name not in debate.rounds and number > 1 and not debate.ended:
            return replace(debate, ended="every challenge had been answered")
        if debate.pause or name not in debate.rounds:
            break
        debate = second_thoughts.take_in(council, debate, 1 + number, name, agenda)
        if debate.pause:
            break
        last = f"it had its {count(number, 'round')}" if number == forum.rounds else ""
        debate = replace(debate, ended=_why_stop(council, forum, debate, name) or last)
    return debate


def _undermined(council: Council, debate: Debate) -> dict[str, tuple[str, ...]]:
    """By seat that moved: the files that it was shown then, and that a person has since changed."""
    ballots, found = {ballot.name: ballot for ballot in debate.ballots}, {}
    for name in {reply.name: None for reply, *_ in second_thoughts.moves(council.form, debate)}:
        mover = ballots[name]
        *_, last = (opened for opened in debate.opened.values() if name in opened.seats)
        shown = (
            (ballots[x].page, words_key)
            for x, words_key in last.saw.items()
            if x in ballots and x != name
        )
        changed = tuple(
            page.path for page, words_key in shown if page.words_key != words_key and not page.ours
        )
        has_moved = mover.stance != debate.first_stances.get(name)
        if changed and has_moved and second_thoughts.may_move(council, debate, mover):
            found[name] = changed
    return found


def _reconsidering(
    council: Council, debate: Debate, number: int, ballot: Answer, changed: Sequence[str]
) -> Job:
    def shows() -> Iterator[Exhibit]:
        so_far = council.transcript(debate.ballots, debate.replies)
        yield exhibits.unsigned("Your answer", ballot, so_far=so_far, spared=True)
        for other in (other for other in debate.ballots if other.page.path in changed):
            yield exhibits.unsigned("A colleague's answer, as it has been corrected", other)

    path = f"reviews/reconsideration-{number}/{ballot.name}.md"
    job = rounds.reply_job(council, "revision", ballot.seat, path, _asks(council, ballot), shows)
    return replace(job, turn="changed facts")


def reconsider(council: Council, debate: Debate, agenda: Agenda) -> Debate:
    """Ask the seats again whose vote rested on a file that a person has changed."""
    allowed = 0 if council.current.inherited else council.snapshot.limits.auto_revisions
    for number in range(1, MOST_RECONSIDERATIONS + 1):
        name, undermined = f"reconsideration {number}", _undermined(council, debate)
        if name not in council.current.rounds and not (undermined and number <= allowed):
            break
        jobs = [
            _reconsidering(council, debate, number, ballot, undermined.get(ballot.name, ()))
            for ballot in speakers(debate.ballots)
        ]
        saw = {ballot.name: ballot.page.words_key for ballot in debate.ballots}
        debate = rounds.add(
            council, debate, name, jobs, Round(seats=tuple(undermined), saw=saw), agenda
        )
        if name in debate.rounds and not debate.pause:
            mark = 1 + REVISION_ROUNDS + number
            debate = second_thoughts.take_in(council, debate, mark, name, agenda)
        if debate.pause:
            return debate
    return replace(debate, undermined=_undermined(council, debate))
