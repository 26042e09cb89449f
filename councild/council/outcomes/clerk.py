"""This module is the clerk, which makes minutes of the councillors' own words, with no model."""

from collections.abc import Callable, Sequence

from councild.council import modes
from councild.council.modes import Form
from councild.council.outcomes import veto, vote
from councild.council.transcript import Answer, Transcript
from councild.model import sources
from councild.model.base import slug
from councild.model.case import Case, MergedFinding, ObservationReport, ProposalReport, Remark
from councild.model.opinion import (
    ABSTAIN,
    SEVERITIES,
    Finding,
    Observation,
    Opinion,
    Proposal,
    Risk,
)
from councild.model.report import Minutes, Report
from councild.model.request import CLERK
from councild.model.session import Exhibit

_POSITIONS = {
    "adopt": "support",
    "adopt-with-conditions": "conditional",
    "reject": "oppose",
    "need-info": "need-info",
    "split": "divided",
}
_LISTS = (
    "ungraded", "evidence", "assumptions", "risks", "recommendations",
    "alternatives", "verification", "would_change", "open_questions",
)  # fmt: skip


def _collect(
    answers: Sequence[Answer], said: Callable[[Opinion], Sequence[str]]
) -> tuple[Remark, ...]:
    """Each thing once, with all who said it in the same words, the most said first."""
    found: dict[str, tuple[str, dict[str, None]]] = {}
    for answer in answers:
        for text in said(answer.opinion):
            found.setdefault(text.casefold(), (text, {}))[1][answer.name] = None
    remarks = (Remark(seats=tuple(seats), text=text) for text, seats in found.values())
    return tuple(sorted(remarks, key=lambda remark: -len(remark.seats)))


def minutes(transcript: Transcript) -> Minutes:
    """What a seat gave up in debate is gone from its ballot, and so from these."""
    ballots, everyone = transcript.ballots, (*transcript.ballots, *transcript.debate)
    coordinator = (reply for reply in transcript.debate if reply.stage == "debate")
    latest = [
        x if (x := transcript.latest(each)).opinion.would_change else each for each in ballots
    ]
    # Where no findings were asked for, a list headed Concerns or Issues has no other place.
    unasked = modes.form(transcript.scope).needs not in ("findings", "observations")
    risks = _collect(everyone, lambda said: (*said.risks, *(said.ungraded if unasked else ())))
    return Minutes(
        chair=CLERK,
        risks=risks,
        assumptions=_collect((*ballots, *coordinator), lambda opinion: opinion.assumptions),
        alternatives=_collect(ballots, lambda opinion: opinion.alternatives),
        verification=_collect(ballots, lambda opinion: opinion.verification),
        would_change=_collect(latest, lambda opinion: opinion.would_change),
        open_questions=_collect(ballots, lambda opinion: opinion.open_questions),
        next_actions=_collect(ballots, lambda opinion: opinion.recommendations),
    )


def with_chair(taken: Minutes, chair: Answer, case: Case, ballots: Sequence[Answer]) -> Minutes:
    """The chair's words in place of the clerk's, wherever it has some.

    It can set no condition where no seat did, and can credit only those who sat.
    """
    prose = chair.opinion
    seats = {slug(name): x.name for x in ballots for name in (x.seat.title, x.name)}
    register = [
        risk.but(raised_by=tuple(dict.fromkeys(seats[n] for n in _named(risk) if n in seats)))
        for risk in prose.risk_register
    ]
    register.sort(key=lambda risk: SEVERITIES.index(risk.severity or "INFO"))
    lists = {
        "risks": [Remark(seats=risk.raised_by, text=risk.risk) for risk in register],
        "assumptions": _unsigned(prose.assumptions),
        "would_change": _unsigned(prose.would_change),
        "open_questions": _unsigned(prose.open_questions),
        "next_actions": _unsigned(prose.recommendations),
    }
    lists["risks"] += _unsigned(prose.risks)
    return taken.but(
        chair=chair.model or chair.runtime,
        answer=prose.headline,
        synthesis_notes=prose.summary,
        rationale=prose.analysis,
        conditions_in_brief=prose.conditions if case.conditions else (),
        option_cases=prose.option_cases,
        risk_register=tuple(register),
        **{name: tuple(remarks) for name, remarks in lists.items() if remarks},
    )


def _unsigned(texts: Sequence[str]) -> list[Remark]:
    return [Remark(seats=(), text=text) for text in texts]


def _named(risk: Risk) -> list[str]:
    return [slug(name) for name in ",".join(risk.raised_by).split(",")]


def _finding(number: int, merged: MergedFinding) -> Finding:
    credit = f"Within its bridge, this came from {', '.join(merged.confirmed_by)}."
    if why := merged.withdrawn_because:
        merged, credit = merged.but(description="", positions=()), f"{why.seats[0]}: {why.text}"
    objections = [f"{remark.seats[0]} disagrees: {remark.text}" for remark in merged.positions[1:]]
    return Finding(
        id=f"F{number}",
        severity=merged.severity,
        title=merged.title,
        description="\n\n".join(filter(None, (merged.description, credit, *objections))),
        file=merged.file,
        line=merged.line,
        quote=merged.evidence,
        fix=merged.remediation,
        test=merged.test,
        domains=merged.domains,
        disputed=merged.state == "disputed",
        withdrawn=merged.state == "withdrawn",
    )


