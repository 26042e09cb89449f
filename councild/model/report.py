"""A `Report` is `summary.json`, the `.outputs` record, and the source of every page.

This is a public format. Fields may be added; none may be renamed, removed or given a new meaning.
"""

from typing import Literal

from councild.model.base import Value
from councild.model.material import Material, Omission, Reviewed
from councild.model.opinion import (
    Confidence,
    EvidenceStatus,
    Mechanism,
    Observation,
    OptionCase,
    Position,
    ReadingKind,
    Risk,
    Severity,
    Stance,
    Unread,
    Verdict,
)
from councild.model.request import ArtifactType, Depth, Mode, Shape
from councild.model.thread import Anchor, SourceCheck, Thread

Status = Literal[
    "draft", "invalid", "held", "running", "waiting", "decided",
    "stale", "partial", "no-quorum", "over-budget", "cancelled",
]  # fmt: skip
SeatStatus = Literal[
    "pending", "running", "answered", "unclear", "failed", "skipped", "halted", "withdrawn"
]
Outcome = Literal[
    "adopt", "adopt-with-conditions", "reject", "need-info", "split", "recommendation", "synthesis"
]
Consensus = Literal["unanimous", "strong", "weak", "none"]
ProposalState = Literal[
    "proposed", "expanded", "challenged", "revised", "merged",
    "split", "accepted", "rejected", "parked", "superseded",
]  # fmt: skip


class Remark(Value):
    """Something said, and who said it."""

    seats: tuple[str, ...]
    text: str


class Doubt(Value):
    """Something that a step could not do. No council passes while it has one."""

    kind: Literal["unread", "objection", "absent", "unseen", "skipped"]
    text: str
    remedy: str


class SeatReport(Value):
    name: str
    title: str
    runtime: str
    model: str | None = None
    family: str | None = None
    status: SeatStatus
    reason: str = ""
    file: str
    sha256: str | None = None
    reading: ReadingKind | None = None
    unread: tuple[Unread, ...] = ()
    position: Position | None = None
    stance: str = ""  # Its position, choice or verdict: whichever the question calls for.
    first_stance: str = ""  # The same at the end of round 1.
    confidence: Confidence | None = None
    summary: str = ""
    gaps: tuple[str, ...] = ()
    weight: float = 1
    edited: bool = False
    older_than_question: bool = False
    walk_in: bool = False
    sent_back: bool = False  # Its first answer gave no evidence and no risks.
    suggested: bool = False
    fallback_from: str | None = None
    bridge_status: Literal["COMPLETED", "SKIPPED", "HALTED"] | None = None
    degraded: bool = False


class SourceFinding(Value):
    bridge: str
    finding_id: str
    severity: Severity
    title: str
    description: str = ""
    file: str = ""
    line: int | None = None
    evidence: str = ""
    evidence_status: EvidenceStatus = "none"


class MergedFinding(Value):
    id: str = ""  # Its rank in this report.
    key: str = ""  # It lasts from sitting to sitting.
    standing: Literal["new", "open", "reopened", "fixed", "dismissed"] = "new"
    rechecked: bool = True  # False if it is only carried on, or nobody checked its fix.
    standing_note: str = ""  # How it was fixed, or who dismissed it and why.
    on_unchanged_code: bool = False
    anchor: Anchor = ""
    firm: bool = False  # A person or a whole bridge stands by it.
    severity: Severity
    title: str
    description: str = ""
    file: str = ""
    line: int | None = None
    evidence: str = ""
    evidence_status: EvidenceStatus = "none"
    page: int | None = None  # On which its quote was found, in a document.
    excerpt: str = ""
    excerpt_line: int | None = None
    remediation: str = ""
    test: str = ""
    domains: tuple[str, ...] = ()
    state: Literal["confirmed", "downgraded", "disputed", "withdrawn"] = "confirmed"
    confirmed_by: tuple[str, ...] = ()  # Seats that reported it on their own.
    endorsed_by: tuple[str, ...] = ()  # Seats that agreed once they had seen it.
    source_bridge: str | None = None
    source_findings: tuple[SourceFinding, ...] = ()
    positions: tuple[Remark, ...] = ()  # Both sides, if it was challenged.
    model_confirmed: bool = False
    runtime_confirmed: bool = False
    evidence_confirmed: bool = False
    shared_cli_path: bool = False
    raised_in: str = "opinions"  # The round in which it was first reported.
    survived_devils_advocate: bool = False
    likelihood: int | None = None  # The examiner's, from 0 to 9.
    examiner_note: str = ""  # How the code comes to fail, or the line that prevents it.
    contradicts: tuple[str, ...] = ()  # Titles of findings that cannot also be true.
    unexamined: bool = False  # It came or changed after the examiner spoke, or was passed over.
    leading: bool = True  # False if it is folded under "Less likely".
    withdrawn_because: Remark | None = None


