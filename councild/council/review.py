"""Reviews and audits: from findings to PASS, CONCERNS or FAIL."""

import re
from collections import Counter

from councild.council.findings import GRAVE
from councild.council.transcript import Transcript, Voice, count
from councild.model.opinion import SEVERITIES, Opinion, Verdict
from councild.model.report import Case, MergedFinding

_VERDICTS = ("PASS", "CONCERNS", "FAIL")
_BY_POSITION: dict[str, Verdict] = {
    "support": "PASS",
    "conditional": "CONCERNS",
    "oppose": "CONCERNS",
}
_ALARM = re.compile(
    r"\b(?:is|are) (?:critical(?=[.,;!]|$| and)|exploitable|an? (?:blocker|showstopper))"
    r"|\bmust be fixed\b"
    r"|(?<!-)\bcritical (?:\w+ ){0,2}(?:issue|bug|flaw|problem|vulnerability|injection|hole)"
    r"|^\W*(?:do not|don't) (?:merge|ship|release)\b",
    re.I,
)
_DENIAL = re.compile(
    r"\b(?:no|not|none|nothing|neither|never|without|was|were)\b|n't\b"
    r"|\b(?:fix|resolv|address|clos|remov|prevent|patch|avoid)(?:e?s|ed|ing)\b",
    re.I,
)


def _graded(opinion: Opinion) -> Verdict:
    found = Counter(f.severity for f in opinion.findings if not (f.withdrawn or f.disputed))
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


def alarm(prose: str) -> str:
    """The first sentence that calls something grave."""
    for sentence in re.split(r"(?<=[.!])\s|\n", prose[:20_000]):
        if (found := _ALARM.search(sentence)) and not _DENIAL.search(sentence, 0, found.start()):
            return sentence.strip()[:200]
    return ""


def _ungraded_objection(voice: Voice) -> str:
    """Why a seat keeps a review from passing, though none of its graded findings does."""
    opinion = voice.opinion
    objects = f"{voice.name} does not pass it, on grounds that we could not grade."
    if (opinion.ungraded or not opinion.findings) and _stated(opinion) != "PASS":
        return objects
    if voice.page.ours or any(finding.severity in GRAVE for finding in opinion.findings):
        return ""
    # A person's gravest point may be in the prose, and only their small ones in a list.
    prose = "\n".join((opinion.summary, opinion.analysis, *opinion.risks)).strip()
    if opinion.verdict == "FAIL" and prose:
        return objects
    said = "" if opinion.verdict == "PASS" else alarm(prose)
    return said and f"{voice.name} lists no critical or high finding, but writes: “{said}”"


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
    if objection := next(filter(None, map(_ungraded_objection, transcript.ballots)), ""):
        return "CONCERNS", objection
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
