"""Gemini CLI as a seat, under a policy that denies every tool it does not name.

It runs with a home folder of its own that links to the user's login. That keeps out their hooks
and extensions, and keeps each seat's transcript, which its tools may read, from the other seats.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from councild.model.call import Result
from councild.model.config import RuntimeConfig
from councild.runtimes import agents
from councild.runtimes.output import Output, cut_off, failed, tail
from councild.runtimes.process import Job, Launch, Process

LOGIN = "Run `gemini` once and sign in, or set GEMINI_API_KEY."
LOGIN_FILES = (
    *(".gemini/oauth_creds.json", ".gemini/google_accounts.json"),
    *(".gemini/gemini-credentials.json", ".gemini/.env", ".env"),
)
ENV = {"GEMINI_CLI_NO_RELAUNCH": "true", "NO_BROWSER": "true"}
NOT_LOGGED_IN = 41  # An exit code.
# It reports success even at the token limit. Only its telemetry, kept in a local file, tells.
TELEMETRY = "telemetry.log"
FINISH = re.compile(rb'"finish_reasons": \[([^]]*)\]')
LEVELS = {"minimal": "LOW", "low": "LOW", "medium": "MEDIUM"}  # Anything else is HIGH.
MOST_LINES = 2000  # In one read. Its events do not say how many it gave.
MENTION = re.compile(r"""(?<!\\)@(?="([^"\n]+)"|([^\s,;!?()\[\]{}"'`]+))""")


def create(config: RuntimeConfig) -> Process:
    return Process(config, build, read)


def build(job: Job) -> Launch:
    workspace, home = job.call.workspace, job.folder / "home"
    job.write("home/.gemini/settings.json", json.dumps(_settings(job)))
    job.write("home/.gemini/policies/seat.toml", _policy(job))
    for name in LOGIN_FILES:
        if (user_home(job.env) / name).exists():
            with contextlib.suppress(FileExistsError):
                (home / name).symlink_to(user_home(job.env) / name)
    model = [f"--model={job.call.model}"] if job.call.model else []
    return Launch(
        arguments=["--output-format=stream-json", "--skip-trust", *model],
        prompt=_without_mentions(agents.prompt(job), workspace),
        env=ENV | {"GEMINI_CLI_HOME": str(home), "TMPDIR": str(home)},  # It dumps prompts there.
        # A project's .gemini/.env could send the user's key to another server.
        cwd=agents.empty_folder(job) if (workspace / ".gemini").exists() else workspace,
    )


def read(output: Output) -> Result:
    events = output.events()
    last = {event.get("type"): event for event in events}
    final = last.get("result", {})
    stats = final.get("stats", {})
    models = stats.get("models", {})
    result = Result(
        model=max(models, key=lambda name: models[name]["output_tokens"], default=output.model),
        input_tokens=stats.get("input_tokens", 0),
        output_tokens=stats.get("total_tokens", 0) - stats.get("input_tokens", 0),  # With thoughts.
    )
    result = output.with_reads(result, _reads(events))
    if output.code or not final:
        error = tail(final["error"]["message"]) if "error" in final else output.complaint()
        return failed(result, error, status=_status(output.code), login=LOGIN)
    if _ran_out(output.folder / TELEMETRY):
        return cut_off(result)
    if final["status"] != "success":
        cause = final.get("error") or last["error"]
        return result.but(fault="unusable", error=tail(cause["message"]))
    text = ""
    for event in events:
        if event.get("type") == "tool_use":
            text = ""
        elif event.get("role") == "assistant":
            text += event["content"]
    return result.but(text=text)


def user_home(env: Mapping[str, str]) -> Path:
    return Path(env.get("GEMINI_CLI_HOME") or agents.home(env))


def auth(config: RuntimeConfig, env: Mapping[str, str]) -> dict[str, Any]:
    chosen: dict[str, Any] = _user_settings(env).get("security", {}).get("auth", {})
    if "GEMINI_API_KEY" in env and (config.api_key_env or not chosen.get("selectedType")):
        return {"selectedType": "gemini-api-key"}
    return chosen


