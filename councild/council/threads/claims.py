"""This module says how each claim and question stands in its thread of research.

Only the examiner's links, a seat's challenge or a person's edit change a standing. A claim that
nobody mentions is carried on, and no model undoes what a person has set.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from councild.council import keys
from councild.council.matching import similarity
from councild.council.threads import sourcing
from councild.council.transcript import Past, Transcript
from councild.model.base import count
from councild.model.case import Case, ObservationReport, Remark
from councild.model.opinion import CONFIDENCES
from councild.model.thread import Claim, Thread, ThreadQuestion


@dataclass(frozen=True)
class Observed:
    """One of this sitting's observations, with its names before the examiner."""

    report: ObservationReport
    points: frozenset[str]


def question_point(text: str) -> str:
    return keys.item("q", " ".join(similarity.wording(text)), "", ())


def _links(
    transcript: Transcript, kind: str, key_of: Mapping[str, str]
) -> list[tuple[str, str, str]]:
    """Each link of one kind between two known items, as their keys and the examiner's reason."""
    return [
        (key_of[each.point], key_of[other], each.why)
        for each in transcript.gradings.values()
        for other in getattr(each, kind)
        if each.point in key_of and other in key_of and key_of[other] != key_of[each.point]
    ]


def _keys(transcript: Transcript, past: Past, observed: Sequence[Observed]) -> list[str]:
    """An observation takes the key of an earlier claim in the same words, or ruled the same."""
    earlier = {each.key for each in past.thread.claims}
    worded = {
        similarity.wording(x.claim): x.key for x in (*past.revised.claims, *past.thread.claims)
    }
    same = [(each.point, other) for each in transcript.gradings.values() for other in each.same_as]
    ruled = {new: old for pair in same for new, old in (pair, pair[::-1]) if old in earlier}
    taken, found = {*worded.values()}, []
    for each in observed:
        key = worded.get(similarity.wording(each.report.claim))
        if key not in earlier:
            key = next((ruled[point] for point in sorted(each.points) if point in ruled), key)
        found.append(key or keys.item("c", each.report.claim, "", taken))
        taken.add(found[-1])
    return found


def _with(old: Claim | None, key: str, seen: ObservationReport, sitting: int) -> Claim:
    claim = old or Claim(key=key, claim=seen.claim, sitting=sitting)
    best = min(claim.confidence, seen.confidence, key=CONFIDENCES.index)
    return claim.but(
        confidence=best if claim.standing == "current" else claim.confidence,
        sources=sourcing.distinct((*claim.sources, *seen.source_checks)),
        observed_by=tuple(dict.fromkeys((*claim.observed_by, *seen.observed_by))),
    )


def _contest(claim: Claim, against: Iterable[str]) -> Claim:
    said = tuple(dict.fromkeys((*claim.against, *against)))
    if said == claim.against or claim.standing == "superseded":
        return claim
    return claim.but(standing="contested", confidence="low", against=said)


def _linked(transcript: Transcript, claims: dict[str, Claim], key_of: Mapping[str, str]) -> None:
    """Apply the examiner's links.

    A claim that rests on no source and no person replaces nothing, and unsettles none that was
    checked.
    """

    def has_ground(key: str) -> bool:
        return claims[key].by_a_person or sourcing.is_sourced(claims[key].sources)

    def oppose(key: str, by: str) -> None:
        if has_ground(by) or not sourcing.is_checked(claims[key].sources):
            claims[key] = _contest(claims[key], [f"{by}: {claims[by].claim}"])

    replaced = set()
    for new, old, why in _links(transcript, "replaces", key_of):
        if claims[new].standing == "superseded" or claims[old].standing == "superseded":
            continue
        if not has_ground(new):
            oppose(old, new)
            oppose(new, old)
        elif claims[old].by_a_person:
            oppose(old, new)
        else:
            claims[old] = claims[old].but(standing="superseded", superseded_by=new, why=why)
            replaced |= {(new, old), (old, new)}
    for one, other, _ in _links(transcript, "contradicts", key_of):
        for first, second in ((one, other), (other, one)):
            if (first, second) not in replaced and claims[second].standing != "superseded":
                oppose(first, second)
    for new, old, _ in _links(transcript, "supports", key_of):
        supporters = tuple(dict.fromkeys((*claims[old].supported_by, new)))
        claims[old] = claims[old].but(supported_by=supporters)


def _settled(claim: Claim, claims: Mapping[str, Claim]) -> Claim:
    """A claim is contested no longer once all that stood against it is superseded."""
    rivals = ((said, claims.get(said.partition(":")[0])) for said in claim.against)
    left = tuple(said for said, rival in rivals if not (rival and rival.standing == "superseded"))
    if claim.standing != "contested" or left == claim.against:
        return claim
    if left:
        return claim.but(against=left)
    is_sourced = sourcing.is_sourced(claim.sources)
    return claim.but(standing="current", against=(), confidence="medium" if is_sourced else "low")