class ProposalReport(Value):
    id: str
    title: str
    description: str = ""
    tradeoffs: str = ""
    state: ProposalState
    history: tuple[ProposalState, ...] = ()
    authors: tuple[str, ...] = ()
    backed_by: tuple[str, ...] = ()
    objections: tuple[Remark, ...] = ()
    derived_from: tuple[str, ...] = ()
    merged_from: tuple[str, ...] = ()
    supersedes: tuple[str, ...] = ()


class ObservationReport(Value):
    id: str
    key: str = ""
    standing: Literal["current", "contested", "superseded"] = "current"
    rechecked: bool = True  # False if it is only carried on from an earlier sitting.
    superseded_by: str = ""  # A key.
    superseded_because: str = ""
    claim: str
    sources: tuple[str, ...] = ()
    source_checks: tuple[SourceCheck, ...] = ()
    confidence: Confidence
    observed_by: tuple[str, ...] = ()
    contradictions: tuple[Remark, ...] = ()


class ChallengeNote(Value):
    round: str
    seat: str
    against: str  # The seat whose point it was.
    subject: str
    stance: Stance
    mechanism: Mechanism | None = None
    reason: str = ""
    counted: bool = True


class Contribution(Value):
    seat: str
    file: str
    sha256: str
    summary: str = ""
    moved_from: str = ""
    moved_to: str = ""
    change_reason: str = ""
    would_change: tuple[str, ...] = ()


class DebateRound(Value):
    name: str
    points: tuple[str, ...] = ()  # What was in dispute, and between whom.
    contributions: tuple[Contribution, ...] = ()
    absent: tuple[Omission, ...] = ()


class Decision(Value):
    outcome: Outcome | None = None
    consensus: Consensus | None = None
    choice: str | None = None  # The winning option.
    confidence: Confidence | None = None


class VoteRow(Value):
    option: str
    score: float
    by_seat: dict[str, float] = {}


class Vote(Value):
    method: str
    weights: dict[str, float] = {}
    rows: tuple[VoteRow, ...] = ()


class Case(Value):
    """What code makes of the opinions. No prose from the chair can change any of it."""

    verdict: Verdict | None = None
    decision: Decision = Decision()
    headline: str = ""
    grounds: str = ""  # The rule that gave the outcome.
    doubts: tuple[Doubt, ...] = ()
    tally: dict[str, tuple[str, ...]] = {}  # Stance, and the seats that hold it.
    vote: Vote | None = None
    dissent: tuple[Remark, ...] = ()
    conditions: tuple[Remark, ...] = ()  # Those that the winning side set.
    multi_source_confirmed: tuple[MergedFinding, ...] = ()
    single_source_findings: tuple[MergedFinding, ...] = ()
    disputed_findings: tuple[MergedFinding, ...] = ()
    integration_findings: tuple[MergedFinding, ...] = ()
    withdrawn_findings: tuple[MergedFinding, ...] = ()
    fixed_findings: tuple[MergedFinding, ...] = ()  # Since the sitting before.
    dismissed_findings: tuple[MergedFinding, ...] = ()
    ranking: tuple[str, ...] = ()  # Ids of all findings but the withdrawn, the weightiest first.
    challenge_notes: tuple[ChallengeNote, ...] = ()
    proposals: tuple[ProposalReport, ...] = ()
    observations: tuple[ObservationReport, ...] = ()
    superseded_observations: tuple[ObservationReport, ...] = ()
    progress: str = ""  # Since the sitting before, such as "2 fixed, 1 still open, 1 new".
    thread: Thread | None = None  # What the next sitting starts from.

    @property
    def findings(self) -> list[MergedFinding]:
        groups = (
            self.multi_source_confirmed,
            self.single_source_findings,
            self.disputed_findings,
            self.integration_findings,
        )
        by_id = {finding.id: finding for group in groups for finding in group}
        return [by_id[name] for name in self.ranking]


class Minutes(Value):
    """The prose of a decision: the chair's, or the councillors' own as the clerk took it down."""

    chair: str = ""
    answer: str = ""  # In one line.
    conditions_in_brief: tuple[str, ...] = ()
    option_cases: tuple[OptionCase, ...] = ()
    risk_register: tuple[Risk, ...] = ()
    synthesis_notes: str = ""
    rationale: str = ""
    risks: tuple[Remark, ...] = ()
    assumptions: tuple[Remark, ...] = ()
    alternatives: tuple[Remark, ...] = ()
    verification: tuple[Remark, ...] = ()
    would_change: tuple[Remark, ...] = ()
    open_questions: tuple[Remark, ...] = ()
    next_actions: tuple[Remark, ...] = ()


class Frame(Value):
    """How a model read the request, before any seat answered."""

    by: str  # The chair, or a bridge.
    question: str = ""
    specialists: tuple[str, ...] = ()


class Quorum(Value):
    required: int = 0
    received: int = 0
    met: bool = False
    awaited: tuple[str, ...] = ()  # Seats that it cannot do without.


