"""A `Snapshot` is all that the planner sees of a session: its folder and its ledger rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from councild.model.base import Value
from councild.model.call import Profile, Result
from councild.model.case import Case
from councild.model.config import Limits
from councild.model.material import Exported, Material, Omission, Reviewed
from councild.model.opinion import Evidence, Reading, ReadingKind
from councild.model.report import Report, SeatReport
from councild.model.request import BridgeSetting, Mode, Persona, Request, Roster, Seat, Shape
from councild.model.thread import Dismissal, Thread

CONTEXT = "CONTEXT.md"
CHAIR = "CHAIR.md"
PROPOSED = "CHAIR.proposed.md"
QUESTIONS = "QUESTIONS.md"
RESEARCH = "RESEARCH.md"
DELIBERATION = "DELIBERATION.md"
PLAN = "PLAN.md"
HANDED_OFF = "reviews/handoff/result.md"  # What the implementer did.
FRAME = "reviews/frame.md"
EXAMINER = "reviews/examiner.md"
RECORD = "record.json"
CODE = "code.json"
DRIVER = "driver.json"
HANDOFF = "handoff.json"
MERGED = "report-"  # Starts the name of a report that is seated beside the others.
SEAL_VERSION = 2  # From 2 on, a generated councillor file is in the exact form.
EXPORT_KEPT = 86400  # Seconds, once a session is deleted or has one of these statuses.
STALLED = ("no-quorum", "stale", "invalid", "over-budget", "cancelled", "draft", "held")

Stage = Literal[
    "frame", "research", "opinion", "transcription", "review", "revision", "debate",
    "integration", "examination", "chair", "plan", "implement"
]  # fmt: skip


class Seal(Value):
    """The provenance that ends a generated file. It shows who wrote it, and grants nothing."""

    version: int = 1
    session: str
    request: str
    job: str  # The key of the job, or the verdict, that it came from.
    file: str
    runtime: str = ""
    model: str = ""
    reading: ReadingKind | None = None  # Of the reply that it was written from.
    debate: int = 0  # The last round of debate whose vote or veto it shows.
    vote: str = ""  # A hash of that vote, which tells whether an edit has left it alone.
    revision: int = 0
    at: str = ""  # When the revision was made.
    started: int = 0  # When the council began, which a deadline counts from.


@dataclass(frozen=True, kw_only=True)
class Page:
    """A Markdown file in the session folder, once it has stopped changing."""

    path: str
    sha256: str
    twin: str = ""  # Its hash with the other kind of line ending.
    text: str = ""  # Redacted.
    words_key: str = ""  # Its identity in a job key: new line endings or wrapping buy nothing.
    content: str = ""  # A hash of all of it, whatever its encoding and line endings.
    seal: Seal | None = None
    ours: bool = False  # It still matches its seal, so replacing it loses nobody's work.
    reading: Reading = field(default_factory=Reading)

    def had(self, sha256: str | None) -> bool:
        """Tell whether that is its hash, or would be but for the line endings that git gave it."""
        return bool(sha256) and sha256 in (self.sha256, self.twin)

    @property
    def version(self) -> str:
        return f"{self.sha256} {self.path}"


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """One launch, recorded before it happened."""

    id: int
    question: str  # The question's key, as wherever a question is remembered.
    key: str
    stage: Stage
    seat: str
    runtime: str
    kind: str
    model: str | None = None
    usd: float | None = None  # The estimate, until the real cost is known.
    billed: bool = True  # False on a subscription.
    cap: float | None = None  # The most that it may cost.
    short: bool = False  # Its runtime stops at the cap, which more money would have raised.
    prompt_tokens: int = 0  # As estimated.
    prompt_sha256: str = ""  # Empty until it is sent.
    redactions: Mapping[str, int] = field(default_factory=dict)  # In the prompt, beyond the pack.
    started: float = 0
    ended: float | None = None
    result: Result | None = None
    reading: Reading = field(default_factory=Reading)

    @property
    def committed(self) -> float:
        """The dollars that count against a limit: its cap, until it ends."""
        return ((self.result is None and self.cap) or self.usd or 0) * self.billed

    @property
    def ran_dry(self) -> bool:
        """Whether it failed for want of money, under a cap that a limit had kept low.

        A reply can be cut off well short of its cap, since room is kept for a request after it.
        """
        failed = self.result is not None and self.result.fault in ("unusable", "fatal")
        is_capped = self.short and self.stage != "implement"
        return bool(failed and is_capped and self.cap and 4 * (self.usd or 0) >= self.cap)


class Order(Value):
    """What a person asked for, or an action achieved. It comes by the ledger, never the folder."""

    id: int = 0
    kind: Literal[
        "look", "approve", "cancel", "rerun", "revise", "accept", "accept-plan", "override-veto",
        "skip-halted", "handed-off", "shelved", "take-over", "dismissals", "review-next",
        "convened",
    ]  # fmt: skip
    seat: str = ""
    note: str = ""
    digest: str = ""  # Of what is approved. A file with this hash is whole, and need not settle.
    request: str = ""  # With `approve`: a hash of the CONTEXT.md that it is for.
    debate: bool = False
    fresh: bool = False


class Round(Value):
    """A round is opened once, so that a later edit does not buy the debate again."""

    seats: tuple[str, ...] = ()
    quorate_at: float | None = None
    closed: tuple[str, ...] = ()  # Seats that it waits for no longer.
    points: tuple[str, ...] = ()  # What it was opened on.
    saw: dict[str, str] = {}  # By seat: the `words_key` of each file that its speakers were shown.


class Amendment(Value):
    """The request as a ticked box in QUESTIONS.md left it."""

    mode: Mode | None
    artifacts: tuple[str, ...]
    diff: str | None


class Facts(Value):
    """What an outcome rests on beyond the files. `record.json` carries it to other machines."""

    question: str = ""
    started: float = 0
    amendment: Amendment | None = None
    roster: Roster | None = None
    earlier: Thread | None = None  # As the sitting before left it.
    dismissals: tuple[Dismissal, ...] = ()
    waived: tuple[str, ...] = ()  # Keys that were dismissed for a `Status: won't fix` in a file.
    specialist: Seat | None = None  # Added to it for a gap that was named in debate.
    clarified: dict[str, str] | None = None  # The chair's questions, and the asker's answers.
    done_without: tuple[str, ...] = ()  # Documents with no text, which the asker let pass.
    material: Material = Field(default_factory=Material)
    seen: str = ""  # As in `Exported`.
    seen_in: str = ""  # The key of that export.
    reviewed: Reviewed | None = None
    rounds: dict[str, Round] = {}
    filled: dict[str, str] = {}  # Path, and the job it was seen to answer: now absent is withdrawn.
    cut_packs: tuple[str, ...] = ()  # "JOB RUNTIME", for each that got only the start of the pack.
    opened: dict[str, tuple[str, ...]] = {}  # By job: the documents that its runtime opened.
    edited_from: Thread | None = None  # What THREAD.md showed when a person edited it.
    first_stances: dict[str, str] = {}
    takes: dict[str, int] = {}  # How often a person asked for a seat or stage again.
    notes: dict[str, str] = {}  # And what they said.
    vetoes: dict[str, str] = {}  # By seat. Deleting a file does not lift its veto.
    beside_veto: dict[str, str] = {}  # By seat: a hash of its file's prose, as it was then.
    overrides: dict[str, str] = {}  # Digest of a veto, and why a person overrode it.
    chaired: dict[str, str] = {}  # Gist of a CHAIR.md written by hand, and the outcome it was for.


class Basis(Value):
    """What a revision was computed from. While that is unchanged, it is not computed again."""

    fingerprint: str
    inputs: str = ""  # A hash of the files and the settings.
    synthesis: str  # Names the case together with the chair's words.
    machine: str = ""  # Where it was computed.
    absent: tuple[SeatReport, ...] = ()  # These can change without making a revision.


class Proceedings(Facts):
    """What the planner remembers of the current question. A new question starts a new one."""

    basis: Basis | None = None
    calls_weighed: int = 0  # How many had ended when the basis was noted.
    inherited: tuple[str, ...] = ()  # Seats that sat elsewhere. Only `rerun` launches them here.
    skip_halted: bool = False
    sends_back: bool = False  # Not if 0.1.0 took up the question: an upgrade buys nothing again.
    concluded: bool = False
    shelved: tuple[str, ...] = ()  # Pages added to the corpus.
    offered: str = ""  # Gate A: the first text that waited there, which a person has been shown.
    accepted: str = ""  # Gate A: the text that they accepted.
    accepted_plan: str = ""  # Gate B.
    worktree: str = ""  # Gate C.


class Record(Value):
    """`record.json`: the latest revision, with all that another machine needs to carry on from it.

    It grants nothing: permission to spend, and the gates, are only ever in the ledger.
    """

    version: Literal[1] = 1
    basis: Basis
    facts: Facts
    evidence: dict[str, Evidence] = {}
    report: Report


class Memory(Value):
    """What the planner remembers of a session from one look to the next.

    `owed` and `current.concluded` say where it stands:

        owed   concluded
        yes    no          On its way to a first verdict. A changed question starts over.
        no     yes         Decided. Edits make revisions, up to a limit; a new question is stale.
        yes    yes         After `rerun`: as the first row, but the debate is not held again.
    """

    approved: bool = False
    requests: tuple[str, ...] = ()  # Hashes of each CONTEXT.md that was written or approved here.
    claim: Literal["", "if needed", "now"] = ""  # A person has asked for it to be driven here.
    cancelled: bool = False
    owed: bool = True  # A verdict has been asked for and not yet given.
    forgiven: int = 0  # Failures up to this attempt no longer count against a job.
    counted_from: int = 0  # Chairs after this attempt count against `limits.auto_revisions`.
    restarts: int = 0
    next_request: str = ""  # The CONTEXT.md of the review that follows the hand-off.
    next_sitting: str = ""  # Its name, once it has been convened.
    questions: tuple[str, ...] = ()
    shapes: dict[str, Shape] = {}  # `Request.key`, and the kind of answer first asked under it.
    written_for: dict[str, str] = {}  # A person's `Page.version`, and the question it answered.
    current: Proceedings = Field(default_factory=Proceedings)


class Machine(Value):
    """`driver.json`: the one machine that spends and writes for a session."""

    id: str = ""
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class Checkout:
    """What git says of a session's folder."""

    request: str = ""  # A hash of CONTEXT.md as git has it, if it does.
    is_shared: bool = False  # It tracks `driver.json`.
    has_edits: bool = False  # A Markdown file was changed here, and is not committed.


