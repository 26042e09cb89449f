"""This module sends an `api` request directly or by a proxy, and keeps a copy of the response.

Gateways put errors and prices where the SDKs do not look, so the body is kept for `replies.py`.
"""

import json
from contextlib import suppress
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
_LIMITS = httpx2.Limits(max_connections=1000, max_keepalive_connections=100)


@dataclass
class Received:
    body: dict[str, Any] = field(default_factory=dict)  # Empty for a stream or an HTTP error.
    headers: dict[str, str] = field(default_factory=dict)


_received: ContextVar[Received] = ContextVar("received")


def listen() -> Received:
    """Returns the record that this task's next response will fill."""
    _received.set(received := Received())
    return received


async def copy(response: httpx2.Response) -> None:
    received = _received.get(None)
    if received and response.is_success and "json" in response.headers.get("content-type", ""):
        with suppress(ValueError):  # The SDK reports a body that is not JSON.
            if isinstance(body := json.loads(await response.aread()), dict):
                received.body, received.headers = body, dict(response.headers)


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
        if is_loopback(str(request.url)):
            return await self._direct.handle_async_request(request)
        return await self._outward.send(request, stream=True)
