"""A `RuntimeSpec` declares all that councild knows of one kind of runtime.

Nothing outside a kind's own file tests the kind's name. `registry` loads the specs.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from councild.model.base import Value
from councild.model.call import Result
from councild.model.config import Price, RuntimeConfig
from councild.runtimes.executors.output import Output
from councild.runtimes.executors.work import Job, Launch, Work

Environ = Mapping[str, str]

OWN_KEYS = ("agent", "command", "url", "tool")  # A kind refuses these unless it takes them.


@dataclass(frozen=True)
class Program:
    """Each call is a subprocess, which outlives the daemon and is adopted by the next one."""

    build: Callable[[Job], Launch]
    read: Callable[[Output], Result]


@dataclass(frozen=True)
class Task:
    """Each call is a coroutine, which dies with the daemon.

    `prepare` runs once for each configured runtime, in a thread, and is the place to import an SDK.
    """

    prepare: Callable[[RuntimeConfig], Work]


class Found(Value):
    """A runtime that `setup` can offer, or that `doctor` has checked."""

    name: str
    config: RuntimeConfig
    ready: bool
    detail: str
    remedy: str = ""


@dataclass(frozen=True, kw_only=True)
class RuntimeSpec:
    run: Program | Task
    transport: str = ""  # How TRANSPARENCY.md says that a prompt travelled.

    # Defaults, which the settings of the same names replace.
    executable: str | None = None
    model: str | None = None
    family: str | None = None
    window: int | None = None  # On the low side: too large a guess would overflow the prompt.
    timeout: float = 900
    concurrency: int = 3
    price: Price | None = None

    # Settings.
    takes: tuple[str, ...] = ()  # Of OWN_KEYS.
    needs: Mapping[str, str] = field(default_factory=dict)  # Each key, with advice on setting it.
    check: Callable[[RuntimeConfig], None] = lambda config: None  # It raises `BadSetting`.
    agents: Mapping[str, "RuntimeSpec"] = field(default_factory=dict)  # For each value of `agent`.

    # Logins.
    logins: tuple[str, ...] = ()  # Patterns of the variables a program gets. Keys are redacted.
    key_variable: str | None = None  # Where a program expects the key that `api_key_env` names.
    url_variable: str | None = None  # Where it expects `base_url`.

    # Money. Each function is given the model's name.
    is_metered: Callable[[RuntimeConfig, str], bool] = lambda config, model: False
    listed_as: Callable[[RuntimeConfig, str], tuple[str, str]] | None = None  # Provider and model.
    caches: Callable[[RuntimeConfig, str], bool] = lambda config, model: False

    # Traits. `Profile` explains the first four.
    is_agent: bool = False
    can_write: bool = False
    is_small: bool = False
    is_capped: bool = False
    is_confined: bool = False  # It can reach nothing of this machine but the call's workspace.
    takes_schema: bool = False  # A call carries the JSON Schema of its answer.
    takes_servers: bool = False  # `setup` offers it the user's MCP servers.
    can_search: Callable[[RuntimeConfig], bool] = lambda config: False  # `setup` offers `web`.

    # Discovery. Nothing here may spend money. `require` and `examine` raise a `Problem`.
    require: Callable[[RuntimeConfig, Environ], None] = lambda config, environ: None  # Instant.
    examine: Callable[[RuntimeConfig, Environ], str] | None = None  # What `doctor` says of it.
    discover: Callable[[Environ], Iterable[Found]] = lambda environ: ()  # What `setup` offers.
    preference: int = 50  # `setup` lists the lowest first.
    opt_in: str = ""  # A question to which `setup` needs a yes, even with `--yes`.
    account: Callable[[RuntimeConfig], str] = lambda config: ""  # `setup` enables one of each.
    user_servers: tuple[str, Callable[[Environ], Any]] | None = None  # A title, and MCP servers.

    @property
    def dies_with_daemon(self) -> bool:
        return isinstance(self.run, Task)
