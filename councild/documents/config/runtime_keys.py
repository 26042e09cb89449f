"""This module reads the `runtimes` of config.yaml, and narrows them to those that `--use` names."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches

from councild.documents.config import value_types
from councild.documents.text import settings
from councild.documents.text.settings import DOLLARS, DURATION, FLAG, TEXT, Entry, Key, Type
from councild.model.base import Problem, slug
from councild.model.config import (
    PROVIDER_MODEL,
    BadSetting,
    Config,
    Kinds,
    McpServer,
    Price,
    RuntimeConfig,
)
from councild.model.request import CLERK, FILE


def use(config: Config, choices: Sequence[str], kinds: Kinds) -> Config:
    """Return the configuration with the chosen runtimes only, or as it is if none is chosen."""
    names = [settings.runtime_name(n.strip()) for choice in choices for n in choice.split(",")]
    chosen = {name: _chosen(config, name, kinds) for name in names}
    runtimes = {
        name: runtime if runtime.fallback in chosen else runtime.but(fallback=None)
        for name, runtime in chosen.items()
    }
    return config.but(runtimes=runtimes) if choices else config


def _chosen(config: Config, choice: str, kinds: Kinds) -> RuntimeConfig:
    if choice in config.runtimes:
        return config.runtimes[choice]
    head, _, model = choice.partition(":")
    if head in kinds.names() and _needs_no_setting(head, kinds):
        configured = config.runtimes.get(head)
        if configured is None or configured.kind != head:
            configured = RuntimeConfig(kind=head)
        return configured.but(model=os.path.expanduser(model) or None, models=())
    if PROVIDER_MODEL.fullmatch(choice):
        return RuntimeConfig(kind="api", model=choice)
    ready = (kind for kind in kinds.names() if _needs_no_setting(kind, kinds))
    known = dict.fromkeys([*config.runtimes, *ready, "PROVIDER:MODEL"])
    raise Problem(
        f"--use: {settings.shown(choice)} is not a configured runtime, a kind or PROVIDER:MODEL. "
        + settings.suggestion(choice, known)
    )


def _needs_no_setting(kind: str, kinds: Kinds) -> bool:
    with suppress(BadSetting):
        kinds.check(RuntimeConfig(kind=kind))
        return True
    return False


def read(entry: Entry) -> dict[str, RuntimeConfig]:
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
    return RuntimeConfig(**{"kind": name, **settings.fields(entry, KEYS)})


def check_kinds(entry: Entry, runtimes: Mapping[str, RuntimeConfig], kinds: Kinds) -> None:
    """Have each kind check its runtimes. One that is not installed stops only its own runtimes."""
    for runtime, child in zip(runtimes.values(), settings.named(entry).values(), strict=True):
        found, names = settings.entries(child, KEYS), kinds.names()
        if runtime.kind not in names and "kind" not in found:
            raise child.problem(f"this runtime has no `kind`. Add one of: {', '.join(names)}.")
        if runtime.kind not in names and get_close_matches(runtime.kind, names, cutoff=0.8):
            raise found["kind"].refusal("is no kind", settings.suggestion(runtime.kind, names))
        try:
            kinds.check(runtime)
        except BadSetting as bad:
            if bad.key in found:
                raise found[bad.key].refusal(bad.complaint, bad.fix) from None
            raise child.problem(str(bad)) from None


def _kind(entry: Entry) -> str:
    kind = settings.text(entry).lower()
    if not re.fullmatch(r"[a-z][a-z\d_-]{0,19}", kind) or re.search(r"[^_-]{16}", kind):
        raise entry.refusal("cannot name a kind", "Write one such as `api` or `command`.")
    return kind


def _check_server(server: McpServer, entry: Entry) -> None:
    if bool(server.command) == bool(server.url):
        raise entry.problem("an MCP server needs either `command` or `url`. Set exactly one.")


def _check_fallback(name: str, runtimes: Mapping[str, RuntimeConfig], entry: Entry) -> None:
    fallback = runtimes[name].fallback
    if fallback is None:
        return
    entry = settings.entries(entry, KEYS)["fallback"]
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
        servers[name] = McpServer(**settings.fields(child, SERVER_KEYS))
        _check_server(servers[name], child)
    return servers


def _variable(entry: Entry) -> str:
    name = settings.text(entry).removeprefix("$").strip("{}")
    # Many keys are valid names too, but they mix letter cases or run on without an underscore.
    if not re.fullmatch(r"[A-Z_][A-Z\d_]*|[a-z_]+", name) or re.search(r"[^_]{20}", name):
        raise entry.refusal(
            "must be the name of an environment variable, not the key itself",
            "Export the key as, say, BOX_KEY, and write that name here.",
        )
    return name


_COUNT = settings.whole(1)

PRICE_KEYS = (
    Key("input", DOLLARS, "For a million tokens sent.", required=True),
    Key("output", DOLLARS, "For a million tokens received.", required=True),
)

SERVER_KEYS = (
    Key("command", value_types.COMMAND, "Starts the server."),
    Key("url", value_types.URL, "Reaches a running server instead."),
    Key("env", value_types.ENVIRONMENT, "Variables for the server's process."),
)

KEYS = (
    Key(
        "kind",
        Type("name", _kind),
        "A [kind of runtime](runtime-kinds.md). Optional if the runtime is named after its kind.",
    ),
    Key("agent", TEXT, "For `acp`: `qwen` or `opencode`, whose tested settings are then used."),
    Key(
        "model",
        Type("text", value_types.PATH.read),
        "`provider:name` for `api`; a GGUF file or hub name for `local`.",
    ),
    Key("models", settings.TEXTS, "Several models, for a bridge to seat one of each."),
    Key("effort", TEXT, "The reasoning effort, in the runtime's own words."),
    Key("executable", value_types.PATH, "The agent CLI's program, if it is not on the PATH."),
    Key(
        "command",
        value_types.COMMAND,
        "For `command`, `acp` and `mcp`: a program and arguments, run with no shell.",
    ),
    Key("env", value_types.ENVIRONMENT, "Variables for the runtime's process."),
    Key("base_url", value_types.URL, "For `api`: the server, if it is not the provider's own."),
    Key("api_key_env", Type("name", _variable), "The environment variable that holds the key."),
    Key("url", value_types.URL, "For `mcp`: a running server, in place of `command`."),
    Key("tool", TEXT, "For `mcp`: the tool that answers."),
    Key("argument", TEXT, "For `mcp`: the tool's argument that takes the prompt."),
    Key(
        "price",
        settings.record(Price, PRICE_KEYS),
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
