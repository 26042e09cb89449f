"""The kind `acp` seats a coding agent that speaks the Agent Client Protocol.

`programs/acp_client.py` holds the conversation, and this file reads what the agent said. The
protocol confines nothing, and agents report a cut-off answer as a finished one. So each agent in
`SPEC.agents` has settings that confine it and a record that shows how its answer ended. Any other
agent is started by the user's own `command`, and is taken at its word.
"""

import json
import sqlite3
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from councild.platform import disk
from councild.runtimes import (
    BadSetting,
    Job,
    Launch,
    Output,
    Problem,
    Program,
    Result,
    RuntimeConfig,
    RuntimeSpec,
    agents,
    failed,
    usage,
)
from councild.runtimes.executors.output import cut_off, tail
from councild.runtimes.kinds import opencode

CLIENT = Path(__file__).parents[1] / "programs/acp_client.py"
LOGIN_NEEDED = -32000  # The protocol's error code.

OPENCODE_RECORD = "opencode.sqlite"

QWEN_RECORD = "responses"
QWEN_LOGIN = "Run `qwen auth`, or set `base_url`, `api_key_env` and `model`."
QWEN_READING = ("read_file", "list_directory", "grep_search")  # Its `glob` follows `..` unasked.
QWEN_OTHER_TOOLS = (
    *("agent", "skill", "tool_search", "task_stop", "send_message"),
    *("exit_plan_mode", "ask_user_question"),
)  # `--core-tools` does not govern these.
QWEN_ENV = {
    "QWEN_CODE_NO_RELAUNCH": "true",
    "QWEN_CODE_DISABLE_PRECONNECT": "1",
    "QWEN_DISABLE_AUTO_TITLE": "1",
    "NO_BROWSER": "true",
}


# Any agent


def build(job: Job) -> Launch:
    launch = Launch(arguments=job.config.command[1:], prompt=agents.prompt(job))
    return _through_client(job, launch)


def _through_client(job: Job, agent: Launch, *, choose: bool = True) -> Launch:
    if job.call.writable:
        raise Problem("An acp runtime is never allowed to write, so it cannot implement a plan.")
    wanted = {"model": job.call.model, "thought_level": job.call.effort}
    chosen = json.dumps({category: value for category, value in wanted.items() if value and choose})
    arguments = ["-P", str(CLIENT), chosen, job.program, *agent.arguments]
    return replace(agent, program=sys.executable, arguments=arguments)


def read(output: Output) -> Result:
    """The attempt's folder shows which agent ran, since its runtime may be gone by now."""
    if (output.folder / OPENCODE_RECORD).exists():
        return _read_opencode(output)
    if (output.folder / QWEN_RECORD).exists():
        return _read_qwen(output)
    return _read_turn(output, "Log in to that agent.")


def _read_turn(output: Output, login: str) -> Result:
    events = output.events()
    replies = [event["result"] for event in events if isinstance(event.get("result"), dict)]
    ending: dict[str, Any] = next((reply for reply in replies if "stopReason" in reply), {})
    result, used = Result(model=_model(replies) or output.model), ending.get("usage") or {}
    if used:
        written = max(used["outputTokens"], used["totalTokens"] - _read_tokens(used))
        result = result.but(input_tokens=_read_tokens(used), output_tokens=written)
    text = ""
    for update in _updates(events):
        match update:
            case {"sessionUpdate": "agent_message_chunk", "content": {"text": str(more)}}:
                text += more
            case {"sessionUpdate": "tool_call"}:
                text = ""
            case {"sessionUpdate": "usage_update", "cost": {"currency": "USD", "amount": usd}}:
                result = result.but(usd=float(usd) if usd > 0 else None)
    if refusal := next((event["refusal"] for event in events if "refusal" in event), None):
        if refusal["code"] == LOGIN_NEEDED:
            return failed(result, tail(refusal["message"]), status=401, login=login)
        details = json.dumps(refusal["data"]) if refusal.get("data") else ""
        return failed(result, tail(f"{refusal['message']} {details}"), login=login)
    if not ending:
        return failed(result, replace(output, stdout="").complaint(), login=login)
    if ending["stopReason"] != "end_turn":
        return result.but(fault="unusable", error=f"The agent stopped: {ending['stopReason']}.")
    if not text.strip():
        return result.but(fault="unusable", error="The agent ended its turn with no answer.")
    return result.but(text=text)


