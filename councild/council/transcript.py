"""This module holds what was said: the ballots of round 1, and the replies of the debate."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from councild.council import keys
from councild.model.case import ChallengeNote, Remark
from councild.model.material import Fresh
from councild.model.opinion import (
    Citation,
    Evidence,
    Finding,
    Grading,
    Observation,
    Opinion,
    Proposal,
    Response,
)
from councild.model.request import FILE, Request, Scope, Seat
from councild.model.session import Page, Stage
from councild.model.thread import Dismissal, Thread

Item = Finding | Proposal | Observation
Claim = Item | str  # Text is an assumption.
EXAMINATION = "examination"


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A file that counts: a seat's ballot, or its reply in a later round."""

    seat: Seat
    page: Page
    opinion: Opinion
    stage: Stage = "opinion"
    round: str = "opinions"
    stance: str = ""
    runtime: str = FILE
    model: str | None = None
    family: str | None = None
    by_agent: bool = False
    members: tuple["Answer", ...] = ()  # Of a bridge.
    replies: tuple["Answer", ...] = ()  # In a bridge's own debate.
    survivors: frozenset[str] = frozenset()  # Titles that stood up to a bridge's devil's advocate.
    examined: Mapping[str, int] = field(default_factory=dict)  # Where an examiner saw each point.
    evidence: Mapping[Citation, Evidence] = field(default_factory=dict)
    opened: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # As in `Facts`.

    @property
    def name(self) -> str:
        return self.seat.name

    @property
    def launched(self) -> bool:
        return self.runtime != FILE

    @property
    def parts(self) -> tuple["Answer", ...]:
        """It and, if it is a bridge's, all that was said within that bridge."""
        return (*self.members, *self.replies, self)

    @property
    def items(self) -> tuple[Item, ...]:
        return (*self.opinion.findings, *self.opinion.proposals, *self.opinion.observations)

    def point(self, item: Claim | None = None) -> str:
        """An anonymous name for one of its claims, or for its stance.

        It comes from the content, so a challenge lapses once the claim is rewritten.
        """
        place = (item.file, item.line) if isinstance(item, Finding) else ()
        return keys.point(self.name, subject(item) if item else self.stance, place)

    def points(self, item: Item) -> tuple[str, str]:
        """Its name in debate, and before the examiner."""
        return self.point(item), keys.examined_point(self.name, item)

    def id_of(self, finding: Finding) -> str:
        """A seat numbers its findings afresh in each of its files."""
        return finding.id if self.stage == "opinion" else f"{self.round} {finding.id}"

    def checked(self, citation: Citation) -> Evidence:
        return self.evidence.get(citation) or Evidence()


def subject(item: Claim) -> str:
    if isinstance(item, str):
        return item
    return item.claim if isinstance(item, Observation) else item.title


@dataclass(frozen=True)
class Reply:
    answer: Answer
    response: Response

    @property
    def objects(self) -> bool:
        """Whether it is a challenge that counts: it must name a mechanism."""
        response = self.response
        against = response.stance in ("challenge", "downgrade", "withdraw")
        return against and bool(response.mechanism and response.reason)

    @property
    def is_ruling(self) -> bool:
        return self.answer.stage in ("debate", "integration", "examination")

    @property
    def remark(self) -> Remark:
        """Its reason, with its quote if that is in the source."""
        text, found = (
            self.response.reason or self.response.stance,
            self.answer.checked(self.response),
        )
        if found.found:
            text += f" ({found.file}:{found.line}: “{' '.join(self.response.quote.split())}”)"
        return Remark(seats=(self.answer.name,), text=text)


@dataclass(frozen=True, kw_only=True)
class Past:
    """What a sitting inherits, and how that stands in today's code."""

    thread: Thread
    dismissals: tuple[Dismissal, ...] = ()
    places: Mapping[str, Evidence] = field(default_factory=dict)  # By key, if its quote was found.
    fresh: Fresh | None = None  # As in `Reviewed`.
    revised: Thread = field(default_factory=Thread)  # This session's last revision, for its keys.
    checked: Mapping[str, Evidence] = field(default_factory=dict)  # For the record.
    research: Answer | None = None  # What `research_first` found, in a council of research.

    def is_gone(self, key: str) -> bool:
        place = self.places.get(key)
        return place is not None and not (place.found or place.is_withheld)