def _user_settings(env: Mapping[str, str]) -> dict[str, Any]:
    return agents.settings(user_home(env) / ".gemini/settings.json")


def _settings(job: Job) -> dict[str, Any]:
    user = _user_settings(job.env)
    servers = {
        name: {"httpUrl": server.url}
        if server.url
        else {"command": server.command[0], "args": server.command[1:]}
        for name, server in agents.servers(job).items()
    }
    return {
        "security": {"auth": auth(job.config, job.env)},
        "model": {key: value for key, value in user.get("model", {}).items() if key == "name"},
        "modelConfigs": {"customOverrides": _thinking(job)},
        "mcpServers": servers,
        "general": {"maxAttempts": 1, "enableAutoUpdate": False},
        "context": {
            "includeDirectories": [str(job.call.workspace)],
            "fileFiltering": {
                "enableRecursiveFileSearch": False
            },  # Or `@test` finds any test file.
        },
        "advanced": {"ignoreLocalEnv": True},
        "experimental": {"enableAgents": False},
        "hooksConfig": {"enabled": False},
        "skills": {"enabled": False},
        "telemetry": {
            "enabled": True,
            "target": "local",
            "outfile": str(job.folder / TELEMETRY),
            "logPrompts": False,
        },
        "privacy": {"usageStatisticsEnabled": False},
    }


def _thinking(job: Job) -> list[dict[str, Any]]:
    model, effort = job.call.model, job.call.effort
    if not model or not effort or model.startswith("gemini-2"):  # Those have no levels.
        return []
    config = {"thinkingConfig": {"thinkingLevel": LEVELS.get(effort, "HIGH")}}
    return [{"match": {"model": model}, "modelConfig": {"generateContentConfig": config}}]


def _policy(job: Job) -> str:
    """Plan mode is no substitute: headless, the model may leave it and approve its own writes."""
    reading = ["read_file", "list_directory", "glob", "grep_search"]
    writing = ["write_file", "replace"]
    tools = [
        *(reading if job.config.tools or job.call.writable else []),
        *(writing if job.call.writable else []),
        *(["google_web_search"] if job.config.web else []),
    ]
    rules = [
        ("deny", 'toolName = "*"'),
        *(("allow", f'toolName = "{tool}"') for tool in tools),
        *(("allow", f'toolName = "*"\nmcpName = "{name}"') for name in agents.servers(job)),
    ]
    return "".join(
        f'[[rule]]\n{subject}\ndecision = "{decision}"\npriority = {900 + rank}\n'
        for rank, (decision, subject) in enumerate(rules)
    )


def _without_mentions(prompt: str, workspace: Path) -> str:
    """Escape `@path`. The model sees the backslash, so a decorator, naming no file, gets none."""

    def escape(match: re.Match[str]) -> str:
        name = match[1] or re.split("[:#]", match[2])[0].rstrip(".").replace("\\", "")
        return "\\@" if name and os.path.lexists(workspace / name) else "@"

    return MENTION.sub(escape, prompt)


def _status(code: int) -> int | None:
    """It exits with the HTTP status, modulo 256."""
    if code == NOT_LOGGED_IN:
        return 401
    return code + 256 if code + 256 >= 400 else None


def _ran_out(telemetry: Path) -> bool:
    responses = FINISH.findall(telemetry.read_bytes()) if telemetry.exists() else []
    return bool(responses) and any(end in responses[-1] for end in (b"length", b"content_filter"))


def _reads(events: list[dict[str, Any]]) -> Iterator[tuple[str, range]]:
    done = {
        e["tool_id"] for e in events if e.get("type") == "tool_result" and e["status"] == "success"
    }
    reads = [e for e in events if e.get("tool_name") == "read_file" and e["tool_id"] in done]
    for asked in (event["parameters"] for event in reads):
        first = int(asked.get("start_line") or 1)
        end = min(int(asked.get("end_line") or first + MOST_LINES) + 1, first + MOST_LINES)
        yield asked["file_path"], range(first, end)
