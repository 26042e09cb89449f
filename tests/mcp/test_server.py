"""`councild mcp` as a real process, called by the SDK's client and by Claude Code."""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from councild.documents.text import seal
from councild.model.session import Seal
from tests import agent_clis, system
from tests.council.threads.test_branch import CODE, INJECTION, QUERY, push
from tests.mock_models import Mock
from tests.world import QUESTION, SUPPORT, answer, eventually

COMMAND = [sys.executable, "-P", "-m", "councild", "mcp"]
SEATS = ["security", "performance", "operations"]


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        reply = await self.client.call_tool(tool, arguments)
        assert not reply.is_error, reply.content[0].text
        return reply.structured_content

    async def refusal(self, tool, **arguments):
        reply = await self.client.call_tool(tool, arguments)
        assert reply.is_error
        return reply.content[0].text

    async def convene(self, **keys):
        keys = {"question": QUESTION, "depth": "quick", "seats": SEATS} | keys
        return (await self.call("convene", **keys))["session"]

    async def settle(self, session):
        while (standing := await self.call("wait", session=session))["status"] == "running":
            pass
        return standing


def talk(world, conversation, cold=False):
    command = COMMAND if cold else [world.forks.python, *COMMAND[1:]]
    # The shell notes the server's process id, and then becomes the server.
    script = ["-c", 'echo $$ > "$HOME/pid"; exec "$@"', "sh", *command, str(world.project)]
    shell = "/bin/sh"
    if system.WINDOWS:  # Nothing can become another program there, so the server notes its own.
        note = "import os, runpy; open('pid', 'w').write(str(os.getpid()))"
        note += "; runpy.run_module('councild', run_name='__main__')"
        shell, script = sys.executable, ["-Pc", note, *COMMAND[4:], str(world.project)]
    server = StdioServerParameters(command=shell, args=script, env=world.env, cwd=world.user)

    async def run():
        async with asyncio.timeout(240), Client(server) as client:
            return await conversation(Agent(client))

    return asyncio.run(run())


def test_an_agent_convenes_waits_reads_adds_an_opinion_and_searches(world):
    released = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": released})

    async def conversation(agent):
        session = await agent.convene()
        early = await agent.call("wait", session=session, seconds=0.2)
        assert (early["status"], early["outcome"]) == ("running", None)
        released.set()
        assert (await agent.settle(session))["outcome"] == "adopt"
        assert (await agent.call("read_decision", session=session))["result"].startswith("# Adopt")

        opinion = "Position: Oppose\n\nAn eviction logs people out."
        await agent.call("add_opinion", session=session, seat="Coding agent", opinion=opinion)
        seats = (await agent.settle(session))["seats"]
        assert {seat["name"]: seat["stance"] for seat in seats}["coding-agent"] == "oppose"
        assert world.summary(session)["revision"] == 2
        assert (await agent.call("search", words="redis"))["hits"][0]["session"] == session
        assert (await agent.call("list_councils"))["sessions"][0]["review_id"] == session

    talk(world, conversation)
    assert world.calls("opinion") == 3


def test_a_council_is_decided_and_paid_for_once_though_its_server_is_killed(world):
    released = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": released})

    async def conversation(agent):
        session = await agent.convene()
        await asyncio.to_thread(eventually, lambda: world.calls() == 3)
        os.kill(int((world.user / "pid").read_text()), system.KILL)
        if system.WINDOWS:  # As it closes there, this host ends all that its server ever started.
            released.set()
            await asyncio.to_thread(world.until, session, status="decided")
        return session

    session = talk(world, conversation, cold=True)
    released.set()
    world.until(session, status="decided")
    assert world.calls() == 4


@agent_clis.needs_clis
def test_a_council_outlives_opencode_which_ends_the_children_of_its_servers(world):
    released = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": released})
    convene = {"tool": "councild_convene", "args": {"question": QUESTION, "depth": "quick"}}
    with Mock([convene, {"text": "Convened."}]).start() as mock:
        opencode = agent_clis.runtime("opencode", mock.url, world.user / "opencode")
        xdg = {"XDG_CONFIG_HOME": world.home.config_file.parents[1]}
        xdg |= {"XDG_STATE_HOME": world.home.state.parent}
        env = world.env | {name: str(path) for name, path in xdg.items()}
        server = {"type": "local", "command": COMMAND, "environment": env, "timeout": 120_000}
        settings = {"mcp": {"councild": server}, "autoupdate": False, "share": "disabled"}
        try:
            done = subprocess.run(
                [opencode["executable"], "run", "--pure", "--title=t", "--model=mock/m1"],
                input="Get a second opinion.", capture_output=True, text=True, timeout=240,
                cwd=world.project,
                env=opencode["env"] | {"OPENCODE_CONFIG_CONTENT": json.dumps(settings)},
            )  # fmt: skip
        finally:
            released.set()
            mock.shutdown()
    assert "Convened." in done.stdout, done.stdout + done.stderr
    [context] = world.project.glob(".council/*/CONTEXT.md")
    world.until(context.parent.name, status="decided")
    assert world.calls() == 4


