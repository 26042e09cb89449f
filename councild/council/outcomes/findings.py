"""This module makes findings of the seats' tellings, weighs the debate on them, and ranks them."""

from collections.abc import Iterable
from dataclasses import dataclass

from councild.council.matching import rulings
from councild.council.outcomes import tellings
from councild.council.outcomes.tellings import (
    STRENGTH,
    Telling,
    gravest,
    last_word,
    one_lower,
    within_a_level,
)
from councild.council.transcript import EXAMINATION, Reply, Transcript, names
from councild.model.case import Case, MergedFinding, Remark, SourceFinding
from councild.model.opinion import GRAVE, SEVERITIES, Evidence, Finding, Severity
from councild.model.request import DEVILS_ADVOCATE, METHODS
from councild.model.thread import Anchor

LIKELY = 5  # The least likelihood with which a finding leads.
_PREFIXES = {
    "multi_source_confirmed": "MMC",
    "single_source_findings": "SS",
    "disputed_findings": "D",
    "integration_findings": "I",
    "withdrawn_findings": "W",
    "fixed_findings": "FX",
    "dismissed_findings": "DS",
}


def _anchor(evidence: Evidence) -> Anchor:
    if not evidence.found:
        return ""
    return "in removed lines" if evidence.removed else "in the code"


def _is_echo(told: Telling, others: list[Telling]) -> bool:
    """To repeat what another seat has already reported is to endorse it."""
    level = SEVERITIES.index(told.severity)
    return any(x.turn < told.turn and SEVERITIES.index(x.severity) <= level for x in others)


def _why_withdrawn(told: Telling) -> Remark | None:
    own = (r for r in told.replies if r.answer.name == told.answer.name and r.response.reason)
    reasons = (reply.remark for reply in own if reply.response.stance == "withdraw")
    written = told.finding.description if told.finding.withdrawn else ""
    return next(reasons, Remark(seats=(told.answer.name,), text=written) if written else None)


def _combine(transcript: Transcript, told: list[Telling]) -> MergedFinding:
    """One finding from all that was said of it, the most central first."""
    asserted = [source for source in told if not source.finding.disputed] or told
    severity = gravest(asserted)
    rated = [source for source in asserted if within_a_level(source.severity, severity)]
    sources = [source for source in rated if not _is_echo(source, rated)]
    lead = min(sources, key=lambda source: STRENGTH[source.evidence.status])
    authors = names(source.answer for source in sources)
    answers = [source.answer for source in sources]
    lowered = all(s.finding.severity != severity or s.severity != severity for s in sources)
    merged = MergedFinding(
        severity=severity,
        title=lead.finding.title,
        description=lead.finding.description,
        file=lead.evidence.file or lead.finding.file,
        line=lead.evidence.line or lead.finding.line,
        evidence=lead.finding.quote,
        evidence_status=lead.evidence.status,
        page=lead.evidence.page,
        excerpt=lead.evidence.excerpt,
        excerpt_line=lead.evidence.excerpt_line,
        remediation=next((s.finding.fix for s in (lead, *sources) if s.finding.fix), ""),
        test=next((s.finding.test for s in (lead, *sources) if s.finding.test), ""),
        domains=tuple(
            dict.fromkeys(
                domain
                for source in sources
                for domain in source.finding.domains or (source.answer.seat.domain,)
                if domain and domain not in METHODS
            )
        ),
        state="withdrawn" if lead.withdrawn else "downgraded" if lowered else "confirmed",
        confirmed_by=authors,
        source_bridge=authors[0] if len(authors) == 1 else None,
        source_findings=tuple(_original(source, severity) for source in told),
        model_confirmed=len({answer.family for answer in answers if answer.family}) > 1,
        runtime_confirmed=len({answer.runtime for answer in answers if answer.launched}) > 1,
        evidence_confirmed=lead.evidence.found,
        anchor=_anchor(lead.evidence),
        firm=any(not each.launched or len(each.members) > 1 for each in answers),
        raised_in=min(sources, key=lambda source: source.turn).answer.round,
        withdrawn_because=_why_withdrawn(lead) if lead.withdrawn else None,
    )
    replies = [reply for source in asserted for reply in source.replies]
    # An author who has lowered their own rating is not thereby an objector.
    reporters = names(source.answer for source in asserted if not _is_echo(source, rated))
    peers = [r for r in replies if r.answer.name not in reporters and not r.is_ruling]
    others = [source for source in told if source.answer.name not in reporters]
    merged = _weigh_peers(transcript, merged, sources, others, peers)
    examiner = transcript.examiner
    is_examined = examiner is not None and all(x.point in examiner.examined for x in told)
    ruled = sorted((r for r in replies if r.is_ruling), key=lambda r: transcript.turn(r.answer))
    merged = apply_rulings(merged, [r for r in ruled if r.answer is not examiner])
    if is_examined:  # It was shown the finding as the coordinator left it.
        own = [r for r in ruled if r.answer is examiner]
        merged = apply_rulings(merged, _on_the_whole(transcript, told, own))
    tested = any(reply.answer.seat.domain == DEVILS_ADVOCATE for reply in peers) or any(
        source.finding.title in source.answer.survivors for source in sources
    )
    if tested and merged.state in ("confirmed", "downgraded"):
        merged = merged.but(survived_devils_advocate=True)
    points = [source.point for source in told if is_examined]
    return graded(transcript, merged, points) if examiner else merged


