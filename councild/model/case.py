"""A `Case` is what code makes of the opinions: the findings, the vote and the outcome.

Every `Report` holds one, so these values are part of its public format.
"""

from typing import Literal

from councild.model.base import Value
from councild.model.opinion import (
    Confidence,
    EvidenceStatus,
    Mechanism,
    Severity,
    Stance,
    Verdict,
)
from councild.model.thread import Anchor, SourceCheck, Thread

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
    leading: bool = True  # False if it is folded: less likely, or new on unchanged code.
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