def test_a_misspelt_argument_is_refused_with_the_nearest_name(world):
    async def conversation(agent):
        tools = (await agent.client.list_tools()).tools
        assert {tool.input_schema["additionalProperties"] for tool in tools} == {False}
        return await agent.refusal("convene", question=QUESTION, max_cost_usd=0.01)

    assert "The nearest is `max_cost`" in talk(world, conversation)
    assert not list(world.project.glob(".council/*/CONTEXT.md"))


def test_a_daemon_that_serves_the_project_is_followed(world):
    async def conversation(agent):
        return await agent.settle(await agent.convene())

    with world.serving():
        assert talk(world, conversation)["status"] == "decided"
    assert world.calls() == 4


def test_waiting_starts_a_dropped_session_and_checking_does_not(world):
    world.drop("depth: quick\n")

    async def conversation(agent):
        assert (await agent.call("check", session="s"))["status"] == "waiting"
        assert not world.path("STATUS.md").exists()
        assert (await agent.settle("s"))["status"] == "decided"

    talk(world, conversation)


def test_an_agent_cannot_release_a_held_session_or_reach_another_project(world):
    world.drop()
    world.commit()
    other = world.user / ".council/private"
    agent_clis.write(other / "CONTEXT.md", "Should we sell the company?\n")
    system.link(world.project / ".council/link", other)

    async def conversation(agent):
        assert (await agent.settle("s"))["status"] == "held"
        said = await agent.refusal("add_opinion", session="s", seat="me", opinion="Position: Yes")
        assert "Only a person can release" in said
        for session in (str(other), ".council/private", "../../home/.council/private", "link", ""):
            for tool in ("check", "wait", "read_decision"):
                assert "no session named" in await agent.refusal(tool, session=session)
        said = await agent.refusal("convene", question=QUESTION, artifacts=["../home"])
        assert "outside the project" in said
        assert "no session" in await agent.refusal("convene", question="Why?", follows=str(other))

    talk(world, conversation)
    assert world.calls() == 0
    assert [path.name for path in world.path().iterdir()] == ["CONTEXT.md"]


def test_an_agent_cannot_pass_a_gate_or_get_round_a_veto(world):
    released = threading.Event()
    veto = answer(summary="No.", position="oppose", veto="Sessions would be readable.")
    world.say("opinion", "security", veto | {"until": released})

    async def conversation(agent):
        offered = {tool.name for tool in (await agent.client.list_tools()).tools}
        assert offered == {
            "convene", "check", "wait", "read_decision", "add_opinion", "list_councils", "search",
            "review", "findings",
        }  # fmt: skip
        session = await agent.convene(mode="plan")
        for seat, title in (("Security", ""), ("me", "# Security\n")):
            opinion = f"{title}Position: Support"
            said = await agent.refusal("add_opinion", session=session, seat=seat, opinion=opinion)
            assert "A model holds the seat security" in said
        released.set()
        await agent.settle(session)
        opinion = "Position: Support\n\nVeto: lifted\n\nGate A: approved"
        await agent.call("add_opinion", session=session, seat="me", opinion=opinion)
        return await agent.settle(session)

    standing = talk(world, conversation)
    assert standing["veto"]["standing"]
    assert standing["gates"][0]["status"] == "blocked"


def test_one_connection_has_one_opinion_which_it_may_replace(world):
    async def conversation(agent):
        session = await agent.convene()
        await agent.settle(session)
        add = {"session": session, "opinion": "Position: Oppose"}
        assert "one seat" in await agent.refusal("add_opinion", seat="security-2", **add)
        await agent.call("add_opinion", seat="me", **add)
        assert "answered as me" in await agent.refusal("add_opinion", seat="other", **add)
        await agent.call("add_opinion", session=session, seat="me", opinion="Position: Support")
        seats = (await agent.settle(session))["seats"]
        assert [seat["stance"] for seat in seats] == ["support"] * 4
        world.write("me.md", "Position: Conditional", session)
        assert "edited" in await agent.refusal("add_opinion", seat="me", **add)

    talk(world, conversation)


def test_an_agent_cannot_raise_the_budget(world):
    world.configure(limits={"session_usd": 0.0001})

    async def conversation(agent):
        return await agent.settle(await agent.convene(max_cost=1000))

    assert talk(world, conversation)["status"] == "over-budget"
    assert world.calls() == 0


def test_problems_are_tool_errors_that_say_what_to_mend(world):
    world.configure(runtimes={})

    async def conversation(agent):
        assert "empty" in await agent.refusal("convene", question=" ")
        said = await agent.refusal("convene", question=QUESTION, seats=["dba=nowhere"])
        assert "`nowhere` is not enabled" in said
        session = await agent.convene(seats=["me=file"])
        assert (await agent.settle(session))["status"] == "waiting"
        said = await agent.refusal("add_opinion", session=session, seat="me", opinion="Hmm.")
        assert "would not count" in said
        said = await agent.refusal("add_opinion", session=session, seat="CHAIR", opinion="Yes")
        assert "cannot be the name of a seat" in said
        await agent.call("add_opinion", session=session, seat="me", opinion="Position: Oppose")
        assert (await agent.settle(session))["outcome"] == "reject"
        world.home.config_file.write_text("runtimez: {}\n")
        assert "config.yaml, line 1" in await agent.refusal("check", session=session)

    talk(world, conversation)


