"""This module prices the tokens that an agent CLI reports without a cost."""

from collections.abc import Sequence
from typing import NamedTuple

from councild.model.call import Result
from councild.model.config import RuntimeConfig
from councild.runtimes import registry


class Used(NamedTuple):
    model: str | None
    input: int  # With those that were read from the cache or written to it.
    output: int  # With thinking.
    cache_read: int = 0
    cache_write: int = 0


def charge(
    result: Result, config: RuntimeConfig, requests: Sequence[Used], totals: Sequence[Used]
) -> Result:
    """Add the tokens, and their list price unless the user has set another.

    A long prompt has a higher rate, so requests are priced one by one. They come from a CLI's
    log, and its totals stand in if the log holds less.
    """
    used = max(requests, totals, key=lambda rows: sum(row.input + row.output for row in rows))
    used = [row for row in used if row.input or row.output]
    maker = registry.spec(config).family
    prices = [] if config.price else [_list_price(maker, row) for row in used]
    return result.but(
        input_tokens=sum(row.input for row in used),
        output_tokens=sum(row.output for row in used),
        usd=sum(filter(None, prices)) if prices and None not in prices else None,
    )


def _list_price(maker: str | None, used: Used) -> float | None:
    from genai_prices import Usage, calc_price

    usage = Usage(
        input_tokens=used.input,
        output_tokens=used.output,
        cache_read_tokens=used.cache_read,
        cache_write_tokens=used.cache_write,
    )
    try:
        return float(calc_price(usage, used.model or "", provider_id=maker).total_price)
    except (LookupError, ValueError):  # A model that is not listed, or counts that do not add up.
        return None
