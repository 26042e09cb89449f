"""This module describes the service to launchd, on macOS, as an agent of the user."""

import plistlib
import shlex
from pathlib import Path

from councild.daemon.service.manager import Service, printable
from councild.store.home import Home

LABEL = "councild"


def path(home: Home) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"


def render(service: Service) -> str:
    agent = {
        "Label": LABEL,
        "ProgramArguments": [printable(str(service.python)), *service.launcher_arguments()],
        "WorkingDirectory": str(Path.home()),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": 15,
        "ExitTimeOut": 120,  # API calls in flight get a minute, and then notifications are sent.
        "AbandonProcessGroup": True,  # Agent CLIs outlive a restart, to be adopted.
        "HardResourceLimits": {"Core": 0},  # A core dump would hold keys.
    }
    return plistlib.dumps(agent, sort_keys=False).decode()


def commands(service: Service) -> list[str]:
    return [
        f"launchctl bootout gui/$(id -u)/{LABEL} 2>/dev/null",
        f"launchctl bootstrap gui/$(id -u) {shlex.quote(str(path(service.home)))}",
        f"tail -F {shlex.quote(str(service.log))}",
    ]
