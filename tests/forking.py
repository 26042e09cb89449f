"""Commands that start at once, as forks of a server that has already done the slow imports.

A command is still a process of its own, with its own environment, descriptors, signals and exit.
A small relay is started in its place, so that `subprocess.Popen` can do all the plumbing. The relay
hands its descriptors to the server, and ends as the command does.

`Server.python` does the same for a command that a shell or the product starts. Its process id is
the relay's, so a test of signals or of the process tree uses the real interpreter.
"""

import asyncio
import atexit
import functools
import gc
import importlib
import json
import marshal
import os
import pkgutil
import runpy
import select
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path

RELAY = """
import _signal, _socket, marshal, posix, sys  # Their wrappers would double the time to start.
address, report, *arguments = sys.argv[1:]
descriptors = 0, 1, 2, int(report or posix.open("/dev/null", posix.O_WRONLY))
packed = b"".join(each.to_bytes(4, sys.byteorder) for each in descriptors)
server = _socket.socket(_socket.AF_UNIX)
server.connect(address)
server.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)])
server.sendall(marshal.dumps((arguments, posix.getcwd(), posix.environ)))
for descriptor in descriptors:
    posix.close(descriptor)
code = int(server.recv(16))
if code < 0:
    if -code != _signal.SIGKILL:
        _signal.signal(-code, _signal.SIG_DFL)
    posix.kill(posix.getpid(), -code)
posix._exit(code)
"""
PYTHON = """#!/bin/sh
case "$1 $2 $3" in "-P -m councild" | "-P -m councild.client.worker" | "-P -m tests."*)
    shift 2
    exec {relay} "" "$0" "$@"
esac
exec {python} "$@"
"""
ENVIRONMENT = {"LANG": "C.UTF-8"}
LIBRARIES = (
    "pydantic_ai.providers.openai",
    "openai.resources.chat.chat",
    "openai.lib._chat_completion_resources",
    "httpcore2",
    "genai_prices.data",
    "anyio._backends._asyncio",
    "uvicorn",
)


class Server:
    """It is started by the first command that needs it, and ends when its input is closed."""

    def __init__(self, cache, relay=None):
        """With the `relay` of a server that another process owns, none is started here."""
        self._cache, self._process = cache, None
        if relay:
            self.relay = relay
        self._folder = tempfile.TemporaryDirectory()  # The path of a socket must be short.

    def can_start(self, env, preexec_fn=None, **_):
        """A fork cannot change what Python reads as it starts, and inherits no limits."""
        early = {k: v for k, v in env.items() if k.startswith(("PYTHON", "LANG", "LC_"))}
        early.pop("PYTHONPATH", None)
        return early == ENVIRONMENT and not preexec_fn

    def start(self, arguments, **keywords):
        return _Command(self.relay, [sys.executable, "councild", *arguments], **keywords)

    @functools.cached_property
    def python(self):
        """An interpreter whose commands and workers are forks, as are the workers they start."""
        script = Path(self._folder.name, "python")
        relay, python = shlex.join(self.relay), shlex.quote(sys.executable)
        script.write_text(PYTHON.format(relay=relay, python=python))
        script.chmod(0o700)
        return str(script)

    @functools.cached_property
    def relay(self):
        address = f"{self._folder.name}/socket"
        with socket.create_server(address, family=socket.AF_UNIX) as listener:
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__, self._cache, str(listener.fileno())],
                stdin=subprocess.PIPE,
                pass_fds=[listener.fileno()],
                env=ENVIRONMENT,
            )
        return [sys.executable, "-IS", "-c", RELAY, address]

    def close(self):
        if self._process:
            self._process.communicate(timeout=60)
        self._folder.cleanup()


class _Command(subprocess.Popen):
    def __init__(self, relay, arguments, **keywords):
        reading, report = os.pipe()
        with open(reading) as pid:
            with open(report, "w"):
                super().__init__([*relay, str(report), *arguments], pass_fds=[report], **keywords)
            self._command = int(pid.readline())

    def send_signal(self, sig):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self._command, sig)

    def pause(self):
        self.send_signal(signal.SIGSTOP)

    def resume(self):
        self.send_signal(signal.SIGCONT)


def _descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *_descendants(child))]


