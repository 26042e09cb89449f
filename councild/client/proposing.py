"""This module tries out the request in a form, and convenes exactly the council that it showed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from councild.client import preview, writing
from councild.client.errors import Mistake
from councild.council.seats import roster, scope
from councild.documents import request as requests
from councild.documents.render import phrases
from councild.engine.services import Services
from councild.model.base import Problem, digest
from councild.model.report import Report
from councild.model.request import FILE, Seat
from councild.model.session import CONTEXT, FRAME, Snapshot

ANY_MODEL = "*"  # In the place of a seat's runtime.
_PLACE = re.compile(rf"^{CONTEXT}(?:, line \d+)?: ")  # A form has fields, and no lines.


@dataclass(frozen=True)
class Wish:
    """This is one seat as a form gives it. `field` names its row there."""

    field: str
    name: str
    runtime: str = ""
    role: str = ""
    veto: bool = False

    @property
    def keys(self) -> dict[str, object]:
        runtime = "" if self.runtime == ANY_MODEL else self.runtime
        given = {"name": self.name, "runtime": runtime, "role": self.role, "veto": self.veto}
        return {key: value for key, value in given.items() if value}


@dataclass(frozen=True)
class Proposal:
    question: str
    keys: Mapping[str, object]  # Those of CONTEXT.md, each from the field of that name.
    constraints: Sequence[str] = ()
    view: str = ""
    seats: Sequence[Wish] = ()
    once: str = ""  # It is new in each blank form, and tells a repeated request from a new one.


@dataclass(frozen=True)
class Quote:
    """This is what a request would seat, send and cost."""

    request: str
    report: Report
    seats: Sequence[Seat]
    chair: str
    is_framed: bool  # The chair chooses the seats, so these are only the likely ones.
    kept_back: str  # What round 1 does not see.
    limit: float  # In dollars.
    suffix: str  # Of the session's name.

    @property
    def digest(self) -> str:
        seats = [(seat.name, seat.runtime, seat.model) for seat in self.seats]
        return digest(self.request, seats, self.chair, phrases.estimate(self.report))


def _request(services: Services, project: Path, asked: Proposal, keys: Mapping[str, object]) -> str:
    text = writing.compose(
        services, project, asked.question, keys, constraints=asked.constraints, view=asked.view
    )
    preview.check(services, project, text)
    return text


def _field_by_field(asked: Proposal) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield each field, with the keys that it and the fields before it give."""
    keys: dict[str, object] = {}
    yield "question", keys
    for key, value in asked.keys.items():
        yield key, (keys := keys | {key: value})
    for count, wish in enumerate(asked.seats, 1):
        yield f"{wish.field}.name", keys | {"seats": [x.keys for x in asked.seats[:count]]}


def _checked(services: Services, project: Path, asked: Proposal) -> str:
    """Return the request. The first field with which it cannot start takes the blame."""
    steps = list(_field_by_field(asked))
    try:
        return _request(services, project, asked, steps[-1][1])
    except Problem:
        for field, keys in steps:
            try:
                _request(services, project, asked, keys)
            except Problem as problem:
                cause = _PLACE.sub("", str(problem))
                raise Mistake(field, cause[0].upper() + cause[1:]) from None
        raise


def quote(services: Services, project: Path, asked: Proposal) -> Quote:
    """Work out what a proposal comes to. It writes and sends nothing."""
    text = _checked(services, project, asked)
    request = requests.read(text)
    for wish, read in zip(asked.seats, request.seats, strict=False):
        if not (wish.runtime or read.runtime or scope.persona_for(wish.name, services.personas)):
            raise Mistake(
                f"{wish.field}.runtime", f"Say whether {wish.name} is a person or a model."
            )
        if wish.runtime == ANY_MODEL and read.runtime == FILE:
            raise Mistake(f"{wish.field}.runtime", f"{wish.name} is a person, and no model.")
    report = preview.of_request(services, project, text)
    if report.questions:
        raise Mistake("artifacts", report.questions[0].text)
    if report.status == "over-budget" and request.max_cost is not None:
        raise Mistake("max_cost", report.reason)
    snapshot = Snapshot(
        id="", name="", request=request, profiles=services.profiles, personas=services.personas
    )
    chosen, suffix = roster.choose(request, snapshot), digest(asked.once, text)[:6]
    return Quote(
        request=text,
        report=report,
        seats=chosen.seats,
        chair=chosen.chair,
        is_framed=FRAME in roster.framers(request, chosen, snapshot),
        kept_back=request.leading,
        limit=min(
            x for x in (request.max_cost, services.config.limits.session_usd) if x is not None
        ),
        suffix=suffix,
    )
