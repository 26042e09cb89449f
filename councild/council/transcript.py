"""This module holds what was said: the ballots of round 1, and the replies of the debate."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from councild.council import keys
from councild.model.opinion import (
    Citation,
    Evidence,
    Finding,
    Observation,
    Opinion,
    Proposal,
    Response,
)
from councild.model.report import ChallengeNote, Remark
from councild.model.request import FILE, Request, Scope, Seat
from councild.model.session import Page, Stage

Item = Finding | Proposal | Observation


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
    evidence: Mapping[Citation, Evidence] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.seat.name

    @property
    def launched(self) -> bool:
        return self.runtime != FILE

    @property
    def items(self) -> tuple[Item, ...]:
        return (*self.opinion.findings, *self.opinion.proposals, *self.opinion.observations)

    def point(self, item: Item | None = None) -> str:
        """An anonymous name for one of its claims, or for its stance.

        It comes from the content, so a challenge lapses once the claim is rewritten.
        """
        place = (item.file, item.line) if isinstance(item, Finding) else ()
        return keys.point(self.name, subject(item) if item else self.stance, place)

    def checked(self, citation: Citation) -> Evidence:
        return self.evidence.get(citation) or Evidence()


def subject(item: Item) -> str:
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
        return self.answer.stage in ("debate", "integration")

    @property
    def remark(self) -> Remark:
        return Remark(seats=(self.answer.name,), text=self.response.reason or self.response.stance)


@dataclass(frozen=True, kw_only=True)
class Transcript:
    request: Request
    scope: Scope
    ballots: tuple[Answer, ...] = ()
    debate: tuple[Answer, ...] = ()

    @cached_property
    def _replies(self) -> dict[str, list[Reply]]:
        # Ballots come last: a person answers the debate by editing theirs.
        by_point: dict[str, list[Reply]] = {}
        for answer in (*self.debate, *self.ballots):
            for response in answer.opinion.responses:
                by_point.setdefault(response.point, []).append(Reply(answer, response))
        return by_point

    def replies(self, points: Iterable[str]) -> list[Reply]:
        """Each seat's last word on each of these points."""
        last = {
            (reply.answer.name, point): reply
            for point in points
            for reply in self._replies.get(point, ())
        }
        return list(last.values())

    def challenges(self) -> Iterator[tuple[Answer, Item | None, Reply]]:
        """Every reply that does not simply agree, with the answer and the claim that it answers."""
        if not self._replies:
            return
        for answer in (*self.ballots, *self.debate):
            stance = (None,) if answer.stance else ()
            for item in (*stance, *answer.items):
                for reply in self._replies.get(answer.point(item), ()):
                    if reply.response.stance != "confirm" or reply.is_ruling:
                        yield answer, item, reply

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
