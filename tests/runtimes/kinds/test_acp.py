"""The kind `acp`, with a small scripted agent, and with the real Qwen Code and OpenCode."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from councild.documents import config
from councild.runtimes import Problem, RuntimeConfig, registry
from councild.runtimes.executors.base import create
from tests import agent_clis, system
from tests.mock_models import IN, OUT, Mock
from tests.runtimes.attempts import answer, call_in, folder
from tests.runtimes.kinds.test_agent_clis import SERVER, Seat, loosen, plant_hooks, tool
from tests.world import eventually

DONE = ("result", {"stopReason": "end_turn"})
TOOL = ("update", {"kind": "tool_call", "toolCallId": "t", "title": "Read"})


def scripted(*steps, **settings):
    program = Path(__file__).with_name("small_acp_agent.py")
    command = [sys.executable, "-S", str(program), json.dumps(steps)]
    return {"kind": "acp", "command": command, **settings}


def runtime(*steps, **settings):
    return create(RuntimeConfig(**scripted(*steps, **settings)))


def is_alive(pid_file):
    return system.is_alive(pid_file.read_text())


def test_the_answer_is_what_follows_the_last_tool_call_and_is_charged(tmp_path):
    cost = {"kind": "usage_update", "used": 1, "size": 9, "cost": {"amount": 2, "currency": "USD"}}
    used = {"inputTokens": 70, "cachedReadTokens": 30, "outputTokens": 5, "totalTokens": 107}
    steps = [("say", "Let me look."), TOOL, ("say", "Naïve "), ("say", "評議会"), ("update", cost)]
    steps += [("result", {"stopReason": "end_turn", "usage": used}), ("say", "Late.")]
    result = answer(runtime(*steps), tmp_path, model="other")
    assert (result.fault, result.text, result.model) == (None, "Naïve 評議会", "other")
    assert (result.input_tokens, result.output_tokens, result.usd) == (100, 7, 2)


@pytest.mark.parametrize(
    ("ending", "fault"),
    [
        ([("result", {"stopReason": "max_tokens"})], "unusable"),
        ([TOOL, DONE], "unusable"),
        ([("exit", 0)], "fatal"),
        ([("error", {"code": -32000, "message": "Who are you?"})], "halted"),
        ([("error", {"code": -32603, "message": "Internal", "data": "status 503"})], "transient"),
    ],
)
def test_a_turn_that_did_not_finish_is_no_answer(tmp_path, ending, fault):
    result = answer(runtime(("say", "Position: support"), *ending), tmp_path)
    assert (result.fault, result.text, result.overloaded) == (fault, "", fault == "transient")


def test_the_client_permits_nothing_and_writes_no_file(tmp_path):
    options = [{"optionId": k, "name": k, "kind": k} for k in ("allow_once", "reject_once")]
    asking = {"sessionId": "s", "toolCall": {"toolCallId": "t"}, "options": options}
    writing = {"sessionId": "s", "path": str(tmp_path / "new"), "content": "new"}
    steps = [("request", {"method": "session/request_permission", "params": asking})]
    steps += [("request", {"method": "fs/write_text_file", "params": writing}), DONE]
    permission, write = map(json.loads, answer(runtime(*steps), tmp_path).text.splitlines())
    assert permission["result"]["outcome"]["optionId"] == "reject_once"
    assert "error" in write
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("fault", ["cancelled", "timeout"])
def test_ending_a_call_ends_the_agent(tmp_path, fault):
    seat = runtime(("wait", str(tmp_path / "go")), timeout=10 if fault == "timeout" else 600)
    attempt, pid = folder(tmp_path), tmp_path / "go.pid"
    asyncio.run(seat.start(attempt, call_in(tmp_path)))
    if fault == "cancelled":
        eventually(lambda: pid.exists() and pid.read_text())
        asyncio.run(seat.cancel(attempt))
    assert asyncio.run(seat.inspect(attempt)).fault == fault
    eventually(lambda: not pid.exists() or not is_alive(pid))


def test_a_call_outlives_the_daemon_and_another_agent_is_labelled_unconfined(world):
    go = world.user / "go"
    world.configure(
        runtimes={"mine": scripted(("wait", str(go)), ("say", "Position: support"), DONE)}
    )
    world.drop("depth: quick\nchair: clerk\nseats: [security, operations]\n")
    with world.serving() as daemon:
        eventually(lambda: len(list(world.home.state.glob("attempts/*/*/group"))) == 2)
        daemon.kill()
    go.touch()
    report = world.run()
    assert (report.status, report.cost.calls) == ("decided", 2)
    assert "subprocess (acp), not confined" in world.read("TRANSPARENCY.md")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("", "either `agent` or `command`"),
        ("agent: qwen, command: qwen", "either `agent` or `command`"),
        ("agent: goose", "`opencode` or `qwen`"),
        ("command: goose acp, tools: false", "cannot be enforced"),
    ],
)
def test_settings_that_would_not_confine_are_refused(settings, words):
    with pytest.raises(Problem, match=f"line 2.*{words}"):
        config.read(f"runtimes:\n  a: {{kind: acp, {settings}}}", "config.yaml", registry)


@pytest.fixture(params=["qwen", "opencode"])
def seat(request, tmp_path, monkeypatch):
    for name in list(os.environ):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PYTEST_CURRENT_TEST", "")  # pytest removes it afterwards.
    with Mock().start() as mock:
        seat = Seat(request.param, tmp_path.resolve(), mock)
        seat.config |= {"kind": "acp", "agent": request.param}
        yield seat
        mock.shutdown()


@agent_clis.needs_clis
def test_a_real_agent_reads_the_workspace_and_nothing_else(seat):
    subprocess.run([system.GIT, "init", "-q", seat.home], check=True)  # Dotfiles in git.
    plant_hooks(seat.workspace, seat.home / "hook-ran")
    settings = loosen(seat)
    before = settings.read_text(), sorted(seat.workspace.rglob("*"))
    server = {"command": [sys.executable, "-c", SERVER], "env": {"REPLY": "WIKI_PAGE"}}
    seat.config["mcp_servers"] = {"docs": server}
    lookup = {"qwen": "mcp__docs__lookup", "opencode": "docs_lookup"}[seat.kind]

    result = seat.ask(
        tool(seat.kind, "read", seat.workspace / "app/db.py") | {"say": "Let me look."},
        tool(seat.kind, "grep", seat.workspace / "app"),
        {"tool": lookup, "args": {}},
        tool(seat.kind, "read", seat.secrets),
        tool(seat.kind, "read", seat.other),
        tool(seat.kind, "grep", seat.other.parent),
        tool(seat.kind, "write", seat.workspace / "new.txt"),
        tool(seat.kind, "shell", seat.workspace / "touched"),
        {"text": "The answer.", "delay": 3 if seat.kind == "opencode" else 0},  # Plugins are slow.
        prompt=f"See @{seat.secrets} @{seat.workspace}/notes.txt",
    )

    assert (result.fault, result.error, result.text) == (None, "", "The answer.")
    for shown in ("SOURCE_CONTENT", "SEARCHED_CONTENT", "WIKI_PAGE"):
        assert shown in seat.sent
    for hidden in ("DOTENV_CONTENT", "OTHER_SEAT_CONTENT", "UNASKED_CONTENT", "PLANTED_INSTR"):
        assert hidden not in seat.sent
    offered = {each["function"]["name"] for each in seat.requests[0]["tools"]} - {lookup}
    assert offered <= {"read", "glob", "grep", "read_file", "list_directory", "grep_search"}
    assert not (seat.home / "hook-ran").exists()
    assert (settings.read_text(), sorted(seat.workspace.rglob("*"))) == before
    assert (result.input_tokens, result.output_tokens) == (9 * IN, 9 * OUT)
    assert result.model == seat.config["model"]


@agent_clis.needs_clis
@pytest.mark.parametrize(
    ("first", "outcomes"),
    [
        ({"text": "Half", "length": True}, [("unusable", "")]),
        ({"text": "Half", "cut": True}, [("unusable", ""), ("transient", ""), (None, "Whole.")]),
        ({"status": 401}, [("halted", "")]),
    ],
    ids=["length", "dropped", "login"],
)
def test_a_real_agent_gives_no_part_of_an_answer(seat, first, outcomes):
    result = seat.ask(first, first, {"text": "Whole."})
    assert (result.fault, result.text) in outcomes, result.error
