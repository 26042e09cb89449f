"""This module describes the service to systemd, as a user unit."""

import re
import shlex
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from councild.daemon.service.manager import Service, printable
from councild.store.home import Home

NAME = "councild.service"


def path(home: Home) -> Path:
    return home.config_file.parent.parent / "systemd" / "user" / NAME


def render(service: Service) -> str:
    python = str(service.python)
    # systemd takes these characters in an argument, but not in the name of a program.
    launcher = ["/usr/bin/env"] if re.search(r"""["'\\$]""", python) else []
    words = [*launcher, python, "-P", "-m", "councild", "serve", *map(str, service.projects)]
    return fill(
        command=" ".join(_quoted(word.replace("$", "$$")) for word in words),
        environment=[_quoted(f"{name}={value}") for name, value in service.variables.items()],
        keys=re.sub(r"[*?\[\\]", r"\\\g<0>", _literal(str(service.keys_file))),  # It is a glob.
    )


def commands(service: Service) -> list[str]:
    unit = path(service.home)
    # systemd does not see an XDG_CONFIG_HOME that only the shell sets.
    is_usual = unit.is_relative_to(Path.home() / ".config/systemd")
    return [
        "systemctl --user daemon-reload",
        f"systemctl --user enable {NAME if is_usual else shlex.quote(str(unit))}",
        f"systemctl --user restart {NAME}",
        f"journalctl --user --follow --unit {NAME}",
    ]


def fill(*, command: str, environment: Sequence[str], keys: str) -> str:
    """The values are in systemd's own syntax."""
    template = files("councild.daemon.service").joinpath(f"{NAME}.in").read_text(encoding="utf-8")
    lines = "\n".join(f"Environment={setting}" for setting in environment)
    return template.format(command=command, environment=lines, keys=keys)


def _literal(text: str) -> str:
    return printable(text).replace("%", "%%")


def _quoted(text: str) -> str:
    if re.fullmatch(r"[\w/.:=+-]+", text, re.ASCII):
        return text
    return '"' + _literal(text).replace("\\", "\\\\").replace('"', '\\"') + '"'
