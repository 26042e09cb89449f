"""This stage has the examiner go through every item, in one call after the debate.

It says which items are the same and how likely each finding is, and it rules as a coordinator
does. `matching/rulings.py` and `outcomes/findings.py` apply its answer. Then `Form.case` in
`modes.py` computes the case, and the next stage is `chair`.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from councild.council import keys
from councild.council.hearing import Debate
from councild.council.jobs import exhibits, rounds
from councild.council.outcomes import observations
from councild.council.stages import chair
from councild.council.state import Agenda, Council
from councild.council.threads import claims, recalling, sourcing
from councild.council.threads import findings as thread_findings
from councild.council.transcript import EXAMINATION, Past, Transcript
from councild.model.case import Case, MergedFinding
from councild.model.opinion import Proposal
from councild.model.request import FILE, Seat
from councild.model.session import EXAMINER, Exhibit, Round
from councild.model.thread import SourceCheck, ThreadFinding

_Entry = dict[str, Any]
_NAMES = ("title", "claim", "open_question", "about")


def _earlier(old: ThreadFinding, past: Past) -> _Entry:
    code = {True: "gone", False: "still there"}[past.is_gone(old.key)] if old.anchor else "unknown"
    return {
        "point": old.key,
        "earlier": old.standing,
        "about": old.title,
        "description": old.description,
        "its_code_is": code,
    }


def _finding(
    finding: MergedFinding, points: dict[tuple[str, str], str], earlier: _Entry | None
) -> _Entry:
    told = sorted(finding.source_findings, key=lambda each: each.title != finding.title)
    grouped = [
        {"point": points[x.bridge, x.finding_id], "about": x.title, "description": x.description}
        for x in told
    ]
    grouped += [earlier] if earlier else []
    lead, *others = grouped
    return {name: value for name, value in lead.items() if name != "about"} | {
        "reported_by": len(finding.confirmed_by),
        "endorsed_by": len(finding.endorsed_by),
        "severity": finding.severity,
        "title": finding.title,
        "description": finding.description,
        "file": finding.file,
        "line": finding.line,
        "quote": finding.evidence,
        "quote_check": finding.evidence_status if finding.evidence and told else "",
        "challenges": [remark.text for remark in finding.positions[1:]],
        "grouped_with": others,
    }


def _entries(so_far: Transcript, case: Case) -> Iterator[_Entry]:
    """Every item, with no trace of who raised it."""
    points = {
        (answer.name, answer.id_of(finding)): answer.points(finding)[1]
        for answer in (*so_far.ballots, *so_far.debate)
        for finding in answer.opinion.findings
    }
    found = (*case.findings, *case.fixed_findings, *case.dismissed_findings)
    past = so_far.past
    known = thread_findings.earlier(past) if past else {}
    is_anything_new = any(each.source_findings for each in found)
    for each in found:
        is_settled = each.standing == "dismissed" or not each.leading
        if is_anything_new or not is_settled:
            old = known.get(each.key)
            yield _finding(each, points, _earlier(old, past) if old and past else None)
    for idea in (each for each in case.proposals if each.state not in ("merged", "superseded")):
        said = Proposal(title=idea.title, description=idea.description, tradeoffs=idea.tradeoffs)
        point = {"point": keys.examined_point("", said), "reported_by": len(idea.authors)}
        yield point | said.model_dump(exclude_defaults=True)
    if case.observations or case.superseded_observations:
        yield from _claims(so_far)


def _claims(so_far: Transcript) -> Iterator[_Entry]:
    """This sitting's observations and questions, and the earlier ones that are most like them."""
    said: dict[str, _Entry] = {}
    checked = defaultdict[str, list[SourceCheck]](list)
    for answer in so_far.authors:
        for seen in sourcing.observed(answer.opinion):
            point, examined = answer.points(seen)
            entry = said.setdefault(examined, {"point": examined, "claim": seen.claim})
            against = (reply.remark.text for reply in so_far.replies([point]) if reply.objects)
            entry["reported_by"] = entry.get("reported_by", 0) + 1
            checked[examined] += observations.checks(so_far, answer, seen)
            entry["sources"] = [*map(sourcing.shown, sourcing.distinct(checked[examined]))]
            entry["challenges"] = [*entry.get("challenges", ()), *against]
        for text in answer.opinion.open_questions:
            point = claims.question_point(text)
            said[point] = {"point": point, "open_question": text}
    words = " ".join(x.get("claim") or x["open_question"] for x in said.values())
    earlier = recalling.relevant(so_far.past.thread, words)[0] if so_far.past else []
    yield from (said | {each["point"]: each | {"earlier": True} for each in earlier}).values()


def _titles(entries: list[_Entry]) -> dict[str, str]:
    told = (each for entry in entries for each in (entry, *entry.get("grouped_with", ())))
    return {x["point"]: next(x[name] for name in _NAMES if name in x) for x in told}


def _runtime(council: Council, debate: Debate) -> str:
    runtime = chair.runtime_for_rulings(council, debate.ballots)
    if runtime == FILE and council.request.examine:
        return chair.understudy(council, runtime) or FILE
    return runtime


def hold(council: Council, debate: Debate, past: Past | None, agenda: Agenda) -> Debate:
    if agenda.pending_writes:  # The earlier findings' quotes are looked for first.
        return replace(debate, pause=agenda.pending_writes)
    examine = council.request.examine
    if "examine" not in council.mode.settings or examine is False:
        return debate
    if not (examine or council.depth.challenges):
        return debate
    so_far = council.transcript(debate.ballots, debate.replies, past)

    @cache
    def entries() -> list[_Entry]:
        found = _entries(so_far, council.case_of(so_far))
        return [{key: value for key, value in each.items() if value} for each in found]

    def shows() -> tuple[Exhibit, ...]:
        return (*exhibits.source(so_far.authors), exhibits.listed("The items", entries()))

    seat = Seat(name="examiner", title="Examiner", runtime=_runtime(council, debate))
    is_taken = any(ballot.name == seat.name for ballot in debate.ballots)  # By its cross-review.
    path = "reviews/debate/examiner.md" if is_taken else EXAMINER
    job = replace(
        rounds.reply_job(council, "examination", seat, path, (), shows),
        title="The examiner's rulings",
        asks=("summary", "gradings", "responses", *["fixes"] * bool(past and past.thread.findings)),
        titles=lambda: _titles(entries()),
        understudy=chair.understudy(council, seat.runtime),
    )
    wanted = Round()
    if EXAMINATION not in council.current.rounds:
        points = tuple(_titles(entries()))
        is_called = points and (examine or rounds.may_open(council))
        if not (is_called or path in council.pages):
            return debate
        wanted = Round(seats=(seat.name,) if is_called else (), points=points)
    debate = rounds.add(council, debate, EXAMINATION, [job], wanted, agenda)
    if (state := next(iter(debate.rounds.get(EXAMINATION, ())), None)) and state.answer:
        shown = {point: n for n, point in enumerate(debate.opened[EXAMINATION].points)}
        answer = replace(state.answer, examined=shown)
        return replace(
            debate, rounds={**debate.rounds, EXAMINATION: (replace(state, answer=answer),)}
        )
    return debate
