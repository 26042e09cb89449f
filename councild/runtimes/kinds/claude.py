"""The kind `claude` seats Claude Code in restricted mode, with only the call's tools."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from councild.model.base import Problem
from councild.model.call import Result
from councild.runtimes import Job, Launch, Program, agents, environment
from councild.runtimes.discovery import logins
from councild.runtimes.executors.output import Output, cut_off, failed, logged_wait, tail

LOGIN = "Run `claude auth login`, or set ANTHROPIC_API_KEY."
FLAGS = (
    *("--print", "--output-format=stream-json", "--verbose", "--no-session-persistence"),
    *("--restricted", "--strict-mcp-config", "--disable-slash-commands"),
    "--permission-mode=dontAsk",
)
ENV = {
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",
    "CLAUDE_CODE_DISABLE_FILE_MENTIONS": "1",  # `@path` stays text.
    "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
}
# Only its SDK's log shows a response's headers. That log is on stdout, and holds no prompt.
LOGGING = {"ANTHROPIC_LOG": "debug"}
LOGGED = re.compile(r"^\[log_\w+\] .*(?:\n[ }].*)*", re.MULTILINE)
FINISHED = ("end_turn", "stop_sequence")
# Restricted mode ignores the user's settings. These say whom to call and how to log in.
KEPT = ("model", "env", "apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh")
INPUT = ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


def build(job: Job) -> Launch:
    call = job.call
    reading = ["Read", "Grep", "Glob"] if job.config.tools or call.writable else []
    writing = ["Edit", "Write"] if call.writable else []
    web = ["WebSearch"] if job.config.web else []
    servers = {
        name: {"type": "http", "url": server.url}
        if server.url
        else {"command": server.command[0], "args": server.command[1:]}
        for name, server in agents.servers(job).items()
    }
    allowed = [*web, *(f"mcp__{name}" for name in servers), *(["Edit(./**)"] if writing else [])]
    settings: dict[str, Any] = _user_settings(job.env) | {"permissions": {"allow": allowed}}
    ours = {*job.env, *ENV, *LOGGING}  # Its settings would otherwise win over the environment.
    settings["env"] = {k: v for k, v in settings.get("env", {}).items() if k not in ours}
    settings["env"] |= environment.past_proxy(job.config, {**settings["env"], **job.env})
    options = {
        "tools": ",".join(reading + writing + web),
        "settings": job.write("settings.json", json.dumps(settings)),
        "mcp-config": job.write("mcp.json", json.dumps({"mcpServers": servers})),
        "model": call.model,
        "effort": call.effort,
        "max-budget-usd": None if call.max_usd is None else f"{max(call.max_usd, 0.0001):.4f}",
    }
    chosen = [f"--{name}={value}" for name, value in options.items() if value is not None]
    return Launch(arguments=[*FLAGS, *chosen], prompt=agents.prompt(job), env=ENV | LOGGING)


def read(output: Output) -> Result:
    events = output.events()
    final = next((event for event in reversed(events) if event.get("type") == "result"), None)
    if final is None:
        unlogged = replace(output, stdout=LOGGED.sub("", output.stdout))
        return failed(Result(model=output.model), unlogged.complaint(), login=LOGIN)
    replies = [event["message"] for event in events if event.get("type") == "assistant"]
    usage = final.get("modelUsage", {})
    result = Result(
        model=max(usage, key=lambda name: usage[name]["outputTokens"], default=output.model),
        input_tokens=sum(used.get(kind, 0) for used in usage.values() for kind in INPUT),
        output_tokens=sum(used["outputTokens"] for used in usage.values()),
        usd=final.get("total_cost_usd"),
    )
    result = output.with_reads(result, _reads(events)).but(addresses=tuple(_found(events)))
    if _ran_out(replies):
        return cut_off(result)
    ending = final.get("stop_reason")
    if final["subtype"] == "error_max_budget_usd" and ending in FINISHED:
        return result.but(text=_last_text(replies))  # It looks at its cap after it has answered.
    if final["is_error"]:
        error = final.get("result") or " ".join(final.get("errors", [])) or final["subtype"]
        result = result.but(retry_after=logged_wait(output.stdout.rpartition("\n[log_")[2]))
        return failed(result, tail(error), status=final.get("api_error_status"), login=LOGIN)
    return result.but(text=final["result"]) if ending in (*FINISHED, None) else cut_off(result)


def _last_text(replies: list[dict[str, Any]]) -> str:
    """Each block of a reply is an event of its own."""
    last = (reply for reply in replies if reply["id"] == replies[-1]["id"])
    return "".join(block.get("text", "") for reply in last for block in reply["content"])


def _user_settings(env: Mapping[str, str]) -> dict[str, Any]:
    folder = Path(env.get("CLAUDE_CONFIG_DIR") or agents.home(env) / ".claude")
    settings = agents.settings(folder / "settings.json")
    return {key: settings[key] for key in KEPT if key in settings}


def _ran_out(replies: list[dict[str, Any]]) -> bool:
    """At the token limit it asks the model to go on, and reports only the last piece."""
    pieces: set[str] = set()
    for reply in replies:
        kinds = {block["type"] for block in reply["content"]}
        if "tool_use" in kinds:
            pieces.clear()
        elif "text" in kinds and reply["model"] != "<synthetic>":
            pieces.add(reply["id"])
    return len(pieces) > 1


def _reads(events: list[dict[str, Any]]) -> Iterator[tuple[str, range]]:
    for result in (event.get("tool_use_result") for event in events):
        if isinstance(result, dict) and "filePath" in (file := result.get("file", {})):
            first = max(1, file.get("startLine", 1))
            yield file["filePath"], range(first, first + file.get("numLines", 0))


def _found(events: list[dict[str, Any]]) -> Iterator[str]:
    """The hits of WebSearch. The texts between them are a model's, and do not count."""
    for result in (event.get("tool_use_result") for event in events):
        if isinstance(result, dict) and {"query", "results", "durationSeconds"} <= result.keys():
            searches = (each for each in result["results"] if isinstance(each, dict))
            yield from (hit["url"] for each in searches for hit in each["content"])


def _login(cli: logins.Cli) -> logins.Login:
    try:
        status = json.loads(cli.run("auth", "status").stdout)
    except ValueError as error:
        raise Problem("This claude cannot report its login. Run `claude update`.") from error
    if not status.get("loggedIn"):
        return None
    by_account = status.get("authMethod") == "claude.ai" or "CLAUDE_CODE_OAUTH_TOKEN" in cli.env
    return "a subscription" if by_account and not status.get("apiKeySource") else "a key"


def _user_servers(environ: Mapping[str, str]) -> Any:
    folder = Path(environ.get("CLAUDE_CONFIG_DIR") or agents.home(environ))
    return agents.settings(folder / ".claude.json").get("mcpServers")


SPEC = replace(
    agents.spec("claude", Program(build, read)),
    family="anthropic",
    window=200_000,
    logins=(
        *("ANTHROPIC_*", "CLAUDE_CONFIG_DIR", "CLAUDE_CODE_OAUTH_TOKEN"),
        *("CLAUDE_CODE_USE_*", "CLAUDE_CODE_CLIENT_*"),
    ),
    key_variable="ANTHROPIC_API_KEY",
    url_variable="ANTHROPIC_BASE_URL",
    is_capped=True,
    examine=partial(logins.describe, check=_login, remedy=LOGIN, quiet=ENV),
    user_servers=("Claude Code", _user_servers),
)
