"""Windows has no fork, so there one warm process runs commands in turn, in place of `forking`.

A command that a test only waits for takes a turn, with its own environment, folder and output.
One that runs beside the test, such as the daemon, is a new process. It has no console through
which to get Ctrl-Break, so a thread of its own raises that signal when the test asks.
"""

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
import traceback
import uuid
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import win32event


class Server:
    python = sys.executable

    def __init__(self):
        self._idle = []

    def can_start(self, env, **_):
        return not any(name.startswith("PYTHON") for name in env)

    def start(self, arguments, **keywords):
        return _Command(arguments, **keywords)

    def run(self, arguments, cwd, env):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = self._idle.pop() if self._idle else _Command(["--turns"], env=env, **pipes)
        deadline = threading.Timer(300, process.kill)
        deadline.start()
        try:
            print(json.dumps([arguments, str(cwd), env]), file=process.stdin, flush=True)
            result = json.loads(process.stdout.readline())
        finally:
            deadline.cancel()
        self._idle.append(process)
        return subprocess.CompletedProcess(arguments, *result)

    def close(self):
        for process in self._idle:
            process.communicate(timeout=60)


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


def _pass_on_breaks(name):
    breaks = win32event.CreateSemaphore(None, 0, 100, name)
    while win32event.WaitForSingleObject(breaks, win32event.INFINITE) == 0:
        signal.raise_signal(signal.SIGBREAK)


def _take_turn(arguments, cwd, env):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:], code = arguments, 0
    logging.root.handlers.clear()
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        with redirect_stdout(out.file), redirect_stderr(err.file):
            try:
                runpy.run_module("councild", run_name="__main__")
            except SystemExit as end:
                code = end.code or 0
            except BaseException:
                traceback.print_exc()
                code = 1
        for stream in (out, err):
            stream.seek(0)
        os.chdir(Path(__file__).parent)  # Or the test could not remove its folder.
        return code, *(stream.buffer.read().decode() for stream in (out, err))


if __name__ == "__main__":
    threading.Thread(target=_pass_on_breaks, args=[sys.argv.pop(1)], daemon=True).start()
    if sys.argv[1:] == ["--turns"]:
        # On Windows, a child that inherits a pipe hangs while someone else waits to read it.
        with open(os.dup(0)) as turns, tempfile.TemporaryFile("r") as sys.stdin:
            os.dup2(sys.stdin.fileno(), 0)
            for line in turns:
                print(json.dumps(_take_turn(*json.loads(line))), flush=True)
    else:
        runpy.run_module("councild", run_name="__main__")
