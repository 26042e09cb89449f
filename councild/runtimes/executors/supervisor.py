"""This program runs one job and records how it ended, whether or not a daemon is alive.

    python -I -S supervisor.py ATTEMPT SECONDS BYTES PROGRAM [ARGUMENT...]

It leads the job's process group and hands on its own streams and lock. Its last act is to kill
that group, itself included, so it never signals a number that another process could have reused.
One runs for every job, so it imports almost nothing.
"""

import os
import signal
import sys
import time

# Files in the attempt folder.
GROUP = "group"  # The process group's number. Once it exists, the job may have spent money.
CANCELLED = "cancelled"
RECORD = "exit"  # One line: the ending, a space, and an exit code or a message.
BELL = "bell"  # A FIFO that wakes a waiting daemon.

GRACE = 2.0  # Seconds from SIGTERM to SIGKILL.
TICK = 0.2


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
            return f"refused Cannot run {argv[0]}: {error.strerror}."
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        _, status = os.waitpid(self.child, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        return f"{self.ending} {os.waitstatus_to_exitcode(status)}"

    def check(self) -> None:
        if os.fstat(1).st_size + os.fstat(2).st_size > self.max_bytes:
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


def write(path: str, text: str) -> None:
    with open(f"{path}.new", "w", encoding="utf-8", errors="replace") as file:
        file.write(text)
    os.replace(file.name, path)


def main(attempt: str, seconds: str, max_bytes: str, *argv: str) -> None:
    try:
        # `cancel` does these two in the other order, so one of us sees the other.
        write(f"{attempt}/{GROUP}", str(os.getpid()))
        if not os.path.exists(f"{attempt}/{CANCELLED}"):
            record = Job(float(seconds), int(max_bytes)).run(list(argv))
            os.fsync(1)  # After a power cut, a record must not vouch for half an answer.
            write(f"{attempt}/{RECORD}", record)
        os.write(os.open(f"{attempt}/{BELL}", os.O_RDWR), b"!")
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(*sys.argv[1:])