@dataclass(frozen=True, kw_only=True)
class Transcript:
    request: Request
    scope: Scope
    ballots: tuple[Answer, ...] = ()
    debate: tuple[Answer, ...] = ()
    past: Past | None = None

    @cached_property
    def _replies(self) -> dict[str, list[Reply]]:
        # A checker's ballot has its first word. A person gives their last by editing theirs.
        first = (ballot for ballot in self.ballots if ballot.page.ours)
        last = (ballot for ballot in self.ballots if not ballot.page.ours)
        by_point: dict[str, list[Reply]] = {}
        for answer in (*first, *self.debate, *last):
            for response in answer.opinion.responses:
                by_point.setdefault(response.point, []).append(Reply(answer, response))
        return by_point

    @cached_property
    def _rounds(self) -> list[str]:
        held = (answer.round for answer in (*self.ballots, *self.debate))
        return list(dict.fromkeys([*(x.round for x in self._research), "opinions", *held]))

    @property
    def _research(self) -> tuple[Answer, ...]:
        return (self.past.research,) if self.past and self.past.research else ()

    def turn(self, answer: Answer) -> int:
        """An answer had not seen those of the same turn, and may have seen earlier ones."""
        return self._rounds.index(answer.round)

    @property
    def authors(self) -> tuple[Answer, ...]:
        """The files in which seats raise items: the research, ballots and replies."""
        replies = (x for x in self.debate if x.stage in ("review", "revision"))
        return (*self._research, *self.ballots, *replies)

    @cached_property
    def examiner(self) -> Answer | None:
        return next((reply for reply in self.debate if reply.stage == EXAMINATION), None)

    @cached_property
    def gradings(self) -> dict[str, Grading]:
        given = self.examiner.opinion.gradings if self.examiner else ()
        return {grading.point: grading for grading in given}

    def latest(self, ballot: Answer) -> Answer:
        """The seat's last revision, unless a person has since made the ballot theirs."""
        own = (x for x in reversed(self.debate) if (x.name, x.stage) == (ballot.name, "revision"))
        return next(own, ballot) if ballot.page.ours else ballot

    def replies(self, points: Iterable[str]) -> list[Reply]:
        """Each seat's last word on each of these points."""
        last = {
            (reply.answer.name, point): reply
            for point in points
            for reply in self._replies.get(point, ())
        }
        return list(last.values())

    def points(self) -> Iterator[tuple[Answer, Claim | None, str]]:
        """All that can be answered: each stance, assumption and item, under each of its names."""
        for answer in (*self.ballots, *self.debate):
            held = (None, *answer.opinion.assumptions) if answer.stance else ()
            yield from ((answer, claim, answer.point(claim)) for claim in held)
            yield from ((answer, x, point) for x in answer.items for point in answer.points(x))

    def challenges(self) -> Iterator[tuple[Answer, Claim | None, Reply]]:
        """Every reply that does not simply agree, with the answer and the claim that it is to."""
        for answer, claim, point in self.points() if self._replies else ():
            for reply in self._replies.get(point, ()):
                if reply.response.stance != "confirm" or reply.is_ruling:
                    yield answer, claim, reply

    def notes(self) -> tuple[ChallengeNote, ...]:
        return tuple(
            ChallengeNote(
                round=reply.answer.round,
                seat=reply.answer.name,
                against=answer.name,
                subject=subject(item) if item else answer.stance,
                stance=reply.response.stance,
                mechanism=reply.response.mechanism,
                reason=reply.response.reason,
                counted=reply.objects
                or reply.answer.name == answer.name
                or reply.response.stance in ("confirm", "park"),
            )
            for answer, item, reply in self.challenges()
        )


def names(answers: Iterable[Answer]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(answer.name for answer in answers))
