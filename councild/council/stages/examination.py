"""This stage has the examiner go through every item, in one call after the debate.

It says which items are the same and how likely each finding is, and it rules as a coordinator
does. `matching/rulings.py` and `outcomes/findings.py` apply its answer. The next stage is `doubts`.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from councild.council import keys
from councild.council.hearing import Debate
from councild.council.jobs import exhibits, rounds
from councild.council.stages import chair
from councild.council.state import Agenda, Council
from councild.council.transcript import EXAMINATION, Transcript
from councild.model.opinion import Observation, Proposal
from councild.model.report import Case, MergedFinding
from councild.model.request import FILE, Seat
from councild.model.session import EXAMINER, Exhibit, Round

_Entry = dict[str, Any]


def _finding(finding: MergedFinding, points: dict[tuple[str, str], str]) -> _Entry:
    lead, *others = sorted(finding.source_findings, key=lambda told: told.title != finding.title)
    return {
        "point": points[lead.bridge, lead.finding_id],
        "reported_by": len(finding.confirmed_by),
        "endorsed_by": len(finding.endorsed_by),
        "severity": finding.severity,
        "title": finding.title,
        "description": finding.description,
        "file": finding.file,
        "line": finding.line,
        "quote": finding.evidence,
        "quote_check": finding.evidence_status if finding.evidence else "",
        "challenges": [remark.text for remark in finding.positions[1:]],
        "grouped_with": [
            {
                "point": points[x.bridge, x.finding_id],
                "about": x.title,
                "description": x.description,
            }
            for x in others
        ],
    }


def _entries(so_far: Transcript, case: Case) -> Iterator[_Entry]:
    """Every item, with no trace of who raised it."""
    points = {
        (answer.name, answer.id_of(finding)): answer.points(finding)[1]
        for answer in (*so_far.ballots, *so_far.debate)
        for finding in answer.opinion.findings
    }
    yield from (_finding(finding, points) for finding in case.findings)
    for idea in (each for each in case.proposals if each.state not in ("merged", "superseded")):
        said = Proposal(title=idea.title, description=idea.description, tradeoffs=idea.tradeoffs)
        point = {"point": keys.examined_point("", said), "reported_by": len(idea.authors)}
        yield point | said.model_dump(exclude_defaults=True)
    for seen in case.observations:
        claim = Observation(claim=seen.claim, sources=seen.sources)
        point = {"point": keys.examined_point("", claim), "reported_by": len(seen.observed_by)}
        against = {"challenges": [remark.text for remark in seen.contradictions]}
        yield point | claim.model_dump(exclude_defaults=True) | against


def _titles(entries: list[_Entry]) -> dict[str, str]:
    told = (each for entry in entries for each in (entry, *entry.get("grouped_with", ())))
    return {x["point"]: x.get("title") or x.get("claim") or x.get("about", "") for x in told}


def _runtime(council: Council, debate: Debate) -> str:
    runtime = chair.deputy(council, debate.ballots)
    if runtime == FILE and council.request.examine:
        return chair.understudy(council, runtime) or FILE
    return runtime


def hold(council: Council, debate: Debate, agenda: Agenda) -> Debate:
    examine = council.request.examine
    if "examine" not in council.mode.settings or examine is False:
        return debate
    if not (examine or council.depth.challenges):
        return debate
    so_far = council.transcript(debate.ballots, debate.replies)

    @cache
    def entries() -> list[_Entry]:
        found = _entries(so_far, council.case_of(so_far))
        return [{key: value for key, value in each.items() if value} for each in found]

    def shows() -> tuple[Exhibit, ...]:
        return (*exhibits.source(so_far.authors), exhibits.listed("The items", entries()))

    seat = Seat(name="examiner", title="Examiner", runtime=_runtime(council, debate))
    job = replace(
        rounds.reply_job(council, "examination", seat, EXAMINER, (), shows),
        title="The examiner's rulings",
        asks=("summary", "gradings", "responses"),
        titles=lambda: _titles(entries()),
        understudy=chair.understudy(council, seat.runtime),
    )
    wanted = Round()
    if EXAMINATION not in council.current.rounds:
        points = tuple(_titles(entries()))
        is_called = points and (examine or rounds.may_open(council))
        if not (is_called or EXAMINER in council.pages):
            return debate
        wanted = Round(seats=(seat.name,) if is_called else (), points=points)
    debate = rounds.add(council, debate, EXAMINATION, [job], wanted, agenda)
    if (state := next(iter(debate.rounds.get(EXAMINATION, ())), None)) and state.answer:
        answer = replace(state.answer, examined=frozenset(debate.opened[EXAMINATION].points))
        return replace(
            debate, rounds={**debate.rounds, EXAMINATION: (replace(state, answer=answer),)}
        )
    return debate
