"""This executor runs each call of a `Task` on the daemon's own event loop, so they die with it.

One file in the attempt's folder outlives them. It is created empty at the start and filled at the
end, so a later daemon can tell a finished answer from a lost one, and starts neither again.
"""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from councild.model.base import Problem
from councild.model.call import Call, Result
from councild.runtimes.executors.work import Failure, Progress, Work

log = logging.getLogger(__name__)

RECORD = "result.json"


class InProcess:
    def __init__(self, work: Work, timeout: float) -> None:
        self._work = work
        self._timeout = timeout
        self._attempts: dict[Path, tuple[asyncio.Task[Result], asyncio.Future[None]]] = {}

    async def start(self, attempt: Path, call: Call) -> None:
        try:
            (attempt / RECORD).touch(exist_ok=False)
        except FileExistsError:
            return
        stop = asyncio.get_running_loop().create_future()
        self._attempts[attempt] = asyncio.create_task(self._supervise(attempt, call, stop)), stop

    async def inspect(self, attempt: Path) -> Result:
        if attempt in self._attempts:
            task, _ = self._attempts[attempt]
            return await asyncio.shield(task)
        try:
            return Result.model_validate_json((attempt / RECORD).read_bytes())
        except (OSError, ValueError):
            return Result(fault="lost", error="councild stopped while the call was in flight.")

    async def cancel(self, attempt: Path) -> None:
        if attempt in self._attempts:
            task, stop = self._attempts[attempt]
            stop.cancel()
            await asyncio.wait([task])

    async def _supervise(self, attempt: Path, call: Call, stop: asyncio.Future[None]) -> Result:
        progress = Progress()
        work = asyncio.create_task(self._run(call, progress))
        while (left := progress.since + self._timeout - time.monotonic()) > 0:
            done, _ = await asyncio.wait([work, stop], timeout=left, return_when="FIRST_COMPLETED")
            if done:
                break
        if work.cancel():
            await asyncio.wait([work])
            if stop.done():
                progress.note(fault="cancelled", error="Cancelled.")
            else:
                progress.note(fault="timeout", error=f"No answer within {self._timeout:g} s.")
        # JSON can carry half a surrogate pair, which nothing downstream could store.
        text, error = progress.result.text, progress.result.error
        progress.note(text=_storable(text), error=_storable(error))
        with suppress(OSError):  # On a full disk the answer stays in memory.
            (attempt / RECORD).write_bytes(progress.result.model_dump_json().encode())
            del self._attempts[attempt]
        return progress.result

    async def _run(self, call: Call, progress: Progress) -> None:
        try:
            await self._work(call, progress)
        except Exception as raised:
            error = first_cause(raised)
            if isinstance(error, Failure):
                progress.result = error.noted_in(progress.result)
            elif isinstance(error, Problem):
                progress.note(fault="fatal", error=str(error))
            else:
                log.debug("An attempt raised", exc_info=error)
                progress.note(fault="fatal", error=f"{type(error).__name__}: {error}")


def first_cause(error: BaseException) -> BaseException:
    """Task groups wrap whatever passes through them."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
