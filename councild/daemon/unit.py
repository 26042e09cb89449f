"""This module fills in the systemd user unit, and saves it without losing an edit."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import count
from pathlib import Path

from councild.daemon.projects import configured, existing
from councild.model.base import Problem, digest
from councild.runtimes import discovery
from councild.store.home import Home

NAME = "councild.service"
_FOLDERS = ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")


@dataclass(frozen=True)
class Service:
    """This is a unit that is ready to be saved, and what its user should know about it."""

    path: Path
    body: str
    projects: list[Path]
    keys_file: Path
    unseen_keys: list[str]  # These variables of the shell hold keys, which the service will lack.


def prepare(given: Sequence[Path], here: Path) -> Service:
    """It serves the `given` projects; with none, those in the configuration, or `here`."""
    home = Home.of_user()
    config = home.config()
    # A unit that names no project follows the configuration as it changes.
    named = existing(given or ([] if configured(config) else [here]))
    secrets = discovery.credentials(config, os.environ)
    return Service(
        path=path(home),
        body=render(home, sys.executable, named, os.environ),
        projects=named or existing(configured(config)),
        keys_file=keys_file(home),
        unseen_keys=sorted(name for name, value in os.environ.items() if value in secrets),
    )


def path(home: Home) -> Path:
    return home.config_file.parent.parent / "systemd" / "user" / NAME


def keys_file(home: Home) -> Path:
    return home.config_file.with_name("keys.env")


def fill(*, command: str, environment: Sequence[str], keys: str) -> str:
    """The values are in systemd's own syntax."""
    template = files("councild.daemon").joinpath(f"{NAME}.in").read_text(encoding="utf-8")
    lines = "\n".join(f"Environment={setting}" for setting in environment)
    return template.format(command=command, environment=lines, keys=keys)


def render(home: Home, python: str, projects: Sequence[Path], environ: Mapping[str, str]) -> str:
    """Of the environment, only folders are copied."""
    searched = [*environ.get("PATH", "").split(":"), *os.defpath.split(":")]
    settings = {"PATH": ":".join(dict.fromkeys(filter(os.path.isabs, searched)))}
    settings |= {name: environ[name] for name in _FOLDERS if environ.get(name)}
    # systemd takes these characters in an argument, but not in the name of a program.
    launcher = ["/usr/bin/env"] if re.search(r"""["'\\$]""", python) else []
    words = [*launcher, python, "-P", "-m", "councild", "serve", *map(str, projects)]
    return fill(
        command=" ".join(_quoted(word.replace("$", "$$")) for word in words),
        environment=[_quoted(f"{name}={value}") for name, value in settings.items()],
        keys=re.sub(r"[*?\[\\]", r"\\\g<0>", _literal(str(keys_file(home)))),  # It is a glob.
    )


def _literal(text: str) -> str:
    if not text.isprintable():
        raise Problem(f"{text!r} has a character that a unit file cannot hold. Rename it.")
    return text.replace("%", "%%")


def _quoted(text: str) -> str:
    if re.fullmatch(r"[\w/.:=+-]+", text, re.ASCII):
        return text
    return '"' + _literal(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _signed(body: str) -> str:
    return f"# Written by `councild service install`, checksum {digest(body)}.\n{body}"


def _is_ours(target: Path) -> bool:
    if target.is_symlink():
        return False
    text = target.read_text(encoding="utf-8", errors="replace")
    return text == _signed(text.partition("\n")[2])


def save(target: Path, body: str, *, force: bool) -> Path | None:
    """Return where an edited unit was moved, if one was."""
    kept = None
    if os.path.lexists(target) and not _is_ours(target):
        if not force:
            raise Problem(
                f"{target} was written or edited by hand, and is left as it is. Move your changes "
                "to `systemctl --user edit councild`, then add `--force`, which keeps a copy."
            )
        copies = (target.with_name(f"{NAME}.{number}.bak") for number in count(1))
        kept = target.rename(next(copy for copy in copies if not os.path.lexists(copy)))
    target.parent.mkdir(parents=True, exist_ok=True)
    staged = target.with_name(f".{NAME}.tmp")
    staged.write_text(_signed(body), encoding="utf-8")
    staged.replace(target)
    return kept
