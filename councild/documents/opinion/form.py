"""This module names the headings and labels of the exact form, for its writer and its readers."""

import re

from councild.model.opinion import Position

# Each section under the field that it holds, in the order of the file.
HEADINGS = {
    "question": "Question",
    "assessment": "Preliminary Assessment",
    "summary": "Summary",
    "original": "Original Words",
    "scores": "Scores",
    "analysis": "Analysis",
    "evidence": "Evidence & Research",
    "findings": "Findings",
    "ungraded": "Ungraded Findings",
    "not_findings": "Not Findings",
    "proposals": "Proposals",
    "observations": "Observations",
    "responses": "Responses",
    "assumptions": "Assumptions",
    "risks": "Risks",
    "recommendations": "Recommendations",
    "alternatives": "Alternatives",
    "verification": "How to Verify",
    "would_change": "What Would Change My Mind",
    "change_reason": "Reason for Change",
    "values_split": "Values Split",
    "confidence": "Confidence Level",
    "open_questions": "Open Questions",
    "unread": "Not Read",
}
PROSE = ("summary", "analysis", "confidence_reason", "change_reason")
LISTS = (
    "evidence",
    "ungraded",
    "not_findings",
    "assumptions",
    "risks",
    "recommendations",
    "alternatives",
    "verification",
    "would_change",
    "open_questions",
)
POSITIONS: dict[Position, str] = {
    "support": "Support",
    "oppose": "Oppose",
    "conditional": "Conditional support",
    "need-info": "Needs more information",
    "divided": "Divided council",
    "abstain": "Abstain",
}
# In front matter, it says that a file with no seal was written in this form.
MARK = {"form": "exact"}
LIFTED = "lifted"
ID = r"(?=[A-Za-z_-]{1,30}\d)[A-Za-z][A-Za-z0-9_-]{0,38}[A-Za-z0-9]"

# `Veto reason` is for a reason such as "lifted", which after `Veto` would say something else.
STATEMENTS = (
    *("position", "choice", "verdict"),
    *("veto", "veto reason", "veto over", "unable to answer"),
)
_CITED = ("location", "file", "line", "quote", "severity")
FIELDS = {
    "findings": (*_CITED, "fix", "test", "domains", "status", "original"),
    "proposals": ("trade-offs", "derived from", "merged from", "supersedes"),
    "observations": ("source", "confidence"),
    "responses": (*_CITED, "mechanism"),
}
_KEYS = "|".join(sorted({*STATEMENTS, "draft"}.union(*FIELDS.values())))
_LABEL = re.compile(rf"\s*(?:[-*+]\s+)?(\*\*)?({_KEYS})(?(1)(?::\*\*|\*\*:)|:)", re.I | re.A)


def label(line: str) -> tuple[str, str]:
    """Return the key in lower case and the value as typed, if the line has one of our labels."""
    match = _LABEL.match(line)
    return (match[2].lower(), line[match.end() :].strip()) if match else ("", "")
