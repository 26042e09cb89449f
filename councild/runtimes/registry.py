"""The registry finds kinds of runtime in the entry-point group `councild.runtimes`.

A kind is imported when it is first asked for. One that is missing or broken gets a spec that says
why it cannot be used, so that every other runtime carries on.
"""

import threading
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import NoReturn

from councild.model.base import Problem
from councild.model.call import Result
from councild.model.config import BadSetting, RuntimeConfig
from councild.runtimes.executors.work import Work
from councild.runtimes.spec import OWN_KEYS, Found, Program, RuntimeSpec, Task

GROUP = "councild.runtimes"

_importing = threading.RLock()
_preparing = threading.Lock()  # Threads that import one large library can deadlock in its cycles.


def names() -> list[str]:
    return sorted(_entries())


def installed() -> dict[str, RuntimeSpec]:
    """Return every kind, in the order in which `setup` lists them."""
    specs = {name: _load(name) for name in names()}
    return dict(sorted(specs.items(), key=lambda item: item[1].preference))


def spec(config: RuntimeConfig) -> RuntimeSpec:
    kind = _load(config.kind)
    return kind.agents.get(config.agent or "", kind)


def check(config: RuntimeConfig) -> None:
    """Raise `BadSetting` unless the runtime's kind can work with its settings."""
    kind = _load(config.kind)
    for key in OWN_KEYS:
        if getattr(config, key) and key not in (*kind.takes, *kind.needs):
            instead = {"command": "`executable`", "url": "`base_url`", "tool": "`tools`"}.get(key)
            fix = f"Remove it, or use {instead}." if instead else "Remove it."
            raise BadSetting(f"does nothing for the kind `{config.kind}`", fix, key=key)
    for key, advice in kind.needs.items():
        if not getattr(config, key, None):
            raise BadSetting(f"has no `{key}`", advice)
    try:
        kind.check(config)
    except Exception as error:  # A bug stops only this runtime: `discovery.unavailable` reports it.
        if isinstance(error, BadSetting):
            raise


def prepare(task: Task, config: RuntimeConfig) -> Work:
    """The task's work, or a `Problem` that says why its kind cannot provide it."""
    try:
        with _preparing:
            return task.prepare(config)
    except Problem:
        raise
    except (Exception, SystemExit) as error:
        cause = f"The kind `{config.kind}` cannot start ({type(error).__name__}: {error})"
        missing = isinstance(error, ImportError)
        remedy = "Install that module beside councild" if missing else "Mend that"
        raise Problem(f"{cause}. {remedy}, then start councild again.") from error


@cache
def _entries() -> dict[str, EntryPoint]:
    """The built-in kinds come last, so that no other package takes over one of their names."""
    found = sorted(entry_points(group=GROUP), key=lambda entry: entry.value.startswith(GROUP))
    return {entry.name: entry for entry in found}


@cache
def _load(name: str) -> RuntimeSpec:
    entry = _entries().get(name)
    if entry is None:
        remedy = "Install its package beside councild, or correct `kind`."
        return _unusable(name, f"The kind `{name}` is not installed", remedy)
    try:
        with _importing:
            loaded = entry.load()
        if not isinstance(loaded, RuntimeSpec):
            raise TypeError("it is not a RuntimeSpec")
    except (Exception, SystemExit) as error:
        cause = f"{entry.value} ({type(error).__name__}: {error})"
        remedy = f"Mend or uninstall the package {entry.dist.name if entry.dist else name}."
        return _unusable(name, f"The kind `{name}` cannot be loaded from {cause}", remedy)
    return loaded


def _unusable(name: str, cause: str, remedy: str) -> RuntimeSpec:
    """It starts no call, but can still await or cancel one that an earlier daemon started."""

    def refuse(*_: object) -> NoReturn:
        raise Problem(f"{cause}. {remedy}")

    lost = Result(fault="lost", error=f"{cause}. {remedy}")
    config = RuntimeConfig(kind=name)
    found = Found(name=name, config=config, ready=False, detail=cause, remedy=remedy)
    return RuntimeSpec(
        run=Program(refuse, lambda output: lost),
        transport=f"{name}, which is not installed",
        takes=OWN_KEYS,
        require=refuse,
        discover=lambda environ: [found],
    )
