"""The guard admits only a browser that has the token, at our address and from our own pages."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from councild.web import pages

HOST = "127.0.0.1"
COOKIE = "councild"

_HEADERS = {
    "Content-Security-Policy": pages.SERVED_POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With `no-referrer`, our own forms would name no origin.
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, port: int) -> None:
        self._token = secrets.token_urlsafe(32)
        suffix = "" if port == 80 else f":{port}"  # Browsers leave the default port out.
        self._hosts = (f"{HOST}{suffix}", f"localhost{suffix}")
        # A browser sends a host's cookies to every port. Ours is bound to a path that no other
        # server knows, so none is sent the token, and two of these do not replace each other's.
        self.root = f"/{secrets.token_hex(8)}/"
        self.url = f"http://{self._hosts[0]}{self.root}?token={self._token}"

    def around(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_headers(message: Message) -> None:
                if message["type"] == "http.response.start":
                    MutableHeaders(scope=message).update(_HEADERS)
                await send(message)

            responder = self._intercept(Request(scope)) or app
            await responder(scope, receive, send_with_headers)

        return guarded

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._token.encode())

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        if host not in self._hosts:
            return PlainTextResponse(f"This page answers only at {self._hosts[0]}.", 403)
        only_reads = request.method in ("GET", "HEAD")
        if origin != f"http://{host}" and not (only_reads and origin is None):
            return PlainTextResponse("This request did not come from councild's own page.", 403)
        if only_reads and self._is_token(request.query_params.get("token", "")):
            response = RedirectResponse(self.root, 303)
            response.set_cookie(COOKIE, self._token, path=self.root, httponly=True, samesite="lax")
            return response
        if not self._is_token(request.cookies.get(COOKIE, "")):
            return PlainTextResponse("Open the whole address that `councild web` printed.", 403)
        return None
