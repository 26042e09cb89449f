"""This module prints reports as a SARIF 2.1.0 log, for code scanning."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from councild.documents.render import phrases
from councild.model.base import digest
from councild.model.case import MergedFinding
from councild.model.opinion import SEVERITIES
from councild.model.report import Report

SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
ROOT = "%SRCROOT%"
_LEVELS = {"CRITICAL": "error", "HIGH": "error", "MEDIUM": "warning", "LOW": "note", "INFO": "note"}
_LONGEST_DESCRIPTION = 1024  # Characters, by GitHub's limit.

Json = dict[str, Any]


def log(reports: Sequence[Report], prefix: str) -> Json:
    """Return one run for each report. `prefix` leads from the repository's root to the project."""
    runs = [_run(report, prefix) for report in reports]
    if len(runs) > 1:  # Runs of one tool must differ in category.
        for run, report in zip(runs, reports, strict=True):
            run["automationDetails"] = {"id": f"councild/{report.review_id}/"}
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": runs}


def _run(report: Report, prefix: str) -> Json:
    from importlib.metadata import version  # Too slow to import for every command.

    findings = [*report.findings, *report.dismissed_findings]
    prints = _fingerprints(findings, prefix)
    rules = [_rule(finding, finding.key or prints[finding.id]) for finding in findings]
    root = _message("The root of the repository or, without git, of the project.")
    return {
        "tool": {"driver": {"name": "councild", "version": version("councild"), "rules": rules}},
        "invocations": [_invocation(report)],
        "originalUriBaseIds": {ROOT: {"description": root}},
        "results": [_result(finding, prints[finding.id], prefix) for finding in findings],
        "properties": {
            "session": report.review_id,
            "status": report.status,
            "progress": report.progress,
            "verdict": report.verdict if report.status == "decided" else None,
            "headline": phrases.headline(report) if report.status == "decided" else None,
        },
    }


def _invocation(report: Report) -> Json:
    decided = report.status == "decided"
    vetoes = report.veto.reasons if report.veto and report.veto.standing else ()
    errors = [] if decided else [f"No verdict ({report.status}). {report.reason}"]
    warnings = [*report.warnings, *(f"Veto by {v.seats[0]}: {v.text}" for v in vetoes)]
    warnings += [f"Doubt: {doubt.text} {doubt.remedy}" for doubt in report.doubts]
    # As results, even suppressed ones, code scanning would raise these as alerts.
    notes = [f"Withdrawn: {f.title} ({phrases.withdrawal(f)})" for f in report.withdrawn_findings]
    notes += [f"Fixed: {f.key} {f.title} ({f.standing_note})" for f in report.fixed_findings]
    return {
        "executionSuccessful": decided,
        "toolExecutionNotifications": [
            {"level": level, "message": _message(text)}
            for level, texts in (("error", errors), ("warning", warnings), ("note", notes))
            for text in texts
        ],
    }


def _rule(finding: MergedFinding, fingerprint: str) -> Json:
    description = finding.description or finding.title
    return {
        "id": fingerprint,
        "shortDescription": _brief(finding.title),
        "fullDescription": _brief(description),
        "help": _message(finding.remediation or description),
    }


def _standing(finding: MergedFinding) -> Json:
    """SARIF asks that either every result of a run has these two, or none."""
    dismissal = {"kind": "external", "status": "accepted", "justification": finding.standing_note}
    return {
        "baselineState": "new" if finding.standing in ("new", "reopened") else "unchanged",
        "suppressions": [dismissal] if finding.standing == "dismissed" else [],
    }


