"""This module concludes a review or an audit: from findings to PASS, CONCERNS or FAIL."""

from collections import Counter

from councild.council.transcript import Transcript
from councild.model.base import count
from councild.model.case import Case, MergedFinding
from councild.model.opinion import GRAVE, SEVERITIES, Opinion, Verdict

_VERDICTS = ("PASS", "CONCERNS", "FAIL")
_BY_POSITION: dict[str, Verdict] = {
    "support": "PASS",
    "conditional": "CONCERNS",
    "oppose": "CONCERNS",
}


def _graded(opinion: Opinion) -> Verdict:
    found = Counter(f.severity for f in opinion.findings if not (f.withdrawn or f.disputed))
    if found["CRITICAL"]:
        return "FAIL"
    return "CONCERNS" if found["HIGH"] or found["MEDIUM"] >= 3 else "PASS"


def stated(opinion: Opinion) -> Verdict | None:
    """The verdict that a seat gives in so many words. Of two, the graver."""
    said = (opinion.verdict, _BY_POSITION.get(opinion.position or ""))
    return max(filter(None, said), key=_VERDICTS.index, default=None)


def own_verdict(opinion: Opinion) -> str:
    """One seat's verdict: the graver of what it states and what its findings come to."""
    said = stated(opinion) or ("CONCERNS" if opinion.ungraded else None)
    verdicts = [said, _graded(opinion) if opinion.findings else None]
    verdict = max(filter(None, verdicts), key=_VERDICTS.index, default="")
    return "" if opinion.unable and verdict == "PASS" else verdict


def _verdict(findings: list[MergedFinding]) -> tuple[Verdict, str]:
    """The first rule that matches."""
    sound = [f for f in findings if f.state != "disputed" and f.evidence_status != "not-found"]
    for finding in (finding for finding in sound if finding.severity == "CRITICAL"):
        if not finding.source_bridge:
            return "FAIL", f"{finding.id} is critical, and more than one seat reported it."
        if finding.evidence_confirmed:
            return "FAIL", f"{finding.id} is critical, and its quote is in the source."
        if finding.firm:
            return "FAIL", f"{finding.id} is critical, and {finding.source_bridge} stands by it."
    high = [f.id for f in sound if f.severity == "HIGH" and not f.source_bridge]
    if len(high) >= 3:
        return "FAIL", f"{', '.join(high)} are high, and more than one seat reported each."
    if grave := [finding.id for finding in findings if finding.severity in GRAVE]:
        return "CONCERNS", f"Critical or high findings remain: {', '.join(grave)}."
    return "PASS", "No critical or high finding stands."


def conclude(transcript: Transcript, case: Case) -> Case:
    findings = case.findings
    verdict, grounds = _verdict(findings)
    found = Counter(f.severity for f in findings if f.evidence_status != "not-found")
    parts = [f"{found[severity]} {severity.lower()}" for severity in SEVERITIES if found[severity]]
    if unverified := len(findings) - found.total():
        parts.append(f"{unverified} unverified")
    detail = f"{count(len(findings), 'finding')} ({', '.join(parts)})" if parts else "no findings"
    return case.but(verdict=verdict, grounds=grounds, headline=f"{verdict}: {detail}")
