"""A user's machine for one test: a project, a home, and models on a loopback mock.

`world.run(name)` drives a session in this process, and `world.cli(...)` runs the real command.
What a model says is `world.say(stage, seat, step)`, where a step is a dict for the mock, or
`answer(...)` for an opinion.
"""

import asyncio
import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from councild.client import steering
from councild.client.driver import Driver
from councild.engine.services import Services
from councild.store.folder import Address
from councild.store.home import Home
from tests import system
from tests.mock_models import Mock

# The secret scanner takes seconds to compile its rules, so every test shares one cache.
CACHE = Path(tempfile.gettempdir()) / "councild-test-cache"
FAMILIES = {"a": "claude-test", "b": "gpt-test", "c": "gemini-test"}
QUESTION = "Should sessions move from PostgreSQL to Redis?"
THREE = "seats: [security, performance, operations]\n"


def answer(**fields):
    return {"text": json.dumps(fields)}


SUPPORT = answer(
    summary="The load fits.", position="support", confidence="medium", evidence=["The request"]
)
OPPOSE = answer(
    summary="Sessions would be lost.",
    position="oppose",
    confidence="high",
    evidence=["The request"],
)
_USUAL = {
    "opinion": SUPPORT,
    "chair": answer(summary="Go ahead.", analysis="All the seats found that the load fits."),
}


@dataclass(frozen=True)
class Asked:
    """One request that reached the mock."""

    stage: str
    seat: str  # Its title, in lower case.
    model: str
    prompt: str

    def point(self, title):
        """The id under which this prompt shows a finding, proposal or observation."""
        before = self.prompt[: self.prompt.index(json.dumps(title))]
        return re.findall(r'"point": "(p\w{6})"', before)[-1]


def _text(value):
    if isinstance(value, dict):
        value = list(value.values())
    return "\n".join(map(_text, value)) if isinstance(value, list) else str(value)


def eventually(condition, seconds=60 * system.SLOWNESS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02 * system.SLOWNESS)
    return result


def unless_in_use(action, *arguments):
    """Windows refuses a file for a moment while the daemon reads or replaces it."""
    with suppress(PermissionError):
        return [action(*arguments)]


