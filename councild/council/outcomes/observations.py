"""This module concludes research: observations, with their sources and contradictions.

One word can reverse a claim, so only observations in the same words are merged.
"""

from councild.council.matching import linkage, similarity
from councild.council.transcript import Answer, Transcript, names
from councild.model.opinion import URL, Confidence, Observation, Opinion
from councild.model.report import Case, Decision, ObservationReport
from councild.model.wording import count

_ORDER: tuple[Confidence, ...] = ("high", "medium", "low")

_Seen = tuple[Answer, Observation]


def _observed(opinion: Opinion) -> tuple[Observation, ...]:
    """A researcher may well head their observations "Findings"."""
    return opinion.observations or tuple(
        Observation(claim=line, sources=tuple(URL.findall(line))) for line in opinion.ungraded
    )


def stance(opinion: Opinion) -> str:
    observed = _observed(opinion)
    return count(len(observed), "observation") if observed else ""


def _combine(transcript: Transcript, seen: list[_Seen]) -> ObservationReport:
    """High confidence takes two seats and two sources. Unsourced or contradicted is low."""
    observers = names(answer for answer, _ in seen)
    sources = tuple(dict.fromkeys(source for _, item in seen for source in item.sources))
    replies = transcript.replies(answer.point(item) for answer, item in seen)
    contradictions = tuple(
        reply.remark for reply in replies if reply.objects and reply.answer.name not in observers
    )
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
    for answer in transcript.ballots:
        for item in _observed(answer.opinion):
            if not _retracted(transcript, answer, item):
                same.setdefault(similarity.wording(item.claim), []).append((answer, item))
    merged = [_combine(transcript, seen) for seen in same.values()]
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
