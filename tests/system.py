"""What a test needs in order to run on any system, and a mark for each thing that one may lack."""

import errno
import inspect
import os
import shlex
import shutil
import signal
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and "WINELOADER" in os.environ
SLOWNESS = 3 if WINE else 1  # How much longer a test waits before it gives up.
HOME = "USERPROFILE" if WINDOWS else "HOME"
BARE_PYTHON = sys._base_executable  # On Windows, a venv's own is a launcher with another id.
GIT = shutil.which("git") if WINDOWS else shutil.which("git", path=f"{os.defpath}:/usr/local/bin")
KILL = signal.SIGTERM if WINDOWS else signal.SIGKILL  # There, `os.kill` cannot be caught.
_NEEDED = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "TEMP", "TMP", "USERNAME")
_INHERITED = {k: v for k, v in os.environ.items() if k in _NEEDED or k.startswith("WINE")}


def _makes_symlinks():
    with tempfile.TemporaryDirectory() as folder:
        try:
            os.symlink(folder, link := Path(folder, "link"))
        except OSError:
            return False
        return link.is_symlink()  # Wine reports success, and makes nothing.


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def not_under_wine(reason):
    return pytest.mark.skipif(WINE, reason=reason)


SYMLINKS = _makes_symlinks()
needs_symlinks = pytest.mark.skipif(
    not SYMLINKS, reason="Wine makes no symbolic links, and Windows only in developer mode"
)
needs_terminal = not_on_windows("Windows has no pseudo-terminal that Python can open")
needs_fifos = not_on_windows("Windows has no FIFOs")
needs_modes = not_on_windows("Windows has no permission bits")
needs_any_name = not_on_windows("Windows does not allow this file name")
moves_a_folder_in_use = not_on_windows("Windows neither moves nor removes a folder that is in use")
needs_shell = not_on_windows("it runs a POSIX shell script, and Windows has no such shell")


def case(mark, *values, **keywords):
    return pytest.param(*values, marks=mark, **keywords)


def environment(home, programs):
    """The least that a program needs, with this home folder and this folder of programs."""
    own = {"HOME": str(home), "PATH": str(programs)}
    return own | _INHERITED | {HOME: str(home)} if WINDOWS else own


def python(source, *arguments):
    """A command that starts quickly, for where a test would otherwise use `sh -c`."""
    return [BARE_PYTHON, "-IS", "-c", f"import os, sys, time\n{source}", *map(str, arguments)]


def install(path, source):
    """Make a program of Python source, which a search of PATH finds under the name of `path`."""
    script = path.with_name(f".{path.name}.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f"import os, sys, time\n{source}\n")
    if WINDOWS:
        path = path.with_suffix(".cmd")
        path.write_text(f'@"{BARE_PYTHON}" -IS "{script}" %*\r\n')
    else:
        path.write_text(f'#!/bin/sh\nexec {shlex.join([BARE_PYTHON, "-IS", str(script)])} "$@"\n')
        path.chmod(0o755)
    return path


def link(path, target):
    """This and `fifo` are for a test whose other checks hold where there is no such thing."""
    if SYMLINKS:
        path.symlink_to(target)


def fifo(path):
    if not WINDOWS:
        os.mkfifo(path)


def remove(folder):
    """Git's objects are read-only, and Windows does not delete such a file."""
    if WINDOWS:
        for path in folder.rglob("*"):
            path.chmod(0o700)
    while folder.exists():
        try:
            shutil.rmtree(folder)
        except OSError as error:  # A daemon may write in the folder while it goes.
            if error.errno not in (errno.ENOTEMPTY, errno.ENOENT):
                raise


def is_alive(pid):
    if WINDOWS:
        import win32process

        return int(pid) in win32process.EnumProcesses()
    try:
        os.kill(int(pid), 0)
        return ") Z " not in Path(f"/proc/{int(pid)}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


def open_files():
    """Return the descriptors that are open, but for sockets, which the mock opens at any time.

    On Windows, other handles are not among them.
    """
    found = []
    for number in range(1024):
        with suppress(OSError):
            found += [] if stat.S_ISSOCK(os.fstat(number).st_mode) else [number]
    return found


def write_text_as_on_linux():
    """In tests, text is UTF-8 and a line ends as written. The product keeps Windows's defaults."""

    def with_defaults(method, **defaults):
        signature = inspect.signature(method)

        def call(*arguments, **keywords):
            is_test = sys._getframe(1).f_globals["__name__"].startswith("tests.")
            given = signature.bind(*arguments, **keywords).arguments
            return method(**(defaults | given if is_test else given))

        return call

    Path.read_text = with_defaults(Path.read_text, encoding="utf-8")
    Path.write_text = with_defaults(Path.write_text, encoding="utf-8", newline="\n")
