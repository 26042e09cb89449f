"""The user's configuration: the only source of commands, endpoints and credential names."""

from typing import Literal

from councild.model.base import Value
from councild.model.request import Persona

Kind = Literal["api", "command", "claude", "codex", "gemini", "opencode", "mcp", "local"]
Event = Literal["decided", "needs-person", "failed"]

AGENT_CLIS = ("claude", "codex", "gemini", "opencode")
IN_PROCESS = ("api", "mcp", "local")  # These die with the daemon; the others outlive it.
CANNOT_WRITE = ("mcp", "local")  # So none of these is the default implementer.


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
