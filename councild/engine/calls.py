"""This module sends calls to runtimes, adopts them after a restart, and records how they end.

When one ends, `loop` looks at its session again, and the planner finds the answer in the ledger.
"""

import asyncio
import hashlib
import logging
import sqlite3
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from councild.documents import opinion
from councild.documents.render import prompts, templating
from councild.engine import offloading
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.call import Call, Result
from councild.model.config import RuntimeConfig
from councild.model.plan import Launch, Spend
from councild.model.session import Attempt
from councild.platform import disk
from councild.project import working_copy
from councild.runtimes import profiles, registry
from councild.runtimes.executors.base import Runtime, create

log = logging.getLogger(__name__)

LONGEST_ANSWER = 500_000  # Characters. It must fit a councillor file.
WHILE_WAITING = 0.3  # Seconds after a call starts, when it has gone out and no model has answered.
_MAY_HAVE_COST = ("lost", "timeout", "cancelled")


@dataclass
class _Flight:
    services: Services  # As they were at its start, so their redactor knows its key.
    session: str
    attempt: Attempt
    folder: Path
    config: RuntimeConfig
    options: tuple[str, ...]
    runtime: Runtime | None = None  # Set once it is too late to call the attempt off for free.

    @property
    def is_sent(self) -> bool:
        """By this process, or by the one from which it was adopted."""
        return bool(self.runtime or self.attempt.prompt_sha256)

    @property
    def dies_with_daemon(self) -> bool:
        return registry.spec(self.config).dies_with_daemon


def _build_call(flight: _Flight, launch: Launch, spend: Spend) -> tuple[Call, Counter[str]]:
    services, job, redactor = flight.services, launch.job, flight.services.redactor
    export = services.home.exports(flight.session) / spend.export
    workspace = flight.folder / "empty"
    workspace.mkdir(parents=True, exist_ok=True)
    if job.sees == "worktree":
        workspace = working_copy.lay_out(Path(spend.worktree), flight.folder / "bench", redactor)
    elif job.sees != "nothing":
        workspace = export / "tree"
    pack = (export / "pack.md").read_text(encoding="utf-8") if job.sees == "pack" else ""
    question, in_question = redactor.redact(prompts.question(launch, spend))
    task, in_task = redactor.redact(prompts.task(launch, spend))
    call = Call(
        shared=prompts.preamble(pack[: job.pack_limit]) + question,
        task=task,
        schema=prompts.schema(job.asks) if registry.spec(flight.config).takes_schema else {},
        workspace=workspace,
        model=launch.model,
        effort=job.seat.effort,
        max_usd=launch.max_usd,
        writable=job.sees == "worktree",
        notes=services.home.state / "models",
    )
    return call, in_question + in_task


def _shorten(text: str, options: tuple[str, ...]) -> str:
    """What a flood of output says, without the flood."""
    reading = opinion.read(text, options)
    if reading.problem:
        return f"{text[: LONGEST_ANSWER // 4]}\n[…]\n{text[-LONGEST_ANSWER // 4 :]}"
    kept = {}
    for name in ("summary", "analysis"):
        said, half = getattr(reading.opinion, name), LONGEST_ANSWER // 20
        if len(said) > 2 * half:
            kept[name] = (
                f"{said[:half]}\n\n[{len(said) - 2 * half} characters left out]\n\n{said[-half:]}"
            )
    return reading.opinion.but(**kept).model_dump_json(exclude_defaults=True)


