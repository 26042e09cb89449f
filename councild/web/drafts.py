"""This module keeps what is typed into any form that has a field named `draft`, which is its key.

A form that is sent is kept until it succeeds, which a redirect shows. `static/forms.js` also sends
it to `drafts` as it is typed. A template gets the text back from `draft(key)`.
"""

import logging
from urllib.parse import parse_qsl

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from councild.client.front_ends.web import PageClient
from councild.model.base import Problem
from councild.web.routes.part import Part, typed_in

log = logging.getLogger(__name__)


class Keeping(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, client: PageClient) -> None:
        super().__init__(app)
        self._client = client

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        body = await request.body() if request.method == "POST" else b""
        typed = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        if not (key := typed.get("draft")):
            return await call_next(request)
        request.state.draft = typed  # A route may put other fields here, with another key.
        response = await call_next(request)
        typed, is_done = request.state.draft, response.status_code == 303
        try:
            if is_done:
                self._client.drop_draft(typed["draft"])
            else:
                self._client.keep_draft(typed["draft"], typed)
            if typed["draft"] != key:
                self._client.drop_draft(key)
        except Problem as problem:
            log.warning("A draft could not be kept: %s", problem)
        return response


class Drafts(Part):
    def routes(self) -> list[Route]:
        return [Route(f"{self.root}drafts", self._keep, methods=["POST"])]

    async def _keep(self, request: Request) -> Response:
        """`discard` names the page to show once the draft is dropped."""
        page = (await typed_in(request)).get("discard")
        return (
            Response(status_code=204) if page is None else RedirectResponse(self.root + page, 303)
        )
