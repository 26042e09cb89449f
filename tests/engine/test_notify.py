"""Notifications, through a real hook and through Apprise to a loopback server."""

import importlib.util
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from councild.client import steering
from councild.engine import notify
from tests import system
from tests.world import QUESTION, SUPPORT, eventually

HOOK = """
import json, os, sys
told = {name[9:].lower(): value for name, value in os.environ.items() if "COUNCILD_" in name}
told |= {"report": json.load(sys.stdin), "arguments": sys.argv[2:], "cwd": os.getcwd()}
with open(sys.argv[1], "a") as file:
    print(json.dumps(told), file=file)
"""
PEOPLE = "runtime: file\nchair: clerk\nseats: [ann, bob]\n"
YES = "Position: support\n\nThe load fits.\n"
needs_apprise = pytest.mark.skipif(
    not importlib.util.find_spec("apprise"), reason="the extra `notify` is not installed"
)


class Hook:
    def __init__(self, world):
        self.file = world.user / "told"
        self.file.touch()
        self.command = [sys.executable, "-c", HOOK, str(self.file)]

    @property
    def told(self):
        """A hook may be in the middle of its line."""
        return [json.loads(line) for line in self.file.read_text().split("\n")[:-1]]

    @property
    def events(self):
        return [(told["event"], told["status"]) for told in self.told]


@pytest.fixture
def hook(world):
    hook = Hook(world)
    world.configure(runtimes={}, notify={"command": hook.command})
    return hook