@dataclass(frozen=True)
class Spending:
    usd: float = 0
    calls: int = 0
    held: float = 0  # Of `usd`: the caps of calls in flight, most of which will soon be free again.


@dataclass(frozen=True)
class Usage:
    """The mean of some past calls."""

    engine: str = ""  # Their model, or else their runtime. Empty if they had several.
    usd: float | None = None
    input_tokens: float = 0
    output_tokens: float = 0
    characters: float = 0  # Of the answer, which leaves out the thinking.
    input_share: float = 1  # The tokens that were read, over those that were expected.
    input_excess: float = 0  # And less them.


@dataclass(frozen=True)
class Brevity:
    """How much is kept of whatever need not stay whole."""

    length: int  # Characters of each passage of prose.
    count: int  # Findings, proposals and other items, of each kind.
    once: bool = False  # Of the tellings of one grave finding, only the first stays whole.


@dataclass(frozen=True)
class Exhibit:
    """Text shown to a councillor as data. Without `briefly` it is shown whole or not at all."""

    label: str
    text: str
    briefly: Callable[[Brevity], str] | None = field(default=None, compare=False)
    spared: bool = False  # It is shortened only once the other seats' prose has been.
    shared: bool = False  # Every call of the council shows it, so it goes where it is cached.


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    id: str
    name: str
    request: Request = field(default_factory=Request)
    request_hash: str = ""  # Of all of CONTEXT.md.
    problem: str = ""  # Why the request cannot be used.
    pages: Mapping[str, Page] = field(default_factory=dict)
    ignored: tuple[Omission, ...] = ()
    unopened: tuple[Omission, ...] = ()  # Of those, the ones that may hold an answer.
    record: Record | None = None
    stated: Report | None = None  # The little that CHAIR.md tells, in a folder with no record.
    settling: tuple[str, ...] = ()  # Files still being saved. `pages` has their last whole text.
    ticked: frozenset[str] = frozenset()  # In QUESTIONS.md.
    background: tuple[Exhibit, ...] = ()  # From the council that this one follows.
    earlier: Thread | None = None
    dismissals: tuple[Dismissal, ...] | None = None  # These two are read only when they may count.
    bridge_settings: Mapping[str, BridgeSetting] = field(default_factory=dict)
    # Cases that earlier plans computed, each with its transcript. It affects only speed.
    cases: list[tuple[object, Case]] = field(default_factory=list, compare=False)

    machine: Machine = field(default_factory=Machine)  # This one.
    driver: Machine | None = None
    checkout: Checkout = Checkout()
    code_now: Reviewed | None = None  # The code as it is now, if a plan has just asked.

    memory: Memory = field(default_factory=Memory)
    orders: tuple[Order, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    evidence: Mapping[str, Evidence] = field(default_factory=dict)
    last: Report | None = None  # The latest revision.
    exports: Mapping[str, Exported] = field(default_factory=dict)  # Those on disk, by key.
    obstacle: str = ""  # Why the export or the worktree could not be made just now.

    profiles: Mapping[str, Profile] = field(default_factory=dict)
    personas: Mapping[str, Persona] = field(default_factory=dict)
    attended: bool = False  # Someone can be asked what to do about a bridge that halts.
    limits: Limits = field(default_factory=Limits)
    spent_today: Spending = Spending()
    # From before this session: by stage, and by model, runtime or kind of runtime.
    history: Mapping[tuple[str, str], Usage] = field(default_factory=dict)
    tomorrow: float = float("inf")  # When the daily limits start again.

    @property
    def has_calls_in_flight(self) -> bool:
        return any(attempt.result is None for attempt in self.attempts)

    @property
    def latest_attempt(self) -> int:
        return max((attempt.id for attempt in self.attempts), default=0)
