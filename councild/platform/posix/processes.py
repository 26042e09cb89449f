"""This module finds programs, starts them apart from us, and ends them with all their children."""

import os
import resource
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from councild.platform.posix.locking import Lock

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

HOME = "HOME"  # The variable by which programs find the user's folder.
KILLED = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGHUP)  # Exit codes.
OUT_OF_TIME = (-signal.SIGPROF,)  # The exit codes after `end_after`.
BARE_PYTHON = ("-I", "-S")  # The flags with which `supervisor` starts fastest.
HAS_SANDBOX = True  # Codex can keep its shell from reading outside a folder.
BELL_POLL = 0.5  # Seconds. Only a job that dies without ringing waits this long to be noticed.

split: Callable[[str], list[str]] = shlex.split  # The words of a command that a person wrote.


def variables(chosen: Mapping[str, str], environ: Mapping[str, str]) -> dict[str, str]:
    """Return the chosen variables, with those that no program can start without."""
    return dict(chosen)


def find(name: str, path: str | None = None) -> str | None:
    """Return where a program is. `path` stands in for our own PATH."""
    return shutil.which(name, path=path)


def command(words: Sequence[str], env: Mapping[str, str]) -> list[str]:
    """Return what to start, so that the program gets these very words, and no shell reads them."""
    return list(words)


def script(words: Sequence[str], env: Mapping[str, str], cwd: Path) -> tuple[list[str], str]:
    """Return an interpreter, and a script for it that runs a command with further variables."""
    exports = (["export", f"{name}={value}"] for name, value in env.items())
    lines = map(shlex.join, [["cd", str(cwd)], *exports, ["exec", *words]])
    return ["/bin/sh"], " &&\n".join(lines)


def windowless() -> dict[str, Any]:
    """Return the options for `subprocess` with which a child opens no window."""
    return {}


def apart() -> dict[str, Any]:
    """Return the options for `subprocess` with which a child gets no Ctrl-C, and leads a `Tree`."""
    return {"start_new_session": True}


def start_holding(lock: Lock, words: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start a program that outlives us, and holds the lock for as long as it lives."""
    return subprocess.Popen(words, pass_fds=[lock.descriptor], **apart(), **options)


def start_orphan(lock: Lock, words: Sequence[str], log: IO[bytes]) -> None:
    """Do the same through a parent that leaves at once, so that it is no descendant of ours."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": log}
    start_holding(lock, ["/bin/sh", "-c", '"$@" &', "sh", *words], **streams).wait()


class Tree:
    """A tree is a process that was started `apart`, with every process that it starts."""

    def __init__(self, leader: int) -> None:
        self._group = leader

    def ask_to_end(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._group, signal.SIGTERM)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._group, signal.SIGKILL)


def make_bell(path: Path) -> None:
    with suppress(FileExistsError):
        os.mkfifo(path)


@contextmanager
def listening(loop: "AbstractEventLoop", bell: Path, rung: Callable[[], None]) -> Iterator[None]:
    descriptor = os.open(bell, os.O_RDWR)
    loop.add_reader(descriptor, rung)
    try:
        yield
    finally:
        loop.remove_reader(descriptor)
        os.close(descriptor)


def tell_systemd(address: str, state: str) -> None:
    import socket  # `councild --help` does without it.

    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.sendto(state.encode(), socket.MSG_DONTWAIT, address)


def allow_many_files() -> None:
    """Hundreds of councils at once need more sockets and locks than the usual 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 8192 if hard == resource.RLIM_INFINITY else min(hard, 8192)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def cap_memory(size: int) -> None:
    """Limit this process's memory. macOS refuses or ignores such a limit."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def end_after(seconds: float) -> None:
    """Have the kernel end this process after so much more processor time, even inside C code."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
