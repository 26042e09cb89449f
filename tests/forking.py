"""Commands that start at once, as forks of a server that has already done the slow imports.

A command is still a process of its own, with its own environment, descriptors, signals and exit.
A small relay is started in its place, so that `subprocess.Popen` can do all the plumbing. The relay
hands its descriptors to the server, and ends as the command does.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

RELAY = """
import os, socket, sys
server, channel = map(int, sys.argv[1:])
reading, writing = os.pipe()
socket.send_fds(socket.socket(fileno=server), [b"."], [0, 1, 2, channel, writing])
for descriptor in (0, 1, 2, channel, writing):
    os.close(descriptor)
code = int(os.read(reading, 16))
if code < 0:
    import signal
    if -code != signal.SIGKILL:
        signal.signal(-code, signal.SIG_DFL)
    os.kill(os.getpid(), -code)
os._exit(code)
"""
ENVIRONMENT = {"LANG": "C.UTF-8"}
LIBRARIES = (
    "pydantic_ai.providers.openai",
    "openai.resources.chat",
    "httpcore2",
    "genai_prices.data",
    "anyio._backends._asyncio",
    "uvicorn",
)


class Server:
    """It is started by the first command that needs it."""

    def __init__(self, cache):
        self._cache, self._process = cache, None
        self._socket, self._theirs = socket.socketpair()

    def can_start(self, env, preexec_fn=None, **_):
        """A fork cannot change what Python reads as it starts, and inherits no limits."""
        early = {k: v for k, v in env.items() if k.startswith(("PYTHON", "LANG", "LC_"))}
        return early == ENVIRONMENT and not preexec_fn

    def start(self, arguments, **keywords):
        if self._process is None:
            with self._theirs:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", __file__, self._cache],
                    stdin=self._theirs,
                    env=ENVIRONMENT,
                )
        return _Command(self._socket.fileno(), arguments, **keywords)

    def close(self):
        self._theirs.close()
        self._socket.close()
        if self._process:
            self._process.wait(60)


class _Command(subprocess.Popen):
    def __init__(self, server, arguments, *, cwd, env, **keywords):
        ours, theirs = socket.socketpair()
        with ours, ours.makefile("rw") as channel:
            with theirs:
                passed = server, theirs.fileno()
                relay = [sys.executable, "-IS", "-c", RELAY, *map(str, passed)]
                super().__init__(relay, pass_fds=passed, env={}, **keywords)
            print(json.dumps([arguments, cwd, env], default=str), file=channel, flush=True)
            self._command = int(channel.readline())

    def send_signal(self, sig):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self._command, sig)


def _descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *_descendants(child))]


def warm_up(cache):
    """Do what every command would otherwise do on first use."""
    import councild
    from councild.documents.render import templating
    from councild.model.base import Value
    from councild.project.redaction.secrets import Redactor

    for module in pkgutil.walk_packages(councild.__path__, "councild."):
        if not module.name.endswith("__main__"):
            with suppress(ImportError):  # It needs an extra.
                importlib.import_module(module.name)
    for library in LIBRARIES:
        importlib.import_module(library)
    from pydantic_ai.models.openai import LenientChatCompletion

    for model in (LenientChatCompletion, *_descendants(Value)):
        model.model_rebuild()
    Redactor((), cache).warm()
    templating.compile_all()
    gc.freeze()


def _await_command():
    """Returns only in a new fork, with its descriptors. Another fork waits to report its end."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests = socket.socket(fileno=os.dup(0))
    while descriptors := socket.recv_fds(requests, 1, 5)[1]:
        if os.fork() == 0:
            requests.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            *passed, ending = descriptors
            if (command := os.fork()) == 0:
                os.close(ending)
                return passed
            for descriptor in passed:
                os.close(descriptor)
            os.write(ending, b"%d" % os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]))
            os._exit(0)
        for descriptor in descriptors:
            os.close(descriptor)
    os._exit(0)


def _become_command(*descriptors):
    *streams, channel = descriptors
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    sys.stdin = sys.__stdin__ = os.fdopen(0, errors="surrogateescape", closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", errors="surrogateescape", closefd=False)
    with socket.socket(fileno=channel) as connection, connection.makefile("rw") as file:
        sys.argv[1:], cwd, env = json.loads(file.readline())
        print(os.getpid(), file=file)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()


def _leave(codes):
    """The last exit hook. To free the server's objects in a fork would copy all of its memory."""
    if codes:
        sys.stdout.flush()
        os._exit(codes[0])


def _serve(cache):
    codes = []
    atexit.register(_leave, codes)
    gc.disable()
    warm_up(cache)
    gc.enable()
    _become_command(*_await_command())
    try:
        runpy.run_module("councild", run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, int):
            codes.append(end.code)
        raise


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
