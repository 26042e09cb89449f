"""This module knows what people call the parts of an opinion, in headings, labels and JSON."""

import re
from functools import lru_cache
from typing import NamedTuple

from councild.documents.opinion.loose.values import words

# Parts of a whole opinion. `assessment` and `recommendation` may state a position or be prose.
PARTS = words.spellings(
    {
        "position": "position, stance, vote, position statement",
        "assessment": "assessment, decision, conclusion, opinion, bottom line",
        "recommendation": "recommendation",
        "choice": "choice, option, chosen option, preferred option, recommended option, "
        "selected option, preference, pick",
        "scores": "scores, score, option scores, ratings, scoring",
        "verdict": "verdict, review verdict",
        "veto": "veto, veto reason, veto over, veto finding",
        "confidence": "confidence, confidence level, confidence score, level of confidence",
        "confidence_reason": "confidence reason, confidence rationale",
        "change_reason": "change reason, reason for change, why i changed my mind",
        "values_split": "values split",
        "question": "question, council question",
        "summary": "summary, executive summary, tl dr, tldr, synthesis notes",
        "analysis": "analysis, detailed analysis, reasoning, rationale",
        "evidence": "evidence, evidence research, evidence and research, sources, references",
        "findings": "findings, outputs, issues, multi source confirmed",
        "disputed": "disputed, disputed findings, contested",
        "withdrawn": "withdrawn, retracted, dismissed, false positives, non issues",
        "ungraded": "ungraded, ungraded findings",
        "conditions": "conditions, condition, conditions of support, conditions for support, "
        "conditions of approval, conditions for approval, provisos",
        "proposals": "proposals, ideas",
        "observations": "observations",
        "responses": "responses, replies",
        "assumptions": "assumptions, assumption",
        "risks": "risks, risk, risks concerns, risks and concerns",
        "recommendations": "recommendations, next steps, suggestions",
        "alternatives": "alternatives, alternatives considered",
        "verification": "verification, how to verify",
        "would_change": "would change, what would change my mind, would change my mind",
        "open_questions": "open questions, questions",
    }
)

# Fields of one finding, proposal, observation or response.
FIELDS = words.spellings(
    {
        "id": "id, finding id",
        "type": "type",
        "title": "title, name, finding, issue, claim, observation, proposal, summary",
        "severity": "severity, priority, sev, level, new severity",
        "location": "location, file, path, file path, filename, where, file line, files",
        "line": "line, lines, line number, start line, line start",
        "quote": "quote, snippet, code",
        "evidence": "evidence",
        "description": "description, details, detail, problem, explanation, reason, message, body",
        "fix": "fix, action, recommendation, remediation, suggestion, suggested fix, "
        "recommended fix, solution, mitigation",
        "test": "test, tests, test notes, how to test",
        "domains": "domains, domain, category",
        "status": "status, state",
        "withdrawn": "withdrawn",
        "tradeoffs": "tradeoffs, trade offs, tradeoff, trade off",
        "derived_from": "derived from",
        "merged_from": "merged from",
        "supersedes": "supersedes",
        "sources": "sources, source",
        "confidence": "confidence",
        "point": "point, point id",
        "stance": "stance",
        "mechanism": "mechanism",
        "veto_finding": "veto over, veto finding",
    }
)

ITEMS = ("findings", "disputed", "withdrawn", "proposals", "observations", "responses")
VOTES = ("position", "assessment", "recommendation", "choice", "verdict")

# Of several statements, only those of the highest rank count. A former one never does.
FORMER, SUPERSEDED, ASIDE, PLAIN, REVISED = range(5)
_RANKS = {
    **dict.fromkeys(("revised", "updated", "final", "new", "amended"), REVISED),
    **dict.fromkeys(("initial", "original"), SUPERSEDED),
    **dict.fromkeys(("previous", "earlier", "old", "prior", "former"), FORMER),
    **dict.fromkeys(("my", "our", "overall", "preliminary", "key", "main", "current"), PLAIN),
}
_NUMBERING = re.compile(r"^[\W_]*(?:x\]|[ivx]{1,4}[.)]|[a-z][.)])?[\W\d_]*")
_ASIDE = re.compile(r"\([^()]*\)")
_FINDINGS = re.compile(
    r"(?!no )(?:\w+ ){0,3}(?:findings|issues|problems|bugs|vulnerabilities|defects|concerns)"
    r"(?: found| identified)?"
)
_GONE = re.compile(r"(?:withdrawn|retracted|dismissed|rejected|resolved|fixed) ")
_LONGEST = 80


class Name(NamedTuple):
    part: str = ""
    field: str = ""
    rank: int = PLAIN
    loose: bool = False  # Only its last word names the part, as in "Memory issues".

    def __bool__(self) -> bool:
        return bool(self.part or self.field)


def is_settled(key: str) -> bool:
    """Tell whether a list's name says that its items no longer stand."""
    return any(_GONE.match(f"{term} ") for term in words.terms(key))


def name(text: str) -> Name:
    """Return what a heading, label or key means, whatever its case, numbering or decoration."""
    return _name(text) if len(text) <= _LONGEST else Name()


@lru_cache(maxsize=1024)
def _name(text: str) -> Name:
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text).lower()
    terms = words.terms(_NUMBERING.sub("", _ASIDE.sub(" ", text)))
    ranks = [_RANKS[term] for term in words.terms(text) if _RANKS.get(term, PLAIN) != PLAIN]
    key = " ".join(term for term in terms if term not in _RANKS)
    part = PARTS.get(" ".join(terms)) or PARTS.get(key, "")
    if loose := not part and bool(_FINDINGS.fullmatch(key)):
        part = "withdrawn" if _GONE.match(key) else "findings"
    return Name(part, FIELDS.get(" ".join(terms), ""), ranks[0] if ranks else PLAIN, loose)
