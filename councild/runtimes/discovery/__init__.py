"""Discovery finds the runtimes that this machine could seat, and what stands in the way of each.

It asks each kind's spec, and spends no money. `cache` keeps the answer for `setup`.
"""

import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from councild.model.base import Problem
from councild.model.config import PROVIDER_MODEL, Config, RuntimeConfig
from councild.runtimes import (
    BadSetting,
    Found,
    Program,
    RuntimeSpec,
    environment,
    loopback,
    registry,
)

SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD|(^|_)PAT)$", re.I)
SHORTEST_SECRET = 8  # Redacting a placeholder such as `none` would ruin ordinary text.


def discover(environ: Mapping[str, str]) -> list[Found]:
    """Ask every kind what it can offer. They look side by side, and answer in order."""

    def offers(kind: str, spec: RuntimeSpec) -> list[Found]:
        try:
            return list(spec.discover(environ))
        except Exception as error:
            return [_not_ready(kind, RuntimeConfig(kind=kind), error)]

    specs = registry.installed()
    with ThreadPoolExecutor(8) as pool:
        return [found for listed in pool.map(offers, specs, specs.values()) for found in listed]


def diagnose(name: str, config: RuntimeConfig, environ: Mapping[str, str]) -> Found:
    """Checks only what is free: a key or login that is present may still be refused."""
    try:
        if reason := unavailable(config, environ):
            raise Problem(reason)
        return Found(name=name, config=config, ready=True, detail=_examine(config, environ))
    except Exception as error:
        return _not_ready(name, config, error)


def unavailable(config: RuntimeConfig, environ: Mapping[str, str]) -> str:
    """Why a call could not even start, or "". It runs nothing and imports no SDK."""
    spec = registry.spec(config)
    try:
        with suppress(BadSetting):  # Reading the configuration has reported that, with its line.
            spec.check(config)
        spec.require(config, environ)
        env = environment.build(config, environ)
        if config.command or isinstance(spec.run, Program):
            environment.executable(config, env)
    except Exception as error:
        return _explain(config, error)
    return ""


def credentials(config: Config, environ: Mapping[str, str]) -> list[str]:
    """The secret values that the daemon holds, longest first, for exact redaction."""
    specs = [*registry.installed().values(), *map(registry.spec, config.runtimes.values())]
    logins = environment.select(environ, (pattern for spec in specs for pattern in spec.logins))
    names = set(filter(SECRET_NAME.search, logins))
    values = set()
    for runtime in config.runtimes.values():
        names.add(runtime.api_key_env or "")
        names.update(_provider_keys(runtime, environ))
        for url in (runtime.base_url, runtime.url, *(s.url for s in runtime.mcp_servers.values())):
            with suppress(ValueError):
                values.add(unquote(urlsplit(url or "").password or ""))
        for env in (runtime.env, *(server.env for server in runtime.mcp_servers.values())):
            for name, value in env.items():
                used = [bare or braced for bare, braced in environment.REFERENCE.findall(value)]
                names.update(n for n in used if SECRET_NAME.search(n) or SECRET_NAME.search(name))
                if SECRET_NAME.search(name) and not any(used):
                    values.add(value.replace("$$", "$"))
    values.update(environ.get(name, "") for name in names)
    return sorted((v for v in values if len(v) >= SHORTEST_SECRET), key=lambda v: (-len(v), v))


def _provider_keys(runtime: RuntimeConfig, environ: Mapping[str, str]) -> list[str]:
    """An SDK finds its key in a variable named after its provider, as in AZURE_OPENAI_API_KEY."""
    models = filter(PROVIDER_MODEL.fullmatch, (runtime.model or "", *runtime.models))
    starts = tuple(re.split("[-:]", model)[0].upper() + "_" for model in models)
    return [name for name in environ if name.startswith(starts) and SECRET_NAME.search(name)]


def _examine(config: RuntimeConfig, environ: Mapping[str, str]) -> str:
    spec = registry.spec(config)
    if spec.examine:
        return spec.examine(config, environ)
    if config.command or isinstance(spec.run, Program):
        program = environment.executable(config, environment.build(config, environ))
        return f"runs {program}" + ("" if spec.is_confined else ", which is not confined")
    registry.prepare(spec.run, config)
    url = config.base_url or config.url
    return loopback.describe(url) if url else "installed"


def _not_ready(name: str, config: RuntimeConfig, error: Exception) -> Found:
    cause, stop, remedy = _explain(config, error).rpartition(". ")
    cause, remedy = (cause, remedy) if stop else (remedy, "")
    return Found(name=name, config=config, ready=False, detail=cause, remedy=remedy)


def _explain(config: RuntimeConfig, error: Exception) -> str:
    """A bug in one kind makes that kind unavailable, and no other."""
    if isinstance(error, Problem):
        return str(error)
    return f"The kind `{config.kind}` raised {error!r}. Report that to its author."
