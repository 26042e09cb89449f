"""An `Opinion` is what a councillor says. It serves every stage, and each asks for a part."""

import re
from typing import Literal, get_args

from pydantic import Field

from councild.model.base import Value, digest

# `divided` is a bridge whose own council had no majority: present, but on neither side.
# `abstain` is an answer with no vote, in any mode.
Position = Literal["support", "oppose", "conditional", "need-info", "divided", "abstain"]
Confidence = Literal["high", "medium", "low"]
Severity = Literal["CRITICAL", "HIGH", "MEDIUM", "LOW", "INFO"]
Verdict = Literal["PASS", "CONCERNS", "FAIL"]
Stance = Literal["confirm", "challenge", "downgrade", "withdraw", "park"]
Mechanism = Literal["missing-assumption", "alternative-explanation", "does-not-apply"]

ABSTAIN: Position = "abstain"
SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # Gravest first.
CONFIDENCES: tuple[Confidence, ...] = get_args(Confidence)  # Highest first.
GRAVE: tuple[Severity, ...] = ("CRITICAL", "HIGH")
# In a claim, it is that claim's source. It may hold a pair of parentheses.
URL = re.compile(r"(?i:https?)://(?:[^\s<>()\[\]“”\"]|\([^\s<>()]*\))*(?:[\w/]|\([^\s<>()]*\))")


class Citation(Value):
    """A place in the project, and what is claimed to stand there."""

    file: str = ""
    line: int | None = None
    quote: str = ""


class Finding(Citation):
    id: str = ""
    severity: Severity
    title: str
    description: str = ""
    fix: str = ""
    test: str = ""
    domains: tuple[str, ...] = ()
    withdrawn: bool = False
    disputed: bool = False  # Its author lists it, and does not stand behind it.
    original: str = ""  # In a transcription: the words of the original that give it.
    wont_fix: str = ""  # A person's reason. It is never written for a model, so none gives one.


class Proposal(Value):
    id: str = ""
    title: str
    description: str = ""
    tradeoffs: str = ""
    derived_from: tuple[str, ...] = ()
    merged_from: tuple[str, ...] = ()
    supersedes: tuple[str, ...] = ()


class Observation(Value):
    id: str = ""
    claim: str
    sources: tuple[str, ...] = ()  # Each may have a quote, which `sources.split` finds.
    confidence: Confidence | None = None


class Response(Citation):
    """A reply in debate to one point: a finding, proposal, observation or position."""

    point: str
    stance: Stance
    mechanism: Mechanism | None = None
    reason: str = ""
    severity: Severity | None = None


class Grading(Value):
    """The examiner's word on one point: how likely it is, and how it stands to others."""

    point: str
    about: str = ""  # Its title, for whoever reads the file.
    likelihood: int | None = None  # From 0 to 9.
    same_as: tuple[str, ...] = ()
    differs_from: tuple[str, ...] = ()
    contradicts: tuple[str, ...] = ()
    path: str = ""  # How the code comes to fail, or the line that prevents it.
    supports: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    why: str = ""  # It replaces them.


class Fix(Value):
    """The examiner's ruling that an earlier finding is fixed, with the new code that shows it."""

    point: str
    about: str = ""
    file: str = ""
    line: int | None = None
    quote: str = ""
    reason: str = ""

    @property
    def citation(self) -> Citation:
        return Citation(file=self.file, line=self.line, quote=self.quote)


class Risk(Value):
    risk: str
    severity: Severity | None = None
    mitigation: str = ""
    raised_by: tuple[str, ...] = ()


class OptionCase(Value):
    option: str
    case_for: str = ""
    case_against: str = ""


class Specialist(Value):
    name: str
    role: str = ""


class Clarification(Value):
    question: str
    choices: tuple[str, ...] = ()


class Opinion(Value):
    position: Position | None = None
    choice: str = ""  # One of the question's options, spelt as the request spells it.
    scores: dict[str, int] = {}
    verdict: Verdict | None = None
    conditions: tuple[str, ...] = ()
    summary: str = ""
    analysis: str = ""
    evidence: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    ungraded: tuple[str, ...] = ()  # Listed as findings, with no severity that could be read.
    proposals: tuple[Proposal, ...] = ()
    observations: tuple[Observation, ...] = ()
    responses: tuple[Response, ...] = ()
    assumptions: tuple[str, ...] = ()
    risks: tuple[str, ...] = ()
    recommendations: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    verification: tuple[str, ...] = ()
    would_change: tuple[str, ...] = ()
    open_questions: tuple[str, ...] = ()
    confidence: Confidence | None = None
    confidence_reason: str = ""
    change_reason: str = ""
    values_split: bool = False  # The disagreement is about what matters, not about facts.
    veto: str = ""
    veto_finding: str = ""  # The id or title of its own finding, with which the veto falls.
    veto_lifted: bool = False
    unable: str = ""  # Why there is no answer, such as material that could not be opened.
    original: str = ""  # In a transcription: the words that give the position, choice or verdict.
    not_findings: tuple[str, ...] = ()  # In a transcription: lines that only look like items.
    gradings: tuple[Grading, ...] = ()  # The examiner's.
    fixes: tuple[Fix, ...] = ()

    # The chair's, in the record.
    headline: str = ""
    option_cases: tuple[OptionCase, ...] = ()
    risk_register: tuple[Risk, ...] = ()

    # The chair's, in a frame.
    restated: str = ""
    answer_kind: str = ""
    candidates: tuple[str, ...] = ()
    specialists: tuple[Specialist, ...] = ()  # In cross-review: one that the council lacks.
    clarifications: tuple[Clarification, ...] = ()

    @property
    def vote_key(self) -> str:
        return digest(self.position, self.choice, self.scores, self.verdict)[:8]


# The field that a council asks round 1 for. A reader needs it to know what it may have missed.
Wanted = Literal["position", "choice", "recommendations", "findings", "proposals", "observations"]
ReadingKind = Literal["typed", "exact", "loose", "transcribed"]


class Unread(Value):
    """A part of a file that may hold a finding, a vote or a veto, and could not be read."""

    line: int
    text: str


class Reading(Value):
    """What the text of a councillor file, or a model's answer, was found to say."""

    opinion: Opinion = Field(default_factory=Opinion)  # A plain default is deep-copied each time.
    kind: ReadingKind = "loose"
    unread: tuple[Unread, ...] = ()
    problem: str = ""  # Why it cannot be trusted as read, and what to change. Then it is no vote.
    title: str = ""  # The first heading or the declared seat, which may name a seat.
    model: str = ""  # The model that the file declares.
    draft: bool = False


EvidenceStatus = Literal["verified", "moved", "not-found", "none"]


class Evidence(Value):
    """The result of looking for a citation's quote in the source."""

    status: EvidenceStatus = "none"
    file: str = ""
    line: int | None = None
    page: int | None = None  # In a document that has pages.
    excerpt: str = ""  # A few redacted lines around the place.
    excerpt_line: int | None = None  # The number of the excerpt's first line.
    removed: bool = False  # The quote is only among the lines that the change removed.
    no_file: bool = False  # The file that it names is not there.
    is_withheld: bool = False  # The file may be there, and is not to be read.
    is_ours: bool = False  # The file is a copy of a page that a council wrote.

    @property
    def found(self) -> bool:
        return self.status in ("verified", "moved")