def _on_the_whole(transcript: Transcript, told: list[Telling], ruled: list[Reply]) -> list[Reply]:
    """An examiner that withdraws one telling, and finds another likely, has struck out a repeat."""
    others = {source.point for source in told} - {reply.response.point for reply in ruled}
    grades = (transcript.gradings[point] for point in others & transcript.gradings.keys())
    is_upheld = any((grade.likelihood or 0) >= LIKELY for grade in grades)
    return [reply for reply in ruled if not (is_upheld and reply.response.stance == "withdraw")]


def graded(transcript: Transcript, merged: MergedFinding, points: list[str]) -> MergedFinding:
    """Likelihood only orders. A finding that grounds the verdict is never folded away."""
    given = map(transcript.gradings.get, points)
    grades = [each for each in given if each and each.likelihood is not None]
    best = max(grades, key=lambda each: each.likelihood or 0, default=None)
    if best is None:
        return merged.but(unexamined=True)
    return merged.but(
        likelihood=best.likelihood,
        examiner_note=best.path,
        leading=(best.likelihood or 0) >= LIKELY or merged.severity in GRAVE,
    )


def _original(source: Telling, severity: Severity) -> SourceFinding:
    """As first written, but for a rating that has since come down too far to count."""
    finding = source.finding
    counts = within_a_level(source.severity, severity)
    return SourceFinding(
        bridge=source.answer.name,
        finding_id=source.answer.id_of(finding),
        severity=finding.severity if counts else source.severity,
        title=finding.title,
        description=finding.description,
        file=finding.file,
        line=finding.line,
        evidence=finding.quote,
        evidence_status=source.evidence.status,
    )


def _weigh_peers(
    transcript: Transcript,
    merged: MergedFinding,
    sources: list[Telling],
    others: list[Telling],
    peers: list[Reply],
) -> MergedFinding:
    """A challenge that the authors do not accept leaves a dispute, unless it is outnumbered."""
    authors = merged.confirmed_by
    against = {r.answer.name: r.remark for r in peers if _still_objects(r, merged.severity)} | {
        denier.answer.name: Remark(seats=(denier.answer.name,), text=_denial(denier.finding))
        for denier in others
        if denier.finding.disputed
    }
    agreeing = [reply.answer for reply in peers if reply.response.stance == "confirm"]
    agreeing += [x.answer for x in others if within_a_level(x.severity, merged.severity)]
    endorsers = [answer for answer in agreeing if answer.name not in against]
    # Agent CLIs that agree once they have all been shown the same text are one witness, not many.
    answers = [source.answer for source in sources]
    was_shown = len(merged.evidence) > 10 and merged.evidence in transcript.request.body
    agreed_after = was_shown if len(authors) > 1 else bool(endorsers)
    merged = merged.but(
        endorsed_by=names(endorsers),
        shared_cli_path=agreed_after and all(answer.by_agent for answer in (*answers, *endorsers)),
    )
    if not against:
        return merged
    backers = len(authors) + len(merged.endorsed_by)
    stands = merged.state == "withdrawn" or (len(transcript.ballots) > 2 and backers > len(against))
    return merged.but(
        state=merged.state if stands else "disputed",
        positions=(Remark(seats=authors, text=merged.title), *against.values()),
    )


def _denial(finding: Finding) -> str:
    return finding.description or finding.title


def _still_objects(reply: Reply, severity: Severity) -> bool:
    """A call to lower the severity is met once the authors have lowered it that far."""
    asked = reply.response.severity
    if reply.response.stance == "downgrade" and asked:
        return reply.objects and SEVERITIES.index(asked) > SEVERITIES.index(severity)
    return reply.objects


