"""This module works out a runtime's family, price, window and limits without starting it.

The user's setting comes first, and then the kind's spec or the public price list.
"""

from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from councild.council.seats.family import family_of
from councild.model.call import ASSUMED_PRICE
from councild.model.config import Price, RuntimeConfig
from councild.runtimes import registry

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo


def timeout(config: RuntimeConfig) -> float:
    return config.timeout or registry.spec(config).timeout


def concurrency(config: RuntimeConfig) -> int:
    return config.concurrency or registry.spec(config).concurrency


def model_name(config: RuntimeConfig, model: str | None = None) -> str | None:
    """The model that a call would use, as the user wrote it."""
    return model or config.model or next(iter(config.models), registry.spec(config).model)


def family(config: RuntimeConfig, model: str | None = None) -> str | None:
    return (
        config.family or family_of(model_name(config, model) or "") or registry.spec(config).family
    )


def price(config: RuntimeConfig, model: str | None = None) -> Price | None:
    """What a call is charged at. None is for a runtime that only the limits on calls bound."""
    if known := _known_price(config, model):
        return known
    is_metered = registry.spec(config).is_metered(config, model_name(config, model) or "")
    return ASSUMED_PRICE if is_metered and not config.subscription else None


def transport(config: RuntimeConfig) -> str:
    """How a prompt travels, in the words of TRANSPARENCY.md."""
    spec = registry.spec(config)
    if spec.transport:
        return spec.transport
    way = "in councild's own process" if spec.dies_with_daemon else "subprocess"
    return f"{way} ({config.kind})" + ("" if spec.is_confined else ", not confined")


def _known_price(config: RuntimeConfig, model: str | None) -> Price | None:
    """The user's, or the list price of a short prompt."""
    if fixed := registry.spec(config).price:
        return config.price or fixed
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
    if default := registry.spec(config).window:
        return default
    listings = (_listing(config, model) for model in (None, *config.models))
    known = [each.context_window for each in listings if each and each.context_window]
    return min(known, default=None)


def _listing(config: RuntimeConfig, model: str | None) -> "ModelInfo | None":
    name = model_name(config, model)
    if name is None:
        return None
    spec = registry.spec(config)
    provider, name = spec.listed_as(config, name) if spec.listed_as else (spec.family, name)
    hosted = _look_up(name, None, config.base_url) if config.base_url else None
    return hosted or _look_up(name, provider, None)


@lru_cache(maxsize=256)
def _look_up(name: str, provider: str | None, url: str | None) -> "ModelInfo | None":
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(name, None, provider, url)[1]
    except LookupError:
        return None
