"""This program runs one job and records how it ended, whether or not a daemon is alive.

    python -I -S supervisor.py ATTEMPT SECONDS BYTES PROGRAM [ARGUMENT...]

It hands on its own streams, and every process of the job is in its process group or, on Windows,
its job object. Those end with it, so it never signals a number that another process could have
reused. One runs for every job, so it imports almost nothing, and nothing of councild's.
"""

import os
import sys
import time

# Files in the attempt folder.
GROUP = "group"  # The process group's number. Once it exists, the job may have spent money.
CANCELLED = "cancelled"
RECORD = "exit"  # One line: the ending, a space, and an exit code or a message.
BELL = "bell"  # A FIFO that wakes a waiting daemon.

GRACE = 2.0  # Seconds from SIGTERM to SIGKILL.
TICK = 0.2


def refusal(program: str, error: OSError) -> str:
    return f"refused Cannot run {program}: {error.strerror}."


def is_too_long(max_bytes: int) -> bool:
    return os.fstat(1).st_size + os.fstat(2).st_size > max_bytes


if sys.platform == "win32":

    def run(attempt: str, seconds: float, max_bytes: int, argv: list[str]) -> str:
        import subprocess
        from typing import Any

        import win32api
        import win32job

        job: Any = win32job.CreateJobObject(None, "")  # type: ignore[func-returns-value]
        kind = win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, kind, limits)
        win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())
        job.Detach()  # It closes as this process ends, however that comes about.
        try:
            child = subprocess.Popen(argv, stdin=0, stdout=1, stderr=2)
        except OSError as error:
            return refusal(argv[0], error)
        deadline, ending = time.monotonic() + seconds, "exited"
        while True:
            try:
                return f"{ending} {child.wait(TICK)}"
            except subprocess.TimeoutExpired:
                if os.path.exists(f"{attempt}/{CANCELLED}"):
                    ending = "stopped"
                elif time.monotonic() > deadline:
                    ending = "timeout"
                if ending != "exited" or is_too_long(max_bytes):
                    child.kill()

    def leave(attempt: str) -> None:
        """The daemon polls, and the job ends with this process."""

else:
    import signal

    class Job:
        def __init__(self, seconds: float, max_bytes: int) -> None:
            self.deadline = time.monotonic() + seconds
            self.max_bytes = max_bytes
            self.ending = "exited"
            self.child = 0

        def run(self, argv: list[str]) -> str:
            signal.signal(signal.SIGTERM, lambda *_: self.end("stopped"))
            signal.signal(signal.SIGALRM, lambda *_: self.check())
            ignored_by_python = (signal.SIGPIPE, signal.SIGXFSZ)
            try:
                self.child = os.posix_spawn(argv[0], argv, os.environ, setsigdef=ignored_by_python)
            except OSError as error:
                return refusal(argv[0], error)
            signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
            _, status = os.waitpid(self.child, 0)
            signal.setitimer(signal.ITIMER_REAL, 0)
            return f"{self.ending} {os.waitstatus_to_exitcode(status)}"

        def check(self) -> None:
            if is_too_long(self.max_bytes):
                os.kill(self.child, signal.SIGKILL)
            elif time.monotonic() < self.deadline:
                return
            elif self.ending == "exited":
                self.end("timeout")
            else:
                os.kill(self.child, signal.SIGKILL)

        def end(self, ending: str) -> None:
            if self.ending == "exited":
                self.ending = ending
                self.deadline = time.monotonic() + GRACE
                os.killpg(0, signal.SIGTERM)

    def run(attempt: str, seconds: float, max_bytes: int, argv: list[str]) -> str:
        return Job(seconds, max_bytes).run(argv)

    def leave(attempt: str) -> None:
        try:
            os.write(os.open(f"{attempt}/{BELL}", os.O_RDWR), b"!")
        finally:
            os.killpg(os.getpid(), signal.SIGKILL)


def write(path: str, text: str) -> None:
    with open(f"{path}.new", "w", encoding="utf-8", errors="replace") as file:
        file.write(text)
    for _ in range(20):  # On Windows, a virus scanner may hold a new file for a moment.
        try:
            return os.replace(file.name, path)
        except PermissionError:
            time.sleep(0.05)
    return os.replace(file.name, path)


def main(attempt: str, seconds: str, max_bytes: str, *argv: str) -> None:
    try:
        # `cancel` does these two in the other order, so one of us sees the other.
        write(f"{attempt}/{GROUP}", str(os.getpid()))
        if not os.path.exists(f"{attempt}/{CANCELLED}"):
            record = run(attempt, float(seconds), int(max_bytes), list(argv))
            os.fsync(1)  # After a power cut, a record must not vouch for half an answer.
            write(f"{attempt}/{RECORD}", record)
    finally:
        leave(attempt)


if __name__ == "__main__":
    main(*sys.argv[1:])