def _result(finding: MergedFinding, by_place: str, prefix: str) -> Json:
    fingerprint = finding.key or by_place  # A report of 0.1.0 has no keys.
    level, unverified = _LEVELS[finding.severity], finding.evidence_status == "not-found"
    if not finding.leading:
        level = "note"
    folded = ", on unchanged code" if finding.on_unchanged_code else ", less likely"
    marks = {
        ", unverified": unverified,
        folded: not finding.leading,
        ", unexamined": finding.unexamined,
    }
    marked = "".join(mark for mark, applies in marks.items() if applies)
    paragraphs = (
        f"{finding.severity}{marked}: {finding.title}",
        "Its quote was not found in the source." if unverified else "",
        finding.description,
        finding.examiner_note and f"Examiner: {finding.examiner_note}",
        finding.remediation and f"Fix: {finding.remediation}",
        f"Reported by {phrases.listed(finding.confirmed_by)}; {finding.state}.",
    )
    return {
        "ruleId": fingerprint,
        "level": "warning" if unverified and level == "error" else level,
        "message": _message("\n\n".join(filter(None, paragraphs))),
        "locations": [{"physicalLocation": _location(finding, prefix)}],
        "partialFingerprints": {
            "councild/v1": by_place,
            "councild/v2": fingerprint,
            "primaryLocationLineHash": f"{fingerprint}:1",  # The only one that GitHub reads.
        },
        **_standing(finding),
        "properties": {
            "id": finding.id,
            "key": finding.key,
            "standing": finding.standing,
            "severity": finding.severity,
            "state": finding.state,
            "evidenceStatus": finding.evidence_status,
            "unverified": unverified,
            "leading": finding.leading,
            "likelihood": finding.likelihood,
            "unexamined": finding.unexamined,
            "reportedBy": list(finding.confirmed_by),
        },
    }


def _message(text: str) -> Json:
    """In SARIF's plain text, braces are placeholders and `[text](target)` is a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _brief(text: str) -> Json:
    """It is cut before it is escaped, which could otherwise leave half of a doubled brace."""
    kept = text[:_LONGEST_DESCRIPTION]
    while len(_message(kept)["text"]) >= _LONGEST_DESCRIPTION:
        kept = kept[:-10]
    return _message(kept if kept == text else f"{kept}…")


def _path(finding: MergedFinding) -> str:
    """Return its file, or "" if it names none that could be in the project."""
    path = posixpath.normpath(finding.file.replace("\\", "/"))
    return "" if re.match(r"/|~/|\w+:/|\.\.?(/|$)", path) else path


def _location(finding: MergedFinding, prefix: str) -> Json:
    """Code scanning needs a place and a line, so the project's folder and line 1 stand in."""
    path = _path(finding)
    uri = quote(prefix + path, errors="surrogateescape") or "."
    line = max(finding.line or 1, 1) if path else 1
    return {"artifactLocation": {"uri": uri, "uriBaseId": ROOT}, "region": {"startLine": line}}


def _anchor(finding: MergedFinding) -> str:
    """Return the line of source at which a verified quote starts, however much of it was quoted."""
    if finding.evidence_status not in ("verified", "moved"):
        return " ".join(re.findall(r"\w+", finding.title.casefold())) or finding.title
    opening = "".join(finding.evidence.strip().partition("\n")[0].split())
    lines = ("".join(line.split()) for line in finding.excerpt.split("\n"))
    source = dict(enumerate(lines, finding.excerpt_line or 1))
    cited = finding.line or 1
    holding = (number for number, line in source.items() if opening in line)
    start = min(holding, key=lambda number: abs(number - cited), default=cited)
    return source.get(start) or opening


def _fingerprints(findings: Sequence[MergedFinding], prefix: str) -> dict[str, str]:
    """Return, for each finding's id, a fingerprint that needs no thread.

    Findings with one anchor are numbered in file order.
    """
    seen: Counter[tuple[str, str]] = Counter()
    prints = {}
    for finding in sorted(
        findings, key=lambda f: (f.line or 0, SEVERITIES.index(f.severity), f.title)
    ):
        place = (prefix + _path(finding), _anchor(finding))
        seen[place] += 1
        prints[finding.id] = digest(*place, seen[place])
    return prints
