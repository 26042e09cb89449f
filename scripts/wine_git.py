"""Under Wine, this makes `subprocess.run(["git", ...])` run the git of Linux.

scripts/test-windows installs it as `sitecustomize`, in place of Git for Windows. Wine can start a
Linux program, but can neither wait for it nor give it a pipe. So each Windows process that needs
git starts this file on Linux, which connects back and runs its commands until it ends.
"""

import atexit
import marshal
import os
import subprocess
import sys
import threading
from functools import cache

_DRIVE_C = f"{os.path.dirname(sys.base_prefix)[2:]}/prefix/drive_c".replace("\\", "/")
_run, _one_at_a_time = subprocess.run, threading.Lock()


def _linux(word):
    word = os.fspath(word)
    for drive, folder in (("C:", _DRIVE_C), ("Z:", "")):
        before, found, path = word.partition(drive)
        if found and path.startswith(("\\", "/")):
            return before + folder + path.replace("\\", "/")
    return "/dev/null" if word == os.devnull else word


def _windows(output):
    """Git for Windows gives a path a drive, and keeps its slashes."""
    lines = output.decode().splitlines(keepends=True)
    drives = (f"Z:{line}" if line.startswith("/") else line for line in lines)
    return "".join(drives).replace(f"Z:{_DRIVE_C}", "C:").encode()


@cache
def _other_side():
    import _winapi
    import socket

    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = str(listener.getsockname()[1])
        words = ["env", "-i", "/usr/bin/python3", "-I", _linux(__file__), port]
        line = subprocess.list2cmdline(words)
        _winapi.CreateProcess("Z:\\usr\\bin\\env", line, None, None, False, 0, None, "Z:\\", None)
        listener.settimeout(60)
        with listener.accept()[0] as connection:
            other_side = connection.makefile("rwb")
    atexit.register(other_side.close)
    return other_side


def run(command, *more, **keywords):
    if isinstance(command, str) or os.path.basename(command[0]).lower() not in ("git", "git.exe"):
        return _run(command, *more, **keywords)
    given = keywords.get
    env = (given("env") or os.environ).items()
    call = {
        "args": ["git", *map(_linux, command[1:])],
        "cwd": _linux(os.path.abspath(given("cwd") or ".")),
        "env": {k: _linux(v) for k, v in env if k.startswith(("GIT_", "XDG_", "LC_", "HOME"))},
        "input": given("input") or b"",
    }
    with _one_at_a_time:
        marshal.dump(call, _other_side())
        _other_side().flush()
        code, *streams = marshal.load(_other_side())
    if {"rev-parse", "--format=%(worktreepath)"} & set(command):
        streams[0] = _windows(streams[0])
    if given("text") or given("encoding"):
        streams = [stream.decode() for stream in streams]
    done = subprocess.CompletedProcess(command, code, *streams)
    if given("check"):
        done.check_returncode()
    return done


def _serve(port):
    import socket

    with socket.create_connection(("127.0.0.1", port)).makefile("rwb") as windows:
        while windows.peek(1):
            try:
                done = _run(**marshal.load(windows), capture_output=True)
                marshal.dump((done.returncode, done.stdout, done.stderr), windows)
            except OSError as error:
                marshal.dump((128, b"", str(error).encode()), windows)
            windows.flush()


if __name__ == "__main__":
    sys.stderr = None  # Its Windows process ends with a reset, which is no news.
    _serve(int(sys.argv[1]))
else:
    subprocess.run = run
