"""config.yaml: its keys, reading it, and the runtimes that `--use` picks.

People paste credentials into this file, so no message repeats a value from it.
"""

import posixpath
import re
import shlex
from collections.abc import Mapping, Sequence
from typing import get_args

from councild.documents import text as texts
from councild.documents.config import cron, personas
from councild.documents.text import settings
from councild.documents.text.settings import DOLLARS, DURATION, FLAG, TEXT, Entry, Key, Row, Type
from councild.model.base import MAX_FILE_BYTES, Problem, slug
from councild.model.config import (
    AGENT_CLIS,
    Config,
    Event,
    Kind,
    Limits,
    McpServer,
    Notify,
    Price,
    RuntimeConfig,
    Schedule,
)
from councild.model.request import CLERK, FILE, Persona

MAX_BYTES = MAX_FILE_BYTES // 8

_READY_KINDS = (*AGENT_CLIS, "local")  # They need no other setting.
_API_MODEL = re.compile(r"[a-z][a-z\d_/-]*:(?!//)\S+")
# Keys that another kind would silently do without.
_ONLY_FOR = {"command": ("command", "mcp"), "url": ("mcp",), "tool": ("mcp",)}


def read(text: str, path: str) -> Config:
    if len(text) > MAX_BYTES:
        raise Problem(f"{path}, line 1: the file is over {MAX_BYTES // 1024} KB. Shorten it.")
    with settings.in_file(path):
        value, lines = texts.load(texts.normalise(text))
    entry = Entry(value, path, lines, key=posixpath.basename(path), private=True)
    return Config(**settings.fields(entry, _KEYS))


def use(config: Config, choices: Sequence[str]) -> Config:
    """The configuration with the chosen runtimes only, or as it is if none is chosen."""
    names = [settings.runtime_name(n.strip()) for choice in choices for n in choice.split(",")]
    chosen = {name: _chosen(config, name) for name in names}
    runtimes = {
        name: runtime if runtime.fallback in chosen else runtime.but(fallback=None)
        for name, runtime in chosen.items()
    }
    return config.but(runtimes=runtimes) if choices else config


def reference() -> list[Row]:
    return [
        *settings.rows(_KEYS, Config),
        *settings.rows(_RUNTIME_KEYS, RuntimeConfig, "runtimes.NAME."),
        *settings.rows(_PRICE_KEYS, Price, "runtimes.NAME.price."),
        *settings.rows(_SERVER_KEYS, McpServer, "runtimes.NAME.mcp_servers.NAME."),
        *settings.rows(_LIMIT_KEYS, Limits, "limits."),
        *settings.rows(personas.KEYS, Persona, "personas[]."),
        *settings.rows(_SCHEDULE_KEYS, Schedule, "schedules[]."),
        *settings.rows(_NOTIFY_KEYS, Notify, "notify."),
    ]


def _chosen(config: Config, choice: str) -> RuntimeConfig:
    if choice in config.runtimes:
        return config.runtimes[choice]
    head, _, model = choice.partition(":")
    if head in _READY_KINDS:
        configured = config.runtimes.get(head)
        if configured is None or configured.kind != head:
            configured = RuntimeConfig.model_validate({"kind": head})
        return configured.but(model=posixpath.expanduser(model) or None, models=())
    if _API_MODEL.fullmatch(choice):
        return RuntimeConfig(kind="api", model=choice)
    known = dict.fromkeys([*config.runtimes, *_READY_KINDS, "PROVIDER:MODEL"])
    raise Problem(
        f"--use: {settings.shown(choice)} is not a configured runtime, a kind or PROVIDER:MODEL. "
        + settings.suggestion(choice, known)
    )


def _runtimes(entry: Entry) -> dict[str, RuntimeConfig]:
    entries: dict[str, Entry] = {}
    for written, child in settings.named(entry).items():
        name = settings.runtime_name(written.strip())
        if name in (FILE, CLERK):
            raise child.problem("`file`, `human` and `clerk` are reserved names. Choose another.")
        if not slug(name) or not name.isprintable() or "," in name:
            raise child.problem("this cannot name a runtime. Use letters, digits and hyphens.")
        if name in entries:
            raise child.problem(f"this runtime is also on line {entries[name].line}. Keep one.")
        entries[name] = child
    runtimes = {name: _runtime(name, child) for name, child in entries.items()}
    for name, child in entries.items():
        _check_fallback(name, runtimes, child)
    return runtimes


