"""The meter adds up what one call's requests cost, and says what its cap can still buy."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_ai.messages import ModelResponse
from pydantic_ai.usage import RequestUsage

from councild.model.base import utf8_size
from councild.model.call import CACHE_READ, CACHE_WRITE
from councild.model.config import Price
from councild.runtimes.api.transport import Received

ANSWER_TOKENS = 3000  # The room that is kept for a final answer.
DENSE, SPARSE = 3, 4  # Bytes in a token, for text that no provider has counted yet.


class Meter:
    def __init__(self, price: Price | None, cap: float | None, *, own: bool, caches: bool) -> None:
        """`own` says that the user set the price, and `caches` that Anthropic's rates apply."""
        self._price, self._cap, self._own, self._caches = price, cap, own, caches
        self._costs: list[float | None] = []
        self._spent = 0.0
        self._markup = 1.0  # A gateway, or a long prompt, can cost more than the list price.
        self.input_tokens = self.output_tokens = 0

    @property
    def usd(self) -> float | None:
        known = [cost for cost in self._costs if cost is not None]
        return sum(known) if len(known) == len(self._costs) else None

    def charge(self, response: ModelResponse, received: Received, expected: int) -> None:
        """`expected` is our count of the prompt."""
        reported = received.usage
        usage = _with_every_token(response.usage, reported)
        self.input_tokens += usage.input_tokens
        self.output_tokens += usage.output_tokens
        usage += _uncounted(usage, response, received, expected)
        cost = _reported_cost(reported)
        if cost is None and usage.total_tokens:
            cost = self._cost(replace(response, usage=usage))
        self._costs.append(cost)
        if self._price is None and cost and usage.total_tokens:  # A gateway on this machine.
            rate = 1e6 * cost / (usage.input_tokens + 5 * usage.output_tokens)
            self._price = Price(input=rate, output=5 * rate)
        if self._price and cost:
            self._spent += cost
            if worst := self._worst(usage.input_tokens, usage.output_tokens):
                self._markup = max(1, cost / worst)

    def affords(self, prompt: int, requests: float = 1) -> bool:
        """Whether so many requests fit what is left, with nothing cached and a full answer each."""
        if self._cap is None or self._price is None:
            return True
        worst = requests * self._worst(prompt, ANSWER_TOKENS)
        return self._spent + self._markup * worst <= self._cap

    def room(self, prompt: int, requests: int = 1) -> float:
        """The most output that the next request can buy, if `requests` in all are to follow.

        Each resends the prompt, at worst with nothing cached, and the last needs room to answer.
        """
        if self._cap is None or self._price is None:
            return math.inf
        later = requests - 1
        left = (self._cap - self._spent) / self._markup
        left -= self._worst(requests * prompt, later * ANSWER_TOKENS)
        if left < 0:
            return 0
        token = self._worst(later, 1)
        return left / token if token else math.inf

    def _worst(self, read: float, written: float) -> float:
        assert self._price
        read *= CACHE_WRITE if self._caches else 1
        return (read * self._price.input + written * self._price.output) / 1e6

    def _cost(self, response: ModelResponse) -> float | None:
        usage = response.usage
        if not self._own:
            if usage.cost is not None:
                return float(usage.cost)
            with suppress(LookupError, ValueError):
                return float(response.cost().total_price)
        if self._price is None:
            return None
        cached = self._price.of(usage.input_tokens, 0) * (self._cache_rate(response) - 1)
        return self._price.of(usage.input_tokens, usage.output_tokens) + cached

    def _cache_rate(self, response: ModelResponse) -> float:
        """What the prompt cost, as a multiple of what it would have cost with no cache."""
        usage = response.usage
        read, written = usage.cache_read_tokens, usage.cache_write_tokens
        if not (read or written) or not usage.input_tokens:
            return 1
        with suppress(LookupError, ValueError, ArithmeticError):
            plain = replace(response, usage=RequestUsage(input_tokens=usage.input_tokens))
            return float(response.cost().input_price / plain.cost().input_price)
        saved = read * (1 - CACHE_READ) if self._caches else 0
        return 1 + (written * (CACHE_WRITE - 1) - saved) / usage.input_tokens


def _number(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= float(value) < math.inf:
            return float(value)
    return None


def _with_every_token(usage: RequestUsage, reported: dict[str, Any]) -> RequestUsage:
    """Some gateways count reasoning, or cached tokens, only in the total."""

    def count(name: str) -> int:
        return int(_number(reported.get(name)) or 0)

    read = usage.input_tokens or count("prompt_tokens")
    if usage.cache_read_tokens > read:
        read += usage.cache_read_tokens
    written = max(usage.output_tokens, count("completion_tokens"))
    if read:
        written = max(written, count("total_tokens") - read)
    return usage + RequestUsage(
        input_tokens=read - usage.input_tokens, output_tokens=written - usage.output_tokens
    )


def _uncounted(
    usage: RequestUsage, response: ModelResponse, received: Received, sent: int
) -> RequestUsage:
    """Our estimate of the tokens for which a reply gives no count."""
    said = (response.text, response.thinking, *(use.args for use in response.tool_calls))
    seen = sum(utf8_size(str(part)) for part in said if part) // SPARSE
    seen = ANSWER_TOKENS if received.broke_off else seen
    if usage.output_tokens and (received.body or response.finish_reason):
        seen = 0  # Only a stream that stops short has counted less than it wrote.
    read = sent if not usage.input_tokens and (seen or usage.output_tokens or response.parts) else 0
    written = max(seen, int(_number(received.usage.get("total_tokens")) or 0) - read if read else 0)
    return RequestUsage(input_tokens=read, output_tokens=max(written - usage.output_tokens, 0))


def _reported_cost(usage: dict[str, Any]) -> float | None:
    cost, details = usage.get("cost"), usage.get("cost_details")
    usd = _number(cost.get("total_cost") if isinstance(cost, dict) else cost)
    if usd is not None and usage.get("is_byok") and isinstance(details, dict):
        usd += _number(details.get("upstream_inference_cost")) or 0  # Billed to the user's key.
    return usd
