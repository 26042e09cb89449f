"""Under Wine, this makes `subprocess.run(["git", ...])` run the git of Linux.

scripts/test-windows installs it as `sitecustomize`, in place of Git for Windows. Wine can start a
Linux program, but can neither wait for it nor give it a pipe, so all goes through files.
"""

import _winapi
import os
import shlex
import subprocess
import sys
import time

_run = subprocess.run
_DRIVE_C = os.path.join(os.path.dirname(sys.base_prefix), "prefix", "drive_c")[2:].replace(
    "\\", "/"
)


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


def _git(arguments, cwd, env, stdin):
    import tempfile
    from pathlib import Path

    names = [name for name in env if name.startswith(("GIT_", "XDG_", "LC_", "HOME"))]
    words = ["/usr/bin/env", "-i", "PATH=/usr/bin:/bin", *(f"{n}={env[n]}" for n in names), "git"]
    folder = shlex.quote(_linux(os.path.abspath(cwd)))
    command = shlex.join(map(_linux, [*words, *arguments]))
    script = f'cd "$1"; (cd {folder} && {command}) <in >out 2>err; echo $? >code; : >done\n'
    with tempfile.TemporaryDirectory(dir=os.path.dirname(sys.base_prefix)) as call:
        Path(call, "in").write_bytes(stdin)
        Path(call, "script").write_bytes(script.encode())
        line = subprocess.list2cmdline(["sh", f"{_linux(call)}/script", _linux(call)])
        _winapi.CreateProcess("Z:\\bin\\sh", line, None, None, False, 0, None, "Z:\\", None)
        while not Path(call, "done").exists():
            time.sleep(0.005)
        code, out, err = (Path(call, name).read_bytes() for name in ("code", "out", "err"))
    return int(code), _windows(out) if "rev-parse" in arguments else out, err


def run(command, *more, **keywords):
    if isinstance(command, str) or os.path.basename(command[0]).lower() not in ("git", "git.exe"):
        return _run(command, *more, **keywords)
    given = keywords.get
    place = given("cwd") or ".", given("env") or os.environ
    code, *streams = _git(command[1:], *place, given("input") or b"")
    if given("text") or given("encoding"):
        streams = [stream.decode() for stream in streams]
    done = subprocess.CompletedProcess(command, code, *streams)
    if given("check"):
        done.check_returncode()
    return done


subprocess.run = run