def _questions(
    transcript: Transcript, past: Past, claims: Mapping[str, Claim], key_of: Mapping[str, str]
) -> list[ThreadQuestion]:
    sitting = past.thread.sitting + 1
    asked = [text for answer in transcript.authors for text in answer.opinion.open_questions]
    questions = {each.key: each for each in with_questions(past.thread, asked, sitting).questions}
    for one, other, _ in _links(transcript, "same_as", {key: key for key in questions}):
        if one in questions and other in questions:
            kept, twin = sorted((questions[one], questions[other]), key=lambda each: each.sitting)
            if twin.sitting == sitting:
                del questions[twin.key]
            elif twin.standing == "open" and not twin.by_a_person:
                questions[twin.key] = twin.but(standing="answered", why=f"It repeats {kept.key}.")
    for claim, key, _ in _links(transcript, "answers", {**key_of, **{x: x for x in questions}}):
        is_open = key in questions and questions[key].standing == "open"
        if is_open and claim in claims and not sourcing.is_refuted(claims[claim].sources):
            questions[key] = questions[key].but(standing="answered", answered_by=claim)

    def has_lost_its_answer(question: ThreadQuestion) -> bool:
        answer = claims.get(question.answered_by)
        return answer is not None and answer.standing != "current" and not answer.superseded_by

    def brought_up_to_date(question: ThreadQuestion) -> ThreadQuestion:
        for _ in claims:  # A person's edit could make a ring of them.
            if not ((answer := claims.get(question.answered_by)) and answer.superseded_by):
                break
            question = question.but(answered_by=answer.superseded_by)
        is_open = has_lost_its_answer(question) and not question.by_a_person
        return question.but(standing="open", answered_by="") if is_open else question

    return [brought_up_to_date(each) for each in questions.values()]


def with_questions(thread: Thread, asked: Iterable[str], sitting: int) -> Thread:
    """The thread with those of these questions that it does not have in the same words."""
    known = {question_point(each.question) for each in thread.questions}
    known |= {each.key for each in thread.questions}
    new = {question_point(text): text for text in reversed(list(asked))}
    added = [
        ThreadQuestion(key=key, question=text, sitting=sitting)
        for key, text in reversed(new.items())
        if key not in known
    ]
    return thread.but(questions=(*thread.questions, *added))


def _changes(before: Thread, after: Thread) -> Iterator[str]:
    was = {each.key: each.standing for each in before.claims}
    for claim in after.claims:
        if claim.key in was and claim.standing != was[claim.key]:
            by = f" by {claim.superseded_by}" if claim.superseded_by else ""
            state: str = "known again" if claim.standing == "current" else claim.standing
            yield f"{claim.key} is {state}{by}. It said: {claim.claim}"
    asked = {each.key: each.standing for each in before.questions}
    for each in (x for x in after.questions if x.standing != asked.get(x.key, x.standing)):
        state = f"answered by {each.answered_by}" if each.answered_by else "closed"
        state = "open again" if each.standing == "open" else state
        yield f"{each.key} is {state}. It asked: {each.question}"
    if new := [claim.key for claim in after.claims if claim.key not in was]:
        yield f"New claims: {', '.join(new)}."


def _progress(before: Thread, after: Thread) -> str:
    was = {each.key: each.standing for each in before.claims}
    moved = [
        each.standing for each in after.claims if was.get(each.key, each.standing) != each.standing
    ]
    still_open = {each.key for each in before.questions if each.standing == "open"}
    answered = sum(x.key in still_open and bool(x.answered_by) for x in after.questions)
    parts = [count(len(after.claims) - len(was), "new claim")]
    parts += [f"{moved.count(x)} {x}" for x in ("superseded", "contested") if x in moved]
    return ", ".join([*parts, *[f"{count(answered, 'question')} answered"] * bool(answered)])


def _report(claim: Claim, seen: ObservationReport | None, *, rechecked: bool) -> ObservationReport:
    said = {remark.text: remark for remark in (seen.contradictions if seen else ())}
    return ObservationReport(
        id="",
        key=claim.key,
        standing=claim.standing,
        rechecked=rechecked,
        superseded_by=claim.superseded_by,
        superseded_because=claim.why,
        claim=claim.claim,
        sources=sourcing.names(claim.sources),
        source_checks=claim.sources,
        confidence=claim.confidence,
        observed_by=claim.observed_by,
        contradictions=tuple(
            said.get(text) or Remark(seats=(), text=text) for text in claim.against
        ),
    )


def follow(
    transcript: Transcript, past: Past, observed: Sequence[Observed]
) -> tuple[list[ObservationReport], Case]:
    """Every claim of the thread as an observation, and a case with the thread and its progress."""
    before, sitting = past.thread, past.thread.sitting + 1
    claims = {each.key: each for each in before.claims}
    key_of, seen = {key: key for key in claims}, {}
    for key, each in zip(_keys(transcript, past, observed), observed, strict=True):
        claim = _with(claims.get(key), key, each.report, sitting)
        claims[key] = _contest(claim, (remark.text for remark in each.report.contradictions))
        key_of |= dict.fromkeys(each.points, key)
        seen[key] = each.report
    for key in (each.key for each in before.claims):
        replies = transcript.replies([key])
        against = (r for r in replies if r.response.stance in ("challenge", "withdraw"))
        heard = (r.remark.text for r in against if r.response.reason)
        claims[key] = _contest(claims[key], heard)
    _linked(transcript, claims, key_of)
    claims = {key: _settled(claim, claims) for key, claim in claims.items()}
    questions = _questions(transcript, past, claims, key_of)
    thread = Thread(sitting=sitting, claims=tuple(claims.values()), questions=tuple(questions))
    changes = (*before.changes, *_changes(before, thread)) if before.sitting else ()
    was = {each.key: each for each in before.claims}
    reports = [
        _report(claim, seen.get(key), rechecked=key in seen or claim != was.get(key))
        for key, claim in claims.items()
    ]
    progress = _progress(before, thread) if before.sitting else ""
    return reports, Case(thread=thread.but(changes=changes), progress=progress)