@pytest.fixture
def inbox():
    """It refuses any path that holds `refuse`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.messages.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(403 if "refuse" in self.path else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.url = [], f"json://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def answered(world, name="s", question=QUESTION):
    world.write("ann.md", YES, name)
    world.write("bob.md", YES, name)
    world.drop(PEOPLE, question, name)


def test_the_hook_gets_the_event_the_paths_and_the_report_through_no_shell(world, hook):
    name = "$(touch x); `y` 'z'"
    world.configure(runtimes={}, notify={"command": [*hook.command, "$COUNCILD_SESSION"]})
    answered(world, name)
    world.cli("run")
    [told] = hook.told
    assert (told["event"], told["session"], told["revision"]) == ("decided", name, "1")
    assert (told["project"], told["folder"]) == (str(world.project), str(world.path(name=name)))
    assert told["chair"] == str(world.path("CHAIR.md", name))
    assert told["report"] == world.summary(name)
    assert told["arguments"] == ["$COUNCILD_SESSION"]
    assert told["cwd"] == str(world.home.config_file.parent)


def test_a_wait_is_told_once_and_each_revision_once(world, hook):
    world.drop(PEOPLE)
    world.run()
    world.drop(PEOPLE)
    world.run()
    world.write("ann.md", YES)
    assert world.run().reason == "Waiting for bob.md."
    assert hook.events == [("needs-person", "waiting")]
    world.write("bob.md", YES)
    world.run()
    world.run()
    world.edit("bob.md", "support", "oppose")
    world.run()
    assert [(told["event"], told["revision"]) for told in hook.told[1:]] == [
        ("decided", "1"),
        ("decided", "2"),
    ]


def test_undoing_an_edit_of_the_question_does_not_repeat_the_decision(world, hook):
    answered(world)
    world.run()
    world.edit("CONTEXT.md", "Redis", "Valkey")
    world.run()
    world.edit("CONTEXT.md", "Valkey", "Redis")
    assert world.run().status == "decided"
    assert hook.events == [("decided", "decided"), ("needs-person", "stale")]


def test_a_spell_of_running_and_a_restart_are_no_events(world, hook):
    world.configure(notify={"command": hook.command})
    world.drop("depth: quick\nseats: [security, {name: bob, runtime: file}]\n")
    with world.serving():
        eventually(lambda: hook.told)
        world.say("opinion", "", SUPPORT | {"until": (released := threading.Event())})
        world.edit("CONTEXT.md", "Redis", "Valkey")
        eventually(lambda: "s: running." in world.log.read_text().partition(" s: waiting.")[2])
        released.set()
        eventually(lambda: world.log.read_text().count(" s: waiting.") == 2)
    assert world.calls("opinion") == 2
    with world.serving():
        world.write("bob.md", YES)
        eventually(lambda: len(hook.told) > 1)
    assert hook.events == [("needs-person", "waiting"), ("decided", "decided")]


def test_a_failure_is_told_once_and_only_chosen_events_are(world, hook):
    world.configure(runtimes={}, notify={"command": hook.command, "on": ["failed"]})
    for front in ("mode: nonsense\n", "\nmode: nonsense\n", PEOPLE):
        world.drop(front)
        world.run()
    assert hook.events == [("failed", "invalid")]


def test_each_gate_is_an_event_of_its_own(world, hook):
    answered(world)
    world.drop(PEOPLE + "mode: plan\n")
    assert world.run().reason.startswith("Gate A")
    assert world.steer(steering.approve).reason.startswith("Gate B")
    assert hook.events == [("needs-person", "waiting")] * 2


def test_a_new_notifier_is_not_told_the_past(world, hook):
    world.configure(runtimes={})
    answered(world)
    world.run()
    world.configure(runtimes={}, notify={"command": hook.command})
    world.run()
    assert hook.told == []


@pytest.mark.parametrize("front", [PEOPLE, "mode: nonsense\n"])
def test_nothing_is_told_of_a_cloned_session_until_it_is_approved(world, hook, inbox, front):
    world.configure(runtimes={}, notify={"command": hook.command, "urls": [inbox.url]})
    world.drop(front)
    world.commit()
    assert world.run().status == "held"
    assert (hook.told, inbox.messages) == ([], [])
    world.steer(steering.approve)
    assert len(hook.told) == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [(system.python("sys.exit(3)"), "exit status 3"), (["no-such-hook"], "cannot be started")],
)
def test_a_failing_hook_is_reported_and_changes_no_result(world, command, cause):
    world.configure(runtimes={}, notify={"command": command})
    answered(world)
    assert cause in world.cli("run").stderr
    assert world.summary()["status"] == "decided"


@pytest.mark.parametrize(
    ("limit", "cause"), [("TIMEOUT", "was stopped after"), ("PATIENCE", "had not ended")]
)
def test_a_hanging_hook_is_killed(world, monkeypatch, caplog, limit, cause):
    monkeypatch.setattr(notify, limit, 1)
    pid = world.user / "pid"
    hang = system.python("open(sys.argv[1], 'w').write(str(os.getpid())); time.sleep(600)", pid)
    world.configure(runtimes={}, notify={"command": hang})
    answered(world)
    assert world.run().status == "decided"
    assert cause in caplog.text
    assert not system.is_alive(pid.read_text())


@needs_apprise
def test_a_hanging_hook_holds_up_no_council_and_no_other_notifier(world, inbox):
    world.configure(
        runtimes={}, notify={"command": system.python("time.sleep(600)"), "urls": [inbox.url]}
    )
    world.drop(PEOPLE)
    with world.serving():
        world.until(status="waiting")
        answered(world)
        eventually(lambda: len(inbox.messages) == 2, seconds=notify.TIMEOUT / 2)
    assert [message["type"] for message in inbox.messages] == ["warning", "success"]


@needs_apprise
def test_apprise_sends_the_outcome_and_no_address_reaches_the_log(world, inbox):
    secret = "".join(["made", "up", "token"])
    urls = [f"{inbox.url}/refuse/{secret}", f"nonsense://{secret}", f"{inbox.url}/{secret}"]
    world.configure(runtimes={}, notify={"urls": urls})
    answered(world)
    done = world.cli("run")
    assert [message["title"] for message in inbox.messages] == ["s: decided"] * 2
    body = [QUESTION, world.summary()["reason"], str(world.path())]
    assert inbox.messages[0]["message"].splitlines() == body
    assert f"Address 1 of notify.urls failed for {world.path()}: the service refused" in done.stderr
    assert "Apprise does not understand it" in done.stderr
    assert "Address 3" not in done.stderr
    assert secret not in done.stdout + done.stderr
