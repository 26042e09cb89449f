"""These are the routes. Looking launches nothing; a form does one thing, then starts its session.

Every handler is a coroutine, since the client may be used only from the loop's own thread.
"""

from collections.abc import Mapping
from typing import get_args

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from councild.client.for_web import PageClient
from councild.model.base import MAX_FILE_BYTES, Problem
from councild.model.request import Depth, Mode
from councild.web import pages

MAX_BODY_BYTES = 4 * MAX_FILE_BYTES  # A form spells each byte of a session file with up to three.


async def _typed(request: Request) -> Mapping[str, str]:
    form = await request.form(max_files=0, max_fields=16, max_part_size=MAX_BODY_BYTES)
    return {name: str(value) for name, value in form.items()}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


class Site:
    def __init__(self, client: PageClient, root: str) -> None:
        self._client, self._root = client, root
        council = root + "councils/{name}"
        self.app = Starlette(
            routes=[
                Route(root, self._show_all),
                Route(root, self._convene, methods=["POST"]),
                Route(council, self._show_one),
                Route(f"{council}/opinion", self._add_opinion, methods=["POST"]),
                Route(f"{council}/answers", self._answer, methods=["POST"]),
                Route(f"{council}/approval", self._approve, methods=["POST"]),
            ],
            exception_handlers=dict.fromkeys((HTTPException, Problem), self._show_fault),
            max_body_size=MAX_BODY_BYTES,
        )

    def _session(self, request: Request) -> str:
        name: str = request.path_params["name"]
        if not self._client.has(name):
            raise HTTPException(404, f"There is no council named {name} in this project.")
        return name

    # Pages

    def _page(self, template: str, status: int, **values: object) -> Response:
        html = pages.page(template, root=self._root, project=self._client.project.name, **values)
        return HTMLResponse(html.encode(errors="replace"), status)  # A file name may be any bytes.

    def _listing(self, typed: Mapping[str, str] = {}, refusal: str = "") -> Response:
        return self._page(
            "listing",
            422 if refusal else 200,
            councils=self._client.sessions(),
            modes=get_args(Mode),
            depths=get_args(Depth),
            typed=typed,
            refusal=refusal,
        )

    def _council(
        self, session: str, typed: Mapping[str, str] = {}, refusals: Mapping[str, str] = {}
    ) -> Response:
        council, status = self._client.council(session), 422 if refusals else 200
        return self._page("council", status, council=council, typed=typed, refusals=refusals)

    async def _show_all(self, _: Request) -> Response:
        return self._listing()

    async def _show_one(self, request: Request) -> Response:
        return self._council(self._session(request))

    async def _show_fault(self, _: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return self._page("fault", error.status_code, message=error.detail)
        return self._page("fault", 500, message=str(error))

    # Forms

    async def _convene(self, request: Request) -> Response:
        typed = await _typed(request)
        try:
            session = self._client.convene(
                typed.get("question", ""),
                mode=typed.get("mode"),
                depth=typed.get("depth"),
                max_cost=typed.get("max_cost"),
                artifacts=_items(typed.get("artifacts", "")),
                seats=_items(typed.get("seats", "")),
            )
        except Problem as problem:
            return self._listing(typed, str(problem))
        return self._start(session)

    async def _add_opinion(self, request: Request) -> Response:
        session, typed = self._session(request), await _typed(request)
        try:
            self._client.add_opinion(session, typed.get("seat", ""), typed.get("text", ""))
        except Problem as problem:
            return self._council(session, typed, {"opinion": str(problem)})
        return self._start(session)

    async def _answer(self, request: Request) -> Response:
        session, typed = self._session(request), await _typed(request)
        try:
            self._client.answer_questions(session, list(typed.values()))
        except Problem as problem:
            return self._council(session, refusals={"answers": str(problem)})
        return self._start(session)

    async def _approve(self, request: Request) -> Response:
        session, typed = self._session(request), await _typed(request)
        try:
            self._client.approve_as_shown(session, typed.get("digest", ""))
        except Problem as problem:
            return self._council(session, refusals={"approval": str(problem)})
        return self._start(session)

    def _start(self, session: str) -> Response:
        self._client.start(session)
        return RedirectResponse(self._root + pages.path(session), 303)
