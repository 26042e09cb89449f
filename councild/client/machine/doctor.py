"""These are the checks of `doctor`. They spend nothing, and change no configuration or ledger."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from councild.model.base import Problem, Value
from councild.model.config import Config, RuntimeConfig
from councild.platform import processes
from councild.runtimes import discovery
from councild.runtimes.discovery import cache
from councild.store.home import Home
from councild.store.migrations import MIGRATIONS


class Check(Value):
    name: str
    ok: bool
    detail: str
    remedy: str = ""


def run() -> list[Check]:
    home = Home.of_user()
    try:
        config = home.config()
    except Problem as problem:
        remedy = "Mend that file. No runtime is checked until then."
        broken = Check(name="configuration", ok=False, detail=str(problem), remedy=remedy)
        return [broken, _state(home.state)]
    return [*_configuration(home, config), _state(home.state), *_runtimes(config)]


def _configuration(home: Home, config: Config) -> Iterator[Check]:
    check = Check(name="configuration", ok=True, detail=str(home.config_file))
    if not config.runtimes:
        check = check.but(
            detail=f"{home.config_file}: no runtime is enabled, so councils have file seats only",
            remedy="Run `councild setup` to seat models.",
        )
    yield check
    for project in dict.fromkeys([*config.projects, *(each.project for each in config.schedules)]):
        if not Path(project).is_dir():
            remedy = "Correct it under `projects` or `schedules`."
            yield Check(name="project", ok=False, detail=f"{project} is no folder", remedy=remedy)
    for hook in config.notify.command[:1]:
        if not processes.find(
            str(home.config_file.parent / hook) if os.path.dirname(hook) else hook
        ):
            remedy = "Correct `notify.command`."
            yield Check(name="notify", ok=False, detail=f"{hook} is no program", remedy=remedy)


def _state(state: Path) -> Check:
    check, ledger = Check(name="state", ok=True, detail=str(state)), state / "ledger.sqlite"
    nearest = next(folder for folder in (state, *state.parents) if os.path.lexists(folder))
    try:
        tempfile.TemporaryFile(dir=nearest).close()
        if not ledger.exists():
            return check
        ledger.open("r+b").close()
        with closing(sqlite3.connect(ledger)) as db:
            [(version,)] = db.execute("PRAGMA user_version")
            [(damage,)] = db.execute("PRAGMA quick_check(1)")
    except OSError as error:
        detail = f"{state} cannot be written: {error.strerror}"
        remedy = "Make it a folder of your own, or set XDG_STATE_HOME."
        return check.but(ok=False, detail=detail, remedy=remedy)
    except sqlite3.Error as error:
        version, damage = 0, str(error)
    if damage != "ok":
        remedy = "Stop councild and move it away. Sessions are then held until you approve them."
        return check.but(ok=False, detail=f"{ledger}: {damage}", remedy=remedy)
    if version > len(MIGRATIONS):
        detail = f"{ledger} was written by a newer councild"
        return check.but(ok=False, detail=detail, remedy="Upgrade this one.")
    return check


def _runtimes(config: Config) -> list[Check]:
    subjects = {}
    for name, runtime in config.runtimes.items():
        subjects[f"runtime {name}"] = runtime
        for title, server in runtime.mcp_servers.items():
            subjects[f"server {name}/{title}"] = RuntimeConfig(kind="mcp", **server.model_dump())

    def check(name: str) -> Check:
        found = discovery.diagnose(name, subjects[name], os.environ)
        found = cache.without_keys(found, config, os.environ)
        return Check(name=name, ok=found.ready, detail=found.detail, remedy=found.remedy)

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(check, subjects))
