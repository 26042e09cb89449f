"""These routes start a council: a form, then its roster and estimate, and then the spending."""

import secrets
from collections.abc import Mapping
from typing import get_args

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from councild.client.errors import Mistake
from councild.client.proposing import ANY_MODEL, Proposal, Quote, Wish
from councild.model.base import Problem
from councild.model.config import Limits
from councild.model.request import Mode
from councild.web import inputs
from councild.web.inputs import Typed
from councild.web.routes.part import Part, typed_in

DRAFT = "/new"
_BUTTONS = ("add", "remove", "shown", "back", "keep")


def _proposal(typed: Typed) -> Proposal:
    def line(name: str) -> str:
        return typed.get(name, "").strip()

    seats = [
        Wish(x, line(f"{x}.name"), line(f"{x}.runtime"), line(f"{x}.role"), f"{x}.veto" in typed)
        for x in inputs.rows(typed, "seats")
    ]
    for wish in seats:
        if wish.keys and not wish.name:
            raise Mistake(f"{wish.field}.name", "Give this seat a name, or remove it.")
    keys: dict[str, object] = {name: line(name) for name in ("mode", "depth", "chair")}
    keys["max_cost"] = inputs.amount(line("max_cost"))
    options = inputs.lines(line("options"))
    keys["options"] = options if options[1:] else line("options")  # One line may say `A, B`.
    keys["artifacts"] = inputs.lines(line("artifacts"))
    return Proposal(
        question=line("question"),
        keys=keys,
        constraints=inputs.lines(line("constraints")),
        view=line("view"),
        seats=[wish for wish in seats if wish.name],
        once=line("once"),
    )


def _with_seats(typed: Typed, quote: Quote) -> dict[str, str]:
    """Return the fields with a row for each seat that the quote shows."""
    kept = {name: text for name, text in typed.items() if not name.startswith("seats.")}
    for number, seat in enumerate(quote.seats):
        row = {"name": seat.name, "runtime": ANY_MODEL} | ({"veto": "on"} if seat.veto else {})
        kept |= {f"seats.{number}.{name}": text for name, text in row.items()}
    return kept


class Starting(Part):
    def routes(self) -> list[Route]:
        path = f"{self.root}new"
        return [Route(path, self._show), Route(path, self._send, methods=["POST"])]

    def _form(self, typed: Typed, errors: Mapping[str, str] = {}, **more: object) -> Response:
        try:
            runtimes, personas, limits = self.client.choices()
        except Problem as problem:
            runtimes, personas, limits, errors = {}, {}, Limits(), {"": str(problem)}
        return self.page(
            "new",
            422 if errors else 200,
            typed={"once": secrets.token_hex(8), **typed, "draft": DRAFT},
            errors=errors,
            seats=inputs.rows(typed, "seats"),
            modes={mode: mode.capitalize() for mode in get_args(Mode)},
            runtimes=runtimes,
            personas=personas,
            limits=limits,
            any_model=ANY_MODEL,
            **more,
        )

    async def _show(self, _: Request) -> Response:
        kept = self.client.draft(DRAFT)
        return self._form(inputs.with_rows_changed(kept, ["seats"])[0], is_restored=bool(kept))

    async def _send(self, request: Request) -> Response:
        sent = await typed_in(request)
        typed, focus = inputs.with_rows_changed(sent, ["seats"])
        typed = {name: text for name, text in typed.items() if name not in _BUTTONS}
        if sent.keys() & {"add", "remove", "back"}:
            return self._form(typed, focus=focus, is_restored=sent.get("add") == "")
        try:
            quote = await self.client.quote(_proposal(typed))
            if "keep" in sent:
                typed = _with_seats(typed, quote)
                quote = await self.client.quote(_proposal(typed))
            if convened := self.client.convened(quote):
                return self.go_to(convened)
            if sent.get("shown") == quote.digest:
                return self.start(self.client.convene_as_quoted(quote))
        except Mistake as mistake:
            return self._form(typed, {mistake.field: str(mistake)})
        except Problem as problem:
            return self._form(typed, {"": str(problem)})
        return self.page(
            "roster",
            200,
            typed=typed,
            quote=quote,
            has_runtimes=bool(self.client.choices()[0]),
            has_changed="shown" in sent,
        )
