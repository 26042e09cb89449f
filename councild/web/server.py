"""This module runs the web server on a loopback socket, and stops it in good order."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn

from councild.client.front_ends.web import PageClient
from councild.model.base import Problem
from councild.platform import console
from councild.web import site
from councild.web.guard import HOST, Guard


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again as it ends, before paid calls had come in."""
        yield


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise Problem(f"Port {port} cannot be used: {cause}. Choose another `--port`.") from None


async def _run(
    client: PageClient, guard: Guard, listener: socket.socket, announce: Callable[[str], None]
) -> None:
    config = uvicorn.Config(
        guard.around(site.application(client, guard.root)),
        log_config=None,
        access_log=False,  # It would hold the token.
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server, task = _Server(config), asyncio.current_task()

    def stop() -> None:
        """The first signal drains; a second does not wait."""
        if server.should_exit and task:
            task.cancel()
        server.should_exit = True

    with console.hearing(console.STOP, stop), suppress(asyncio.CancelledError):
        announce(guard.url)
        async with client.driving():
            reading = asyncio.create_task(client.overview.read_ahead())
            await server.serve([listener])
            reading.cancel()


async def serve(client: PageClient, port: int, announce: Callable[[str], None]) -> None:
    """Serve until a signal. Port 0 is any free one. `announce` gets the address and token."""
    with _listen(port) as listener:
        await _run(client, Guard(listener.getsockname()[1]), listener, announce)
