"""The kind `codex` seats Codex, which reads through a shell that its own sandbox confines."""

import json
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from councild.model.base import Problem
from councild.model.call import Result
from councild.platform import processes
from councild.runtimes import Job, Launch, Program, agents, environment, usage
from councild.runtimes.discovery import logins
from councild.runtimes.executors.output import Output, cut_off, failed, logged_wait, tail
from councild.runtimes.usage import Used

LOGIN = "Run `codex login`, or set CODEX_API_KEY."
# Never add --sandbox: it silently replaces the permission profile with one that reads everything.
FLAGS = ("exec", "--json", "--skip-git-repo-check", "--ephemeral")
IGNORE = ("--ignore-user-config", "--ignore-rules")
# The user's configuration could widen the sandbox. These keys only say whom to call, and as whom.
KEPT = (
    *("model", "model_reasoning_effort", "model_provider", "chatgpt_base_url"),
    *("cli_auth_credentials_store", "forced_login_method", "forced_chatgpt_workspace_id"),
)
FEATURES_OFF = (
    *("unbounded_connection_retries", "daemon_auto_start", "daemon_updates", "shell_snapshot"),
    *("hooks", "plugins", "remote_plugin", "apps", "memories", "multi_agent", "goals"),
    *("browser_use", "computer_use", "image_generation", "view_image", "api_key_model_discovery"),
)
# Only its log has the model, the headers of a response, and the tokens of a turn that failed.
LOGGING = "error,codex_exec=info,codex_otel.trace_safe=info,codex_http_client::client=debug"
MODEL = re.compile(r'SessionConfiguredEvent .*? model: "([^"]+)"')
HEADERS = re.compile(r"Request completed method=POST .* headers=(.*)")
SERVED = re.compile(r'"openai-model": "([^"]+)"')  # OpenAI may route a request to another model.
COMPLETED = re.compile(r"codex_otel.trace_safe: .* event.kind=response.completed (.*)")
COUNT = re.compile(r"(\w+)_token_count=(\d+)")


def build(job: Job) -> Launch:
    call, user = job.call, user_settings(job.env)
    if call.writable and not processes.HAS_SANDBOX:
        raise Problem("Codex cannot be confined on Windows. Name another `implementer`.")
    provider, secrets = _provider(user, job.env)
    files = {".": "write", ".git": "read"} if call.writable else {".": "read"}
    visible = {":minimal": "read", _installation(job.program): "read", ":workspace_roots": files}
    shell = (job.config.tools or call.writable) and processes.HAS_SANDBOX
    servers = {
        name: {"default_tools_approval_mode": "approve"}
        | (
            {"url": server.url}
            if server.url
            else {"command": server.command[0], "args": server.command[1:]}
        )
        for name, server in agents.servers(job).items()
    }
    chosen = {"model": call.model, "model_reasoning_effort": call.effort}
    settings = {
        **{key: user[key] for key in KEPT if key in user},
        **{key: value for key, value in chosen.items() if value},
        **provider,
        "approval_policy": "never",
        "default_permissions": "seat",
        "permissions.seat.filesystem": visible,
        "shell_environment_policy.inherit": "core",  # Or `env` would show the model our key.
        "project_doc_max_bytes": 0,
        "skills.include_instructions": False,
        "web_search": "live" if job.config.web else "disabled",
        "mcp_servers": servers,
        "features": dict.fromkeys(FEATURES_OFF, False) | {"shell_tool": shell},
        "check_for_update_on_startup": False,
        "analytics.enabled": False,
    }
    overrides = [f"--config={key}={_toml(value)}" for key, value in settings.items()]
    return Launch(
        arguments=[*FLAGS, *IGNORE, *overrides, "-"],
        prompt=agents.prompt(job),
        env=secrets | {"RUST_LOG": LOGGING},
    )


def read(output: Output) -> Result:
    events = output.events()
    last = {event.get("type"): event for event in events}
    headers = "".join(HEADERS.findall(output.stderr)[-1:])
    named = SERVED.search(headers) or MODEL.search(output.stderr)
    model = named[1] if named else output.model
    requests, totals = list(_requests(output.stderr, model)), list(_totals(events, model))
    result = usage.charge(Result(model=model), output.config, requests, totals)
    if "turn.failed" in last:
        error = tail(last["turn.failed"]["error"]["message"])
        return (
            cut_off(result)
            if "Incomplete response" in error
            else failed(result.but(retry_after=logged_wait(headers)), error, login=LOGIN)
        )
    if "turn.completed" not in last:
        return failed(result, output.complaint(), login=LOGIN)
    items = [event["item"] for event in events if event.get("type") == "item.completed"]
    texts = [item["text"] for item in items if item["type"] == "agent_message"]
    actions = [item.get("action") or {} for item in items if item["type"] == "web_search"]
    opened = tuple(action["url"] for action in actions if action.get("url"))
    return result.but(text=texts[-1] if texts else "", addresses=opened)


