"""This module holds what each stage of a hearing returns, for the later stages and the report.

A stage that must wait still returns what it has so far, with the reason in its `pause`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from councild.council.state import Pause, SeatState
from councild.council.transcript import Answer, Past
from councild.model.material import Omission
from councild.model.report import Minutes, Quorum
from councild.model.session import Page, Round


def answers(states: Iterable[SeatState]) -> tuple[Answer, ...]:
    return tuple(state.answer for state in states if state.answer)


@dataclass(frozen=True, kw_only=True)
class Research:
    answer: Answer | None = None
    failure: str | None = None
    pause: Pause | None = None


@dataclass(frozen=True, kw_only=True)
class Transcriptions:
    """Both are by the path of the original file."""

    states: Mapping[str, SeatState] = field(default_factory=dict)
    pages: Mapping[str, Page] = field(default_factory=dict)  # Each with its new reading.

    @property
    def answers(self) -> tuple[Answer, ...]:
        return answers(self.states.values())


@dataclass(frozen=True, kw_only=True)
class Opinions:
    """Round 1."""

    states: tuple[SeatState, ...] = ()
    quorum: Quorum = field(default_factory=Quorum)
    first_stances: Mapping[str, str] = field(default_factory=dict)
    vetoes: Mapping[str, str] = field(default_factory=dict)  # Those that stand on no ballot.
    ignored: tuple[Omission, ...] = ()
    unread: tuple[Omission, ...] = ()  # Of those, the files that may hold an answer.
    pause: Pause | None = None

    @property
    def ballots(self) -> tuple[Answer, ...]:
        return answers(self.states)


@dataclass(frozen=True, kw_only=True)
class Debate:
    ballots: tuple[Answer, ...] = ()  # Each with its vote and its veto as they now stand.
    first_stances: Mapping[str, str] = field(default_factory=dict)
    rounds: Mapping[str, tuple[SeatState, ...]] = field(default_factory=dict)
    opened: Mapping[str, Round] = field(default_factory=dict)  # What each was opened on.
    ended: str = ""  # Why.
    skipped: Mapping[str, str] = field(default_factory=dict)  # Each round, and why.
    unwritten: frozenset[str] = frozenset()  # Seats whose file does not show their vote.
    # By seat that moved: the files that it had read, and that a person has since changed.
    undermined: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    pause: Pause | None = None

    @property
    def replies(self) -> tuple[Answer, ...]:
        return tuple(reply for states in self.rounds.values() for reply in answers(states))


@dataclass(frozen=True)
class Hearing:
    """All that was heard before the chair speaks, however far it got."""

    research: Research = Research()
    transcriptions: Transcriptions = Transcriptions()
    opinions: Opinions = field(default_factory=Opinions)
    debate: Debate | None = None
    past: Past | None = None

    @property
    def pause(self) -> Pause | None:
        return self.debate.pause if self.debate else self.research.pause or self.opinions.pause

    @property
    def ballots(self) -> tuple[Answer, ...]:
        return (self.debate or self.opinions).ballots

    @property
    def replies(self) -> tuple[Answer, ...]:
        return self.debate.replies if self.debate else ()

    @property
    def rounds(self) -> Mapping[str, tuple[SeatState, ...]]:
        return self.debate.rounds if self.debate else {}


@dataclass(frozen=True, kw_only=True)
class Speech:
    """What the chair, or the clerk in its place, has to say."""

    minutes: Minutes = field(default_factory=Minutes)
    key: str = ""  # It names the case together with these words.
    failure: str = ""
    pause: Pause | None = None