class Veto(Value):
    standing: bool
    reasons: tuple[Remark, ...]
    overridden: str | None = None  # The reason that a person recorded.


class Gate(Value):
    gate: Literal["A", "B", "C"]
    status: Literal["pending", "blocked", "waiting", "approved", "running", "done", "failed"]
    digest: str = ""  # What an approval must name.
    detail: str = ""


class Question(Value):
    text: str
    options: tuple[str, ...]  # The recommended one first.
    waiting_options: tuple[str, ...] = ()  # Of those, the ones that change nothing.


class Cost(Value):
    usd: float | None = 0  # None when no call had a known price.
    calls: int = 0
    unpriced_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class HaltedBridge(Value):
    bridge: str
    halt_reason: str


class Report(Minutes, Case):
    """The state and outcome of one council."""

    schema_version: Literal[1] = 1
    type: Literal["deep-council"] = "deep-council"
    review_id: str
    timestamp: str
    revision: int = 0
    fingerprint: str = ""  # Of everything that this revision rests on.
    record_file: str = "CHAIR.md"  # Or CHAIR.proposed.md, beside one that a person edited.
    made_here: bool = True  # False if the revision came with the folder, from another machine.
    changes: tuple[str, ...] = ()  # Since the revision before.
    status: Status | Literal["ABORTED"]
    reason: str = ""
    limit: str = ""  # If it is over budget, the setting to raise. With none, a rerun carries on.
    warnings: tuple[str, ...] = ()

    question: str = ""
    mode: Mode = "decision"
    depth: Depth = "standard"
    shape: Shape = "yes-no"
    options: tuple[str, ...] = ()
    constraints: tuple[str, ...] = ()
    frames: tuple[Frame, ...] = ()
    artifact_type: ArtifactType = "mixed"
    scope_confidence: Confidence = "medium"
    scope_assumptions: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    follows: str | None = None
    result_of: str | None = None  # The session whose worktree was reviewed.
    next_sitting: str | None = None  # The session that reviews what this one's implementer did.
    deadline: str | None = None

    seats: tuple[SeatReport, ...] = ()
    ignored_files: tuple[Omission, ...] = ()
    unread_files: tuple[Omission, ...] = ()  # Of those, the ones that may be meant as opinions.
    quorum: Quorum = Quorum()
    first_tally: dict[str, tuple[str, ...]] = {}
    veto: Veto | None = None
    ratified_by: tuple[str, ...] = ()
    gates: tuple[Gate, ...] = ()
    debate_rounds: int = 0
    debate: tuple[DebateRound, ...] = ()
    debate_ended: str = ""
    stages_skipped: tuple[Omission, ...] = ()

    bridges_invoked: tuple[str, ...] = ()
    bridges_available: tuple[str, ...] = ()
    bridges_skipped: tuple[str, ...] = ()
    bridges_attempted: tuple[str, ...] = ()
    bridges_halted: tuple[str, ...] = ()
    skip_reasons: dict[str, str] = {}
    auto_skipped_halted_bridges: tuple[HaltedBridge, ...] = ()
    abort_reason: str | None = None
    partial_coverage: bool = False
    # What `research_first` found. In research mode it is among the `observations` instead.
    researched: tuple[Observation, ...] = ()
    pack: Material = Material()
    reviewed: Reviewed | None = None
    domains_covered: tuple[str, ...] = ()
    intensity: Literal["quick", "standard", "thorough"] = "standard"
    fallback: bool = False

    council_type: Literal["agent-council", "model-council", "runtime-council", "deep-council"] = (
        "agent-council"
    )
    single_model: bool = False
    diversity_sources: tuple[str, ...] = ()
    participants: tuple[str, ...] = ()
    models_used: tuple[str, ...] = ()
    runtimes_used: tuple[str, ...] = ()
    toolchains_used: tuple[str, ...] = ()
    exchange_modes_used: tuple[str, ...] = ()
    debate_layers: int = 0
    context_policy: Literal[
        "minimal-non-leading",
        "packetized-summary",
        "full-context",
        "targeted-challenge",
        "earlier-claims",
    ] = "minimal-non-leading"

    cost: Cost = Cost()
    estimate: Cost = Cost()  # For the whole council, if the seats agree.
    estimate_if_split: Cost = Cost()  # If they disagree through every round.
    most_usd: float | None = None  # No call is given a cap that could take the bill past it.

    @property
    def known_mode(self) -> Mode | None:
        """Until seats are chosen, `mode` is only its default."""
        return self.mode if self.seats or self.headline else None

    @property
    def veto_clause(self) -> str:
        """What a standing veto adds to the headline."""
        is_refused = self.verdict == "FAIL" or self.decision.outcome == "reject"
        clause = f", {'and' if is_refused else 'but'} a veto stands"
        return clause if self.veto and self.veto.standing else ""
