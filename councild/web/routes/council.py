"""These routes show one council, and carry out each of its ways forward."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from councild.client.errors import Mistake
from councild.client.front_ends.web import PageClient
from councild.model.base import Problem
from councild.model.session import CHAIR, CONTEXT, PLAN
from councild.web import inputs
from councild.web.inputs import Typed
from councild.web.routes.part import Part, typed_in


@dataclass(frozen=True)
class Refusal:
    way: str
    key: str  # Of the finding, if it was about one.
    field: str  # Empty if the fault lies in none.
    message: str
    typed: Typed

    @property
    def form(self) -> str:
        return f"{self.way}-{self.key}" if self.key else self.way


def _text(typed: Typed, field: str, what: str) -> str:
    if not (text := typed.get(field, "").strip()):
        raise Mistake(field, f"The {field} is empty. Say {what}.")
    return text


def _cap(typed: Typed) -> float:
    with suppress(ValueError):
        if isfinite(usd := float(inputs.amount(typed.get("cap", "")))) and usd > 0:
            return usd
    raise Mistake("cap", "The cost cap must be an amount of US dollars above 0, such as 2.50.")


def _revise(client: PageClient, session: str, typed: Typed) -> None:
    client.approve(session, revise=_text(typed, "note", "what the chair should change"))


def _again(client: PageClient, session: str, typed: Typed) -> None:
    kind, _, seat = typed.get("what", "").partition(":")
    if (note := typed.get("note", "").strip()) and not seat:
        raise Mistake("note", "The note is a question to one seat. Choose a seat, or clear it.")
    client.rerun(session, seat=seat, note=note, debate=kind == "debate", fresh=kind == "fresh")


def _follow_up(client: PageClient, session: str, typed: Typed) -> str:
    cap = _cap(typed) if typed.get("cap", "").strip() else None
    sitting = client.follow_up(session, typed.get("question", "").strip(), max_cost=cap)
    if sitting == session:
        client.start(session)
        raise Problem("This council reviewed the code as it is now, so no other was convened.")
    return sitting


def _dismiss(client: PageClient, session: str, typed: Typed) -> None:
    reason = _text(typed, "reason", "why, for whoever reads the next review")
    client.dismiss(session, typed.get("key", ""), reason=reason, who=typed.get("who", "").strip())


def _saving(file: str) -> Callable[[PageClient, str, Typed], None]:
    return lambda client, session, typed: client.save(
        session, file, typed.get("text", ""), typed.get("seen", "")
    )


# One that leads to another council returns its name.
_WAYS: dict[str, Callable[[PageClient, str, Typed], str | None]] = {
    "answers": lambda client, session, typed: client.answer_questions(session, [*typed.values()]),
    "approval": lambda client, session, typed: client.approve_as_shown(
        session, typed.get("digest", "")
    ),
    "override": lambda client, session, typed: client.override_as_shown(
        session, typed.get("digest", ""), _text(typed, "reason", "why the veto should not stand")
    ),
    "revise": _revise,
    "start": lambda client, session, _: client.end_draft(session),
    "run": lambda client, session, _: client.check_configuration(),
    "limit": lambda client, session, _: client.check_configuration(),
    "cap": lambda client, session, typed: client.raise_cap(session, _cap(typed)),
    "rerun": lambda client, session, _: client.rerun(session),
    "again": _again,
    "cancel": lambda client, session, _: client.cancel(session),
    "follow-up": _follow_up,
    "dismiss": _dismiss,
    "undismiss": lambda client, session, typed: client.undismiss(session, typed.get("key", "")),
    "archive": lambda client, session, _: client.archive(session),
    "restore": lambda client, session, _: client.restore(session),
    "request": _saving(CONTEXT),
    "plan": _saving(PLAN),
    "minutes": _saving(CHAIR),
}


class CouncilPage(Part):
    def routes(self) -> list[Route]:
        council = self.root + "councils/{name}"
        return [Route(council, self._show), Route(council + "/{way}", self._act, methods=["POST"])]

    async def _council(self, session: str, refusal: Refusal | None = None) -> Response:
        story, status = self.client.story(session), 422 if refusal else 200
        ways = await self.client.ways(session, story)
        return self.page("council", status, story=story, ways=ways, refusal=refusal)

    async def _show(self, request: Request) -> Response:
        return await self._council(self.session(request))

    async def _act(self, request: Request) -> Response:
        session, way = self.session(request), request.path_params["way"]
        if way not in _WAYS:
            raise HTTPException(404, "A council has no such form.")
        typed = await typed_in(request)
        try:
            if "moment" in typed:
                self.client.check_unmoved(session, typed["moment"])
            then = _WAYS[way](self.client, session, typed) or session
            return self.go_to(then) if way in ("archive", "restore") else self.start(then)
        except Problem as problem:
            field = problem.field if isinstance(problem, Mistake) else ""
            refusal = Refusal(way, typed.get("key", ""), field, str(problem), typed)
            return await self._council(session, refusal)
