"""These are the values with which a kind describes its work to an executor.

A program's kind turns a `Job` into a `Launch`, and `output` holds what the program left. A task's
kind notes its answer in a `Progress`, or raises a `Failure`.
"""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from councild.model.call import Call, Fault, Result
from councild.model.config import RuntimeConfig
from councild.runtimes import faults


@dataclass(frozen=True, kw_only=True)
class Job:
    """What a command is built from. The call's model and effort are already resolved."""

    config: RuntimeConfig
    call: Call
    folder: Path
    program: str
    env: Mapping[str, str]

    def write(self, name: str, text: str) -> str:
        """Leave a private file for the program, and return its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
        return str(path)


@dataclass(frozen=True, kw_only=True)
class Launch:
    arguments: Sequence[str]
    prompt: str
    env: Mapping[str, str] = field(default_factory=dict)
    cwd: Path | None = None  # In place of the workspace.
    program: str | None = None  # In place of the job's, such as a client that starts it.


class Failure(Exception):
    """Raising this ends an attempt with a fault. `status` is the HTTP status, if there was one."""

    def __init__(
        self,
        fault: Fault,
        error: str,
        retry_after: float | None = None,
        *,
        status: int | None = None,
    ) -> None:
        super().__init__(error)
        self.fault = fault
        self.retry_after = retry_after
        self.overloaded = fault == "transient" and faults.is_overload(status, error)

    def noted_in(self, result: Result) -> Result:
        return result.but(
            fault=self.fault,
            error=str(self),
            retry_after=self.retry_after,
            overloaded=self.overloaded,
        )


@dataclass
class Progress:
    """What an attempt has got and spent so far, which is reported however it ends."""

    result: Result = field(default_factory=Result)
    since: float = field(default_factory=time.monotonic)  # When the timeout began to run.

    def restart_clock(self) -> None:
        self.since = time.monotonic()

    def note(self, **changes: object) -> None:
        self.result = self.result.but(**changes)


Work = Callable[[Call, Progress], Awaitable[None]]