def _as_stored(flight: _Flight, result: Result) -> tuple[Result, float | None]:
    """The result as it is stored, and what it cost."""
    services = flight.services
    try:
        working_copy.carry_over(flight.folder / "bench", services.home.worktrees, services.redactor)
    except Problem as problem:
        result = result.but(fault="fatal", error=str(problem))
    text = result.text
    if not result.fault and opinion.is_notice(text):
        result = result.but(fault="fatal", error=" ".join(text.split()))
    if len(text) > LONGEST_ANSWER:
        text = _shorten(text, flight.options)
    clean = services.redactor.clean
    result = result.but(
        text=clean(text),
        error=clean(result.error)[:2000],
        addresses=tuple(map(clean, result.addresses)),
        cited={clean(said): tuple(map(clean, each)) for said, each in result.cited.items()},
    )
    attempt, tokens = flight.attempt, (result.input_tokens, result.output_tokens)
    reported = None if flight.config.price else result.model
    price = profiles.price(flight.config, attempt.model or reported)
    if result.fault in _MAY_HAVE_COST:
        known = [usd for usd in (result.usd, attempt.usd) if usd is not None]
        return result, max(known, default=None)
    if result.usd is not None or price is None:
        return result, result.usd
    answered = result.fault in (None, "unusable")
    return result, attempt.usd if answered and not any(tokens) else price.of(*tokens)


