"""What is known of a runtime without starting it: family, price, window and default limits."""

import os
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from councild.council.seats.family import family_of
from councild.model.call import ASSUMED_PRICE
from councild.model.config import Price, RuntimeConfig
from councild.runtimes.servers import is_loopback

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

LOCAL_MODEL = "unsloth/Qwen3.5-4B-GGUF:Q4_K_M"  # Apache-2.0; about 2.7 GB.


class _Defaults(NamedTuple):
    timeout: float
    concurrency: int
    maker: str | None = None
    window: int | None = None  # On the low side: too large a guess would overflow the prompt.


_KINDS: dict[str, _Defaults] = {
    "api": _Defaults(600, 1000),
    "command": _Defaults(900, 8),
    "claude": _Defaults(1200, 3, "anthropic", 200_000),
    "codex": _Defaults(1200, 3, "openai", 200_000),
    "gemini": _Defaults(1200, 3, "google", 1_000_000),
    "opencode": _Defaults(1200, 3),
    "mcp": _Defaults(900, 3),
    "local": _Defaults(1800, 1, window=16_384),
}
_LOCAL_PROVIDERS = ("ollama", "lmstudio", "llama.cpp")  # As OpenCode's manual names them.
_PRICED_AS = {"openai-chat": "openai", "openai-responses": "openai"}


def timeout(config: RuntimeConfig) -> float:
    return config.timeout or _KINDS[config.kind].timeout


def concurrency(config: RuntimeConfig) -> int:
    return config.concurrency or _KINDS[config.kind].concurrency


def model_name(config: RuntimeConfig, model: str | None = None) -> str | None:
    """The model that a call would use, as the user wrote it."""
    default = LOCAL_MODEL if config.kind == "local" else None
    return model or config.model or next(iter(config.models), default)


def address(config: RuntimeConfig, model: str | None = None) -> tuple[str, str]:
    """The provider and model of an `api` call. The provider is always one that the user named."""
    named = [name for name in (config.model, *config.models) if name]
    providers = [name.partition(":")[0] for name in named if ":" in name]
    name = model_name(config, model) or ""
    prefix, colon, rest = name.partition(":")
    if colon and prefix in providers:
        return prefix, rest
    return next(iter(providers), "openai-chat" if config.base_url else ""), name


def family(config: RuntimeConfig, model: str | None = None) -> str | None:
    return config.family or family_of(model_name(config, model) or "") or _KINDS[config.kind].maker


def price(config: RuntimeConfig, model: str | None = None) -> Price | None:
    """What a call is charged at. None is for a runtime that only the limits on calls bound."""
    return _known_price(config, model) or (ASSUMED_PRICE if _is_metered(config, model) else None)


def _is_metered(config: RuntimeConfig, model: str | None) -> bool:
    """A script or an MCP server reports no tokens, so there would be nothing to charge for."""
    if config.subscription or config.kind in ("command", "mcp"):
        return False
    if config.kind == "opencode":
        return (model_name(config, model) or "").partition("/")[0] not in _LOCAL_PROVIDERS
    if config.kind != "api":
        return True
    url = config.base_url
    if not url and address(config, model)[0] == "ollama":
        url = os.environ.get("OLLAMA_BASE_URL", "http://localhost")
    return not is_loopback(url or "")


def _known_price(config: RuntimeConfig, model: str | None) -> Price | None:
    """The user's, or the list price of a short prompt."""
    if config.kind == "local":
        return config.price or Price(input=0, output=0)
    # The user's price is for the user's models, and a project may name a dearer one.
    is_priced = config.price and model in (None, config.model, *config.models)
    listing = None if is_priced else _listing(config, model)
    if listing is None:
        return config.price
    prices = listing.get_prices(datetime.now(UTC))
    rates = [getattr(prices, name, None) for name in ("input_mtok", "output_mtok")]
    if None in rates:
        return config.price
    read, written = (float(getattr(rate, "base", rate or 0)) for rate in rates)
    return Price(input=read, output=written)


def window(config: RuntimeConfig) -> int | None:
    """In tokens. Of several models, the smallest that is known."""
    if config.window:
        return config.window
    # An agent CLI may offer less than its model can take, so the kind's figure comes first.
    if default := _KINDS[config.kind].window:
        return default
    listings = (_listing(config, model) for model in (None, *config.models))
    known = [each.context_window for each in listings if each and each.context_window]
    return min(known, default=None)


def _listing(config: RuntimeConfig, model: str | None) -> "ModelInfo | None":
    name = model_name(config, model)
    if name is None:
        return None
    provider = _KINDS[config.kind].maker
    if config.kind == "api":
        provider, name = address(config, name)
        provider = _PRICED_AS.get(provider, provider)
    elif config.kind == "opencode":
        provider, _, name = name.partition("/")
    hosted = _look_up(name, None, config.base_url) if config.base_url else None
    return hosted or _look_up(name, provider, None)


@lru_cache(maxsize=256)
def _look_up(name: str, provider: str | None, url: str | None) -> "ModelInfo | None":
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(name, None, provider, url)[1]
    except LookupError:
        return None
