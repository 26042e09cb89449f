"""These values hold the user's configuration, which is the only source of commands, endpoints
and the names of credentials. `documents.config` reads them from the file.
"""

import re
from collections.abc import Sequence
from typing import Literal, Protocol

from councild.model.base import Problem, Value
from councild.model.request import Persona

Event = Literal["decided", "needs-person", "failed"]

PROVIDER_MODEL = re.compile(r"[a-z][a-z\d_/-]*:(?!//)\S+")  # Such as `openai:gpt-5`.


class Price(Value):
    """US dollars per million tokens."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class McpServer(Value):
    command: tuple[str, ...] = ()
    url: str | None = None
    env: dict[str, str] = {}


class RuntimeConfig(Value):
    kind: str
    agent: str | None = None
    model: str | None = None
    models: tuple[str, ...] = ()
    effort: str | None = None
    executable: str | None = None
    command: tuple[str, ...] = ()
    env: dict[str, str] = {}
    base_url: str | None = None
    api_key_env: str | None = None
    url: str | None = None
    tool: str | None = None
    argument: str = "prompt"
    price: Price | None = None
    subscription: bool = False
    family: str | None = None
    window: int | None = None  # Tokens.
    max_tokens: int | None = None
    timeout: float | None = None  # Seconds.
    concurrency: int | None = None
    fallback: str | None = None
    tools: bool = True
    web: bool = False
    mcp_servers: dict[str, McpServer] = {}


class BadSetting(Problem):
    """A kind refuses a runtime's settings. The reader of the file adds the line of `key`."""

    def __init__(self, complaint: str, fix: str, *, key: str = "") -> None:
        super().__init__(f"{f'`{key}`' if key else 'this runtime'} {complaint}. {fix}")
        self.complaint, self.fix, self.key = complaint, fix, key


class Kinds(Protocol):
    """What the reader of the configuration asks of `runtimes.registry`."""

    def names(self) -> Sequence[str]:
        """Return the names of the installed kinds."""

    def check(self, config: RuntimeConfig) -> None:
        """Raise `BadSetting` unless the runtime's kind can work with its settings."""


class Limits(Value):
    session_usd: float = 5
    daily_usd: float = 25
    session_calls: int = 100
    daily_calls: int = 1000
    auto_revisions: int = 3


class Schedule(Value):
    name: str
    project: str
    cron: str
    context: str  # The text of each sitting's CONTEXT.md.


class Notify(Value):
    urls: tuple[str, ...] = ()
    command: tuple[str, ...] = ()
    on: tuple[Event, ...] = ("decided", "needs-person", "failed")


class Config(Value):
    runtimes: dict[str, RuntimeConfig] = {}  # In order of preference.
    projects: tuple[str, ...] = ()
    settle_seconds: float = 2
    sweep_seconds: float = 60
    watch: bool = True
    limits: Limits = Limits()
    personas: tuple[Persona, ...] = ()
    schedules: tuple[Schedule, ...] = ()
    notify: Notify = Notify()
