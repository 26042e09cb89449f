"""These routes list a project's councils, and chart what councils have cost."""

from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import get_args
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from councild.client.front_ends.overview import ARCHIVED, VETO, YOURS, Query
from councild.model.case import Outcome
from councild.model.opinion import Verdict
from councild.model.report import Status
from councild.model.request import Mode
from councild.web import charts, tones
from councild.web.routes.part import Part

VIEWS = {
    YOURS: "Waiting on you",
    "running": "Sitting now",
    "decided": "Decided",
    ARCHIVED: "Archived",
}
_CHOICES: Mapping[str, Mapping[str, str]] = {
    "status": VIEWS | {status: status for status in get_args(Status) if status not in VIEWS},
    "outcome": {x: tones.badge("decided", outcome=x).word for x in get_args(Outcome)}
    | {verdict: verdict for verdict in get_args(Verdict)}
    | {VETO: "Under veto"},
    "mode": {mode: mode.capitalize() for mode in get_args(Mode)},
}
_LABELS = {"status": "Status", "outcome": "Outcome", "since": "From", "until": "To", "mode": "Mode"}


def _day(typed: str) -> date | None:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        return None


def _read(typed: Mapping[str, str]) -> tuple[Query, list[str]]:
    """Return what was asked, and a complaint about each field that had to be left out."""
    chosen = {name: typed[name] for name, known in _CHOICES.items() if typed.get(name) in known}
    days = {name: day for name in ("since", "until") if (day := _day(typed.get(name, "")))}
    complaints = [
        f"{label}: “{typed[name][:40]}” is "
        + ("not one of the choices" if name in _CHOICES else "no date such as 2026-03-31")
        + ", and was left out."
        for name, label in _LABELS.items()
        if name in typed and name not in (*chosen, *days)
    ]
    since, until = days.get("since"), days.get("until")
    if since and until and since > until:
        complaints.append("From is later than To, so nothing can match.")
    return Query(typed.get("q", ""), **chosen, since=since, until=until), complaints


def _local(moment: str) -> str:
    at = datetime.fromisoformat(moment).astimezone()
    return f"{at.day} {at:%b %Y, %H:%M}"


class Listing(Part):
    def routes(self) -> list[Route]:
        return [Route(self.root, self._show), Route(f"{self.root}cost", self._cost)]

    async def _show(self, request: Request) -> Response:
        given = {name: request.query_params.get(name, "").strip() for name in ("q", *_LABELS)}
        typed = {name: value for name, value in given.items() if value}
        query, complaints = _read(typed)
        number = request.query_params.get("page", "")[:9]
        page = await self.client.overview.page(query, int(number) if number.isdecimal() else 1)

        def address(**changes: object) -> str:
            fields = {name: value for name, value in (typed | changes).items() if value}
            return f"{self.root}?{urlencode(fields)}".removesuffix("?")

        return self.page(
            "listing",
            422 if complaints else 200,
            page=page,
            typed=typed,
            complaints=complaints,
            views=VIEWS,
            choices=_CHOICES,
            labels=_LABELS,
            address=address,
            local=_local,
        )

    async def _cost(self, _: Request) -> Response:
        costs, here = await self.client.overview.costs(), str(self.client.project)
        sessions = [line for line in costs.by_session if line.project == here]
        return self.page(
            "cost",
            200,
            costs=costs,
            here=here,
            sessions=sessions,
            has=self.client.has,
            folder=Path,
            charts=charts,
        )