def _mean_scores(answers: Sequence[Answer], options: Sequence[str], chosen: str) -> dict[str, int]:
    """None are given if whole numbers would hide which option won, so that the choice counts."""
    if not all(set(options) <= set(answer.opinion.scores) for answer in answers):
        return {}
    means = {o: round(sum(v.opinion.scores[o] for v in answers) / len(answers)) for o in options}
    is_hidden = chosen and any(means[o] >= means[chosen] for o in options if o != chosen)
    return {} if is_hidden else means


def _proposal(number: int, idea: ProposalReport) -> Proposal:
    against = (f"{remark.seats[0]} disagrees: {remark.text}" for remark in idea.objections)
    return Proposal(
        id=f"P{number}",
        title=idea.title,
        description=idea.description,
        tradeoffs=" ".join(filter(None, (idea.tradeoffs, *against))),
    )


def _vetoed(objectors: Sequence[Answer], case: Case) -> str:
    """The bridge's finding that its members' vetoes name, if they all name the same."""
    ids = {
        (source.bridge, source.finding_id): f"F{number}"
        for number, finding in enumerate(case.findings, 1)
        for source in finding.source_findings
    }
    grounds = ((answer.name, veto.named_finding(answer.opinion)) for answer in objectors)
    named = {ids.get((name, finding.id), "") if finding else "" for name, finding in grounds}
    return named.pop() if len(named) == 1 else ""


def _quoted(observation: ObservationReport) -> tuple[str, ...]:
    return tuple(sources.joined(each.source, each.quote) for each in observation.source_checks)


def report_of_bridge(transcript: Transcript, case: Case, form: Form) -> Opinion:
    """A bridge's own council, as one opinion for the council above."""
    answers, findings = transcript.ballots, (*case.findings, *case.withdrawn_findings)
    chosen = case.decision.choice if case.decision.choice in transcript.scope.options else None
    views = (
        f"{x.name} ({x.stance}): {vote.in_brief(transcript.latest(x).opinion)}" for x in answers
    )
    objectors = [
        x for x in answers if x.seat.veto and x.opinion.veto and not veto.has_fallen(x, case)
    ]
    # The council above takes a bridge to back whatever it proposes.
    ideas = [p for p in case.proposals if p.state not in ("merged", "superseded", "rejected")]
    opinion = Opinion(
        choice=chosen or "",
        scores=_mean_scores(answers, transcript.scope.options, chosen or ""),
        summary=f"{case.headline}. {case.grounds}" if form.sides else f"{case.headline}.",
        analysis="\n\n".join(views),
        findings=tuple(_finding(n, finding) for n, finding in enumerate(findings, 1)),
        conditions=tuple(dict.fromkeys(remark.text for remark in case.conditions)),
        proposals=tuple(_proposal(n, idea) for n, idea in enumerate(ideas, 1)),
        observations=tuple(
            Observation(id=f"O{n}", claim=o.claim, sources=_quoted(o), confidence=o.confidence)
            for n, o in enumerate(case.observations, 1)
        ),
        confidence=case.decision.confidence or vote.confidence(answers),
        veto="; ".join(f"{answer.name}: {answer.opinion.veto}" for answer in objectors),
        veto_finding=_vetoed(objectors, case),
    ).but(
        position=None if chosen else _POSITIONS.get(case.decision.outcome or ""),
        **{
            name: tuple(
                dict.fromkeys(t for answer in answers for t in getattr(answer.opinion, name))
            )
            for name in _LISTS
        },
    )
    if not case.headline:
        return opinion.but(position=ABSTAIN, summary="Its members abstained.")
    if form.needs == "proposals" and not ideas:
        return opinion.but(position=ABSTAIN, summary="Its members rejected every proposal.")
    if case.verdict:
        # A verdict that code computed is no statement, so it is written only for want of findings.
        verdict = None if opinion.findings or opinion.ungraded else "PASS"
        return opinion.but(verdict=verdict, summary=vote.in_brief(answers[0].opinion))
    if not form.stance(opinion):  # Its members argued their advice without listing it.
        return opinion.but(
            recommendations=tuple(vote.in_brief(answer.opinion) for answer in answers)
        )
    return opinion


def research_notes(background: Sequence[Exhibit], passages: str) -> Opinion:
    earlier = (f"From {exhibit.label}:\n\n{exhibit.text}" for exhibit in background)
    notes = "\n\n".join((*earlier, passages)).strip()
    summary = "No runtime is enabled, so these notes come from the corpus alone."
    return Opinion(summary=summary, analysis=notes or "The corpus holds nothing on this question.")


def plan(decided: Report) -> Opinion:
    """A draft for a person to finish, from the steps that were recommended."""
    return Opinion(
        summary=f"{decided.headline}. {decided.synthesis_notes or decided.grounds}",
        analysis="The clerk drafted this from the advice given. Finish it before approving it.",
        recommendations=tuple(remark.text for remark in decided.next_actions),
        verification=tuple(remark.text for remark in decided.verification),
        risks=tuple(remark.text for remark in decided.risks),
    )
