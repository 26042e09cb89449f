"""This executor runs each call of a `Program` as a subprocess.

All that is known of an attempt is in its folder, so any daemon can adopt it. The job runs under
`supervisor`, and is alive for as long as its lock is held and no exit is recorded.
"""

import asyncio
import contextlib
import json
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from councild.model.base import MAX_OUTPUT_BYTES, Problem
from councild.model.call import Call, Result
from councild.model.config import RuntimeConfig
from councild.platform import disk, locking, processes, supervisor
from councild.platform.supervisor import BELL, CANCELLED, GRACE, GROUP, RECORD
from councild.runtimes import environment, registry
from councild.runtimes.executors.output import Output, tail
from councild.runtimes.executors.work import Failure, Job, Launch

LOCK = "lock"


@dataclass(frozen=True)
class Process:
    config: RuntimeConfig
    build: Callable[[Job], Launch]
    read: Callable[[Output], Result]
    seconds: float

    async def start(self, attempt: Path, call: Call) -> None:
        lock = locking.lock(attempt / LOCK)
        if lock is None:
            return
        try:
            if not any((attempt / name).exists() for name in (GROUP, RECORD, CANCELLED)):
                self._spawn(self._job(attempt, call), lock)
        except (Problem, OSError, ValueError) as error:
            supervisor.write(str(attempt / RECORD), f"refused {error}")
        except Exception as error:
            cause = f"The kind `{self.config.kind}` raised {error!r}."
            supervisor.write(str(attempt / RECORD), f"refused {cause}")
        finally:
            lock.close()

    async def inspect(self, attempt: Path) -> Result:
        # The supervisor keeps the timeout. This one is for a job whose supervisor was killed.
        if not await _ended(attempt, self.seconds + 5 * GRACE):
            supervisor.write(str(attempt / RECORD), "timeout 0")
            _end(attempt, processes.Tree.kill)
        return await asyncio.to_thread(self._result, attempt)

    async def cancel(self, attempt: Path) -> None:
        if (attempt / RECORD).exists():
            return  # An answer that has been paid for is kept.
        with contextlib.suppress(FileNotFoundError):
            (attempt / CANCELLED).touch()
        for how in (processes.Tree.ask_to_end, processes.Tree.kill):
            _end(attempt, how)
            if await _ended(attempt, GRACE + 1):
                return

    def _job(self, attempt: Path, call: Call) -> Job:
        env = environment.build(self.config, os.environ)
        call = replace(
            call,
            workspace=call.workspace.resolve(),
            model=call.model or self.config.model or registry.spec(self.config).model,
            effort=call.effort or self.config.effort,
        )
        program = environment.executable(self.config, env)
        return Job(
            config=self.config, call=call, folder=attempt.resolve(), program=program, env=env
        )

    def _spawn(self, job: Job, lock: locking.Lock) -> None:
        launch = self.build(job)
        job.write("prompt", launch.prompt)
        job.write("call.json", json.dumps([str(job.call.workspace), job.call.model]))
        processes.make_bell(job.folder / BELL)
        env = processes.variables({**job.env, **launch.env}, os.environ)
        command = processes.command([launch.program or job.program, *launch.arguments], env)
        script = [sys.executable, *processes.BARE_PYTHON, supervisor.__file__, str(job.folder)]
        limits = [str(self.seconds), str(MAX_OUTPUT_BYTES)]
        with (
            (job.folder / "prompt").open("rb") as stdin,
            (job.folder / "stdout").open("ab") as stdout,
            (job.folder / "stderr").open("ab") as stderr,
        ):
            process = processes.start_holding(
                lock,
                [*script, *limits, *command],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=launch.cwd or job.call.workspace,
                env=env,
            )
        threading.Thread(target=process.wait, daemon=True).start()  # Or it would stay a zombie.

    def _result(self, attempt: Path) -> Result:
        if (attempt / CANCELLED).exists():
            return Result(fault="cancelled", error="Cancelled.")
        ending, _, detail = _text(attempt / RECORD).partition(" ")
        if ending == "refused":
            return Result(fault="fatal", error=detail)
        if not ending:
            return Result(fault="lost", error="The process is gone, and left no exit code.")
        if sum((attempt / name).stat().st_size for name in ("stdout", "stderr")) > MAX_OUTPUT_BYTES:
            limit = f"{MAX_OUTPUT_BYTES // 2**20} MB"
            return Result(fault="fatal", error=f"Its output passed the limit of {limit}.")
        code, stderr = int(detail), _text(attempt / "stderr")
        if ending == "timeout":
            error = f"No answer within the timeout of {self.seconds:g} s. {tail(stderr)}"
            return Result(fault="timeout", error=error.strip())
        if code in processes.KILLED or (code and ending == "stopped"):
            return Result(fault="lost", error="The process was killed from outside.")
        workspace, model = json.loads(_text(attempt / "call.json"))
        output = Output(
            config=self.config,
            code=code,
            stdout=_text(attempt / "stdout"),
            stderr=stderr,
            folder=attempt,
            workspace=Path(workspace),
            model=model,
        )
        try:
            return self.read(output)
        except Failure as failure:
            return failure.noted_in(Result())
        except Exception as error:
            cause = f"This version of {self.config.kind} prints something unexpected ({error!r})"
            return Result(fault="fatal", error=f"{cause}. {output.complaint()}")


def _text(path: Path) -> str:
    if not path.exists():
        return ""
    with open(disk.open_to_read(str(path)), encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def _running(attempt: Path) -> bool:
    return (
        attempt.exists() and not (attempt / RECORD).exists() and locking.is_locked(attempt / LOCK)
    )


def _end(attempt: Path, how: Callable[[processes.Tree], None]) -> None:
    """The stored number is trusted only while the lock shows that the job still has it."""
    group = _text(attempt / GROUP)
    if group and locking.is_locked(attempt / LOCK):
        how(processes.Tree(int(group)))


async def _ended(attempt: Path, seconds: float) -> bool:
    if not _running(attempt):
        return True
    loop = asyncio.get_running_loop()
    deadline = loop.time() + seconds
    rung = asyncio.Event()
    with processes.listening(loop, attempt / BELL, rung.set):
        while _running(attempt):
            if loop.time() > deadline:
                return False
            timer = loop.call_later(processes.BELL_POLL, rung.set)
            await rung.wait()
            rung.clear()
            timer.cancel()
        return True