class World:
    def __init__(self, root, forks=None):
        """With `forks`, a server of tests/forking.py, commands start without the slow imports."""
        self.forks = forks
        self.project, self.user = root / "project", root / "home"
        self.project.mkdir()
        self.user.mkdir()
        self.home = Home(
            self.user / ".config/councild/config.yaml",
            self.user / ".local/state/councild",
            CACHE / "councild",
        )
        self.programs = root / "bin"
        self.env = system.environment(self.user, self._path(self.programs)) | {
            "XDG_CACHE_HOME": str(CACHE),
            "COUNCILD_LOCAL_SERVERS": "",
            "LANG": "C.UTF-8",
            # No mock has a certificate, and loading the system's takes a tenth of a council's time.
            "SSL_CERT_DIR": str(root / "no-certificates"),
        }
        self.asked, self._script, self.skew = [], [], 0
        self.mock = Mock(self._reply).start()
        self.configure()

    @staticmethod
    def _path(folder):
        """Only the programs that tests need, so that no agent CLI of this machine is found."""
        folder.mkdir()
        if system.WINDOWS:
            return f"{folder};{Path(system.GIT).parent}"
        for program in (system.GIT, "sh", "cat", "sleep"):
            (folder / Path(program).name).symlink_to(shutil.which(program, path=os.defpath))
        return folder

    # Models

    def api(self, model, **more):
        url, price = f"{self.mock.url}/v1", {"input": 1, "output": 10}
        return {
            "kind": "api",
            "model": f"openai-chat:{model}",
            "base_url": url,
            "price": price,
        } | more

    def configure(self, **settings):
        """By default: three runtimes, `a`, `b` and `c`, of three families, and no settling."""
        runtimes = {name: self.api(model) for name, model in FAMILIES.items()}
        self.home.config_file.parent.mkdir(parents=True, exist_ok=True)
        config = {"runtimes": runtimes, "settle_seconds": 0} | settings
        self.home.config_file.write_text(yaml.dump(config, None, yaml.CSafeDumper, sort_keys=False))

    def say(self, stage, seat, *steps):
        """The last step repeats. A step may be a function of `Asked`; seat "" is every seat."""
        self._script.insert(0, (stage, seat, list(steps)))

    def _reply(self, request):
        prompt = _text(request["body"])
        stage, seat = re.findall(r"# Your task: (\w+)\s+Your seat: ([^.\n]*)", prompt)[-1]
        asked = Asked(stage, seat.lower(), request["body"].get("model", ""), prompt)
        self.asked.append(asked)
        for when, who, steps in self._script:
            if when == stage and (who in asked.seat or who == asked.model):
                step = steps.pop(0) if len(steps) > 1 else steps[0]
                return step(asked) if callable(step) else step
        return _USUAL.get(stage, answer(summary="I have nothing to add."))

    def calls(self, stage=None):
        return sum(stage in (None, asked.stage) for asked in self.asked)

    def prompts(self, stage, seat=""):
        return [a.prompt for a in self.asked if a.stage == stage and seat in a.seat]

    # Files

    def path(self, file="", name="s"):
        return self.project / ".council" / name / file

    def write(self, file, text, name="s"):
        """In one step, since with no settling a daemon could read half of it."""
        draft = self.user / f"draft-{threading.get_ident()}"
        draft.write_text(text)
        self.path(file, name).parent.mkdir(parents=True, exist_ok=True)
        eventually(lambda: unless_in_use(draft.replace, self.path(file, name)))

    def read(self, file, name="s"):
        return eventually(lambda: unless_in_use(self.path(file, name).read_text))[0]

    def edit(self, file, old, new, name="s"):
        assert old in self.read(file, name)
        self.write(file, self.read(file, name).replace(old, new), name)

    def drop(self, front=THREE, question=QUESTION, name="s"):
        self.write("CONTEXT.md", (f"---\n{front}---\n" if front else "") + f"{question}\n", name)

    def source(self, file, text):
        (self.project / file).parent.mkdir(parents=True, exist_ok=True)
        (self.project / file).write_text(text)

    def summary(self, name="s"):
        found = self.path("summary.json", name)
        return json.loads(self.read("summary.json", name)) if found.exists() else {}

    def until(self, name="s", **fields):
        """Wait until summary.json has these values."""
        return eventually(lambda: fields.items() <= (now := self.summary(name)).items() and now)

    def git(self, *arguments, cwd=None):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        done = subprocess.run(
            ["git", *who, *arguments],
            cwd=cwd or self.project, env=self.env, check=True,
            capture_output=True, encoding="utf-8",
        )  # fmt: skip
        return done.stdout

    def commit(self):
        if not (self.project / ".git").exists():
            self.git("init", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "A change")

    # The product

    def address(self, name="s"):
        return Address(self.project, name)

    @contextmanager
    def services(self):
        services = Services(self.home, self.home.config(), clock=lambda: time.time() + self.skew)
        try:
            yield services
        finally:
            services.ledger.close()

    def run(self, name="s"):
        """Drive a session as `councild run` does for a whole project, which approves nothing."""

        async def drive(services):
            async with Driver(services) as driver, asyncio.timeout(90 * system.SLOWNESS):
                return await driver.drive(self.address(name))

        with self.services() as services:
            return asyncio.run(drive(services))

    def steer(self, command, *arguments, name="s", **keywords):
        """Give one of `councild.client.steering`'s commands, and drive the session."""
        with self.services() as services:
            command(services, self.address(name), *arguments, **keywords)
        return self.run(name)

    def as_a_clone(self, name="s"):
        """Empty the ledger, and approve the session as the owner of a new clone would."""
        shutil.rmtree(self.home.state)
        return self.steer(steering.release, name=name)

    def start(self, *arguments, **keywords):
        usual = {"cwd": self.project, "env": self.env, "stdin": subprocess.DEVNULL}
        usual |= {"encoding": "utf-8"}
        arguments, keywords = [*map(str, arguments)], usual | keywords
        if self.forks and self.forks.can_start(**keywords):
            return self.forks.start(arguments, **keywords)
        return subprocess.Popen([sys.executable, "-P", "-m", "councild", *arguments], **keywords)

    def cli(self, *arguments, code=0, **keywords):
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **keywords)
        try:
            stdout, stderr = process.communicate(timeout=300)
        finally:
            process.kill()
        assert process.returncode == code, stdout + stderr
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(arguments, code, stdout, stderr)

    def converse(self, *arguments, answers, code=0):
        """Run a command at a terminal. Each answer is typed once its question has been asked."""
        if system.WINDOWS:
            pytest.skip(system.needs_terminal.kwargs["reason"])
        ours, theirs = os.openpty()
        process = self.start(*arguments, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        shown, seen, answers = b"", 0, list(answers)
        try:
            with suppress(OSError):  # Linux reports the end of a terminal as an error.
                while select.select([ours], [], [], 60)[0] and (data := os.read(ours, 4096)):
                    shown += data
                    if shown[seen:].rstrip().endswith(b"]:"):
                        question, reply = answers.pop(0)
                        assert question in shown[seen:].decode().splitlines()[-1], shown.decode()
                        os.write(ours, f"{reply}\n".encode())
                        seen = len(shown)
            assert (process.wait(10), answers) == (code, []), shown.decode()
        finally:
            process.kill()
            os.close(ours)
        return shown.decode()

    @contextmanager
    def serving(self, *arguments):
        self.log = self.user / f"serve-{time.monotonic_ns()}.log"
        with self.log.open("w") as log:
            daemon = self.start("serve", *arguments, stderr=log)
        try:
            eventually(lambda: "Serving" in self.log.read_text() or daemon.poll() is not None)
            assert daemon.poll() is None, self.log.read_text()
            yield daemon
        finally:
            for _ in range(2):  # The second does not wait for calls.
                daemon.terminate()
                time.sleep(0.05)
            daemon.wait(60)
            print(self.log.read_text())
        assert "Traceback" not in self.log.read_text()
