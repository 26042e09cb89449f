"""The kind `gemini` seats Gemini CLI, under a policy that denies every tool it does not name.

It runs with a home folder of its own that links to the user's login. That keeps out their hooks
and extensions, and keeps each seat's transcript, which its tools may read, from the other seats.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from councild.model.base import Problem
from councild.model.call import Result
from councild.model.config import RuntimeConfig
from councild.platform import disk
from councild.runtimes import Job, Launch, Program, agents, environment, usage
from councild.runtimes.discovery import logins
from councild.runtimes.executors.output import Output, cut_off, failed, tail
from councild.runtimes.usage import Used

LOGIN = "Run `gemini` once and sign in with a Code Assist licence, or set GEMINI_API_KEY."
LOGIN_FILES = (
    *(".gemini/oauth_creds.json", ".gemini/google_accounts.json"),
    *(".gemini/gemini-credentials.json", ".gemini/.env", ".env"),
)
ENV = {"GEMINI_CLI_NO_RELAUNCH": "true", "NO_BROWSER": "true"}
NOT_LOGGED_IN = 41  # An exit code.
# It reports success even at the token limit. Only its telemetry, kept in a local file, tells.
TELEMETRY = "telemetry.log"
RECORD = re.compile(r"^\{$.*?^\}$", re.MULTILINE | re.DOTALL)  # It indents what is inside one.
# Google asks for a wait in the body of an error, and the CLI prints that with its stack trace.
DELAY = re.compile(r"^ +retryDelayMs: (\d+(?:\.\d+)?)", re.MULTILINE)
LEVELS = {"minimal": "LOW", "low": "LOW", "medium": "MEDIUM"}  # Anything else is HIGH.
MOST_LINES = 2000  # In one read. Its events do not say how many it gave.
MENTION = re.compile(r"""(?<!\\)@(?="([^"\n]+)"|([^\s,;!?()\[\]{}"'`]+))""")


def build(job: Job) -> Launch:
    workspace, home = job.call.workspace, job.folder / "home"
    job.write("home/.gemini/settings.json", json.dumps(_settings(job)))
    job.write("home/.gemini/policies/seat.toml", _policy(job))
    for name in LOGIN_FILES:
        if (user_home(job.env) / name).exists():
            with contextlib.suppress(FileExistsError):
                disk.share(user_home(job.env) / name, home / name)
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
    responses = _responses(output.folder / TELEMETRY)
    answers = [response for response in responses if response.get("role", "main") == "main"]
    totals = list(_totals(final.get("stats", {}).get("models", {})))
    busiest = max(totals, key=lambda used: used.output).model if totals else output.model
    result = Result(model=answers[-1]["model"] if answers else busiest)
    result = usage.charge(result, output.config, list(_requests(responses)), totals)
    result = output.with_reads(result, _reads(events))
    if output.code or not final:
        error = tail(final["error"]["message"]) if "error" in final else output.complaint()
        if delay := DELAY.search(output.stderr):
            result = result.but(retry_after=float(delay[1]) / 1000)
        return failed(result, error, status=_status(output.code), login=LOGIN)
    if answers and set(answers[-1]["finish_reasons"]) != {"stop"}:
        return cut_off(result)
    # When it breaks off a reply that loops, it gives a warning and then reports success.
    if final["status"] != "success" or events[-2].get("type") == "error":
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
    method = chosen.get("selectedType")
    is_usable = method and (method != "oauth-personal" or has_licence(env))
    if "GEMINI_API_KEY" in env and (config.api_key_env or not is_usable):
        return {"selectedType": "gemini-api-key"}
    return chosen


def has_licence(env: Mapping[str, str]) -> bool:
    """A Google login works only with a Code Assist licence, and that needs a Cloud project."""
    return is_set("GOOGLE_CLOUD_PROJECT", env) or is_set("GOOGLE_CLOUD_PROJECT_ID", env)


