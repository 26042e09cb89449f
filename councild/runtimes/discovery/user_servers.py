"""This module finds the MCP servers that the user has given their agent CLIs.

It reads no project's settings.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from councild.model.base import Problem, Value
from councild.model.config import McpServer
from councild.runtimes import environment, registry
from councild.runtimes.discovery import SECRET_NAME

# Each CLI's way to name a variable: `$NAME`, `${NAME}`, `${NAME:-default}` or `{env:NAME}`.
_VARIABLE = re.compile(r"\$([A-Z_][A-Z\d_]*)\b|\$\{(\w+)(?::-[^}]*)?\}|\{env:(\w+)\}")
_UNSUPPORTED = (
    "headers", "headersHelper", "http_headers", "env_http_headers", "bearer_token_env_var", "oauth",
    "cwd", "includeTools", "excludeTools", "enabled_tools", "disabled_tools",
)  # fmt: skip


class Offer(Value):
    name: str
    source: str
    server: McpServer | None = None
    obstacle: str = ""


def offers(environ: Mapping[str, str]) -> list[Offer]:
    """One for each name: the first that a seat could use, or else the first."""
    found: dict[str, Offer] = {}
    for source, read in filter(None, (spec.user_servers for spec in registry.installed().values())):
        try:
            listed = list(_offers(source, read(environ) or {}, environ))
        except (Problem, OSError, AttributeError, TypeError, ValueError) as error:
            obstacle = f"they cannot be read: {error}"
            listed = [Offer(name=f"{source}'s servers", source=source, obstacle=obstacle)]
        for offer in listed:
            if offer.name not in found or (offer.server and not found[offer.name].server):
                found[offer.name] = offer
    return list(found.values())


def _offers(source: str, entries: Any, environ: Mapping[str, str]) -> Iterator[Offer]:
    for title, entry in entries.items():
        if entry.get("enabled") is False or entry.get("disabled"):
            continue
        offer = Offer(name=re.sub(r"[^A-Za-z0-9_]+", "-", title) or "server", source=source)
        try:
            yield offer.but(server=_server(entry, environ))
        except Problem as problem:
            yield offer.but(obstacle=str(problem))


def _server(entry: Mapping[str, Any], environ: Mapping[str, str]) -> McpServer:
    program, url = entry.get("command") or [], entry.get("httpUrl") or entry.get("url") or ""
    words = [program] if isinstance(program, str) else program
    command = tuple(map(str, (*words, *entry.get("args", ())))) if words else ()
    if key := next((key for key in _UNSUPPORTED if entry.get(key)), None):
        raise Problem(f"it has `{key}`, which a seat's servers do not take.")
    if "mcp" in command and any(re.match(r"councild\b", Path(word).name) for word in command):
        raise Problem("it is councild, and a seat may not convene councils.")
    if any(map(_VARIABLE.search, (*command, url))):
        raise Problem("its command or address names a variable, which would not be filled in.")
    if not command:
        if entry.get("type") == "sse" or not re.fullmatch(r"https?://[^\s/]\S*", url):
            raise Problem("it has neither a command nor a streamable HTTP address.")
        return McpServer(url=url)
    given = entry.get("env") or entry.get("environment") or {}
    env = {name: f"${{{name}}}" for name in entry.get("env_vars", ())}
    env |= {name: _value(name, str(value)) for name, value in given.items()}
    environment.expand(env, environ)  # Names the variable to export, if one is missing.
    return McpServer(command=command, env=env)


def _value(name: str, value: str) -> str:
    """In our syntax. A key is never copied: it is taken from a variable of the same name."""
    if SECRET_NAME.search(name) and not _VARIABLE.search(value):
        return f"${{{name}}}"
    return re.sub(
        rf"{_VARIABLE.pattern}|\$",
        lambda found: f"${{{found[found.lastindex]}}}" if found.lastindex else "$$",
        value,
    )
