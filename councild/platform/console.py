"""This module hears Ctrl-C and its kin, and sets the encoding of the standard streams."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

if sys.platform == "win32":
    STOP = (signal.SIGINT, signal.SIGBREAK)
    RELOAD = ()
else:
    STOP = (signal.SIGINT, signal.SIGTERM)
    RELOAD = (signal.SIGHUP,)


@contextmanager
def hearing(signals: tuple[int, ...], heard: Callable[[], object]) -> Iterator[None]:
    """Have the running loop call `heard` at each of these signals, through the last of its work."""
    import asyncio  # `councild --help` does without it.

    loop = asyncio.get_running_loop()
    with ExitStack() as stack:
        for number in signals:
            if sys.platform == "win32":
                before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(heard))
                stack.callback(signal.signal, number, before)
            else:
                loop.add_signal_handler(number, heard)
                # The loop removes the handler only after it has closed the socket that wakes it.
                stack.callback(signal.set_wakeup_fd, -1)
        yield


def end_at_interrupt() -> None:
    """Let Ctrl-C end the process from now on, with no traceback. The loop is still running."""
    if sys.platform != "win32":
        import asyncio

        asyncio.get_running_loop().remove_signal_handler(signal.SIGINT)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def use_utf8() -> None:
    """Windows gives a pipe or a file a code page that lacks most letters, and `pythonw` nothing."""
    if sys.platform == "win32":
        for name in ("stdout", "stderr"):
            if (stream := getattr(sys, name)) is None:
                setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
            elif isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
