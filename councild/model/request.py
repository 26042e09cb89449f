"""A `Request` is what a CONTEXT.md asks for, and a `Roster` is who is seated for it."""

from functools import lru_cache
from typing import Literal

from pydantic import Field

from councild.model.base import Value, digest

Mode = Literal[
    "decision", "plan", "implement", "review", "audit", "brainstorm", "design", "research"
]
Depth = Literal["quick", "standard", "deep"]
Style = Literal["balanced", "adversarial", "implementation", "executive", "red-team"]
Shape = Literal["yes-no", "choice", "open"]
ArtifactType = Literal["code", "financial", "marketing", "creative", "research", "mixed"]

FILE = "file"  # The runtime of a seat, or a chair, that someone else writes.
CLERK = "clerk"
DEVILS_ADVOCATE = "devils-advocate"
CHECKERS = (DEVILS_ADVOCATE, "integration-checker")  # In a bridge, they examine the experts' work.
METHODS = (*CHECKERS, "red-team", "verifier")  # Personas that are a way of working, and no domain.


class SeatRequest(Value):
    name: str
    role: str = ""
    runtime: str | None = None
    weight: float = 1
    veto: bool | None = None
    required: bool = False
    # 0.1.0 took `dana (human)` and `ana=claude` word for word, and its sessions have that seat.
    literal: "SeatRequest | None" = Field(default=None, exclude=True)


class Request(Value):
    question: str = ""  # The question alone, on one line.
    body: str = ""  # All the text that round 1 may see.
    leading: str = ""  # The sections that are kept from round 1, such as "My view".
    as_written: str = ""  # Those two, if images have been left out of them.
    constraints: tuple[str, ...] = ()  # For the record to show. The body has them too.
    links: tuple[str, ...] = ()  # The paths that a decision record links to, as written.
    plain: "Request | None" = None  # A decision record, read as an ordinary request.
    mode: Mode | None = None
    depth: Depth = "standard"
    council: Literal["deep"] | None = None
    seats: tuple[SeatRequest, ...] = ()
    members: int | None = None
    runtime: str | None = None
    chair: str | None = None
    implementer: str | None = None
    quorum: int | None = None
    grace: float | None = None  # Seconds.
    deadline_after: float | None = None  # Seconds from the start of the session.
    deadline_at: float | None = None  # Seconds since the epoch.
    max_cost: float | None = None
    artifacts: tuple[str, ...] = ()
    diff: str | None = None
    options: tuple[str, ...] = ()
    answer: Shape | None = None
    domains: tuple[str, ...] = ()
    style: Style = "balanced"
    corpus: Literal["append", "require"] | None = None
    follows: str | None = None
    fixes: tuple[str, ...] = ()  # Keys of findings of the review that it follows.
    result_of: str | None = None  # A session, whose worktree holds the code under review.
    draft: bool = False
    blind: bool = False
    research_first: bool = False
    short_circuit: bool = False
    examine: bool | None = None  # None leaves it to the depth.
    single_model: bool = False
    fallback: bool = False
    lines: dict[str, int] = {}  # Where each key stands, for messages.

    @property
    def key(self) -> str:
        """Answers are filed under it, so its inputs may never change. See `council.keys`."""
        if self.plain:  # That covers every word, and no file that a link may come to mean.
            return digest(self.plain.key, "decision record")
        text = self.as_written or f"{self.body} {self.leading}"
        asked = self.mode or "decision", self.options, self.artifacts, self.diff
        return _digest_of_words(text, *asked, *self.fixes, *filter(None, [self.result_of]))


@lru_cache(maxsize=64)  # Every plan asks for a request's key several times.
def _digest_of_words(text: str, *more: object) -> str:
    return digest(text.split(), *more)


class Persona(Value):
    name: str
    title: str
    triggers: tuple[str, ...] = ()
    lens: str = ""
    focus: tuple[str, ...] = ()
    veto: bool = False


class Scope(Value):
    mode: Mode
    shape: Shape  # Of the answer that the question calls for.
    options: tuple[str, ...] = ()
    artifact_type: ArtifactType = "mixed"
    domains: tuple[str, ...] = ()  # Persona names, the most relevant first.
    confidence: Literal["high", "medium", "low"] = "medium"
    assumptions: tuple[str, ...] = ()


class Seat(Value):
    name: str  # A slug, and so the stem of its file.
    title: str
    role: str = ""
    domain: str = ""  # The persona it was made from.
    runtime: str = FILE
    model: str | None = None  # In place of the runtime's own.
    effort: str | None = None
    weight: float = 1
    veto: bool = False
    required: bool = False
    suggested: bool = False  # Nobody asked for it and nothing can launch it, so nobody waits.
    members: tuple["Seat", ...] = ()  # A bridge's own council.

    @property
    def holds_veto(self) -> bool:
        """A bridge only passes on the vetoes of its members."""
        return any(member.veto for member in self.members) if self.members else self.veto


class Roster(Value):
    seats: tuple[Seat, ...] = ()
    chair: str = CLERK
    scope: Scope
    key: str = ""  # Of the settings it was chosen from.
    framed: str = ""  # And of the frames.


class BridgeSetting(Value):
    """A project's wishes for one bridge, from `.bridge-settings.json`."""

    enabled: bool = True
    models: tuple[str, ...] = ()
    effort: str | None = None
