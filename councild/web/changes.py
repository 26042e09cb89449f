"""This module answers a live page's question, "has anything changed?", without rendering it.

`static/live.js` asks with `If-None-Match`. The stamp is taken before the page is made, so a change
that comes between the two is shown at the next asking.
"""

from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from councild.client.front_ends.overview import Overview
from councild.model.base import Problem


class Changes:
    def __init__(self, app: ASGIApp, overview: Overview, root: str) -> None:
        self._app, self._overview, self._councils = app, overview, f"{root}councils/"

    async def _stamp(self, path: str) -> str:
        is_council = path.startswith(self._councils)
        session = path.removeprefix(self._councils).partition("/")[0] if is_council else None
        with suppress(Problem):  # The page itself then says what is wrong.
            return f'"{await self._overview.stamp(session)}"'
        return ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        known = Headers(scope=scope).get("if-none-match")
        if not known or scope["method"] != "GET":
            return await self._app(scope, receive, send)
        stamp = known if known == "*" else await self._stamp(scope["path"])

        async def send_with_stamp(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 200 and stamp:
                MutableHeaders(scope=message)["ETag"] = stamp
            await send(message)

        responder = Response(status_code=304) if stamp == known else self._app
        return await responder(scope, receive, send_with_stamp)
