"""This module has everything that the planner can ask for. `engine/actions.py` does it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from councild.model.material import Fresh, Html
from councild.model.opinion import Citation, Evidence, Opinion
from councild.model.report import Report
from councild.model.request import Request, Scope, Seat
from councild.model.session import Brevity, Exhibit, Memory, Page, Record, Seal, Spending, Stage
from councild.model.thread import Dismissal


@dataclass(frozen=True, kw_only=True)
class Job:
    """One answer to be had, and the file it will live in."""

    key: str  # A hash of its inputs: never of a prompt's wording, a time or a status.
    stage: Stage
    seat: Seat
    path: str
    title: str
    asks: tuple[str, ...]  # Fields of an Opinion.
    # Made on demand, since on most looks a job has its answer already.
    shows: Callable[[], tuple[Exhibit, ...]] = field(default=tuple, compare=False)
    note: str = ""  # A person's follow-up.
    # A variant of its stage's task.
    turn: Literal["", "sent back", "check", "changed facts", "later sitting"] = ""
    titles: Callable[[], Mapping[str, str]] = field(default=dict, compare=False)  # Of its points.
    sees: Literal["nothing", "pack", "worktree"] = "nothing"
    replaces: Literal["nothing", "ours", "any"] = "nothing"  # A file from another job at `path`.
    understudy: str | None = None  # A runtime to try once when this one fails.
    original: Page | None = None  # The file that a transcription must be true to.

    # What is sent, which `council/jobs/fitting.py` settles for each launch.
    exhibits: tuple[Exhibit, ...] = ()
    shortened: Brevity | None = None
    left_out: int = 0  # Exhibits.
    pack_limit: int | None = None  # Characters.


@dataclass(frozen=True, kw_only=True)
class Launch:
    job: Job
    runtime: str
    model: str | None
    repair: str = ""  # What was wrong with the last answer.
    usd: float | None = None
    billed: bool = True
    max_usd: float | None = None
    short: bool = False  # With more money, its cap would have been higher.
    prompt_tokens: int = 0


@dataclass(frozen=True)
class Spend:
    """A stage's launches that fit. All are recorded, or none."""

    launches: tuple[Launch, ...]
    unless_past: Spending  # Today's total. Another process may have spent since the snapshot.
    question: str
    request: Request
    scope: Scope
    brief: str  # The objective of the mode, as councillors are told it.
    needs: str  # The field without which an opinion does not count.
    export: str
    worktree: str
    has_files: bool  # The export holds any.


@dataclass(frozen=True)
class Cancel:
    attempt: int


@dataclass(frozen=True, kw_only=True)
class Export:
    key: str
    request: Request
    whole: bool
    room: int
    fresh: Fresh | None = None  # The pack holds only this part of the code.
    words: str = ""  # The request, by which skills and passages are chosen.
    html: Html = "none"


@dataclass(frozen=True)
class IdentifyCode:
    """Name the code under review, for a council that needs no export."""

    artifacts: tuple[str, ...]
    diff: str | None
    marks: bool = False  # Write `code.json` too.
    compare: bool = False  # With that of the sitting before.


@dataclass(frozen=True)
class WriteDriver:
    """Write `driver.json`, naming this machine."""


@dataclass(frozen=True)
class CheckQuotes:
    """Look for quotes in an export, or with none, in the project itself."""

    citations: Mapping[str, Citation]
    export: str | None
    diff: str | None
    artifacts: tuple[str, ...] = ()
    whole: bool = False
    html: Html = "none"


@dataclass(frozen=True)
class WriteAnswer:
    """Write an answer as a councillor file."""

    seal: Seal
    title: str
    opinion: Opinion
    seat: str
    unread: tuple[str, ...] = ()


@dataclass(frozen=True)
class WritePage:
    """Write a page of the report."""

    seal: Seal
    template: str
    report: Report


@dataclass(frozen=True)
class Archive:
    path: str


@dataclass(frozen=True)
class EnterRevision:
    """Keep a revision in the ledger, with any quotes that another machine checked for it."""

    report: Report
    evidence: Mapping[str, Evidence] = field(default_factory=dict)


@dataclass(frozen=True)
class WriteRecord:
    """Write `record.json`."""

    record: Record


@dataclass(frozen=True)
class WriteOutputs:
    """Put a revision in `.outputs`, unless it is there already."""

    report: Report


@dataclass(frozen=True)
class AddToCorpus:
    """Add a note to the corpus, unless it is there already."""

    name: str
    text: str
    supersedes: tuple[str, ...] = ()  # Sessions whose other revisions then leave it.


@dataclass(frozen=True)
class Dismiss:
    """Put a `Status: won't fix` from a person's file into `dismissed.md`, or take it out again."""

    key: str
    dismissal: Dismissal | None = None
    file: str = ""  # The person's.


@dataclass(frozen=True)
class HandOff:
    plan_sha256: str
    runtime: str | None
    commit: str = "HEAD"  # Where the worktree starts.


@dataclass(frozen=True)
class Convene:
    """Write the session that reviews a hand-off, unless it is there already."""

    request: str


Action = (
    Spend
    | Cancel
    | Export
    | IdentifyCode
    | WriteDriver
    | CheckQuotes
    | WriteAnswer
    | WritePage
    | Archive
    | EnterRevision
    | WriteRecord
    | WriteOutputs
    | AddToCorpus
    | Dismiss
    | HandOff
    | Convene
)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Save `memory`, carry out `actions` and look again. With no actions, `report` stands."""

    memory: Memory
    actions: tuple[Action, ...]
    describe: Callable[[], Report]
    wake_at: float | None
    busy: bool  # It will move on with no help from a person.
    export: str | None  # The export that is still needed.

    @cached_property
    def report(self) -> Report:
        """Made on demand, since most plans are followed by another at once."""
        return self.describe()