def _hold_a_review(cache):
    """This loads the scanner, the prices, the personas and a provider, and compiles patterns."""
    from councild.client.driver import Driver
    from councild.engine.services import Services
    from councild.store.folder import Address
    from councild.store.home import Home
    from tests.mock_models import Mock

    async def drive(services, address):
        async with Driver(services) as driver:
            assert (await driver.drive(address)).status == "decided"

    example = Path(__file__).parents[1] / "examples/code-review"
    finding = {"severity": "LOW", "title": "A name", "file": "db.py", "quote": "import sqlite3"}
    said = json.dumps({"summary": "It is sound.", "findings": [finding]})
    with tempfile.TemporaryDirectory() as scratch, Mock([{"text": said}]).start() as mock:
        home = Home(Path(scratch, "config.yaml"), Path(scratch, "state"), Path(cache))
        runtime = {"kind": "api", "model": "openai-chat:unlisted", "base_url": f"{mock.url}/v1"}
        home.config_file.write_text(json.dumps({"runtimes": {"a": runtime}, "settle_seconds": 0}))
        project = shutil.copytree(example / "app", Path(scratch, "project"))
        address = Address(project.resolve(), "s")
        shutil.copytree(next(example.glob(".council/*/")), address.path)
        (address.path / "CONTEXT.md").write_text(
            "---\nartifacts: [db.py]\nseats: [security, backend]\n---\nReview it."
        )
        services = Services(home, home.config())
        asyncio.run(drive(services, address))
        services.ledger.close()
        mock.shutdown()


def warm_up(cache):
    """Do what every command would otherwise do on first use."""
    import typer.main

    import councild
    from councild.documents.render import asked, templating
    from councild.model.base import Value
    from councild.web import pages

    for module in pkgutil.walk_packages(councild.__path__, "councild."):
        if not module.name.endswith("__main__"):
            with suppress(ImportError):  # It needs an extra.
                importlib.import_module(module.name)
    for library in LIBRARIES:
        importlib.import_module(library)
    from pydantic_ai.models.openai import LenientChatCompletion

    for model in (LenientChatCompletion, *_descendants(Value)):
        model.model_rebuild()
    templating.compile_all()
    asked.schema(())
    typer.main.get_command = functools.cache(typer.main.get_command)
    typer.main.get_command(councild.cli.app)
    _hold_a_review(cache)
    for name in pages._environment.list_templates(["j2"]):
        pages._environment.get_template(name)
    gc.collect()
    gc.freeze()


def _await_command(listener):
    """Returns only in a new fork, with its relay. The server tells a relay how its fork ended."""
    relays, (woken, wake) = {}, socket.socketpair()
    wake.setblocking(False)
    signal.set_wakeup_fd(wake.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while sys.stdin not in (ready := select.select([listener, woken, sys.stdin], [], [])[0]):
        if woken in ready:
            woken.recv(4096)
        while relays and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            with relays.pop(ended[0]) as relay, suppress(BrokenPipeError):
                relay.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))
        if listener in ready:
            relay = listener.accept()[0]
            if (command := os.fork()) == 0:
                signal.set_wakeup_fd(-1)
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                for each in (listener, woken, wake, *relays.values()):
                    each.close()
                return relay
            relays[command] = relay
    os._exit(0)


def _become_command(relay):
    """Take over what the relay was started with, and return the module to run."""
    with relay, relay.makefile("rb") as file:
        *streams, report = socket.recv_fds(relay, 1, 4)[1]
        (sys.executable, module, *sys.argv[1:]), cwd, env = marshal.load(file)
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    sys.stdin = sys.__stdin__ = os.fdopen(0, errors="surrogateescape", closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", errors="surrogateescape", closefd=False)
    with open(report, "w") as file:
        print(os.getpid(), file=file)
    os.chdir(cwd)
    os.environ.clear()
    os.environb.update(env)
    time.tzset()
    if folder := os.environ.get("PYTHONPATH"):
        sys.path.insert(0, folder)
        sys.modules["councild.runtimes.registry"]._entries.cache_clear()
    return module


def _leave(codes):
    """The last exit hook. To free the server's objects in a fork would copy all of its memory."""
    if codes:
        sys.stdout.flush()
        os._exit(codes[0])


def _serve(cache, listener):
    codes = []
    atexit.register(_leave, codes)
    gc.disable()
    warm_up(cache)
    gc.enable()
    module = _become_command(_await_command(listener))
    warnings.filterwarnings("ignore", ".* found in sys.modules", module="runpy")
    try:
        runpy.run_module(module, run_name="__main__")
        codes.append(0)
    except SystemExit as end:
        if isinstance(end.code, int):
            codes.append(end.code)
        raise


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), socket.socket(fileno=int(sys.argv[2])))
