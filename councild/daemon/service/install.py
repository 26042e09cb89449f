"""This module works out the service for this user, and saves its file without losing an edit.

The text of the file comes from the module of the system's manager.
"""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from councild.daemon.projects import configured, existing
from councild.daemon.service import launchd, systemd, task_scheduler
from councild.daemon.service.manager import Manager, Service
from councild.model.base import Problem, digest
from councild.platform import services
from councild.runtimes import discovery
from councild.store.home import Home

MANAGERS: Mapping[str, Manager] = {
    "systemd": systemd,
    "launchd": launchd,
    "Task Scheduler": task_scheduler,
}
_FOLDERS = ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")


@dataclass(frozen=True)
class Prepared:
    """This is a file that is ready to be saved, and what its user should know about it."""

    path: Path
    body: str
    commands: list[str]
    projects: list[Path]
    keys_file: Path
    unseen_keys: list[str]  # These variables of the shell hold keys, which the service will lack.


def prepare(given: Sequence[Path], here: Path) -> Prepared:
    """It serves the `given` projects; with none, those in the configuration, or `here`."""
    manager, home = MANAGERS[services.MANAGER], Home.of_user()
    config = home.config()
    named = existing(given or ([] if configured(config) else [here]))
    service = Service(home, Path(sys.executable), named, _folders(os.environ))
    secrets = discovery.credentials(config, os.environ)
    return Prepared(
        path=manager.path(home),
        body=manager.render(service),
        commands=manager.commands(service),
        projects=named or existing(configured(config)),
        keys_file=service.keys_file,
        unseen_keys=sorted(name for name, value in os.environ.items() if value in secrets),
    )


def _folders(environ: Mapping[str, str]) -> dict[str, str]:
    """Of the environment, only folders are copied."""
    searched = [*environ.get("PATH", "").split(os.pathsep), *services.SYSTEM_PATH]
    path = os.pathsep.join(dict.fromkeys(filter(os.path.isabs, searched)))
    return {"PATH": path} | {name: environ[name] for name in _FOLDERS if environ.get(name)}


def _signed(body: str) -> str:
    signature = f"Written by `councild service install`, checksum {digest(body)}."
    if body.startswith("<?xml"):  # Nothing may come before this line.
        return body.replace("\n", f"\n<!-- {signature} -->\n", 1)
    return f"# {signature}\n{body}"


def _is_ours(target: Path) -> bool:
    if target.is_symlink():
        return False
    text = target.read_text(encoding="utf-8", errors="replace")
    return text == _signed(re.sub(r".*Written by `councild.*\n", "", text, count=1))


def save(target: Path, body: str, *, force: bool) -> Path | None:
    """Return where an edited file was moved, if one was."""
    kept = None
    if os.path.lexists(target) and not _is_ours(target):
        if not force:
            raise Problem(
                f"{target} was written or edited by hand, and is left as it is. "
                "Add `--force` to replace it, which keeps a copy."
            )
        copies = (target.with_name(f"{target.name}.{number}.bak") for number in count(1))
        kept = target.rename(next(copy for copy in copies if not os.path.lexists(copy)))
    target.parent.mkdir(parents=True, exist_ok=True)
    staged = target.with_name(f".{target.name}.tmp")
    staged.write_text(_signed(body), encoding="utf-8")
    staged.replace(target)
    return kept
