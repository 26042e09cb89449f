"""This module says whether an HTTP failure is worth another try, and how long to wait for it."""

import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz

from councild.model.call import Fault

_BUSY = re.compile(r"overload|rate.?limit|too many requests|at capacity|high demand", re.I)


def from_status(code: int) -> Fault:
    return "transient" if code in (408, 409, 429) or code >= 500 else "fatal"


def is_overload(status: int | None, words: str = "") -> bool:
    """Whether a provider says that it is too busy. A stream or a CLI may give only words."""
    return status in (429, 502, 503, 504, 529) or bool(_BUSY.search(words))


def retry_after(headers: Mapping[str, str], now: float | None = None) -> float | None:
    """The seconds that a response asks us to wait, or None if it does not say."""
    named = {name.lower(): value for name, value in headers.items()}
    if (milliseconds := _number(named.get("retry-after-ms", ""))) is not None:
        return milliseconds / 1000
    value = named.get("retry-after", "")
    if (seconds := _number(value)) is not None:
        return seconds
    try:
        date = parsedate_tz(value)
        return max(0, mktime_tz(date) - (time.time() if now is None else now)) if date else None
    except (ValueError, OverflowError):
        return None


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return max(0, number) if math.isfinite(number) else None
