"""A `Report` is `summary.json`, the `.outputs` record, and the source of every page.

This is a public format. Fields may be added; none may be renamed, removed or given a new meaning.
"""

from typing import Literal

from councild.model.base import Value
from councild.model.case import Case, Remark
from councild.model.material import Material, Omission, Reviewed
from councild.model.opinion import (
    Confidence,
    Observation,
    OptionCase,
    Position,
    ReadingKind,
    Risk,
    Unread,
)
from councild.model.request import CLERK, FILE, ArtifactType, Depth, Mode, Shape

Status = Literal[
    "draft", "invalid", "held", "running", "waiting", "decided",
    "stale", "partial", "no-quorum", "over-budget", "cancelled",
]  # fmt: skip
SeatStatus = Literal[
    "pending", "running", "answered", "unclear", "failed", "skipped", "halted", "withdrawn"
]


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
    def has_model_chair(self) -> bool:
        """Like `chair`, it means something only once seats are chosen."""
        return self.chair not in (CLERK, FILE)

    @property
    def veto_clause(self) -> str:
        """What a standing veto adds to the headline."""
        is_refused = self.verdict == "FAIL" or self.decision.outcome == "reject"
        clause = f", {'and' if is_refused else 'but'} a veto stands"
        return clause if self.veto and self.veto.standing else ""
