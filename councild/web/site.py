"""This module joins the parts in `routes/` into one application, and shows their faults."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response

from councild.client.front_ends.web import PageClient
from councild.model.base import Problem
from councild.web.changes import Changes
from councild.web.drafts import Drafts, Keeping
from councild.web.routes.council import CouncilPage
from councild.web.routes.listing import Listing
from councild.web.routes.opinions import Opinions
from councild.web.routes.part import MAX_BODY_BYTES, Part
from councild.web.routes.starting import Starting


def application(client: PageClient, root: str) -> Starlette:
    async def show_fault(_: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return Part(client, root).page("fault", error.status_code, message=error.detail)
        return Part(client, root).page("fault", 500, message=str(error))

    return Starlette(
        routes=[
            *Listing(client, root).routes(),
            *Starting(client, root).routes(),
            *Opinions(client, root).routes(),
            *Drafts(client, root).routes(),
            *CouncilPage(client, root).routes(),
        ],
        middleware=[Middleware(Keeping, client), Middleware(Changes, client.overview, root)],
        exception_handlers=dict.fromkeys((HTTPException, Problem), show_fault),
        max_body_size=MAX_BODY_BYTES,
    )
