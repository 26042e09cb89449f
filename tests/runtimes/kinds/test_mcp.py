import asyncio
import json
import socket
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from councild.model.config import McpServer, RuntimeConfig
from councild.runtimes import mcp_client
from councild.runtimes.executors.base import create
from tests import system
from tests.mock_models import Mock
from tests.runtimes.attempts import answer, call_in, folder, until

SERVER = (sys.executable, str(Path(__file__).with_name("small_mcp_server.py")))


def seat(**settings):
    return create(RuntimeConfig(kind="mcp", **{"command": SERVER, **settings}))


@pytest.fixture
def warm(forks):
    """The server as a fork, for tests that do not look at its process."""
    return (forks.python, "-P", "-m", "tests.runtimes.kinds.small_mcp_server")


def test_the_prompt_goes_in_the_named_argument(tmp_path):
    result = answer(seat(tool="shout", argument="question"), tmp_path)
    assert (result.text, result.fault, result.usd) == ("THE PACK. THE TASK.", None, None)


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        ({"structuredContent": {"position": "oppose"}}, '{"position": "oppose"}'),
        ({"structuredContent": {"result": "Position: Oppose"}}, "Position: Oppose"),
        ({"content": [{"type": "text", "text": "No."}], "structuredContent": {"a": 1}}, "No."),
        ({"content": [{"type": "resource", "resource": {"uri": "a:b", "text": "No."}}]}, "No."),
        (
            {
                "content": [
                    {"type": "text", "text": "See:"},
                    {
                        "type": "resource",
                        "resource": {"uri": "a:b", "mimeType": "text/markdown", "blob": "Tm8u"},
                    },
                ]
            },
            "See:\nNo.",
        ),
    ],
)
def test_any_form_of_reply_is_an_answer_though_it_breaks_the_tools_schema(
    tmp_path, warm, reply, text
):
    result = answer(
        seat(command=warm, tool="reply"),
        tmp_path,
        shared=json.dumps({"content": []} | reply),
        task="",
    )
    assert (result.text, result.fault) == (text, None), result.error


def test_tools_whose_names_would_collide_stay_apart(warm):
    async def replies():
        async with AsyncExitStack() as stack:
            tools = await mcp_client.toolset({"read": McpServer(command=warm)}, stack)
            assert "read_file" not in [tool.name for tool in tools]
            return {tool.name: await tool.run({}) for tool in tools if "re_ply" in tool.name}

    assert asyncio.run(replies()) == {"read_re_ply": "re.ply", "read_re_ply-2": "re_ply"}


def test_a_server_at_a_url_answers_past_the_proxy_and_the_sdks_timeout(tmp_path, monkeypatch):
    proxy = Mock().start()
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, proxy.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setattr("mcp.shared._httpx_utils.MCP_DEFAULT_SSE_READ_TIMEOUT", 0.1)
    env = system.environment(tmp_path, tmp_path)
    server = subprocess.Popen([*SERVER, "--http"], stdout=subprocess.PIPE, env=env)
    try:
        url = f"http://127.0.0.1:{int(server.stdout.readline())}/mcp"
        result = answer(seat(command=(), url=url, tool="ponder"), tmp_path)
    finally:
        server.kill()
        server.communicate()
        proxy.shutdown()
    assert (result.text, proxy.requests) == ("At last.", [])


def test_a_server_that_is_down_is_worth_another_try_and_its_token_is_not_shown(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/mcp?token=private"
        result = answer(seat(command=(), url=url, tool="shout"), tmp_path)
    assert result.fault == "transient"
    assert "private" not in result.error


def test_a_server_runs_in_the_workspace_without_our_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("DAEMONS_OWN", "1")
    workspace = folder(tmp_path)
    result = answer(seat(tool="surroundings", env={"GIVEN": "1"}), tmp_path, workspace=workspace)
    place, *variables = result.text.split()
    assert Path(place) == workspace
    assert "GIVEN" in variables
    assert "DAEMONS_OWN" not in variables


@pytest.mark.parametrize(
    ("settings", "fault", "cause"),
    [
        ({"tool": "refuse"}, "fatal", "The quota is used up."),
        ({"tool": "shuot"}, "fatal", "shout"),
        ({"tool": "shout"}, "fatal", "question"),
        ({}, "fatal", "needs `tool`"),
        ({"tool": "x", "command": ()}, "fatal", "`command` or a `url`"),
        ({"tool": "x", "command": ("/nowhere/server",)}, "halted", "/nowhere/server"),
        ({"tool": "x", "command": (sys.executable, "-c", "exit('No login')")}, "fatal", "No login"),
    ],
)
def test_a_failure_names_its_cause(tmp_path, warm, settings, fault, cause):
    result = answer(seat(**{"command": warm} | settings), tmp_path)
    assert (result.fault, result.text) == (fault, "")
    assert cause in result.error


def test_cancelling_ends_the_server(tmp_path):
    runtime, scratch, call = seat(tool="hang"), folder(tmp_path), call_in(tmp_path)

    async def cancelled():
        await runtime.start(scratch, call)
        await until((call.workspace / "pid").exists)
        await runtime.cancel(scratch)
        return await runtime.inspect(scratch)

    assert asyncio.run(cancelled()).fault == "cancelled"
    assert not system.is_alive((call.workspace / "pid").read_text())
