"""These values say where a thread of sittings stands: its findings, claims and questions.

They are what `THREAD.md` and `.council/dismissed.md` hold. Each item keeps the key that it was
given when it was first raised.
"""

from typing import Literal

from councild.model.base import Value
from councild.model.opinion import Citation, Confidence, Severity, Unread

THREAD = "THREAD.md"
THREAD_PROPOSED = "THREAD.proposed.md"  # A later revision, beside one that a person edited.
DISMISSED = "dismissed.md"  # In `.council`.

# Where a quote was found. It is empty if the quote was never found, and so cannot be missed.
Anchor = Literal["", "in the code", "in removed lines"]
SourceStatus = Literal["verified", "opened", "unchecked", "missing"]


class Defect(Value):
    """As much of a finding as is needed to know it again."""

    key: str = ""
    title: str
    severity: Severity
    file: str = ""
    line: int | None = None
    quote: str = ""
    anchor: Anchor = ""
    description: str = ""

    @property
    def citation(self) -> Citation:
        return Citation(file=self.file, line=self.line, quote=self.quote)


class Dismissal(Defect):
    reason: str = ""
    who: str = ""
    when: str = ""


class ThreadFinding(Defect):
    standing: Literal["open", "fixed", "dismissed"] = "open"
    fix: str = ""
    reported_by: tuple[str, ...] = ()
    # A single seat's CRITICAL fails a review if its quote was found, or if it is `firm`.
    weight: Literal["", "firm", "disputed", "unverified", "less likely"] = ""
    sitting: int = 0  # In which it was first raised.
    note: str = ""  # How it was fixed, or why it was dismissed.
    quote_gone: bool = False  # It was fixed with its quote gone, so it reopens if that comes back.


class SourceCheck(Value):
    source: str
    status: SourceStatus = "unchecked"
    quote: str = ""


class Claim(Value):
    key: str = ""
    claim: str
    standing: Literal["current", "contested", "superseded"] = "current"
    confidence: Confidence = "low"
    sources: tuple[SourceCheck, ...] = ()
    observed_by: tuple[str, ...] = ()
    sitting: int = 0
    supported_by: tuple[str, ...] = ()  # Keys of other claims.
    against: tuple[str, ...] = ()  # What contests it.
    superseded_by: str = ""  # A key.
    why: str = ""
    by_a_person: bool = False  # A person added, corrected or withdrew it. No model undoes that.


class ThreadQuestion(Value):
    key: str = ""
    question: str
    standing: Literal["open", "answered"] = "open"
    sitting: int = 0
    answered_by: str = ""  # A key.
    why: str = ""
    by_a_person: bool = False


class Thread(Value):
    sitting: int = 0  # How many there have been.
    findings: tuple[ThreadFinding, ...] = ()
    claims: tuple[Claim, ...] = ()
    questions: tuple[ThreadQuestion, ...] = ()
    changes: tuple[str, ...] = ()  # What the last sitting changed.

    # What was found when it was read for the next sitting.
    unread: tuple[Unread, ...] = ()
    is_trusted: bool = True  # False if the change under review could have written it.
    vetoes: dict[str, str] = {}  # By seat: those that were cast, and not lifted.
    overridden: str = ""  # Why a person overrode those.