def _runtime(name: str, entry: Entry) -> RuntimeConfig:
    found = settings.entries(entry, _RUNTIME_KEYS)
    values = settings.values(found, _RUNTIME_KEYS)
    if "kind" not in values and name not in _READY_KINDS:
        raise entry.problem(f"this runtime has no `kind`. Add one of: {', '.join(get_args(Kind))}.")
    runtime = RuntimeConfig(**{"kind": name, **values})
    for key, kinds in _ONLY_FOR.items():
        if key in found and runtime.kind not in kinds:
            instead = "`executable`" if key == "command" else "`base_url` or `tools`"
            raise found[key].refusal(
                f"does nothing for the kind `{runtime.kind}`", f"Remove it, or use {instead}."
            )
    if runtime.kind == "api":
        _check_api(runtime, entry, found)
    if runtime.kind == "command" and not runtime.command:
        raise entry.problem("this runtime has no `command`. Add the program and its arguments.")
    if runtime.kind == "mcp":
        _check_server(runtime, entry)
        if not runtime.tool:
            raise entry.problem("this runtime has no `tool`. Name the server's tool that answers.")
    return runtime


def _check_api(runtime: RuntimeConfig, entry: Entry, found: Mapping[str, Entry]) -> None:
    fix = "Write it as `provider:name`; for an OpenAI-compatible server, `openai-chat:name`."
    if not runtime.model and not runtime.models:
        raise entry.problem(f"this runtime has no `model`. {fix}")
    if runtime.model and not _API_MODEL.fullmatch(runtime.model):
        raise found["model"].refusal("names no provider", fix)
    if not all(map(_API_MODEL.fullmatch, runtime.models)):
        raise found["models"].refusal("has a model that names no provider", fix)


def _check_server(server: RuntimeConfig | McpServer, entry: Entry) -> None:
    if bool(server.command) == bool(server.url):
        raise entry.problem("an MCP server needs either `command` or `url`. Set exactly one.")


def _check_fallback(name: str, runtimes: Mapping[str, RuntimeConfig], entry: Entry) -> None:
    fallback = runtimes[name].fallback
    if fallback is None:
        return
    entry = settings.entries(entry, _RUNTIME_KEYS)["fallback"]
    if fallback not in runtimes:
        others = [other for other in runtimes if other != name]
        fix = settings.suggestion(fallback, others) if others else "Add that runtime."
        raise entry.refusal("names no configured runtime", fix)
    seen = set()
    while fallback and fallback in runtimes and fallback not in seen:
        seen.add(fallback)
        fallback = runtimes[fallback].fallback
    if name in seen:
        raise entry.refusal("leads back to this runtime", "Remove one fallback of the cycle.")


def _servers(entry: Entry) -> dict[str, McpServer]:
    servers = {}
    for name, child in settings.named(entry).items():
        if not re.fullmatch(r"[\w-]+", name, re.ASCII):
            raise child.problem("this cannot name a server. Use letters, digits and hyphens.")
        servers[name] = McpServer(**settings.fields(child, _SERVER_KEYS))
        _check_server(servers[name], child)
    return servers


def _command(entry: Entry) -> tuple[str, ...]:
    if isinstance(entry.value, list):
        words = [settings.verbatim(entry.child(index)) for index in range(len(entry.value))]
    else:
        try:
            words = shlex.split(settings.verbatim(entry))
        except ValueError:
            raise entry.refusal("has an unclosed quote", "Close it, or write a list.") from None
    return (posixpath.expanduser(words[0]), *words[1:]) if words else ()


def _environment(entry: Entry) -> dict[str, str]:
    variables = settings.named(entry)
    for name, child in variables.items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise child.problem("this is not a variable's name. Write each as `NAME: value`.")
    return {name: settings.verbatim(child) for name, child in variables.items()}


def _variable(entry: Entry) -> str:
    name = settings.text(entry).removeprefix("$").strip("{}")
    # Many keys are valid names too, but they mix letter cases or run on without an underscore.
    if not re.fullmatch(r"[A-Z_][A-Z\d_]*|[a-z_]+", name) or re.search(r"[^_]{20}", name):
        raise entry.refusal(
            "must be the name of an environment variable, not the key itself",
            "Export the key as, say, BOX_KEY, and write that name here.",
        )
    return name


def _url(entry: Entry) -> str:
    url = settings.text(entry)
    if not re.fullmatch(r"(?i)https?://[^\s/]\S*", url):
        raise entry.refusal("is not a web address", "Start it with http:// or https://.")
    return url


def _addresses(entry: Entry) -> tuple[str, ...]:
    # An Apprise address may hold commas of its own.
    if isinstance(entry.value, str):
        return tuple(re.split(r",? (?=\w+://)", settings.text(entry)))
    return tuple(map(settings.text, settings.items(entry)))


def _schedules(entry: Entry) -> tuple[Schedule, ...]:
    schedules: dict[str, Schedule] = {}
    for item in settings.items(entry):
        schedule = Schedule(**settings.fields(item, _SCHEDULE_KEYS))
        if slug(schedule.name) in schedules:
            raise item.problem("another schedule has this name. Give each its own.")
        schedules[slug(schedule.name)] = schedule
    return tuple(schedules.values())


def _schedule_name(entry: Entry) -> str:
    name = settings.text(entry)
    if not re.fullmatch(r"[^\W_][\w -]{0,59}", name):
        raise entry.refusal("cannot name a folder", "Use up to 60 letters, digits and hyphens.")
    return name


