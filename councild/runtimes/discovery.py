"""Which runtimes this machine could seat, and what stands in the way. Nothing here spends money."""

import importlib.util
import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from councild.model.base import Problem, Value
from councild.model.config import AGENT_CLIS, Config, Price, RuntimeConfig
from councild.runtimes import environment, profiles, servers


class Provider(NamedTuple):
    keys: tuple[str, ...]
    model: str  # The one that `setup` suggests.


# By pydantic-ai's name for each.
PROVIDERS = {
    "anthropic": Provider(("ANTHROPIC_API_KEY",), "claude-sonnet-5-5"),
    "openai": Provider(("OPENAI_API_KEY",), "gpt-6.2-sol"),
    "google": Provider(("GOOGLE_API_KEY", "GEMINI_API_KEY"), "gemini-3.8-flash"),
    "deepseek": Provider(("DEEPSEEK_API_KEY",), "deepseek-v4-pro"),
    "openrouter": Provider(("OPENROUTER_API_KEY",), "anthropic/claude-sonnet-5.5"),
}
SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD|(^|_)PAT)$", re.I)
SHORTEST_SECRET = 8  # Redacting a placeholder such as `none` would ruin ordinary text.


class Found(Value):
    name: str
    config: RuntimeConfig
    ready: bool
    detail: str
    remedy: str = ""


def discover(environ: Mapping[str, str]) -> list[Found]:
    """In order of preference: agent CLIs, API keys, local servers, the embedded model."""
    installed = [RuntimeConfig.model_validate({"kind": kind}) for kind in AGENT_CLIS]
    with ThreadPoolExecutor(8) as pool:
        clis = [pool.submit(_cli, c, environ) for c in installed if not unavailable(c, environ)]
        local = [pool.submit(_server, *place) for place in servers.addresses(environ).items()]
    apis = {
        name: RuntimeConfig(kind="api", model=f"{name}:{provider.model}")
        for name, provider in PROVIDERS.items()
    }
    keyed = [diagnose(name, config, environ) for name, config in apis.items()]
    embedded = diagnose("local", RuntimeConfig(kind="local"), environ)
    return [
        *(job.result() for job in clis),
        *(found for found in keyed if found.ready),
        *(found for job in local if (found := job.result())),
        *([embedded] if embedded.ready else []),
    ]


def diagnose(name: str, config: RuntimeConfig, environ: Mapping[str, str]) -> Found:
    """Checks only what is free: a key or login that is present may still be refused."""
    try:
        if reason := unavailable(config, environ):
            raise Problem(reason)
        return Found(name=name, config=config, ready=True, detail=_examine(config, environ))
    except Problem as problem:
        cause, _, remedy = str(problem).rpartition(". ")
        return Found(name=name, config=config, ready=False, detail=cause, remedy=remedy)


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
    names = {name for provider in PROVIDERS.values() for name in provider.keys}
    for patterns in environment.LOGINS.values():
        names.update(filter(SECRET_NAME.search, environment.select(environ, patterns)))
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
    provider = PROVIDERS.get(profiles.address(config)[0].partition("-")[0])
    return provider.keys if provider and config.kind == "api" else ()


def _cli(config: RuntimeConfig, environ: Mapping[str, str]) -> Found:
    """Prefers a subscription, which costs nothing more, to a key that happens to be exported."""
    found = diagnose(config.kind, config.but(subscription=True), environ)
    return found if found.ready else diagnose(config.kind, config, environ)


def _server(name: str, url: str) -> Found | None:
    models = servers.models(url)
    if models is None:
        return None
    config = RuntimeConfig(kind="api", base_url=url, price=Price(input=0, output=0))
    if not models:
        remedy = "Load or pull a model in that server."
        return Found(
            name=name, config=config, ready=False, detail=f"{url} has no model", remedy=remedy
        )
    config = config.but(model=f"openai-chat:{models[0]}")
    return Found(name=name, config=config, ready=True, detail=f"{models[0]} at {url}")


def _examine(config: RuntimeConfig, environ: Mapping[str, str]) -> str:
    env = environment.build(config, environ)
    model = profiles.model_name(config) or ""
    if config.kind in AGENT_CLIS:
        from councild.runtimes import logins  # Brings in asyncio, which `status` can do without.

        return logins.describe(config, env, environ)
    if config.command:
        return f"runs {environment.executable(config, env)}"
    if url := config.base_url or config.url:
        return servers.describe(url)
    if config.kind == "local":
        if model.lower().endswith(".gguf") and model.startswith(("/", "~", ".")):
            if not Path(model).expanduser().is_file():
                raise Problem(f"{model} does not exist. Set `model` to a GGUF file or a hub name.")
            return model
        return f"{model}, downloaded on first use"
    key = next((name for name in _keys(config) if environ.get(name)), None)
    return f"{key} is set" if key else f"{model}, whose credentials are checked at the first call"
