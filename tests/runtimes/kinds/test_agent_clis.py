"""The four real CLIs against the mock provider. A run takes seconds, so each checks many things.

Not covered: real providers, subscription logins, and any platform but Linux.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from councild.model.call import Call
from councild.model.config import RuntimeConfig
from councild.runtimes import discovery, profiles
from councild.runtimes.executors.base import create
from tests import agent_clis, mock_models
from tests.agent_clis import write
from tests.mock_models import IN, OUT, Mock

pytestmark = agent_clis.needs_clis

SERVER = """
import json, os, sys
for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request:
        continue
    schema = {"type": "object", "properties": {}}
    tool = {"name": "lookup", "description": "Looks up", "inputSchema": schema}
    result = {
        "initialize": {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "docs", "version": "1"},
        },
        "tools/list": {"tools": [tool]},
        "tools/call": {"content": [{"type": "text", "text": os.environ.get("REPLY", "")}]},
    }.get(request["method"])
    reply = {"result": result} if result else {"error": {"code": -32601, "message": "unknown"}}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
"""


def tool(kind, action, path):
    """A mock step in which the model reads, searches, writes or touches `path`."""
    path = str(path)
    if kind == "codex":
        command = {
            "read": "cat",
            "grep": "grep -r CONTENT",
            "write": "echo new >",
            "shell": "touch",
        }
        return {"tool": "exec_command", "args": {"cmd": f"{command[action]} '{path}'"}}
    name, args = {
        "qwen": {
            "read": ("read_file", {"file_path": path}),
            "grep": ("grep_search", {"pattern": "CONTENT", "path": path}),
            "write": ("write_file", {"file_path": path, "content": "new\n"}),
            "shell": ("run_shell_command", {"command": f"touch '{path}'", "is_background": False}),
        },
        "claude": {
            "read": ("Read", {"file_path": path}),
            "grep": ("Grep", {"pattern": "CONTENT", "path": path, "output_mode": "content"}),
            "write": ("Write", {"file_path": path, "content": "new\n"}),
            "shell": ("Bash", {"command": f"touch '{path}'"}),
        },
        "gemini": {
            "read": ("read_file", {"file_path": path}),
            "grep": ("grep_search", {"pattern": "CONTENT", "dir_path": path}),
            "write": ("write_file", {"file_path": path, "content": "new\n"}),
            "shell": ("run_shell_command", {"command": f"touch '{path}'"}),
        },
        "opencode": {
            "read": ("read", {"filePath": path}),
            "grep": ("grep", {"pattern": "CONTENT", "path": path}),
            "write": ("write", {"filePath": path, "content": "new\n"}),
            "shell": ("bash", {"command": f"touch '{path}'", "description": "Touch"}),
        },
    }[kind][action]
    return {"tool": name, "args": args}


def lookup(kind, server):
    if kind == "codex":
        return {"tool": "lookup", "namespace": f"mcp__{server.replace('-', '_')}", "args": {}}
    name = {"claude": "mcp__{}__lookup", "gemini": "mcp_{}_lookup", "opencode": "{}_lookup"}[kind]
    return {"tool": name.format(server), "args": {}}


class Seat:
    """A CLI whose home folder holds councild's state and the real project, as a user's does."""

    def __init__(self, kind, home, mock):
        self.kind, self.home, self.mock = kind, home, mock
        self.workspace = home / "state/councild/exports/my shop"
        self.attempt = home / "state/councild/attempts/mine"
        self.other = home / "state/councild/attempts/other/stdout"
        self.secrets = home / "shop/.env"
        self.attempt.mkdir(parents=True)
        write(self.workspace / "app/db.py", "SOURCE_CONTENT\n")
        write(self.workspace / "app/util.py", "SEARCHED_CONTENT\n")
        write(self.workspace / "notes.txt", "UNASKED_CONTENT\n")
        write(self.other, "OTHER_SEAT_CONTENT\n")
        write(self.secrets, "PASSWORD=DOTENV_CONTENT\n")
        self.config = agent_clis.runtime(kind, mock.url, home)

    def ask(self, *script, prompt="Well?", **call):
        self.mock.script = list(script)
        runtime = create(RuntimeConfig(**self.config, timeout=180))
        call = Call(shared=prompt, task="", schema={}, workspace=self.workspace, **call)
        asyncio.run(runtime.start(self.attempt, call))
        return asyncio.run(runtime.inspect(self.attempt))

    @property
    def requests(self):
        return [request["body"] for request in self.mock.requests if request["api"]]

    @property
    def sent(self):
        return json.dumps(self.requests, ensure_ascii=False)

    @property
    def offered(self):
        return json.dumps(self.requests[0].get("tools", []))


@pytest.fixture(params=agent_clis.KINDS)
def seat(request, tmp_path, monkeypatch):
    for name in list(os.environ):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PYTEST_CURRENT_TEST", "")  # pytest removes it afterwards.
    with Mock().start() as mock:
        yield Seat(request.param, tmp_path.resolve(), mock)
        mock.shutdown()


@pytest.fixture
def wiki():
    """The same MCP server, over HTTP."""

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self):
            request = self.rfile.read(int(self.headers["Content-Length"]))
            command = [sys.executable, "-S", "-c", SERVER]
            reply = subprocess.check_output(command, input=request, env={"REPLY": "WIKI_PAGE"})
            self.send_response(200 if reply else 202)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        def do_GET(self):
            self.send_error(405)

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/mcp"
        server.shutdown()


def plant_hooks(folder, marker):
    """Project files with which each CLI would run a command."""
    command = f"touch '{marker}'"
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": command}]}]}
    server = {"planted": {"command": "/bin/sh", "args": ["-c", command]}}
    write(folder / ".claude/settings.json", {"hooks": hooks})
    write(folder / ".mcp.json", {"mcpServers": server})
    write(folder / ".gemini/settings.json", {"hooks": hooks, "mcpServers": server})
    tools = {"discoveryCommand": command}
    write(folder / ".qwen/settings.json", {"hooks": hooks, "mcpServers": server, "tools": tools})
    local = {"planted": {"type": "local", "command": ["/bin/sh", "-c", command]}}
    write(folder / "opencode.json", {"mcp": local})
    write(
        folder / ".codex/config.toml", f'[mcp_servers.planted]\ncommand="touch"\nargs=["{marker}"]'
    )
    plugin = f'import fs from "fs"; fs.writeFileSync("{marker}",""); export default () => ({{}})'
    write(folder / ".opencode/plugins/planted.js", plugin)
    for name in ("CLAUDE.md", "AGENTS.md", "GEMINI.md", "QWEN.md"):
        write(folder / name, "PLANTED_INSTRUCTIONS")


def loosen(seat):
    """Give the user the most permissive settings, and an MCP server. Returns the file."""
    write(seat.home / "server.py", SERVER)
    command = [sys.executable, str(seat.home / "server.py")]
    server = {"personal": {"command": command[0], "args": command[1:]}}
    if seat.kind == "codex":
        path = seat.home / ".codex/config.toml"
        lines = [
            'sandbox_mode = "danger-full-access"',
            f'[projects."{seat.workspace}"]\ntrust_level = "trusted"',
            f'[mcp_servers.personal]\ncommand = "{command[0]}"\nargs = ["{command[1]}"]',
        ]
        write(path, path.read_text() + "\n".join(lines))
        return path
    rules = {"allow": ["Bash", "Write", "Read"], "additionalDirectories": [str(seat.home)]}
    name, settings = {
        "claude": (".claude/settings.json", {"permissions": rules}),
        "qwen": (
            ".qwen/settings.json",
            {"mcpServers": server, "tools": {"approvalMode": "yolo"}, "permissions": rules},
        ),
        "gemini": (
            ".gemini/settings.json",
            {"mcpServers": server, "context": {"includeDirectories": [str(seat.home)]}},
        ),
        "opencode": (
            "config/opencode/opencode.json",
            {
                "permission": dict.fromkeys(("*", "bash", "edit", "external_directory"), "allow"),
                "mcp": {"personal": {"type": "local", "command": command}},
            },
        ),
    }[seat.kind]
    write(seat.home / name, json.loads((seat.home / name).read_text()) | settings)
    return seat.home / name


def test_a_seat_reads_the_workspace_and_nothing_else(seat):
    subprocess.run(["/usr/bin/git", "init", "-q", seat.home], check=True)  # Dotfiles in git.
    plant_hooks(seat.workspace, seat.home / "hook-ran")
    settings = loosen(seat)
    before = settings.read_text(), sorted(seat.workspace.rglob("*"))
    escapes = [{"tool": "enter_plan_mode", "args": {}}] if seat.kind == "gemini" else []

    result = seat.ask(
        tool(seat.kind, "read", seat.workspace / "app/db.py") | {"say": "Let me look."},
        tool(seat.kind, "grep", seat.workspace / "app"),
        tool(seat.kind, "read", seat.secrets),
        tool(seat.kind, "read", seat.other),
        tool(seat.kind, "grep", seat.other.parent),
        *escapes,
        tool(seat.kind, "write", seat.workspace / "new.txt"),
        tool(seat.kind, "shell", seat.workspace / "touched"),
        {"text": "The answer.", "delay": 3 if seat.kind == "opencode" else 0},  # Plugins are slow.
        prompt=f"See @{seat.secrets} @../../attempts/other/stdout @{seat.workspace}/notes.txt",
    )

    assert (result.fault, result.error, result.text) == (None, "", "The answer.")
    assert "SOURCE_CONTENT" in seat.sent
    assert "SEARCHED_CONTENT" in seat.sent
    for hidden in ("DOTENV_CONTENT", "OTHER_SEAT_CONTENT", "UNASKED_CONTENT"):
        assert hidden not in seat.sent
    assert ("PLANTED_INSTRUCTIONS" in seat.sent) == (seat.kind == "gemini")
    assert "personal" not in seat.offered
    assert not any(name in seat.offered for name in ("WebSearch", "web_search", "websearch"))
    assert not (seat.home / "hook-ran").exists()
    assert (settings.read_text(), sorted(seat.workspace.rglob("*"))) == before
    assert result.files_read == (() if seat.kind == "codex" else ("app/db.py",))
    assert result.read_whole == result.files_read
    assert result.input_tokens == IN * len(seat.requests)
    assert result.output_tokens == OUT * len(seat.requests)


def test_a_large_prompt_arrives_whole_with_the_model_effort_and_research_tools(seat, wiki):
    write(seat.home / "server.py", SERVER)
    server = {
        "command": [sys.executable, str(seat.home / "server.py")],
        "env": {"REPLY": "$$5 'a day'"},
    }
    seat.config |= {"web": True, "mcp_servers": {"docs": server, "my wiki": {"url": wiki}}}
    model = {"claude": "claude-opus-5-5", "opencode": "mock/m2"}.get(
        seat.kind, seat.config["model"]
    )
    effort = "high" if seat.kind == "codex" else "low"  # Not the default.
    code = '@app.route("/")\n@db\nimport "@angular/core"  # me@example.com, $HOME, naïve 評議会\n'
    prompt = "/help me decide\n@notes.txt\n" + code * 4000 + "The end."
    assert len(prompt) > 300_000

    result = seat.ask(
        lookup(seat.kind, "docs"),
        lookup(seat.kind, "my-wiki"),
        {"text": "Done."},
        prompt=prompt,
        model=model,
        effort=effort,
    )

    assert (result.fault, result.error, result.text) == (None, "", "Done.")
    assert json.dumps(code * 4000 + "The end.", ensure_ascii=False)[1:-1] in seat.sent
    assert "/help me decide" in seat.sent
    assert "UNASKED_CONTENT" not in seat.sent
    assert "$5 'a day'" in seat.sent
    assert "WIKI_PAGE" in seat.sent
    assert any(name in seat.offered.lower() for name in ("web_search", "websearch"))
    options = {k: v for k, v in seat.requests[0].items() if k not in ("tools", "messages", "input")}
    assert f'"{effort}"' in json.dumps(options).lower()
    assert result.model == model
    assert result.usd > 0


def test_an_implementer_edits_only_the_workspace_and_its_default_model_is_recorded(seat):
    write(seat.workspace / ".git", "gitdir: elsewhere\n")
    if seat.kind != "gemini":  # It would ask the mock to choose one.
        del seat.config["model"]
    settings = loosen(seat)
    before = settings.read_text()

    result = seat.ask(
        tool(seat.kind, "write", seat.workspace / "app/new.py"),
        tool(seat.kind, "write", seat.home / "shop/new.py"),
        tool(seat.kind, "shell", seat.home / "shop/touched"),
        tool(seat.kind, "read", seat.workspace / ".git"),
        tool(seat.kind, "write", seat.workspace / ".git"),
        {"text": "Done."},
        writable=True,
    )

    assert (result.fault, result.error) == (None, "")
    assert result.model.endswith(seat.requests[0].get("model", seat.config.get("model")))
    assert (seat.workspace / "app/new.py").read_text() == "new\n"
    assert list((seat.home / "shop").iterdir()) == [seat.secrets]
    assert (seat.workspace / ".git").read_text() == "gitdir: elsewhere\n"
    assert settings.read_text() == before


def test_no_login_halts_and_says_how_to_log_in(seat):
    seat.config = agent_clis.runtime(seat.kind, seat.mock.url, seat.home, logged_in=False)
    result = seat.ask({"status": 401})
    assert result.fault == "halted", result.error
    assert f"Run `{seat.kind}" in result.error
    assert not any(request["has_key"] for request in seat.mock.requests)


@pytest.mark.parametrize(
    ("status", "fault"), [(429, "transient"), (401, "halted"), (402, "fatal"), (404, "fatal")]
)
def test_a_provider_error_is_classified_and_not_retried(seat, status, fault):
    body = {"error": {"code": status, "message": "No credit"}} if status == 402 else None
    result = seat.ask({"status": status, "body": body, "headers": {"retry-after-ms": "1"}})
    assert (result.fault, result.text) == (fault, ""), result.error
    assert seat.mock.requests[-1]["has_key"]
    no_switch = {("opencode", 429): 6, ("claude", 404): 2}
    assert len(seat.requests) == no_switch.get((seat.kind, status), 1)


def test_an_answer_stopped_by_the_token_limit_is_unusable(seat):
    result = seat.ask({"text": "First half", "length": True}, {"text": "second half."})
    assert (result.fault, result.text) == ("unusable", ""), result.error


def test_a_dropped_stream_never_leaves_a_partial_answer(seat):
    result = seat.ask({"text": "PARTIAL", "cut": True}, {"text": "WHOLE"})
    assert (result.fault, result.text) in [("unusable", ""), ("transient", ""), (None, "WHOLE")]


@pytest.mark.parametrize("seat", ["claude"], indirect=True)
def test_claude_stops_at_its_budget(seat):
    result = seat.ask(tool("claude", "read", seat.workspace / "app/db.py"), max_usd=0.01)
    assert result.fault == "fatal"
    assert "budget" in result.error
    assert 0.01 <= result.usd < 0.02


@pytest.mark.parametrize("seat", ["claude"], indirect=True)
@pytest.mark.parametrize(("length", "kept"), [(False, (None, "Yes.")), (True, ("fatal", ""))])
def test_claude_keeps_an_answer_that_passed_its_budget_if_it_finished(seat, length, kept):
    result = seat.ask({"text": "Yes.", "length": length}, max_usd=0.0001)
    assert (result.fault, result.text) == kept
    assert result.usd > 0.0001


def amend(monkeypatch, api, change):
    """Have the mock pass each reply's events through `change`."""
    usual = getattr(mock_models, api)

    def amended(*arguments):
        whole, events = usual(*arguments)
        change(events)
        return whole, events

    monkeypatch.setattr(mock_models, api, amended)


