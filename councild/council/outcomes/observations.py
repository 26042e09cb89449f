"""This module concludes research: observations, with their sources and contradictions.

One word can reverse a claim, so observations are merged only if they are in the same words, or the
examiner rules that they are the same.
"""

from councild.council.matching import linkage, rulings, similarity
from councild.council.threads import claims
from councild.council.transcript import Answer, Past, Transcript, names
from councild.model.base import clip
from councild.model.opinion import URL, Confidence, Observation, Opinion
from councild.model.report import Case, Decision, ObservationReport
from councild.model.thread import Thread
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


def _combine(transcript: Transcript, seen: list[_Seen]) -> ObservationReport:
    """High confidence takes two seats and two sources. Unsourced or contradicted is low."""
    first = min(transcript.turn(answer) for answer, _ in seen)  # Later ones had read it.
    observers = names(answer for answer, _ in seen if transcript.turn(answer) == first)
    sources = tuple(dict.fromkeys(source for _, item in seen for source in item.sources))
    replies = transcript.replies(point for answer, item in seen for point in answer.points(item))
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
    for answer in transcript.authors:
        for item in observed(answer.opinion):
            if not _retracted(transcript, answer, item):
                same.setdefault(similarity.wording(item.claim), []).append((answer, item))
    groups = rulings.regroup(list(same.values()), _point, transcript.gradings)
    found = [claims.Observed(_combine(transcript, x), frozenset(map(_point, x))) for x in groups]
    merged, followed = claims.follow(transcript, transcript.past or Past(thread=Thread()), found)
    merged.sort(key=lambda x: (not x.rechecked, _ORDER.index(x.confidence), -len(x.observed_by)))
    standing = [item for item in merged if item.standing != "superseded"]
    new = [item for item in standing if item.rechecked]
    listed = [
        *(new[n] for n in linkage.side_by_side([x.claim for x in new])),
        *standing[len(new) :],
    ]
    superseded = (item for item in merged if item.standing == "superseded")
    best = next((item.claim for item in standing if item.standing == "current"), "")
    return case.but(
        observations=tuple(item.but(id=f"O{n:03}") for n, item in enumerate(listed, 1)),
        superseded_observations=tuple(x.but(id=f"S{n:03}") for n, x in enumerate(superseded, 1)),
        thread=followed.thread,
        progress=followed.progress,
        headline=clip(best.rstrip("."), 200) or "Nothing is established",
        grounds=f"{count(len(new), 'observation')}. "
        f"With a source: {sum(bool(item.sources) for item in new)}. "
        f"Contradicted: {sum(bool(item.contradictions) for item in new)}.",
        decision=Decision(
            outcome="synthesis", confidence=new[len(new) // 2].confidence if new else "low"
        ),
    )
