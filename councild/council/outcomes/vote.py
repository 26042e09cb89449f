"""This module counts a decision: yes or no, a choice among options, or an open question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from councild.council.transcript import Answer, Transcript
from councild.model.base import clip, count, slug
from councild.model.case import Case, Consensus, Decision, Outcome, Remark, Vote, VoteRow
from councild.model.opinion import ABSTAIN, CONFIDENCES, Confidence, Opinion

TIED = "no preference"
_LONGEST = 1000  # Characters of a person's reasons.
_HEADING = re.compile(r"\*\*[^*\n]*[^*\n.!]\*\*")  # As prose holds one.
_HEADLINES = {
    "adopt": "Adopt",
    "adopt-with-conditions": "Adopt, with conditions",
    "reject": "Reject",
    "need-info": "More information is needed",
    "split": "Split: no side has a majority",
}


def position(opinion: Opinion) -> str:
    return opinion.position or ""


def choice(opinion: Opinion) -> str:
    if opinion.choice:
        return opinion.choice
    if len(opinion.scores) < 2 or opinion.position in (ABSTAIN, "need-info"):
        return {"divided": TIED, "need-info": "need-info"}.get(opinion.position or "", "")
    best = max(opinion.scores.values())
    first, *others = (option for option, score in opinion.scores.items() if score == best)
    return TIED if others else first


def recommendation(opinion: Opinion) -> str:
    if opinion.unable and not opinion.recommendations:
        return ""
    if opinion.position == "oppose":
        return "oppose"
    argued = opinion.position != ABSTAIN and (
        opinion.summary or (opinion.position and opinion.analysis)
    )
    return "recommendation" if opinion.recommendations or opinion.proposals or argued else ""


def in_brief(opinion: Opinion) -> str:
    """The shortest thing that a seat said for its stance."""
    said = (*opinion.recommendations, *_prose(opinion))
    return opinion.summary or next((part for part in said if not _HEADING.fullmatch(part)), "")


def _prose(opinion: Opinion) -> list[str]:
    paragraphs = opinion.analysis.split("\n\n")
    return [part for part in paragraphs if part and not part.startswith(("|", "```"))]


def _reasons(answer: Answer) -> str:
    """A model sums itself up. In a person's file, the reason may stand in any paragraph."""
    opinion = answer.opinion
    prose = re.sub(rf"(?m)^{_HEADING.pattern}$\n*", "", "\n\n".join(_prose(opinion)))
    whole = "" if answer.page.ours else f"{opinion.summary}\n\n{prose}".strip()
    return clip(whole, _LONGEST) or in_brief(opinion)


def _exact(weight: float) -> Fraction:
    """0.1 + 0.2 must tie with 0.3."""
    return Fraction(str(weight))


def _share(side: Sequence[Answer], weights: dict[str, float]) -> Fraction:
    total = sum(map(_exact, weights.values()), Fraction())
    return sum((_exact(weights[answer.name]) for answer in side), Fraction()) / (total or 1)


def side_of(stance: str) -> str:
    return "support" if stance == "conditional" else stance


def outvoted(bridge: Answer) -> list[Answer]:
    """The members of a bridge who ended on another side than it reports."""
    agreeing = (ABSTAIN, side_of(bridge.stance))
    return [x for x in bridge.members if bridge.page.ours and side_of(x.stance) not in agreeing]


def _consensus(
    side: Sequence[Answer], ballots: Sequence[Answer], weights: dict[str, float]
) -> Consensus | None:
    if len(ballots) < 2:
        return None  # One answer agrees with nobody.
    backers = {answer.name for answer in side}
    others = [answer for answer in ballots if answer.name not in backers]
    others += [member for answer in side for member in outvoted(answer)]
    if not others and len({answer.stance for answer in ballots}) == 1:
        return "unanimous"
    share = _share(side, weights)
    firm_opponent = any(
        answer.opinion.confidence == "high" and answer.stance not in ("need-info", "divided", TIED)
        for answer in others
    )
    if share >= Fraction(2, 3) and not firm_opponent:
        return "strong"
    return "weak" if share > Fraction(1, 2) else "none"