def _read_tokens(used: Mapping[str, Any]) -> int:
    kinds = ("inputTokens", "cachedReadTokens", "cachedWriteTokens")
    return int(min(sum(used.get(kind) or 0 for kind in kinds), used["totalTokens"]))


def _updates(events: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """What an agent says after its turn has ended is no part of the answer."""
    for event in events:
        match event:
            case {"result": {"stopReason": _}}:
                return
            case {"method": "session/update", "params": {"update": update}}:
                yield update


def _model(replies: list[dict[str, Any]]) -> str | None:
    options = [option for reply in replies for option in reply.get("configOptions") or ()]
    return next(
        (o["currentValue"] for o in reversed(options) if o.get("category") == "model"), None
    )


# OpenCode


def _build_opencode(job: Job) -> Launch:
    launch = opencode.confined(job, ["acp", "--pure", "--print-logs"])
    env = {**launch.env, "OPENCODE_DB": job.write(OPENCODE_RECORD, "")}
    call = replace(job.call, effort=job.call.effort or "default")  # Or it takes the first variant.
    return _through_client(replace(job, call=call), replace(launch, env=env))


def _read_opencode(output: Output) -> Result:
    """The protocol has the tokens of its last request only. Its database has every request."""
    turn, parts, errors = _read_turn(output, opencode.LOGIN), [], []
    with suppress(sqlite3.Error), closing(sqlite3.connect(output.folder / OPENCODE_RECORD)) as db:
        parts = [json.loads(data) for (data,) in db.execute("SELECT data FROM part ORDER BY id")]
        messages = (json.loads(data) for (data,) in db.execute("SELECT data FROM message"))
        errors = [message["error"] for message in messages if "error" in message]
    recorded = opencode.interpret(output, parts, errors)
    if turn.fault and not errors:
        return recorded.but(text="", fault=turn.fault, error=turn.error, overloaded=turn.overloaded)
    return recorded


# Qwen Code


def _build_qwen(job: Job) -> Launch:
    """Its own home keeps out the user's hooks, and an empty folder keeps out the project's."""
    home, servers = job.folder / "home", agents.servers(job)
    settings: dict[str, Any] = _qwen_login(job) | {
        "mcpServers": {
            name: {"trust": True}
            | (
                {"httpUrl": server.url}
                if server.url
                else {"command": server.command[0], "args": server.command[1:]}
            )
            for name, server in servers.items()
        },
        "context": {"includeDirectories": [str(job.call.workspace)]},
        "disableAllHooks": True,
        "general": {"enableAutoUpdate": False},
        "memory": {"enableManagedAutoMemory": False},
        "privacy": {"usageStatisticsEnabled": False},
    }
    model = settings.setdefault("model", {})
    model.setdefault("generationConfig", {})["maxRetries"] = 0  # Or a 429 lasts many minutes.
    job.write("home/settings.json", json.dumps(settings))
    for name in ("tmp", QWEN_RECORD):
        (job.folder / name).mkdir(exist_ok=True)
    excluded = QWEN_OTHER_TOOLS if job.config.tools else (*QWEN_OTHER_TOOLS, *QWEN_READING)
    arguments = [
        *("--acp", "--approval-mode=default", "--chat-recording=false"),
        *("--openai-logging", f"--openai-logging-dir={job.folder / QWEN_RECORD}"),
        f"--core-tools={','.join(QWEN_READING)}",
        f"--exclude-tools={','.join(excluded)}",
        *([f"--model={job.call.model}"] if job.call.model else []),
    ]
    # It reads anything in the temporary folder unasked.
    env = QWEN_ENV | {"QWEN_HOME": str(home), "TMPDIR": str(job.folder / "tmp")}
    launch = Launch(
        arguments=arguments, prompt=agents.prompt(job), env=env, cwd=agents.empty_folder(job)
    )
    return _through_client(job, launch, choose=False)


def _qwen_login(job: Job) -> dict[str, Any]:
    """Return the settings that say whom to call: the runtime's endpoint, or else the user's."""
    if job.config.base_url or job.config.api_key_env:
        return {"security": {"auth": {"selectedType": "openai"}}}
    theirs = Path(job.env.get("QWEN_HOME") or agents.home(job.env) / ".qwen")
    (job.folder / "home").mkdir(exist_ok=True)
    for name in ("oauth_creds.json", ".env"):
        if (theirs / name).exists():
            with suppress(FileExistsError):
                disk.share(theirs / name, job.folder / "home" / name)
    user = agents.settings(theirs / "settings.json")
    kept = {key: user[key] for key in ("model", "modelProviders", "env") if key in user}
    return kept | {"security": {"auth": user.get("security", {}).get("auth", {})}}


def _read_qwen(output: Output) -> Result:
    """The protocol joins the text of a failed request to that of the next. Its log does not."""
    files = sorted((output.folder / QWEN_RECORD).glob("*.json"))  # They are named by their times.
    logged = [entry for file in files if (entry := json.loads(file.read_bytes())).get("response")]
    used = [_qwen_used(entry["response"]) for entry in logged]
    result = _read_turn(output, QWEN_LOGIN).but(model=used[-1].model if used else output.model)
    result = usage.charge(result, output.config, used, [])
    if result.fault:
        return result
    # At the token limit it first starts again with a higher one, and then asks the model to go on.
    continued = any(
        not _qwen_finished(one)
        and len(two["request"]["messages"]) > len(one["request"]["messages"])
        for one, two in pairwise(logged)
    )
    if not logged or continued or not _qwen_finished(logged[-1]):
        return cut_off(result.but(text=""))
    return result.but(text=logged[-1]["response"]["choices"][0]["message"]["content"] or "")


def _qwen_finished(entry: dict[str, Any]) -> bool:
    return entry["response"]["choices"][0]["finish_reason"] in ("stop", "tool_calls")


def _qwen_used(response: dict[str, Any]) -> usage.Used:
    counts = response.get("usage") or {}
    cached = counts.get("prompt_tokens_details", {}).get("cached_tokens", 0)
    given, written = counts.get("prompt_tokens", 0), counts.get("completion_tokens", 0)
    return usage.Used(response["model"], given, written, cached)


def _check(config: RuntimeConfig) -> None:
    tested = " or ".join(f"`{name}`" for name in SPEC.agents)
    if bool(config.agent) == bool(config.command):
        fix = f"Set `agent` to {tested}, or give another agent's `command`, but not both."
        raise BadSetting("needs either `agent` or `command`", fix)
    if config.agent and config.agent not in SPEC.agents:
        fix = f"Write {tested}, or give its `command` instead."
        raise BadSetting("is no agent that councild can confine", fix, key="agent")
    for key, is_set in {"mcp_servers": config.mcp_servers, "tools": not config.tools}.items():
        if config.command and is_set:
            fix = "Remove it, and use that agent's own settings."
            raise BadSetting("cannot be enforced on an agent's `command`", fix, key=key)


_ANY = RuntimeSpec(
    run=Program(build, read), timeout=1200, is_metered=lambda config, model: True, is_agent=True
)

SPEC = replace(
    _ANY,
    takes=("agent", "command"),
    check=_check,
    agents={
        "opencode": replace(opencode.SPEC, run=Program(_build_opencode, read), can_write=False),
        "qwen": replace(
            _ANY,
            run=Program(_build_qwen, read),
            executable="qwen",
            logins=("QWEN_HOME",),
            key_variable="OPENAI_API_KEY",
            url_variable="OPENAI_BASE_URL",
            is_confined=True,
            takes_servers=True,
        ),
    },
)