def is_set(name: str, env: Mapping[str, str]) -> bool:
    """In the environment, or in a file from which the CLI fills it."""
    files = [user_home(env) / file for file in LOGIN_FILES if file.endswith(".env")]
    setting = re.compile(rf"^[^#\n]*\b{name} *=".encode(), re.MULTILINE)
    return name in env or any(setting.search(f.read_bytes()) for f in files if f.is_file())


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
            # Or `@test` finds any test file.
            "fileFiltering": {"enableRecursiveFileSearch": False},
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
        is_path = name and (
            not disk.is_ordinary(workspace, name) or os.path.lexists(workspace / name)
        )
        return "\\@" if is_path else "@"

    return MENTION.sub(escape, prompt)


def _status(code: int) -> int | None:
    """It exits with the HTTP status, of which every system but Windows keeps the last 8 bits."""
    if code == NOT_LOGGED_IN:
        return 401
    status = code + 256 if code < 256 else code
    return status if 400 <= status < 600 else None


def _responses(telemetry: Path) -> list[dict[str, Any]]:
    text = telemetry.read_text(encoding="utf-8", errors="replace") if telemetry.exists() else ""
    records = (json.loads(record).get("attributes", {}) for record in RECORD.findall(text))
    return [record for record in records if record.get("event.name") == "gemini_cli.api_response"]


def _requests(responses: list[dict[str, Any]]) -> Iterator[Used]:
    for response in responses:
        kinds = ("input", "total", "cached_content")
        given, total, cached = (response[f"{kind}_token_count"] for kind in kinds)
        yield Used(response["model"], given, total - given, cached)


def _totals(models: dict[str, Any]) -> Iterator[Used]:
    for model, counts in models.items():
        given, total = counts["input_tokens"], counts["total_tokens"]  # Only that has thoughts.
        yield Used(model, given, total - given, counts.get("cached", 0))


def _reads(events: list[dict[str, Any]]) -> Iterator[tuple[str, range]]:
    done = {
        e["tool_id"] for e in events if e.get("type") == "tool_result" and e["status"] == "success"
    }
    reads = [e for e in events if e.get("tool_name") == "read_file" and e["tool_id"] in done]
    for asked in (event["parameters"] for event in reads):
        first = int(asked.get("start_line") or 1)
        end = min(int(asked.get("end_line") or first + MOST_LINES) + 1, first + MOST_LINES)
        yield asked["file_path"], range(first, end)


def _login(cli: logins.Cli) -> logins.Login:
    """It has no command for this, and may keep a login in the system's keyring."""
    home = user_home(cli.env)
    method = auth(cli.config, cli.env).get("selectedType")
    if method == "oauth-personal":
        account = agents.settings(home / ".gemini/google_accounts.json").get("active")
        if not has_licence(cli.env):
            raise Problem(
                "Google has discontinued the personal login of Gemini CLI. "
                "Set GEMINI_API_KEY or, for a Code Assist licence, GOOGLE_CLOUD_PROJECT."
            )
        return "a subscription" if account or (home / ".gemini/oauth_creds.json").exists() else None
    if method not in (None, "gemini-api-key") or "GOOGLE_GENAI_USE_VERTEXAI" in cli.env:
        return "a key"
    stored = (home / ".gemini/gemini-credentials.json").exists()
    return "a key" if stored or is_set("GEMINI_API_KEY", cli.env) else None


def _user_servers(environ: Mapping[str, str]) -> Any:
    return agents.settings(user_home(environ) / ".gemini/settings.json").get("mcpServers")


SPEC = replace(
    agents.spec("gemini", Program(build, read)),
    family="google",
    window=1_000_000,
    logins=(
        *("GEMINI_API_KEY", "GEMINI_CLI_HOME", "GOOGLE_API_KEY", "GOOGLE_*_BASE_URL"),
        *("GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_*", "GOOGLE_GENAI_*"),
        *environment.KEYRING,
    ),
    key_variable="GEMINI_API_KEY",
    url_variable="GOOGLE_GEMINI_BASE_URL",
    examine=partial(logins.describe, check=_login, remedy=LOGIN, quiet=ENV),
    user_servers=("Gemini CLI", _user_servers),
)