def confidence(answers: Sequence[Answer]) -> Confidence | None:
    """The median of those stated, rounded down."""
    stated = sorted(CONFIDENCES.index(c) for v in answers if (c := v.opinion.confidence))
    return CONFIDENCES[stated[len(stated) // 2]] if stated else None


def _conditions(side: Sequence[Answer]) -> Iterator[Remark]:
    for answer in (answer for answer in side if answer.stance != "support"):
        said = answer.opinion.conditions
        if not said and "conditional" in (answer.stance, answer.opinion.position):
            said = (_reasons(answer) or f"See {answer.page.path}.",)
        yield from (Remark(seats=(answer.name,), text=text) for text in said)


def _dissent(transcript: Transcript, ballot: Answer) -> Remark:
    """As it finally stood."""
    latest = transcript.latest(ballot)
    stayed = side_of(latest.opinion.choice or latest.opinion.position or ballot.stance)
    speaks_for_it = latest is not ballot and stayed == side_of(ballot.stance)
    said = (speaks_for_it and latest.opinion.summary) or _reasons(ballot)
    return Remark(seats=(ballot.name,), text=f"({ballot.stance}) {said}".strip())


def _dissent_within(transcript: Transcript, bridge: Answer) -> Iterator[Remark]:
    inner = replace(transcript, ballots=bridge.members, debate=bridge.replies)
    for member in outvoted(bridge):
        yield _dissent(inner, member).but(seats=(f"{bridge.name}/{member.name}",))


def _decide(
    case: Case, transcript: Transcript, side: Sequence[Answer], vote: Vote, decision: Decision
) -> Case:
    ballots, backers = transcript.ballots, {answer.name for answer in side}
    goes_ahead = decision.outcome in ("adopt", "adopt-with-conditions")
    return case.but(
        conditions=tuple(_conditions(side)) if goes_ahead else (),
        vote=vote,
        decision=decision.but(
            consensus=_consensus(side, ballots, vote.weights), confidence=confidence(side)
        ),
        dissent=(
            *(_dissent(transcript, answer) for answer in ballots if answer.name not in backers),
            *(remark for answer in side for remark in _dissent_within(transcript, answer)),
        ),
    )


def _head_count(ballots: Sequence[Answer], stances: Sequence[str], vote: Vote) -> Vote:
    rows = []
    for stance in stances:
        held = {v.name: vote.weights[v.name] for v in ballots if v.stance == stance}
        rows.append(VoteRow(option=stance, score=round(sum(held.values()), 6), by_seat=held))
    return vote.but(rows=tuple(sorted(rows, key=lambda row: -row.score)))


def yes_or_no(transcript: Transcript, case: Case) -> Case:
    ballots = transcript.ballots
    held = list(dict.fromkeys(answer.stance for answer in ballots))
    weights = {answer.name: answer.seat.weight for answer in ballots}
    vote = _head_count(ballots, held, Vote(method="Majority by weight", weights=weights))
    rules: list[tuple[Outcome, tuple[str, ...]]] = [
        ("need-info", ("need-info",)),
        ("reject", ("oppose",)),
        ("adopt-with-conditions" if "conditional" in held else "adopt", ("support", "conditional")),
    ]
    for outcome, stances in rules:
        side = [answer for answer in ballots if answer.stance in stances]
        if (share := _share(side, weights)) > Fraction(1, 2):
            said = " or ".join(stance for stance in stances if stance in held)
            grounds = (
                f"{len(side)} of {len(ballots)} said {said}: {float(share):.0%} of the weight."
            )
            case = case.but(headline=_HEADLINES[outcome], grounds=grounds)
            return _decide(case, transcript, side, vote, Decision(outcome=outcome))
    case = case.but(headline=_HEADLINES["split"], grounds="No side has over half of the weight.")
    return _decide(case, transcript, (), vote, Decision(outcome="split"))


def _mean_scores(ballots: Sequence[Answer], options: Sequence[str], vote: Vote) -> Vote:
    total = sum(vote.weights.values()) or 1
    rows = []
    for option in options:
        scores = {answer.name: float(answer.opinion.scores[option]) for answer in ballots}
        mean = sum(score * vote.weights[name] for name, score in scores.items()) / total
        rows.append(VoteRow(option=option, score=round(mean, 6), by_seat=scores))
    return vote.but(rows=tuple(sorted(rows, key=lambda row: -row.score)))


def _only_choices_differ(ballots: Sequence[Answer], options: Sequence[str]) -> bool:
    """Whether all name one option, and yet every seat scores some other just as high."""
    chosen = {answer.opinion.choice for answer in ballots}
    scores = [[answer.opinion.scores[option] for answer in ballots] for option in options]
    named = [row for option, row in zip(options, scores, strict=True) if {option} == chosen]
    return any(scores.count(row) > 1 for row in named)


def among_options(transcript: Transcript, case: Case) -> Case:
    """By mean score where every seat scored every option, and otherwise by named choice."""
    ballots, options = transcript.ballots, transcript.scope.options
    # Only a domain that the request states may tip a vote; a derived one is a guess.
    deciding = transcript.scope.domains[0] if any(map(slug, transcript.request.domains)) else None
    doubled = [v.name for v in ballots if deciding in (v.seat.domain, v.name)]
    weights = {v.name: v.seat.weight * (2 if v.name in doubled else 1) for v in ballots}
    suffix = f"; {', '.join(doubled)} counts double, as the deciding domain" if doubled else ""
    is_scored = all(set(options) <= set(answer.opinion.scores) for answer in ballots)
    if is_scored and not _only_choices_differ(ballots, options):
        vote = Vote(method=f"Weighted mean of scores from 1 to 5{suffix}", weights=weights)
        vote = _mean_scores(ballots, options, vote)
        best, second = vote.rows[:2]
        wins = best.score > second.score
        grounds = f"{best.option} scores {best.score:.2f}, and {second.option} {second.score:.2f}."
    else:
        partly = any(answer.opinion.scores for answer in ballots)
        why = ", since not every seat scored every option" if partly else ""
        why = ", since the best scores are equal" if is_scored else why
        vote = Vote(method=f"Named choices, majority by weight{why}{suffix}", weights=weights)
        vote = _head_count(ballots, options, vote)
        best = vote.rows[0]
        share = _share([answer for answer in ballots if answer.stance == best.option], weights)
        wins = share > Fraction(1, 2)
        grounds = f"{best.option} has {float(share):.0%} of the weight."
    unsure = [answer for answer in ballots if answer.stance == "need-info"]
    if _share(unsure, weights) > Fraction(1, 2):
        case = case.but(headline=_HEADLINES["need-info"], grounds="Most seats could not choose.")
        return _decide(case, transcript, unsure, vote, Decision(outcome="need-info"))
    if not wins:
        case = case.but(headline="Split: no option wins", grounds=grounds)
        return _decide(case, transcript, (), vote, Decision(outcome="split"))
    side = [answer for answer in ballots if answer.stance == best.option]
    case = case.but(headline=f"Choose {best.option}", grounds=grounds)
    return _decide(case, transcript, side, vote, Decision(outcome="adopt", choice=best.option))


def open_question(transcript: Transcript, case: Case) -> Case:
    """It has no sides. But where most seats take one against it, it was read as a proposal."""
    ballots = transcript.ballots
    weights = {answer.name: answer.seat.weight for answer in ballots}
    opponents = [answer for answer in ballots if answer.opinion.position == "oppose"]
    if _share(opponents, weights) > Fraction(1, 2):
        grounds = f"{len(opponents)} of {len(ballots)} said oppose, though no side was asked for."
        return case.but(headline="Reject", grounds=grounds, decision=Decision(outcome="reject"))
    return case.but(
        headline=f"Recommendation, from {count(len(ballots), 'opinion')}",
        grounds="An open question has no sides, so nothing is tallied.",
        decision=Decision(outcome="recommendation", confidence=confidence(transcript.ballots)),
        dissent=tuple(_dissent(transcript, answer) for answer in opponents),
    )
