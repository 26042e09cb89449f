"""This module sends an `api` request directly or by a proxy, and keeps a copy of the response.

Gateways put errors and prices where the SDKs do not look, so the body is kept for `replies.py`.
"""

import json
from contextlib import aclosing, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import httpx2

from councild.runtimes import Failure
from councild.runtimes.loopback import is_loopback

NEEDS_SOCKS = (
    "A SOCKS proxy needs the package socksio. Install it beside councild, "
    "for example with `pipx inject councild socksio`."
)
_BROKEN_KEY = (
    "The API key holds a line break or another control character. "
    "Correct its variable, then start councild again."
)
_COUNTS = ("prompt_tokens", "completion_tokens", "total_tokens")
_OF_THE_ENCODING = ("content-encoding", "content-length", "transfer-encoding")
_LIMITS = httpx2.Limits(max_connections=1000, max_keepalive_connections=100)


@dataclass
class Received:
    body: dict[str, Any] = field(default_factory=dict)  # Empty for a stream or an HTTP error.
    headers: dict[str, str] = field(default_factory=dict)
    broke_off: bool = False  # A reply in JSON began with status 200, and never came whole.

    @property
    def usage(self) -> dict[str, Any]:
        return usage if isinstance(usage := self.body.get("usage"), dict) else {}


_received: ContextVar[Received] = ContextVar("received")


def listen() -> Received:
    """Returns the record that this task's next response will fill."""
    _received.set(received := Received())
    return received


async def _copied(response: httpx2.Response) -> httpx2.Response:
    received, is_json = _received.get(None), "json" in response.headers.get("content-type", "")
    if not (received and response.is_success and is_json):
        return response
    received.broke_off = True
    async with aclosing(response):
        content = await response.aread()
    with suppress(ValueError):  # The SDK reports a body that is not JSON.
        body, received.broke_off = json.loads(content), False
        if isinstance(body, dict):
            received.body, received.headers = body, dict(response.headers)
            if "choices" in body and body.get("usage") is not None:
                # pydantic-ai would refuse the whole answer over a count that is missing.
                counts = {name: received.usage.get(name) or 0 for name in _COUNTS}
                content = json.dumps(body | {"usage": received.usage | counts}).encode()
    headers = [
        pair for pair in response.headers.raw if pair[0].decode().lower() not in _OF_THE_ENCODING
    ]
    return httpx2.Response(response.status_code, headers=headers, content=content)


class Router(httpx2.AsyncBaseTransport):
    """Sends a request for this machine directly, and any other as the proxy variables say."""

    def __init__(self) -> None:
        self._tls = httpx2.create_ssl_context()
        self._direct = httpx2.AsyncHTTPTransport(verify=self._tls, limits=_LIMITS)

    @cached_property
    def _outward(self) -> httpx2.AsyncClient:
        try:
            return httpx2.AsyncClient(verify=self._tls, limits=_LIMITS)
        except ImportError:
            raise Failure("halted", NEEDS_SOCKS) from None
        except (ValueError, httpx2.InvalidURL):  # Its message may hold the proxy's password.
            raise Failure(
                "halted",
                "HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY cannot be read. A proxy's "
                "address must start with http://, https:// or socks5://.",
            ) from None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if any(not value.isprintable() for value in request.headers.values()):
            # httpx would quote the header, in a form that redaction does not know.
            raise Failure("halted", _BROKEN_KEY)
        if is_loopback(str(request.url)):
            return await _copied(await self._direct.handle_async_request(request))
        return await _copied(await self._outward.send(request, stream=True))
