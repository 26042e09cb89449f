"""Reviews and audits: from findings to PASS, CONCERNS or FAIL."""

from collections import Counter

from councild.council.findings import GRAVE
from councild.council.transcript import Transcript, count
from councild.model.opinion import SEVERITIES, Opinion, Verdict
from councild.model.report import Case, MergedFinding

_VERDICTS = ("PASS", "CONCERNS", "FAIL")
_BY_POSITION: dict[str, Verdict] = {
    "support": "PASS",
    "conditional": "CONCERNS",
    "oppose": "CONCERNS",
}


def _graded(opinion: Opinion) -> Verdict:
    found = Counter(finding.severity for finding in opinion.findings if not finding.withdrawn)
    if found["CRITICAL"]:
        return "FAIL"
    return "CONCERNS" if found["HIGH"] or found["MEDIUM"] >= 3 else "PASS"


def _stated(opinion: Opinion) -> Verdict | None:
    if opinion.ungraded and not opinion.verdict:
        return "CONCERNS"
    return opinion.verdict or _BY_POSITION.get(opinion.position or "")


def own_verdict(opinion: Opinion) -> str:
    """One seat's verdict: the graver of what it states and what its findings come to."""
    verdicts = [_stated(opinion), _graded(opinion) if opinion.findings else None]
    return max(filter(None, verdicts), key=_VERDICTS.index, default="")


def _verdict(transcript: Transcript, findings: list[MergedFinding]) -> tuple[Verdict, str]:
    """The first rule that matches."""
    trusted = {v.name for v in transcript.ballots if not v.launched or len(v.members) > 1}
    sound = [f for f in findings if f.state != "disputed" and f.evidence_status != "not-found"]
    for finding in (finding for finding in sound if finding.severity == "CRITICAL"):
        if not finding.source_bridge:
            return "FAIL", f"{finding.id} is critical, and more than one seat reported it."
        if finding.evidence_confirmed:
            return "FAIL", f"{finding.id} is critical, and its quote is in the source."
        if finding.source_bridge in trusted:
            return "FAIL", f"{finding.id} is critical, and {finding.source_bridge} stands by it."
    high = [f.id for f in sound if f.severity == "HIGH" and not f.source_bridge]
    if len(high) >= 3:
        return "FAIL", f"{', '.join(high)} are high, and more than one seat reported each."
    if grave := [finding.id for finding in findings if finding.severity in GRAVE]:
        return "CONCERNS", f"Critical or high findings remain: {', '.join(grave)}."
    for voice in transcript.ballots:
        unread = voice.opinion.ungraded or not voice.opinion.findings
        if unread and _stated(voice.opinion) != "PASS":
            return "CONCERNS", f"{voice.name} does not pass it, on grounds that we could not grade."
    return "PASS", "No critical or high finding stands."


def conclude(transcript: Transcript, case: Case) -> Case:
    findings = case.findings
    verdict, grounds = _verdict(transcript, findings)
    found = Counter(f.severity for f in findings if f.evidence_status != "not-found")
    parts = [f"{found[severity]} {severity.lower()}" for severity in SEVERITIES if found[severity]]
    if unverified := len(findings) - found.total():
        parts.append(f"{unverified} unverified")
    detail = f"{count(len(findings), 'finding')} ({', '.join(parts)})" if parts else ""
    detail = detail or ("no findings" if verdict == "PASS" else "a reviewer objects")
    return case.but(verdict=verdict, grounds=grounds, headline=f"{verdict}: {detail}")
