"""This module starts programs apart from us on Windows, and ends them through job objects.

`commands` has the half of this interface that finds a program and words its arguments.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import pywintypes
import win32api
import win32con
import win32console
import win32job
import winerror

from councild.platform.windows.commands import command as command
from councild.platform.windows.commands import find as find
from councild.platform.windows.commands import script as script
from councild.platform.windows.commands import split as split
from councild.platform.windows.commands import variables as variables
from councild.platform.windows.locking import Lock

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

HOME = "USERPROFILE"
KILLED = (0xC000013A, 0x40010004)  # Its console was closed, or the user logged off.
OUT_OF_TIME = (winerror.ERROR_NOT_ENOUGH_QUOTA, 0xC0000044)  # The second is the kernel's own code.
BARE_PYTHON = ("-E", "-P")  # `supervisor` needs pywin32, which may be among the user's packages.
HAS_SANDBOX = False  # Codex has one here, but we have not tested what it lets a shell read.
BELL_POLL = 0.05  # Seconds. There is no FIFO to ring.

_APART = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
_RELAY = (
    "import subprocess as s, sys; s.Popen(sys.argv[1:], stdin=0, stdout=1, stderr=2, close_fds=0)"
)


def windowless() -> dict[str, Any]:
    """A child shares our console if we have one, which is quicker than making a hidden one."""
    return {} if win32console.GetConsoleCP() else {"creationflags": subprocess.CREATE_NO_WINDOW}


def apart() -> dict[str, Any]:
    return {"creationflags": _APART}


def start_holding(lock: Lock, words: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """It leaves any job that we are in, if that job allows it, or it would end with the job."""
    words = command(words, os.environ)
    handles = [int(handle) for handle in lock.handles]
    for handle in handles:
        os.set_handle_inheritable(handle, True)
    options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
    try:
        flags = _APART | subprocess.CREATE_BREAKAWAY_FROM_JOB
        return subprocess.Popen(words, creationflags=flags, **options)
    except PermissionError:
        return subprocess.Popen(words, creationflags=_APART, **options)


def start_orphan(lock: Lock, words: Sequence[str], log: IO[bytes]) -> None:
    relay = [sys.executable, "-I", "-S", "-c", _RELAY]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": log}
    start_holding(lock, [*relay, *command(words, os.environ)], **streams).wait()


class Tree:
    """It holds the leader, and the processes that the leader starts from now on."""

    def __init__(self, leader: int) -> None:
        self._job: Any = win32job.CreateJobObject(None, "")  # type: ignore[func-returns-value]
        with suppress(pywintypes.error):  # It has ended already.
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            win32job.AssignProcessToJobObject(self._job, win32api.OpenProcess(rights, 0, leader))

    def ask_to_end(self) -> None:
        """Windows has no such request. `supervisor` watches for the file of a cancel instead."""

    def kill(self) -> None:
        win32job.TerminateJobObject(self._job, KILLED[0] - 2**32)  # pywin32 wants it signed.


def make_bell(path: Path) -> None:
    pass


def listening(
    loop: "AbstractEventLoop", bell: Path, rung: Callable[[], None]
) -> AbstractContextManager[None]:
    return nullcontext()


def tell_systemd(address: str, state: str) -> None:
    pass


def allow_many_files() -> None:
    """Sockets and locks are handles here, of which a process may have millions."""


@cache
def _own_job() -> Any:
    job: Any = win32job.CreateJobObject(None, "")  # type: ignore[func-returns-value]
    win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())
    return job


def cap_memory(size: int) -> None:
    limits = _limits()
    limits["ProcessMemoryLimit"] = size
    _impose(limits, win32job.JOB_OBJECT_LIMIT_PROCESS_MEMORY)


def end_after(seconds: float) -> None:
    limits = _limits()  # Windows adds the time that is used already, in units of 100 ns.
    limits["BasicLimitInformation"]["PerJobUserTimeLimit"] = int(seconds * 10**7)
    _impose(limits, win32job.JOB_OBJECT_LIMIT_JOB_TIME)


def _limits() -> Any:
    kind = win32job.JobObjectExtendedLimitInformation
    return win32job.QueryInformationJobObject(_own_job(), kind)


def _impose(limits: Any, flag: int) -> None:
    limits["BasicLimitInformation"]["LimitFlags"] |= flag
    win32job.SetInformationJobObject(_own_job(), win32job.JobObjectExtendedLimitInformation, limits)
