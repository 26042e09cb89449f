"""This module keeps one session from delaying the others.

A small session is read, planned and written on the event loop, and a large one in a thread.
"""

import asyncio
import copy
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar
from weakref import WeakValueDictionary

from councild.engine.services import Services
from councild.store import folder
from councild.store.ledger import Ledger

LARGE = 250_000  # Bytes of files and answers. Three seats at full length come to about half.
# The loop gives up the interpreter at every system call. By default it would wait 5 ms to get it
# back from a busy thread, thousands of times in one council.
SWITCH_SECONDS = 0.00001
LONGEST_REST = 0.3  # Seconds, in which a small council can be held from start to end.
TURNS_FOR_A_REQUEST = 30  # Of the event loop, to connect and send, or to read a reply.

_Result = TypeVar("_Result")
_threads = ThreadPoolExecutor(32, "session")  # Not the loop's own, which every call needs.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
_last_small_step = 0.0


def is_large(services: Services, address: folder.Address) -> bool:
    on_disk = sum(size for _, size, _, _ in folder.scan(address).values())
    return on_disk > LARGE or on_disk + services.ledger.answered(address) > LARGE


async def run(services: Services, work: Callable[[Services], _Result], *, large: bool) -> _Result:
    global _last_small_step
    if not (large and services.ledger.is_current()):
        _last_small_step = time.monotonic()
        return work(services)

    def apart() -> _Result:
        # These are made on first use, which must not be a use of the copy.
        _ = services.redactor, services.profiles, services.personas
        own = copy.copy(services)
        with closing(Ledger(services.home.state)) as own.ledger:  # A connection has one thread.
            return work(own)

    began = time.monotonic()
    result = await _in_thread(apart)
    if _last_small_step > began:  # The thread shared the interpreter, and delayed a small session.
        await asyncio.sleep(min(time.monotonic() - began, LONGEST_REST))
    return result


async def give_way() -> None:
    """Looks queue here, so that one session's requests go out before the next one's look begins.

    Its models then work while the other sessions are looked at.
    """
    async with _turns.setdefault("", asyncio.Lock()):
        for _ in range(TURNS_FOR_A_REQUEST):
            await asyncio.sleep(0)


async def in_turn(session: str, size: int, work: Callable[[], _Result]) -> _Result:
    """A session's long prompts and answers take one thread between them, to leave others room."""
    if size <= LARGE:
        return await asyncio.to_thread(work)
    async with _turns.setdefault(session, asyncio.Lock()):
        return await _in_thread(work)


async def _in_thread(work: Callable[[], _Result]) -> _Result:
    sys.setswitchinterval(SWITCH_SECONDS)
    return await asyncio.get_running_loop().run_in_executor(_threads, work)
