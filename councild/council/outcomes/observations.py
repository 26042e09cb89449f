"""This module concludes research: observations, with their sources and contradictions.

One word can reverse a claim, so observations are merged only if they are in the same words, or the
examiner rules that they are the same.
"""

from collections.abc import Iterator
from dataclasses import replace

from councild.council.matching import linkage, rulings, similarity
from councild.council.threads import claims, sourcing
from councild.council.transcript import Answer, Past, Transcript, names
from councild.model import sources
from councild.model.base import clip, count
from councild.model.case import Case, Decision, ObservationReport, Remark
from councild.model.opinion import CONFIDENCES, Confidence, Observation, Opinion
from councild.model.thread import SourceCheck, Thread

_Seen = tuple[Answer, Observation]


def checks(transcript: Transcript, answer: Answer, item: Observation) -> list[SourceCheck]:
    """A source is `opened` only for the seat whose own runtime opened it."""
    own = [each for each in transcript.authors if each.name == answer.name]
    parts = (part for each in own for part in each.parts)
    opened = {name for part in parts for names in part.opened.values() for name in names}
    found = (sourcing.check(*sources.split(x), answer.evidence, opened) for x in item.sources)
    return [each for each in found if each]


def stance(opinion: Opinion) -> str:
    found = sourcing.observed(opinion)
    return count(len(found), "observation") if found else ""


def _point(seen: _Seen) -> str:
    return seen[0].points(seen[1])[1]


def _within_a_bridge(transcript: Transcript, bridge: Answer, item: Observation) -> Iterator[Remark]:
    """What its own members held against a claim that a bridge reports."""
    if not bridge.members:
        return
    inner = replace(transcript, ballots=bridge.members, debate=bridge.replies, past=None)
    told = [(x, o) for x in inner.authors for o in x.opinion.observations if o.claim == item.claim]
    observers = names(author for author, _ in told)
    for reply in inner.replies(author.point(said) for author, said in told):
        if reply.objects and reply.answer.name not in observers:
            yield reply.remark.but(seats=(f"{bridge.name}/{reply.answer.name}",))


def _combine(transcript: Transcript, seen: list[_Seen]) -> ObservationReport:
    """High confidence takes two seats, as well as sources that allow it. Contradicted is low."""
    first = min(transcript.turn(answer) for answer, _ in seen)  # Later ones had read it.
    observers = names(answer for answer, _ in seen if transcript.turn(answer) == first)
    checked = sourcing.distinct(x for each in seen for x in checks(transcript, *each))
    replies = transcript.replies(point for answer, item in seen for point in answer.points(item))
    contradictions = tuple(
        reply.remark for reply in replies if reply.objects and reply.answer.name not in observers
    )
    contradictions += tuple(x for each in seen for x in _within_a_bridge(transcript, *each))
    earned: Confidence = "low" if contradictions else "high" if len(observers) > 1 else "medium"
    claimed = min((item.confidence or "high" for _, item in seen), key=CONFIDENCES.index)
    return ObservationReport(
        id="",
        claim=seen[0][1].claim,
        sources=sourcing.names(checked),
        source_checks=checked,
        confidence=sourcing.lowest(earned, claimed, sourcing.allowed(checked)),
        observed_by=observers,
        contradictions=contradictions,
    )


def _retracted(transcript: Transcript, answer: Answer, item: Observation) -> bool:
    return any(
        reply.answer.name == answer.name and reply.response.stance == "withdraw"
        for reply in transcript.replies([answer.point(item)])
    )


def conclude(transcript: Transcript, case: Case) -> Case:
    same: dict[tuple[str, ...], list[_Seen]] = {}
    for answer in transcript.authors:
        for item in sourcing.observed(answer.opinion):
            if not _retracted(transcript, answer, item):
                same.setdefault(similarity.wording(item.claim), []).append((answer, item))
    groups = rulings.regroup(list(same.values()), _point, transcript.gradings)
    found = [claims.Observed(_combine(transcript, x), frozenset(map(_point, x))) for x in groups]
    merged, followed = claims.follow(transcript, transcript.past or Past(thread=Thread()), found)
    merged.sort(
        key=lambda x: (not x.rechecked, CONFIDENCES.index(x.confidence), -len(x.observed_by))
    )
    standing = [item for item in merged if item.standing != "superseded"]
    new = [item for item in standing if item.rechecked]
    listed = [
        *(new[n] for n in linkage.side_by_side(*(x.claim for x in new))),
        *standing[len(new) :],
    ]
    superseded = (item for item in merged if item.standing == "superseded")
    known = (item for item in standing if item.standing == "current")
    best = next((x.claim for x in known if not sourcing.is_refuted(x.source_checks)), "")
    return case.but(
        observations=tuple(item.but(id=f"O{n:03}") for n, item in enumerate(listed, 1)),
        superseded_observations=tuple(x.but(id=f"S{n:03}") for n, x in enumerate(superseded, 1)),
        thread=followed.thread,
        progress=followed.progress,
        headline=clip(best.rstrip("."), 200) or "Nothing is established",
        grounds=f"{count(len(new), 'observation')}. "
        f"With a source: {sum(sourcing.is_sourced(item.source_checks) for item in new)}. "
        f"Contradicted: {sum(bool(item.contradictions) for item in new)}.",
        decision=Decision(
            outcome="synthesis", confidence=new[len(new) // 2].confidence if new else "low"
        ),
    )
