"""These values cross between the engine and a runtime: the `Call` that goes out, the `Result` that
comes back, and the `Profile` from which the planner learns what a runtime can do.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from councild.model.base import Value
from councild.model.config import Price

Fault = Literal[
    "transient",  # 408, 429, 5xx, a dropped connection: worth another try.
    "lost",  # It was in flight when the daemon died, so it counts as spent.
    "unusable",  # Cut off, empty, or not an answer: worth one repair.
    "halted",  # Needs a person, such as a login.
    "timeout",
    "fatal",  # 400, 401, 402, 404, a bad flag: the same call would fail again.
    "cancelled",
]


@dataclass(frozen=True, kw_only=True)
class Call:
    shared: str  # The start of the prompt, which is the same for every seat and can be cached.
    task: str  # The rest.
    schema: dict[str, Any]  # JSON Schema of the answer, for runtimes that must constrain it.
    workspace: Path  # The redacted export; for an implementer, its working copy.
    model: str | None = None  # In place of the runtime's own.
    effort: str | None = None
    max_usd: float | None = None
    writable: bool = False
    notes: Path | None = None  # A folder for what a runtime learns of its models.

    @property
    def prompt(self) -> str:
        return self.shared + self.task


class Result(Value):
    text: str = ""
    fault: Fault | None = None
    error: str = ""  # The real cause, in the provider's own words.
    retry_after: float | None = None  # Seconds.
    overloaded: bool = False  # The fault is transient because the provider is too busy.
    model: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float | None = None  # None is unknown, which is never zero.
    files_read: tuple[str, ...] = ()  # Those of which its tools showed it any line.
    read_whole: tuple[str, ...] = ()  # Of those, the ones of which they showed every line.
    addresses: tuple[str, ...] = ()  # That its provider says it found, fetched or cited.
    cited: dict[str, tuple[str, ...]] = {}  # Those that back a passage, or a marker such as `[1]`.


ASSUMED_PRICE = Price(input=10, output=50)  # For a metered model whose price is not known.
CACHE_WRITE, CACHE_READ = 1.25, 0.1  # Anthropic's rates, as multiples of its input price.


@dataclass(frozen=True, kw_only=True)
class Profile:
    """What the planner may know of an enabled runtime. It holds no command and no credential."""

    name: str
    kind: str
    models: tuple[str | None, ...] = (None,)  # None is whatever the runtime picks.
    family: str | None = None
    price: Callable[[str | None], Price | None] = lambda model: None  # A project may name any.
    caches: Callable[[str | None], bool] = lambda model: False  # `Call.shared`, at those rates.
    subscription: bool = False
    window: int | None = None
    fallback: str | None = None
    unavailable: str = ""  # Why it cannot be launched now.
    is_agent: bool = False  # It explores the project by itself, in a loop that we do not bound.
    can_write: bool = True  # It can edit files, and so may be the default implementer.
    is_small: bool = False  # Its model is an embedded one, of which a report warns.
    is_capped: bool = False  # A call stops at its `max_usd`.
