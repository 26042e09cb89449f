"""This module concludes research: observations, with their sources and contradictions.

One word can reverse a claim, so observations are merged only if they are in the same words, or the
examiner rules that they are the same.
"""

from councild.council.matching import linkage, rulings, similarity
from councild.council.transcript import Answer, Transcript, names
from councild.model.opinion import URL, Confidence, Observation, Opinion
from councild.model.report import Case, Decision, ObservationReport, Remark
from councild.model.wording import count

_ORDER: tuple[Confidence, ...] = ("high", "medium", "low")

_Seen = tuple[Answer, Observation]


def observed(opinion: Opinion) -> tuple[Observation, ...]:
    """A researcher may well head their observations "Findings"."""
    return opinion.observations or tuple(
        Observation(claim=line, sources=tuple(URL.findall(line))) for line in opinion.ungraded
    )


def stance(opinion: Opinion) -> str:
    found = observed(opinion)
    return count(len(found), "observation") if found else ""


def _point(seen: _Seen) -> str:
    return seen[0].points(seen[1])[1]


def _combine(transcript: Transcript, seen: list[_Seen], denials: list[Remark]) -> ObservationReport:
    """High confidence takes two seats and two sources. Unsourced or contradicted is low."""
    first = min(transcript.turn(answer) for answer, _ in seen)  # Later ones had read it.
    observers = names(answer for answer, _ in seen if transcript.turn(answer) == first)
    sources = tuple(dict.fromkeys(source for _, item in seen for source in item.sources))
    replies = transcript.replies(point for answer, item in seen for point in answer.points(item))
    contradictions = tuple(
        reply.remark for reply in replies if reply.objects and reply.answer.name not in observers
    ) + tuple(denials)
    earned: Confidence = "high" if len(observers) > 1 and len(sources) > 1 else "medium"
    if contradictions or not sources:
        earned = "low"
    claimed = min((item.confidence or "high" for _, item in seen), key=_ORDER.index)
    return ObservationReport(
        id="",
        claim=seen[0][1].claim,
        sources=sources,
        confidence=max(earned, claimed, key=_ORDER.index),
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
        for item in observed(answer.opinion):
            if not _retracted(transcript, answer, item):
                same.setdefault(similarity.wording(item.claim), []).append((answer, item))
    by_point = {_point(seen[0]): seen for seen in same.values()}
    against, merged = rulings.contradictions(transcript.gradings), []
    for seen in rulings.regroup(list(same.values()), _point, transcript.gradings):
        points = {point for each in seen for point in against.get(_point(each), ())}
        denials = (by_point[point] for point in sorted(points) if point in by_point)
        remarks = [Remark(seats=names(a for a, _ in x), text=x[0][1].claim) for x in denials]
        merged.append(_combine(transcript, seen, remarks))
    merged.sort(key=lambda item: (_ORDER.index(item.confidence), -len(item.observed_by)))
    median = merged[len(merged) // 2].confidence if merged else "low"
    contradicted = sum(bool(item.contradictions) for item in merged)
    order = linkage.side_by_side([item.claim for item in merged])
    return case.but(
        observations=tuple(merged[index].but(id=f"O{n:03}") for n, index in enumerate(order, 1)),
        headline=f"Synthesis of {count(len(merged), 'observation')}",
        grounds=f"With a source: {sum(bool(item.sources) for item in merged)}. "
        f"Contradicted: {contradicted}.",
        decision=Decision(outcome="synthesis", confidence=median),
    )