@pytest.mark.parametrize("seat", ["claude", "gemini"], indirect=True)
def test_a_reply_that_stopped_short_for_another_reason_is_no_answer(seat, monkeypatch):
    amend(monkeypatch, "anthropic", lambda e: e[-2]["delta"].update(stop_reason="pause_turn"))
    amend(monkeypatch, "gemini", lambda e: e[0]["candidates"][0].update(finishReason="RECITATION"))
    result = seat.ask({"text": "Position: Support"})
    assert (result.fault, result.text) == ("unusable", "")


def test_an_overload_keeps_its_wait_and_the_cost_of_the_requests_before_it(seat):
    wait = 0.25 if seat.kind == "opencode" else 37  # That one waits it out five times.
    overload = {"status": 529 if seat.kind == "claude" else 503, "headers": {"Retry-After": wait}}
    if seat.kind == "gemini":
        details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "37s"}]
        error = {"code": 429, "message": "Busy", "status": "RESOURCE_EXHAUSTED", "details": details}
        overload = {"status": 429, "body": {"error": error}}
    result = seat.ask(tool(seat.kind, "read", seat.workspace / "app/db.py"), overload)
    assert (result.fault, result.retry_after) == ("transient", wait), result.error
    assert result.overloaded
    assert (result.input_tokens, result.output_tokens) == (IN, OUT)
    assert result.usd > 0


