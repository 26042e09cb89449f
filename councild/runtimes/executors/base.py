"""The engine drives every kind through `Runtime`, which `create` makes from the kind's spec.

An attempt is named by its scratch folder, which the daemon creates, and removes once the result is
in the ledger. A runtime never retries and never raises for a provider's failure: it reports a
`Result` with a fault, and the planner decides what happens next.
"""

from pathlib import Path
from typing import Protocol

from councild.model.base import Problem
from councild.model.call import Call, Result
from councild.model.config import RuntimeConfig
from councild.runtimes import profiles, registry
from councild.runtimes.executors.inprocess import InProcess
from councild.runtimes.executors.process import Process
from councild.runtimes.executors.work import Failure, Progress, Work
from councild.runtimes.spec import Program


class Runtime(Protocol):
    async def start(self, attempt: Path, call: Call) -> None:
        """Make sure the attempt has started. A second call does nothing."""

    async def inspect(self, attempt: Path) -> Result:
        """Wait for the result, even of an attempt that an earlier daemon started.

        One that left no trace is `lost`. Cancelling this wait leaves the attempt running.
        """

    async def cancel(self, attempt: Path) -> None:
        """End the attempt and nothing else. `inspect` then reports it as `cancelled`."""


def create(config: RuntimeConfig) -> Runtime:
    """A task may take seconds to import its library, so call this off the event loop."""
    run = registry.spec(config).run
    if isinstance(run, Program):
        return Process(config, run.build, run.read, profiles.timeout(config))
    try:
        work = registry.prepare(run, config)
    except Problem as problem:  # The executor can still read an answer that an earlier daemon got.
        work = _halting(str(problem))
    return InProcess(work, profiles.timeout(config))


def _halting(cause: str) -> Work:
    async def work(call: Call, progress: Progress) -> None:
        raise Failure("halted", cause)

    return work
