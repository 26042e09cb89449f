"""The kind `opencode` seats OpenCode, under an agent whose permissions deny all but reading.

OpenCode runs a project's plugins whatever it is told, so it starts in an empty folder.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from councild.model.call import Result
from councild.runtimes import Job, Launch, Program, agents, faults
from councild.runtimes.discovery import logins
from councild.runtimes.executors.output import Output, cut_off, failed, tail

LOGIN = "Run `opencode auth login`, or name the provider's key as `api_key_env`."
AGENT = "councild"
LOCAL_PROVIDERS = ("ollama", "lmstudio", "llama.cpp")  # As its manual names them.
FLAGS = ("run", "--pure", "--print-logs", "--format=json", f"--agent={AGENT}", f"--title={AGENT}")
ENV = {
    "OPENCODE_DB": ":memory:",  # No transcript is kept, and seats do not race to create tables.
    "OPENCODE_DISABLE_AUTOUPDATE": "1",
    "OPENCODE_DISABLE_CLAUDE_CODE": "1",
    "OPENCODE_DISABLE_EXTERNAL_SKILLS": "1",
    "OPENCODE_DISABLE_PROJECT_CONFIG": "1",
}
# Only its log names the model, and the cause of an "unexpected server error".
MODEL = re.compile(r"message=stream providerID=(\S+) modelID=(\S+) .*mode=primary")
NUMBER = re.compile(r"^(\d+): ", re.MULTILINE)  # Before each line of a file that it read.
CAUSE = re.compile(r'level=ERROR .*? error="((?:\\.|[^"\\])*)"')


def build(job: Job) -> Launch:
    options = {"model": job.call.model, "variant": job.call.effort}
    chosen = [f"--{name}={value}" for name, value in options.items() if value]
    return confined(job, [*FLAGS, *chosen])


def confined(job: Job, arguments: list[str]) -> Launch:
    """The kind `acp` starts OpenCode in the same way, with other arguments."""
    servers = {
        name: {"type": "remote", "url": server.url}
        if server.url
        else {"type": "local", "command": server.command}
        for name, server in agents.servers(job).items()
    }
    # An agent's rules come after the user's own, and the last match wins.
    permission = _permission(job) | {f"{name}_*": "allow" for name in servers}
    settings = json.loads(job.env.get("OPENCODE_CONFIG_CONTENT", "{}")) | {
        "agent": {AGENT: {"mode": "primary", "permission": permission}, "title": {"disable": True}},
        "default_agent": AGENT,
        "mcp": servers,
        "share": "disabled",
        **dict.fromkeys(("snapshot", "formatter", "lsp"), False),
    }
    # It may read all of any repository that it starts in, and some people's home is one. With
    # this empty .git and the ceiling below, it finds none.
    (agents.empty_folder(job) / ".git").mkdir(exist_ok=True)
    env = ENV | {
        "OPENCODE_CONFIG_CONTENT": json.dumps(settings),
        "OPENCODE_ENABLE_EXA": str(int(job.config.web)),
        "GIT_CEILING_DIRECTORIES": str(job.folder),
    }
    return Launch(
        arguments=arguments,
        prompt=agents.prompt(job),
        env=env,
        cwd=agents.empty_folder(job),
    )


def read(output: Output) -> Result:
    events = output.events()
    parts = [event["part"] for event in events if "part" in event]
    errors = [event["error"] for event in events if event.get("type") == "error"]
    return interpret(output, parts, errors)


def interpret(output: Output, parts: list[dict[str, Any]], errors: list[dict[str, Any]]) -> Result:
    """Make a result of the parts of OpenCode's messages, and of the errors that ended them."""
    steps = [part for part in parts if part["type"] == "step-finish"]
    tokens = [step["tokens"] for step in steps]
    reads = [part["state"] for part in parts if part.get("tool") == "read"]
    logged = MODEL.search(output.stderr)
    result = Result(
        model="/".join(logged.groups()) if logged else output.model,
        input_tokens=sum(used["input"] + sum(used["cache"].values()) for used in tokens),
        output_tokens=sum(used["output"] + used["reasoning"] for used in tokens),
        usd=sum(step["cost"] for step in steps) or None,  # It says 0 when it knows no price.
    )
    done = (read for read in reads if read["status"] == "completed")
    result = output.with_reads(
        result,
        ((r["input"]["filePath"], map(int, NUMBER.findall(r.get("output", "")))) for r in done),
    )
    if errors:
        return _failure(result, errors[0], output.stderr)
    if output.code or not steps:
        return failed(result, output.complaint(), login=LOGIN)
    if steps[-1]["reason"] != "stop":
        return cut_off(result)
    start = max(index for index, part in enumerate(parts) if part["type"] == "step-start")
    return result.but(
        text="".join(part["text"] for part in parts[start:] if part["type"] == "text")
    )


def _permission(job: Job) -> dict[str, Any]:
    rules: dict[str, Any] = {"*": "deny"}
    if job.config.tools or job.call.writable:
        rules |= dict.fromkeys(("read", "glob", "grep"), "allow")
        rules["external_directory"] = {"*": "deny", f"{job.call.workspace}/*": "allow"}
    if job.call.writable:
        rules["edit"] = {"*": "allow", "*/.git": "deny", "*/.git/*": "deny"}
    if job.config.web:
        rules["websearch"] = "allow"
    return rules


def _failure(result: Result, error: dict[str, Any], log: str) -> Result:
    data = error.get("data", {})
    message = data.get("message", error["name"])
    if error["name"] == "UnknownError" and (logged := CAUSE.search(log)):
        message = logged[1]
    # It knows no model of a provider to which it is not logged in.
    no_login = error["name"] == "ProviderAuthError" or message.startswith("ProviderModelNotFound")
    status = 401 if no_login else data.get("statusCode")
    result = result.but(retry_after=faults.retry_after(data.get("responseHeaders", {})))
    return failed(result, tail(message), status=status, login=LOGIN)


def _login(cli: logins.Cli) -> logins.Login:
    """With no login and no chosen model it would send the project to a free public one."""
    data = Path(cli.env.get("XDG_DATA_HOME") or agents.home(cli.env) / ".local/share")
    kinds = {login.get("type") for login in agents.settings(data / "opencode/auth.json").values()}
    if kinds == {"oauth"}:
        return "a subscription"
    chosen = cli.config.model or cli.config.models or cli.config.api_key_env
    return "a key" if kinds or chosen or "OPENCODE_API_KEY" in cli.env else None


def _user_servers(environ: Mapping[str, str]) -> Any:
    folder = Path(environ.get("XDG_CONFIG_HOME") or agents.home(environ) / ".config", "opencode")
    plain, commented = (agents.settings(folder / f"opencode.{end}") for end in ("json", "jsonc"))
    return {**plain.get("mcp", {}), **commented.get("mcp", {})}


SPEC = replace(
    agents.spec("opencode", Program(build, read)),
    logins=("OPENCODE_API_KEY", "OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR"),
    is_metered=lambda config, model: model.partition("/")[0] not in LOCAL_PROVIDERS,
    listed_as=lambda config, model: model.partition("/")[::2],
    examine=partial(logins.describe, check=_login, remedy=LOGIN, quiet=ENV),
    user_servers=("OpenCode", _user_servers),
)
