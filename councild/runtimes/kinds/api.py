"""The kind `api` seats a model behind a provider's HTTP API, or behind a compatible server.

This file knows the providers, their keys and how a model is named. `api/exchange.py` makes the
requests, and is imported only when a runtime of this kind is about to be used.
"""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from councild.model.config import PROVIDER_MODEL
from councild.runtimes import (
    BadSetting,
    Found,
    Price,
    Problem,
    RuntimeConfig,
    RuntimeSpec,
    Task,
    Work,
    discovery,
    loopback,
    profiles,
)
from councild.runtimes.discovery import servers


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
_SEARCHING = ("anthropic", "openai", "google", "openrouter")
_PRICED_AS = {"openai-chat": "openai", "openai-responses": "openai"}


def prepare(config: RuntimeConfig) -> Work:
    from councild.runtimes.api import exchange

    return exchange.prepare(config)


def address(config: RuntimeConfig, model: str | None = None) -> tuple[str, str]:
    """The provider and model of a call. The provider is always one that the user named."""
    named = [name for name in (config.model, *config.models) if name]
    providers = [name.partition(":")[0] for name in named if ":" in name]
    name = profiles.model_name(config, model) or ""
    prefix, colon, rest = name.partition(":")
    if colon and prefix in providers:
        return prefix, rest
    return next(iter(providers), "openai-chat" if config.base_url else ""), name


def _check(config: RuntimeConfig) -> None:
    fix = "Write it as `provider:name`; for an OpenAI-compatible server, `openai-chat:name`."
    if not config.model and not config.models:
        raise BadSetting("has no `model`", fix)
    if config.model and not PROVIDER_MODEL.fullmatch(config.model):
        raise BadSetting("names no provider", fix, key="model")
    if not all(map(PROVIDER_MODEL.fullmatch, config.models)):
        raise BadSetting("has a model that names no provider", fix, key="models")


def _is_metered(config: RuntimeConfig, model: str) -> bool:
    url = config.base_url
    if not url and address(config, model)[0] == "ollama":
        url = os.environ.get("OLLAMA_BASE_URL", "http://localhost")
    return not loopback.is_loopback(url or "")


def _listed_as(config: RuntimeConfig, model: str) -> tuple[str, str]:
    provider, name = address(config, model)
    return _PRICED_AS.get(provider, provider), name


def _company(config: RuntimeConfig) -> str:
    """`openai-chat` and `openai-responses` both take the key of `openai`."""
    return address(config)[0].partition("-")[0]


def _account(config: RuntimeConfig) -> str:
    url = (config.base_url or "").replace("//localhost", "//127.0.0.1").rstrip("/")
    return url or _company(config)


def _keys(config: RuntimeConfig) -> tuple[str, ...]:
    if config.api_key_env:
        return (config.api_key_env,)
    provider = PROVIDERS.get(_company(config))
    return provider.keys if provider else ()


def _require(config: RuntimeConfig, environ: Mapping[str, str]) -> None:
    keys = _keys(config)
    if keys and not config.base_url and not any(map(environ.get, keys)):
        raise Problem(f"{keys[0]} is not set. Export it where councild runs.")


def _examine(config: RuntimeConfig, environ: Mapping[str, str]) -> str:
    if config.base_url:
        return loopback.describe(config.base_url)
    if key := next(filter(environ.get, _keys(config)), None):
        return f"{key} is set"
    return f"{profiles.model_name(config)}, whose credentials are checked at the first call"


def _discover(environ: Mapping[str, str]) -> Iterator[Found]:
    for name, provider in PROVIDERS.items():
        config = RuntimeConfig(kind="api", model=f"{name}:{provider.model}")
        if (found := discovery.diagnose(name, config, environ)).ready:
            yield found
    places = servers.addresses(environ)
    with ThreadPoolExecutor(8) as pool:
        yield from filter(None, pool.map(_local_server, places, places.values()))


def _local_server(name: str, url: str) -> Found | None:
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


SPEC = RuntimeSpec(
    run=Task(prepare),
    transport="HTTP API",
    timeout=600,
    concurrency=1000,
    check=_check,
    logins=tuple(key for provider in PROVIDERS.values() for key in provider.keys),
    is_metered=_is_metered,
    listed_as=_listed_as,
    caches=lambda config, model: address(config, model)[0] == "anthropic",
    can_write=True,
    is_capped=True,
    is_confined=True,
    takes_servers=True,
    can_search=lambda config: address(config)[0] in _SEARCHING,
    require=_require,
    examine=_examine,
    discover=_discover,
    preference=20,
    account=_account,
)