def _context(entry: Entry) -> str:
    from councild.documents import request  # Only a schedule needs its many patterns.

    context = settings.verbatim(entry)
    try:
        request.read(context)
    except Problem as problem:
        raise entry.refusal("is not a valid request", f"Read as {problem}") from None
    return context


_PATH = Type("path", lambda entry: posixpath.expanduser(settings.verbatim(entry).strip()))
_COMMAND = Type("command", _command)
_ENVIRONMENT = Type("names and values", _environment)
_URL = Type("URL", _url)
_COUNT = settings.whole(1)

_PRICE_KEYS = (
    Key("input", DOLLARS, "For a million tokens sent.", required=True),
    Key("output", DOLLARS, "For a million tokens received.", required=True),
)

_SERVER_KEYS = (
    Key("command", _COMMAND, "Starts the server."),
    Key("url", _URL, "Reaches a running server instead."),
    Key("env", _ENVIRONMENT, "Variables for the server's process."),
)

_RUNTIME_KEYS = (
    Key(
        "kind", settings.one_of(*get_args(Kind)), "Optional if it is named after a CLI or `local`."
    ),
    Key(
        "model",
        Type("text", _PATH.read),
        "`provider:name` for `api`; a GGUF file or hub name for `local`.",
    ),
    Key("models", settings.TEXTS, "Several models, for a bridge to seat one of each."),
    Key("effort", TEXT, "The reasoning effort, in the runtime's own words."),
    Key("executable", _PATH, "The agent CLI's program, if it is not on the PATH."),
    Key(
        "command", _COMMAND, "For `command` and `mcp`: a program and arguments, run with no shell."
    ),
    Key("env", _ENVIRONMENT, "Variables for the runtime's process."),
    Key("base_url", _URL, "For `api`: the server, if it is not the provider's own."),
    Key("api_key_env", Type("name", _variable), "The environment variable that holds the key."),
    Key("url", _URL, "For `mcp`: a running server, in place of `command`."),
    Key("tool", TEXT, "For `mcp`: the tool that answers."),
    Key("argument", TEXT, "For `mcp`: the tool's argument that takes the prompt."),
    Key(
        "price",
        settings.record(Price, _PRICE_KEYS),
        "For a model whose price is not known, and would be assumed.",
    ),
    Key("subscription", FLAG, "Bounded by calls, not by dollars."),
    Key("family", TEXT, "The model family, if its name does not show it."),
    Key("window", _COUNT, "The model's context window, in tokens."),
    Key("max_tokens", _COUNT, "The longest answer, in tokens."),
    Key("timeout", settings.positive(DURATION), "How long one call, or one API request, may take."),
    Key("concurrency", _COUNT, "How many calls may run at once."),
    Key("fallback", settings.RUNTIME, "Another runtime to try when this one fails."),
    Key("tools", FLAG, "May list, read and search the redacted copy of the project."),
    Key("web", FLAG, "May search the web."),
    Key("mcp_servers", Type("names and keys", _servers), "MCP servers that its seats may use."),
)

_LIMIT_KEYS = (
    Key("session_usd", DOLLARS, "The most that one session may spend."),
    Key("daily_usd", DOLLARS, "The most that all sessions may spend in a day."),
    Key("session_calls", settings.whole(0), "The most calls that one session may make."),
    Key("daily_calls", settings.whole(0), "The most calls that all sessions may make in a day."),
    Key("auto_revisions", settings.whole(0), "Paid revisions that edits may cause unasked."),
)

_SCHEDULE_KEYS = (
    Key("name", Type("text", _schedule_name), "Names each sitting's folder.", required=True),
    Key("project", _PATH, "The project that it sits in.", required=True),
    Key("cron", Type("cron", cron.read), "Five fields, with weekdays by name.", required=True),
    Key("context", Type("text", _context), "Each sitting's `CONTEXT.md`.", required=True),
)

_NOTIFY_KEYS = (
    Key("urls", Type("list", _addresses), "Apprise addresses."),
    Key("command", _COMMAND, "A program to run for each event."),
    Key("on", settings.list_of(settings.one_of(*get_args(Event))), "The events to tell of."),
)

_KEYS = (
    Key("runtimes", Type("names and keys", _runtimes), "What may be launched, preferred first."),
    Key("projects", settings.list_of(_PATH), "What `serve` watches when given none."),
    Key("settle_seconds", DURATION, "How long a file must stay unchanged before it is used."),
    Key("sweep_seconds", settings.positive(DURATION), "How often every session is looked at."),
    Key("watch", FLAG, "React to file events. Without it, only the sweep notices changes."),
    Key("limits", settings.record(Limits, _LIMIT_KEYS), "Caps on spending."),
    Key("personas", Type("list", personas.read), "Personas of your own."),
    Key("schedules", Type("list", _schedules), "Councils that recur."),
    Key("notify", settings.record(Notify, _NOTIFY_KEYS), "Who is told, and when."),
)