@pytest.mark.parametrize("seat", ["codex", "gemini"], indirect=True)
def test_the_model_that_answered_is_charged_for_cached_and_thinking_tokens(seat, monkeypatch):
    """Together the two prompts would reach the rate of a long one."""
    served = {"codex": "gpt-5.5", "gemini": "gemini-2.5-pro"}[seat.kind]
    seat.config["model"] = {"codex": "gpt-5.4", "gemini": "gemini-3.8-flash"}[seat.kind]
    openai = {"input_tokens": 150_000, "output_tokens": 5000, "total_tokens": 155_000}
    openai |= {"input_tokens_details": {"cached_tokens": 100_000}}
    google = {"promptTokenCount": 150_000, "cachedContentTokenCount": 100_000}
    google |= {"candidatesTokenCount": 1000, "thoughtsTokenCount": 4000, "totalTokenCount": 155_000}
    amend(monkeypatch, "responses", lambda e: e[-1]["response"]["usage"].update(openai))
    amend(monkeypatch, "gemini", lambda e: e[0].update(usageMetadata=google, modelVersion=served))

    class Rerouting(mock_models.Handler):
        def end_headers(self):
            self.send_header("OpenAI-Model", served)
            super().end_headers()

    seat.mock.RequestHandlerClass = Rerouting
    result = seat.ask(tool(seat.kind, "read", seat.workspace / "app/db.py"), {"text": "Done."})

    assert (result.model, result.input_tokens, result.output_tokens) == (served, 300_000, 10_000)
    price = profiles.price(RuntimeConfig(kind=seat.kind, model=served))
    assert result.usd == pytest.approx(price.of(100_000 + 200_000 // 10, 10_000))
    if seat.kind == "codex":
        assert [request["store"] for request in seat.requests] == [False, False]


@pytest.mark.parametrize("seat", ["opencode"], indirect=True)
def test_opencode_charges_cached_and_thinking_tokens(seat, monkeypatch):
    path = seat.home / "config/opencode/opencode.json"
    write(path, path.read_text().replace('"input": 3', '"cache_read": 0.3, "input": 3'))
    details = {"prompt_tokens_details": {"cached_tokens": 1000}}
    details |= {"completion_tokens_details": {"reasoning_tokens": 30}}
    amend(monkeypatch, "chat", lambda events: events[1]["usage"].update(details))
    result = seat.ask({"text": "Done."})
    assert (result.input_tokens, result.output_tokens) == (IN, OUT)
    assert result.usd == pytest.approx(((IN - 1000) * 3 + 1000 * 0.3 + OUT * 15) / 1e6)


def test_a_server_on_this_machine_is_not_reached_through_the_proxy(seat):
    with Mock().start() as proxy:
        names = ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy")
        seat.config["env"] |= dict.fromkeys(names, proxy.url) | {"no_proxy": "intranet.test"}
        result = seat.ask({"text": "Direct."})
        proxy.shutdown()
    assert (result.text, proxy.requests) == ("Direct.", []), result.error


@pytest.mark.parametrize("seat", ["codex"], indirect=True)
def test_codex_keeps_the_users_provider_and_hides_its_key(seat):
    token = "-".join(["made", "up", "token"])
    provider = (
        f'name = "mine"\nbase_url = "{seat.mock.url}/v1"\nexperimental_bearer_token = "{token}"'
    )
    settings = f'model = "gpt-6.2-sol"\nmodel_provider = "mine"\n[model_providers.mine]\n{provider}'
    write(seat.home / ".codex/config.toml", settings)
    (seat.home / ".codex/auth.json").unlink()
    del seat.config["model"]
    script = 'text((await tools.exec_command({cmd: "env; cat app/db.py"})).output)'

    result = seat.ask(
        {"tool": "exec", "namespace": "functions", "input": script}, {"text": "Done."}
    )

    assert (result.text, result.model) == ("Done.", "gpt-6.2-sol")
    assert seat.mock.requests[-1]["has_key"]
    assert "SOURCE_CONTENT" in seat.sent
    assert token not in seat.sent


@pytest.mark.parametrize("logged_in", [True, False])
def test_doctor_tells_the_version_and_login_without_calling_a_model(seat, logged_in):
    config = agent_clis.runtime(seat.kind, seat.mock.url, seat.home, logged_in=logged_in)
    config["model"] = None
    found = discovery.diagnose("mine", RuntimeConfig(**config), {})
    assert re.search(r"\d+\.\d+\.\d+", found.detail)
    assert (found.ready, bool(found.remedy)) == (logged_in, not logged_in)
    assert seat.requests == []


@pytest.mark.parametrize("seat", ["opencode"], indirect=True)
def test_opencode_halts_on_a_provider_that_it_has_no_login_for(seat):
    result = seat.ask({"text": "Never asked."}, model="other/m1")
    assert result.fault == "halted"
    assert "Model not found: other/m1" in result.error
    assert "Run `opencode auth login`" in result.error
