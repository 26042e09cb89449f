"""Of the calls that share a prompt, this lets one go first, so that the rest read its cache.

Anthropic's cache entry can be read only once the response that writes it has begun.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager

WORTH_WAITING = 16_000  # Characters. A shorter prompt saves too little, or is not cached at all.
LONGEST_WAIT = 10.0  # Seconds.


class Turns:
    def __init__(self) -> None:
        self._first: dict[Hashable, asyncio.Future[None]] = {}

    @asynccontextmanager
    async def take(self, prefix: Hashable) -> AsyncIterator[Callable[[], None]]:
        """Yields what to call when the response begins. If the first fails, the next leads."""
        loop = asyncio.get_running_loop()
        until = loop.time() + LONGEST_WAIT
        while (first := self._first.get(prefix)) and not first.done() and loop.time() < until:
            await asyncio.wait([first], timeout=until - loop.time())
            if first.done() and not first.cancelled():
                break
        if first:
            yield lambda: None
            return
        begun = self._first[prefix] = loop.create_future()
        try:
            yield lambda: begun.set_result(None)
        finally:
            del self._first[prefix]
            begun.cancel()