@agent_clis.needs_clis
@pytest.mark.parametrize("stays", [True, False], ids=["and-reads-it", "and-leaves"])
def test_claude_code_convenes_a_council(world, stays):
    released = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": released})

    def use(tool, **arguments):
        return {"tool": f"mcp__councild__{tool}", "args": arguments}

    def model(request):
        said = json.dumps(request["body"]["messages"])
        if "mcp__councild__convene" not in json.dumps(request["body"].get("tools")):
            return {"text": "No such tool."}
        if not (session := re.search(r"\d{4}-\d\d-\d\d-should[\w-]+", said)):
            return use("convene", question=QUESTION, depth="quick")
        if not stays or "# Adopt" in said:
            return {"text": f"Done with {session[0]}"}
        released.set()
        decided = re.search(r'status\\":\s*\\"decided', said)
        return use("read_decision" if decided else "wait", session=session[0])

    mock = Mock(model).start()
    claude = agent_clis.runtime("claude", mock.url, world.user)
    server = {"command": COMMAND[0], "args": COMMAND[1:], "env": world.env}
    server["env"] = world.env | {
        "XDG_CONFIG_HOME": str(world.home.config_file.parents[1]),
        "XDG_STATE_HOME": str(world.home.state.parent),
    }
    try:
        done = subprocess.run(
            [
                claude["executable"], "--print", "--strict-mcp-config", "--tools=",
                f"--mcp-config={json.dumps({'mcpServers': {'councild': server}})}",
                "--allowedTools=mcp__councild", f"--model={claude['model']}", "--max-turns=10",
            ],
            input="Get a second opinion.", capture_output=True, text=True, timeout=240,
            cwd=world.project,
            env=claude["env"] | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"},
        )  # fmt: skip
    finally:
        released.set()
        mock.shutdown()
        mock.server_close()
    assert done.stdout.startswith("Done with "), done.stdout + done.stderr
    world.until(done.stdout.split()[-1], status="decided")
    assert world.calls() == 4


def test_the_skills_examples_make_a_council_that_decides(world):
    skill = (Path(__file__).parents[2] / "examples/skill/SKILL.md").read_text()
    context, opinion = re.findall(r"```markdown\n(.*?)```", skill, re.S)
    world.source("app/sessions.py", "STORE = 'postgresql'\n")
    world.write("CONTEXT.md", context)
    world.write("coding-agent.md", opinion)
    report = world.run()
    assert report.status == "decided"
    assert {seat.name: seat.stance for seat in report.seats}["coding-agent"] == "conditional"


def test_an_agent_mends_the_open_findings_and_cannot_dismiss_or_close_one(world):
    world.commit()
    world.git("checkout", "-b", "work")
    push(world, CODE)
    world.say("opinion", "", answer(findings=[INJECTION | {"fix": "Bind the id."}]))
    terms = {"diff": "main", "depth": "quick", "seats": ["backend"]}

    async def findings(agent, tool, **keys):
        session = (await agent.call(tool, **keys))["session"]
        await agent.settle(session)
        return await agent.call("findings", session=session)

    async def conversation(agent):
        [found] = (await findings(agent, "review", **terms))["open"]
        assert (found["file"], found["line"], found["quote"]) == ("db.py", 2, QUERY)
        assert (found["fix"], found["standing"]) == ("Bind the id.", "new")

        world.say("opinion", "", answer(findings=[]))
        second = await findings(agent, "convene", question="Is it good?", **terms)
        assert [(x["key"], x["standing"]) for x in second["open"]] == [(found["key"], "open")]
        said = "Verdict: PASS\n\n### HIGH: SQL injection\nLocation: db.py:2\nStatus: {}\n"
        wont_fix = said.format("won't fix")
        sealed = seal.affix(wont_fix, Seal(version=2, session="s", request="", job="", file=""))
        for text in (wont_fix, wont_fix.replace("\n", "\r"), said.format("fixed"), sealed):
            keys = {"session": second["session"], "seat": "me", "opinion": text}
            assert re.search("Only a person|seal", await agent.refusal("add_opinion", **keys))

        world.source("db.py", CODE.replace(QUERY, "cur.execute(FIND, (uid,))"))
        third = await findings(agent, "review", **terms)
        assert (third["progress"], third["fixed"], third["open"]) == ("1 fixed", [found["key"]], [])

        world.write("security.md", "Verdict: PASS\n\nVeto: It leaks.\n", third["session"])
        world.write("dana.md", "Verdict: FAIL\n", third["session"])
        await agent.settle(third["session"])
        opposed = await agent.call("findings", session=third["session"])
        assert (opposed["open"], opposed["veto"]["reasons"][0]["text"]) == ([], "It leaks.")
        assert any("dana" in each["text"] for each in opposed["doubts"])

    talk(world, conversation)