def _requests(log: str, model: str | None) -> Iterator[Used]:
    for line in COMPLETED.findall(log):
        counts = dict(COUNT.findall(line))
        kinds = ("input", "output", "cached", "cache_write")
        yield Used(model, *(int(counts.get(kind, 0)) for kind in kinds))


def _totals(events: list[dict[str, Any]], model: str | None) -> Iterator[Used]:
    for counts in (event["usage"] for event in events if event.get("type") == "turn.completed"):
        kinds = ("input", "output", "cached_input", "cache_write_input")
        yield Used(model, *(counts.get(f"{kind}_tokens", 0) for kind in kinds))


def user_settings(env: Mapping[str, str]) -> dict[str, Any]:
    path = Path(env.get("CODEX_HOME") or agents.home(env) / ".codex") / "config.toml"
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise Problem(f"{path} is not valid TOML: {error}. Mend that file.") from error


def _provider(
    user: Mapping[str, Any], env: Mapping[str, str]
) -> tuple[dict[str, Any], dict[str, str]]:
    """Settings for a copy of the user's provider that never retries, and variables it needs.

    Secrets move into those variables, since anyone on the machine can read a command line.
    """
    name = user.get("model_provider", "openai")
    if name == "openai":
        provider: dict[str, Any] = {"name": "OpenAI", "requires_openai_auth": True}
        if url := env.get("OPENAI_BASE_URL") or user.get("openai_base_url"):
            provider["base_url"] = url
    elif "name" in user.get("model_providers", {}).get(name, {}):
        provider = dict(user["model_providers"][name])
    else:
        return {"model_providers": user.get("model_providers", {})}, {}  # Built in, such as Ollama.
    headers = dict(provider.get("env_http_headers", {}))
    secrets = environment.select(
        {**os.environ, **env}, [provider.get("env_key", ""), *headers.values()]
    )
    for number, (header, value) in enumerate(provider.pop("http_headers", {}).items()):
        headers[header] = f"COUNCILD_HEADER_{number}"
        secrets[headers[header]] = value
    if token := provider.pop("experimental_bearer_token", None):
        provider["env_key"] = "COUNCILD_TOKEN"
        secrets["COUNCILD_TOKEN"] = token
    provider |= {"env_http_headers": headers, "request_max_retries": 0, "stream_max_retries": 0}
    return {"model_provider": "seat", "model_providers.seat": provider}, secrets


def _installation(program: str) -> str:
    """What the sandbox must see of Codex, which runs itself in there."""
    path = Path(program).resolve()
    return str(
        next((folder for folder in reversed(path.parents) if folder.name == "@openai"), path)
    )


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{_toml(key)}={_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def _login(cli: logins.Cli) -> logins.Login:
    settings = user_settings(cli.env)
    name = settings.get("model_provider", "openai")
    provider = settings.get("model_providers", {}).get(name, {})
    if variable := provider.get("env_key"):
        environment.require(variable, {**cli.environ, **cli.env})
        return "a key"
    if "CODEX_API_KEY" in cli.env or (
        name != "openai" and not provider.get("requires_openai_auth")
    ):
        return "a key"
    status = cli.run("login", "status")
    if status.returncode:
        return None
    return "a subscription" if "ChatGPT" in status.stdout + status.stderr else "a key"


def _user_servers(environ: Mapping[str, str]) -> Any:
    return user_settings(environ).get("mcp_servers")


SPEC = replace(
    agents.spec("codex", Program(build, read)),
    family="openai",
    window=200_000,
    can_write=processes.HAS_SANDBOX,
    logins=(
        *("CODEX_HOME", "CODEX_API_KEY", "CODEX_CA_CERTIFICATE", "OPENAI_BASE_URL"),
        *environment.KEYRING,
    ),
    key_variable="CODEX_API_KEY",
    url_variable="OPENAI_BASE_URL",
    examine=partial(logins.describe, check=_login, remedy=LOGIN, quiet={}),
    user_servers=("Codex", _user_servers),
)
