"""Windows has no fork, so there warm processes run commands in turn, in place of `forking`.

A command takes a turn with its own environment, folder, output and exit hooks. One that is given
input is a new process. Neither has a console through which to get Ctrl-Break, so `terminate` has a
thread of the process raise that signal.
"""

import atexit
import ctypes
import json
import logging
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
import uuid
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import win32event

_exit_hooks = []


class Server:
    python = sys.executable

    def __init__(self):
        self._idle, self._folder = [], tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def can_start(self, env, **_):
        return not any(name.startswith("PYTHON") for name in env)

    def start(self, arguments, cwd, env, stdin, stdout=None, stderr=None, **keywords):
        if stdin != subprocess.DEVNULL or keywords != {"encoding": "utf-8"}:
            streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
            return _Command(arguments, cwd=cwd, env=env, **streams, **keywords)
        out = _Output(stdout, self._folder.name)
        err = out if stderr == subprocess.STDOUT else _Output(stderr, self._folder.name)
        return _Turn(self._idle, arguments, cwd, env, out, err)

    def close(self):
        for process in self._idle:
            process.communicate(timeout=60)
        self._folder.cleanup()


class _Output:
    """A command writes to a file, which a test reads as it would a pipe."""

    def __init__(self, wanted, folder):
        self.path = Path(getattr(wanted, "name", None) or f"{folder}/{uuid.uuid4().hex}")
        self.path.touch()
        self.ended, self._seen = threading.Event(), 0

    def read(self):
        self.ended.wait()
        return self._take(self._unseen())

    def readline(self):
        while b"\n" not in self._unseen() and not self.ended.wait(0.05):
            pass
        return self._take(b"".join(self._unseen().partition(b"\n")[:2]))

    def _unseen(self):
        return self.path.read_bytes()[self._seen :]

    def _take(self, data):
        self._seen += len(data)
        return data.decode().replace("\r\n", "\n")


class _Turn:
    """This stands for the process of one command. To kill it is to kill the warm process."""

    def __init__(self, idle, arguments, cwd, env, out, err):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = process = idle.pop() if idle else _Command(["--turns"], env=env, **pipes)
        self.returncode, self.pid, self.stdout, self.stderr = None, process.pid, out, err
        self.pause, self.resume = process.pause, process.resume
        turn = [arguments, cwd, env, out.path, err.path]
        print(json.dumps(turn, default=str), file=process.stdin, flush=True)
        self._waiter = threading.Thread(target=self._await_end, args=[idle], daemon=True)
        self._waiter.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait()

    def _await_end(self, idle):
        line = self._process.stdout.readline()
        self.returncode = int(line) if line else self._process.wait()
        if line:
            idle.append(self._process)
        self.stdout.ended.set()
        self.stderr.ended.set()

    def communicate(self, timeout=None):
        self.wait(timeout)
        return self.stdout.read(), self.stderr.read()

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._waiter.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("councild", timeout)
        return self.returncode

    def terminate(self):
        if self.returncode is None:
            self._process.terminate()

    def kill(self):
        if self.returncode is None:
            self._process.kill()
            self.wait()


class _Command(subprocess.Popen):
    def __init__(self, arguments, env, **keywords):
        name = f"councild-test-{uuid.uuid4().hex}"
        self._breaks = win32event.CreateSemaphore(None, 0, 100, name)
        # As `multiprocessing` does, pass over the venv's launcher, so that this is the process.
        env = env | {"__PYVENV_LAUNCHER__": sys.executable}
        command = [sys._base_executable, "-P", __file__, name, *arguments]
        super().__init__(command, env=env, **keywords)

    def terminate(self):
        win32event.ReleaseSemaphore(self._breaks, 1)

    def kill(self):
        subprocess.Popen.terminate(self)

    def pause(self):
        ctypes.windll.ntdll.NtSuspendProcess(int(self._handle))

    def resume(self):
        ctypes.windll.ntdll.NtResumeProcess(int(self._handle))


def _pass_on_breaks(breaks):
    while win32event.WaitForSingleObject(breaks, win32event.INFINITE) == 0:
        signal.raise_signal(signal.SIGBREAK)
        time.sleep(0.5)  # Two signals that Python finds waiting together count as one.


def _take_turn(arguments, cwd, env, out, err):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:], code = arguments, 0
    logging.root.handlers.clear()
    signal.signal(signal.SIGBREAK, lambda *_: None)  # One may come just after the command's end.
    with (
        open(out, "a", buffering=1) as output, redirect_stdout(output),
        open(err, "a", buffering=1) as errors, redirect_stderr(errors),
    ):  # fmt: skip
        try:
            runpy.run_module("councild", run_name="__main__")
        except SystemExit as end:
            code = end.code or 0
        except BaseException:
            traceback.print_exc()
            code = 1
        while _exit_hooks:
            _exit_hooks.pop()()
    os.chdir(Path(__file__).parent)  # Or the test could not remove its folder.
    return code


def _register(hook, *arguments, register=atexit.register, **keywords):
    """The product's own exit hooks run at the end of each turn."""
    if str(getattr(hook, "__module__", None)).startswith("councild."):
        return _exit_hooks.append(hook)
    return register(hook, *arguments, **keywords)


def _unless_woken_already(error):
    """Under Wine, a signal may find the loop's wake-up socket busy. It is still heard."""
    if "signal wakeup fd" not in (error.err_msg or ""):
        sys.__unraisablehook__(error)


def _take_turns(breaks):
    atexit.register = _register
    # On Windows, a child that inherits a pipe hangs while someone else waits to read it.
    with open(os.dup(0)) as turns, tempfile.TemporaryFile("r") as sys.stdin:
        os.dup2(sys.stdin.fileno(), 0)
        for line in turns:
            while win32event.WaitForSingleObject(breaks, 0) == 0:
                pass  # It was meant for the last command.
            print(_take_turn(*json.loads(line)), flush=True)


if __name__ == "__main__":
    sys.unraisablehook = _unless_woken_already
    asked = win32event.CreateSemaphore(None, 0, 100, sys.argv.pop(1))
    threading.Thread(target=_pass_on_breaks, args=[asked], daemon=True).start()
    if sys.argv[1:] == ["--turns"]:
        _take_turns(asked)
    else:
        runpy.run_module("councild", run_name="__main__")