class Calls:
    def __init__(self, services: Services, finished: Callable[[str], None]) -> None:
        self.services = services
        self._finished = finished
        self._flights: dict[int, tuple[_Flight, asyncio.Task[None]]] = {}
        self._runtimes: dict[str, tuple[asyncio.Future[Runtime], asyncio.Semaphore]] = {}

    def of(self, session: str) -> list[Attempt]:
        return [f.attempt for f, _ in self._flights.values() if f.session == session]

    def _runtime(
        self, name: str, config: RuntimeConfig
    ) -> tuple[asyncio.Future[Runtime], asyncio.Semaphore]:
        key = f"{name} {config.model_dump_json()}"
        if key not in self._runtimes:
            created = asyncio.get_running_loop().run_in_executor(None, create, config)
            self._runtimes[key] = created, asyncio.Semaphore(profiles.concurrency(config))
        return self._runtimes[key]

    def warm(self) -> asyncio.Future[Any]:
        """Load the model libraries and the secret scanner side by side, before they are needed."""
        enabled = self.services.config.runtimes
        loading: list[asyncio.Future[Any]] = [self._runtime(*item)[0] for item in enabled.items()]
        if enabled:
            loop = asyncio.get_running_loop()
            loading.append(loop.run_in_executor(None, self.services.redactor.warm))
            loading.append(loop.run_in_executor(None, lambda: self.services.profiles))
        return asyncio.gather(*loading, return_exceptions=True)

    def _flight(self, session: str, attempt: Attempt, options: tuple[str, ...]) -> _Flight:
        config = self.services.runtime_of(attempt)
        folder = self.services.home.attempts(session) / str(attempt.id)
        return _Flight(self.services, session, attempt, folder, config, options)

    def _follow(self, flight: _Flight, work: Coroutine[None, None, Result | None]) -> None:
        self._flights[flight.attempt.id] = (
            flight,
            asyncio.create_task(self._await_and_record(flight, work)),
        )

    def launch(self, session: str, attempt: Attempt, launch: Launch, spend: Spend) -> None:
        flight = self._flight(session, attempt, spend.scope.options)
        self._follow(flight, self._send(flight, launch, spend))

    def adopt(self, session: str, attempts: tuple[Attempt, ...], options: tuple[str, ...]) -> bool:
        """Take over what an earlier process left in flight. True if the ledger changed."""
        orphans = [a for a in attempts if a.result is None and a.id not in self._flights]
        for attempt in orphans:
            flight = self._flight(session, attempt, options)
            if attempt.prompt_sha256:
                self._follow(flight, self._inspect(flight))
            else:
                self._call_off(flight)
        return any(not attempt.prompt_sha256 for attempt in orphans)

    def _call_off(self, flight: _Flight) -> None:
        self.services.ledger.unreserve(flight.attempt.id)
        disk.remove_tree(flight.folder)

    async def cancel(self, attempt: int) -> None:
        if attempt not in self._flights:
            return
        flight, task = self._flights[attempt]
        if flight.is_sent:
            # One that was adopted may still be waiting for its runtime to load.
            created = self._runtime(flight.attempt.runtime, flight.config)[0]
            await asyncio.wait([created])
            if not created.exception():
                await created.result().cancel(flight.folder)
            await asyncio.wait([task])
        else:
            task.cancel()
            self._call_off(flight)
            await asyncio.wait([task], timeout=0.1)

    def _is_outdated(self, flight: _Flight) -> bool:
        """Whether a reload has changed its runtime, the limits or what must be redacted."""
        now, then = self.services.config, flight.services.config
        is_enabled = now.runtimes.get(flight.attempt.runtime) == flight.config
        return not is_enabled or (now.runtimes, now.limits) != (then.runtimes, then.limits)

    async def _send(self, flight: _Flight, launch: Launch, spend: Spend) -> Result | None:
        """None means that the settings changed while it waited, so it must be planned afresh."""
        created, slots = self._runtime(launch.runtime, flight.config)
        runtime = await asyncio.shield(created)
        async with slots:
            size = sum(len(exhibit.text) for exhibit in launch.job.exhibits)
            build = partial(_build_call, flight, launch, spend)
            call, redactions = await offloading.in_turn(flight.session, size, build)
            if self._is_outdated(flight):
                self._call_off(flight)
                return None
            sha256 = hashlib.sha256(call.prompt.encode(errors="replace")).hexdigest()
            self.services.ledger.sending(flight.attempt.id, sha256, redactions)
            flight.runtime = runtime
            await runtime.start(flight.folder, call)
            asyncio.get_running_loop().call_later(WHILE_WAITING, templating.compile_all)
            return await runtime.inspect(flight.folder)

    async def _inspect(self, flight: _Flight) -> Result:
        created, slots = self._runtime(flight.attempt.runtime, flight.config)
        flight.runtime = await asyncio.shield(created)
        async with slots:
            return await flight.runtime.inspect(flight.folder)

    async def _await_and_record(
        self, flight: _Flight, work: Coroutine[None, None, Result | None]
    ) -> None:
        try:
            try:
                result = await work
            except (OSError, sqlite3.Error) as error:
                result = Result(
                    fault="transient", error=f"councild could not start the call: {error}"
                )
            except Problem as problem:
                result = Result(fault="fatal", error=str(problem))
            except Exception as error:
                log.exception("A call failed inside councild")
                result = Result(fault="fatal", error=f"councild itself failed: {error!r}")
            if result is None:
                return
            as_stored = partial(_as_stored, flight, result)
            await self._record(
                flight, *await offloading.in_turn(flight.session, len(result.text), as_stored)
            )
        finally:
            del self._flights[flight.attempt.id]
            if not self.of(flight.session):
                with suppress(OSError):  # A session that was replaced gets no look to tidy up.
                    flight.folder.parent.rmdir()
            self._finished(flight.session)

    async def _record(self, flight: _Flight, result: Result, usd: float | None) -> None:
        """An answer that was paid for is held in memory until the disk will take it."""
        pause = 0.5
        while True:
            try:
                self.services.ledger.finish(flight.attempt.id, result, usd, self.services.clock())
                break
            except sqlite3.Error as error:
                log.error(
                    "An answer cannot be saved yet (%s). Free some space; do not stop councild.",
                    error,
                )
                await asyncio.sleep(pause := min(2 * pause, 30))
        disk.remove_tree(flight.folder)

    async def drain(self, seconds: float) -> None:
        """Give calls that would die with us time to end. Subprocesses are left to be adopted."""
        for number, (flight, _) in list(self._flights.items()):
            if not flight.is_sent:
                await self.cancel(number)
        dying = [task for f, task in self._flights.values() if f.dies_with_daemon]
        if dying:
            await asyncio.wait(dying, timeout=seconds)

    async def see_out(self, session: str) -> None:
        """Wait for a session's calls that would die with us."""
        dying = [
            task
            for flight, task in self._flights.values()
            if flight.session == session and flight.dies_with_daemon
        ]
        if dying:
            await asyncio.wait(dying)

    async def let_go(self, session: str) -> None:
        """Stop following a session's stragglers, for whoever looks at it next."""
        for flight, task in [pair for pair in self._flights.values() if pair[0].session == session]:
            if flight.is_sent and not flight.dies_with_daemon:
                task.cancel()
                await asyncio.wait([task])
            else:
                await self.cancel(flight.attempt.id)
