"""Which runtimes this machine could seat, and what stands in the way. Nothing here spends money."""

import importlib.util
import re
from collections.abc import Mapping

from councild.model.base import Problem
from councild.model.config import AGENT_CLIS, Config, RuntimeConfig
from councild.runtimes import environment

# By pydantic-ai's name for the provider.
KEYS = {
    "anthropic": ("ANTHROPIC_API_KEY",),
    "openai": ("OPENAI_API_KEY",),
    "google": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "deepseek": ("DEEPSEEK_API_KEY",),
    "openrouter": ("OPENROUTER_API_KEY",),
}
SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD|(^|_)PAT)$", re.I)
SHORTEST_SECRET = 8  # Redacting a placeholder such as `none` would ruin ordinary text.


def unavailable(config: RuntimeConfig, environ: Mapping[str, str]) -> str:
    """Why a call could not even start, or "". It runs nothing and imports nothing."""
    try:
        env = environment.build(config, environ)
        if config.command or config.kind in AGENT_CLIS:
            environment.executable(config, env)
    except Problem as problem:
        return str(problem)
    if config.kind == "local" and not importlib.util.find_spec("xllamacpp"):
        return "The embedded model is not installed. Install councild with its `local` extra."
    keys = _keys(config)
    if keys and not config.base_url and not any(environ.get(name) for name in keys):
        return f"{keys[0]} is not set. Export it where councild runs."
    return ""


def credentials(config: Config, environ: Mapping[str, str]) -> list[str]:
    """The secret values that the daemon holds, longest first, for exact redaction."""
    names = {name for keys in KEYS.values() for name in keys}
    for logins in environment.LOGINS.values():
        names.update(filter(SECRET_NAME.search, environment.select(environ, logins)))
    values = set()
    for runtime in config.runtimes.values():
        names.update(_keys(runtime))
        for env in (runtime.env, *(server.env for server in runtime.mcp_servers.values())):
            for name, value in env.items():
                used = [bare or braced for bare, braced in environment.REFERENCE.findall(value)]
                names.update(n for n in used if SECRET_NAME.search(n) or SECRET_NAME.search(name))
                if SECRET_NAME.search(name) and not any(used):
                    values.add(value.replace("$$", "$"))
    values.update(environ.get(name, "") for name in names)
    return sorted((v for v in values if len(v) >= SHORTEST_SECRET), key=lambda v: (-len(v), v))


def _keys(config: RuntimeConfig) -> tuple[str, ...]:
    if config.api_key_env:
        return (config.api_key_env,)
    if config.kind != "api":
        return ()
    provider = (config.model or "").partition(":")[0]
    return KEYS.get(provider.removesuffix("-chat").removesuffix("-responses"), ())
