"""Findings: merged across seats, tested by the debate, and ranked."""

from collections.abc import Iterator
from dataclasses import dataclass

from councild.council.matching import merge, similarity
from councild.council.transcript import Answer, Reply, Transcript, names
from councild.model.opinion import GRAVE, SEVERITIES, Evidence, Finding, Severity
from councild.model.report import Case, MergedFinding, Remark, SourceFinding

_STRENGTH = {"verified": 0, "moved": 0, "none": 1, "not-found": 2}
_PREFIXES = {
    "multi_source_confirmed": "MMC",
    "single_source_findings": "SS",
    "disputed_findings": "D",
    "integration_findings": "I",
    "withdrawn_findings": "W",
}


@dataclass(frozen=True)
class LastWord:
    """One seat's finding, after its author's last word on it."""

    answer: Answer
    finding: Finding
    severity: Severity
    withdrawn: bool
    evidence: Evidence
    replies: tuple[Reply, ...]


def last_word(transcript: Transcript, answer: Answer, finding: Finding) -> LastWord:
    replies = transcript.replies([answer.point(finding)])
    severity, withdrawn = finding.severity, finding.withdrawn
    for reply in replies:
        if reply.answer.name == answer.name and not reply.is_ruling:
            withdrawn |= reply.response.stance == "withdraw"
            if reply.response.stance == "downgrade":
                asked = reply.response.severity or _one_lower(severity)
                severity = max(severity, asked, key=SEVERITIES.index)
    evidence = answer.checked(finding)
    return LastWord(answer, finding, severity, withdrawn, evidence, tuple(replies))


def _one_lower(severity: Severity) -> Severity:
    return SEVERITIES[min(SEVERITIES.index(severity) + 1, len(SEVERITIES) - 1)]


def _gravest(sources: list[LastWord]) -> Severity:
    return min((source.severity for source in sources), key=SEVERITIES.index)


def _within_a_level(rating: Severity, severity: Severity) -> bool:
    return SEVERITIES.index(rating) <= SEVERITIES.index(severity) + 1


def _claim(source: LastWord) -> merge.Claim:
    finding = source.finding
    return merge.Claim(
        seat=source.answer.name,
        text=f"{finding.title}\n{finding.description}",
        level=SEVERITIES.index(finding.severity),
        file=source.evidence.file or finding.file,
        line=source.evidence.line or finding.line,
        quote=finding.quote,
        verified=source.evidence.found,
    )


def _tellings(sources: list[LastWord]) -> list[list[LastWord]]:
    """Each finding with its author's repeats of it. The telling that stands for them is first."""
    tellings: list[list[LastWord]] = []
    known: dict[object, list[LastWord]] = {}
    for source in sources:
        claim, finding = _claim(source), source.finding
        title = similarity.wording(finding.title)
        keys: list[object] = [(claim.seat, claim.path, claim.line, title)]
        if finding.id:
            keys.append((claim.seat, claim.path, finding.id))
        told = next((known[key] for key in keys if key in known), [])
        if not told:
            tellings.append(told)
        told.append(source)
        known |= dict.fromkeys(keys, told)
    return [sorted(told, key=_firmest) for told in tellings]


def _firmest(source: LastWord) -> tuple[int, ...]:
    strength = _STRENGTH[source.evidence.status]
    return source.finding.disputed, SEVERITIES.index(source.severity), strength


def _by_severity(tellings: list[list[LastWord]]) -> Iterator[list[LastWord]]:
    """The tellings of one issue, parted where their ratings are over a level apart.

    A much lower rating may say "this is safe", or be about something else, so it is a finding of
    its own. One that came down in debate stays, since its author first reported the same thing.
    """
    while tellings:
        severity = _gravest([told[0] for told in tellings])
        together, lower = [], []
        for told in tellings:
            finding = told[0].finding
            if finding.disputed or _within_a_level(finding.severity, severity):
                together += told
            else:
                lower.append(told)
        yield together
        tellings = lower


def _combine(transcript: Transcript, told: list[LastWord]) -> MergedFinding:
    """One finding from all that was said of it, the most central first."""
    asserted = [source for source in told if not source.finding.disputed] or told
    severity = _gravest(asserted)
    sources = [source for source in asserted if _within_a_level(source.severity, severity)]
    lead = min(sources, key=lambda source: _STRENGTH[source.evidence.status])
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
        excerpt=lead.evidence.excerpt,
        excerpt_line=lead.evidence.excerpt_line,
        remediation=next((s.finding.fix for s in (lead, *sources) if s.finding.fix), ""),
        test=next((s.finding.test for s in (lead, *sources) if s.finding.test), ""),
        domains=tuple(
            dict.fromkeys(
                domain
                for source in sources
                for domain in source.finding.domains or (source.answer.seat.domain,)
                if domain
            )
        ),
        state="withdrawn" if lead.withdrawn else "downgraded" if lowered else "confirmed",
        confirmed_by=authors,
        source_bridge=authors[0] if len(authors) == 1 else None,
        source_findings=tuple(_original(source, severity) for source in told),
        model_confirmed=len({answer.family for answer in answers if answer.family}) > 1,
        runtime_confirmed=len({answer.runtime for answer in answers if answer.launched}) > 1,
        evidence_confirmed=lead.evidence.found,
    )
    replies = [reply for source in asserted for reply in source.replies]
    # An author who has lowered their own rating is not thereby an objector.
    reporters = names(source.answer for source in asserted)
    peers = [r for r in replies if r.answer.name not in reporters and not r.is_ruling]
    deniers = [source for source in told if source.answer.name not in reporters]
    merged = _weigh_peers(transcript, merged, sources, deniers, peers)
    return _apply_rulings(merged, [reply for reply in replies if reply.is_ruling])


