"""This module describes the service to the Task Scheduler of Windows, as a task run at logon."""

import getpass
import os
import re
from importlib.resources import files
from pathlib import Path
from subprocess import list2cmdline
from xml.sax.saxutils import escape

from councild.daemon.service.manager import Service, printable
from councild.model.base import Problem
from councild.store.home import Home

NAME = "task.xml"


def path(home: Home) -> Path:
    return home.config_file.with_name(NAME)


def render(service: Service) -> str:
    template = files("councild.daemon.service").joinpath(f"{NAME}.in").read_text(encoding="utf-8")
    python = str(service.python.with_name("pythonw.exe"))  # It opens no console window.
    return template.format(
        user=_text("\\".join(filter(None, [os.environ.get("USERDOMAIN"), getpass.getuser()]))),
        command=_text(f'"{_literal(python)}"'),
        arguments=_text(list2cmdline(map(_literal, service.launcher_arguments()))),
        folder=_text(_literal(str(Path.home()))),
    )


def commands(service: Service) -> list[str]:
    """They are for PowerShell."""
    task = _quoted(f"councild-{getpass.getuser()}")  # All users of a machine share one list.
    return [
        f"schtasks /Create /F /TN {task} /XML {_quoted(path(service.home))}",
        f"schtasks /End /TN {task}",
        f"schtasks /Run /TN {task}",
        f"Get-Content -Wait -Encoding UTF8 -LiteralPath {_quoted(service.log)}",
    ]


def _literal(text: str) -> str:
    if found := re.search(r"%[^%\\]+%|\$\(", printable(text)):
        raise Problem(
            f"{text}: Task Scheduler would read `{found[0]}` as a variable. Rename the folder."
        )
    return text


def _text(text: str) -> str:
    """The file is plain ASCII, so that it reads the same in whichever encoding is assumed."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _quoted(word: object) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", str(word)) + "'"