def apply_rulings(merged: MergedFinding, ruled: list[Reply]) -> MergedFinding:
    """A ruling may lower by one level, and needs a true quote to withdraw a grave finding.

    The examiner needs one to lower a HIGH too, since that takes it out of the verdict.
    """
    ruling = next((ruling for ruling in reversed(ruled) if ruling.objects), None)
    if ruling is None or merged.state == "withdrawn":
        return merged
    claim = merged.positions or (Remark(seats=merged.confirmed_by, text=merged.title),)
    merged = merged.but(positions=(*claim, ruling.remark))
    quoted = ruling.answer.checked(ruling.response)
    proven = merged.severity not in GRAVE or (quoted.found and not quoted.removed)
    may_lower = proven or merged.severity != "HIGH" or ruling.answer.stage != EXAMINATION
    match ruling.response.stance:
        case "downgrade" if may_lower:
            state = "disputed" if merged.state == "disputed" else "downgraded"
            return merged.but(state=state, severity=one_lower(merged.severity))
        case "withdraw" if proven:
            return merged.but(state="withdrawn", withdrawn_because=ruling.remark)
        case _:
            return merged.but(state="disputed")


@dataclass(frozen=True)
class Issue:
    finding: MergedFinding
    told: list[Telling]


def issues(transcript: Transcript) -> list[Issue]:
    sources = [
        last_word(transcript, answer, finding)
        for answer in transcript.authors
        for finding in answer.opinion.findings
    ]
    known = {  # To give a standing finding again at no graver a level adds nothing.
        (source.finding.title.casefold(), level)
        for source in sources
        for level in SEVERITIES[SEVERITIES.index(source.severity) :]
        if not source.withdrawn
    }
    groups = tellings.groups(transcript, [source for source in sources if not source.withdrawn])
    groups += [[source] for source in sources if source.withdrawn]
    titles = {source.point: told[0].finding.title for told in groups for source in told}
    against = rulings.contradictions(transcript.gradings)
    merged = []
    for told in groups:
        found = _combine(transcript, told)
        if found.state != "withdrawn" and all(source.finding.disputed for source in told):
            found = found.but(state="disputed")
        denied = {
            titles[x] for source in told for x in against.get(source.point, ()) if x in titles
        }
        merged.append(
            Issue(found.but(contradicts=tuple(sorted(denied))) if denied else found, told)
        )
    for answer in (x for x in transcript.debate if x.stage in ("integration", EXAMINATION)):
        raised = answer.opinion.findings
        for finding in (f for f in raised if (f.title.casefold(), f.severity) not in known):
            told = [last_word(transcript, answer, finding)]
            merged.append(Issue(_combine(transcript, told).but(domains=("integration",)), told))
    return merged


def _rank(finding: MergedFinding) -> tuple[int, ...]:
    """Checked evidence ranks above head count, and an invented quote below everything."""
    return (
        not finding.leading,
        finding.evidence_status == "not-found",
        SEVERITIES.index(finding.severity),
        -(LIKELY if finding.likelihood is None else finding.likelihood),
        STRENGTH[finding.evidence_status],
        finding.state == "disputed",
        -len(finding.confirmed_by),
        finding.shared_cli_path,
        -len(finding.endorsed_by),
    )


def _group(finding: MergedFinding) -> str:
    if finding.standing in ("fixed", "dismissed"):
        return f"{finding.standing}_findings"
    if finding.state in ("withdrawn", "disputed"):
        return f"{finding.state}_findings"
    if finding.raised_in in ("integration check", EXAMINATION):
        return "integration_findings"
    return "single_source_findings" if finding.source_bridge else "multi_source_confirmed"


def arranged(transcript: Transcript, found: Iterable[MergedFinding]) -> Case:
    """A case that holds the findings, and no outcome yet."""
    groups: dict[str, list[MergedFinding]] = {name: [] for name in _PREFIXES}
    ranking = []
    for finding in sorted(found, key=_rank):
        group = _group(finding)
        name = f"{_PREFIXES[group]}{len(groups[group]) + 1:03}"
        groups[group].append(finding.but(id=name))
        if group not in ("withdrawn_findings", "fixed_findings", "dismissed_findings"):
            ranking.append(name)
    lists = {group: tuple(findings) for group, findings in groups.items()}
    return Case(ranking=tuple(ranking), challenge_notes=transcript.notes()).but(**lists)


def gather(transcript: Transcript) -> Case:
    return arranged(transcript, [issue.finding for issue in issues(transcript)])