def _original(source: LastWord, severity: Severity) -> SourceFinding:
    """As first written, but for a rating that has since come down too far to count."""
    finding = source.finding
    counts = _within_a_level(source.severity, severity)
    return SourceFinding(
        bridge=source.answer.name,
        finding_id=finding.id,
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
    sources: list[LastWord],
    deniers: list[LastWord],
    peers: list[Reply],
) -> MergedFinding:
    """A challenge that the authors do not accept leaves a dispute, unless it is outnumbered."""
    authors = merged.confirmed_by
    against = {r.answer.name: r.remark for r in peers if _still_objects(r, merged.severity)} | {
        denier.answer.name: Remark(seats=(denier.answer.name,), text=_denial(denier.finding))
        for denier in deniers
    }
    endorsers = [
        r.answer for r in peers if r.response.stance == "confirm" and r.answer.name not in against
    ]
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


def _apply_rulings(merged: MergedFinding, rulings: list[Reply]) -> MergedFinding:
    """A coordinator may lower by one level, and needs a true quote to withdraw a grave finding."""
    ruling = next((ruling for ruling in reversed(rulings) if ruling.objects), None)
    if ruling is None or merged.state == "withdrawn":
        return merged
    claim = merged.positions or (Remark(seats=merged.confirmed_by, text=merged.title),)
    merged = merged.but(positions=(*claim, ruling.remark))
    proven = merged.severity not in GRAVE or ruling.answer.checked(ruling.response).found
    match ruling.response.stance:
        case "downgrade":
            state = "disputed" if merged.state == "disputed" else "downgraded"
            return merged.but(state=state, severity=_one_lower(merged.severity))
        case "withdraw" if proven:
            return merged.but(state="withdrawn")
        case _:
            return merged.but(state="disputed")


def _merged(transcript: Transcript) -> list[MergedFinding]:
    sources = [
        last_word(transcript, answer, finding)
        for answer in transcript.ballots
        for finding in answer.opinion.findings
    ]
    live = _tellings([source for source in sources if not source.withdrawn])
    known = {source.finding.title.casefold() for source in sources}
    merged = []
    for cluster in merge.cluster(tuple(_claim(told[0]) for told in live)):
        for told in _by_severity([live[index] for index in cluster]):
            combined = _combine(transcript, told)
            unbacked = all(source.finding.disputed for source in told)
            merged.append(combined.but(state="disputed") if unbacked else combined)
    merged += [_combine(transcript, [source]) for source in sources if source.withdrawn]
    merged += [
        _combine(transcript, [last_word(transcript, answer, finding)]).but(domains=("integration",))
        for answer in transcript.debate
        if answer.stage == "integration"
        for finding in answer.opinion.findings
        if finding.title.casefold() not in known
    ]
    return merged


def _rank(finding: MergedFinding) -> tuple[int, ...]:
    """Checked evidence ranks above head count, and an invented quote below everything."""
    return (
        finding.evidence_status == "not-found",
        SEVERITIES.index(finding.severity),
        _STRENGTH[finding.evidence_status],
        finding.state == "disputed",
        -len(finding.confirmed_by),
        finding.shared_cli_path,
        -len(finding.endorsed_by),
    )


def _group(finding: MergedFinding, seats: tuple[str, ...]) -> str:
    if finding.state in ("withdrawn", "disputed"):
        return f"{finding.state}_findings"
    if finding.confirmed_by[0] not in seats:
        return "integration_findings"
    return "single_source_findings" if finding.source_bridge else "multi_source_confirmed"


def gather(transcript: Transcript) -> Case:
    """A case that holds the findings, and no outcome yet."""
    groups: dict[str, list[MergedFinding]] = {name: [] for name in _PREFIXES}
    ranking = []
    seats = names(transcript.ballots)
    for finding in sorted(_merged(transcript), key=_rank):
        group = _group(finding, seats)
        name = f"{_PREFIXES[group]}{len(groups[group]) + 1:03}"
        groups[group].append(finding.but(id=name))
        if finding.state != "withdrawn":
            ranking.append(name)
    lists = {group: tuple(findings) for group, findings in groups.items()}
    return Case(ranking=tuple(ranking), challenge_notes=transcript.notes()).but(**lists)
