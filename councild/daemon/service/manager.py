"""This module says what a service is, and what each manager's module must know about one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from councild.model.base import Problem
from councild.store.home import Home


@dataclass(frozen=True)
class Service:
    """This is the daemon as a manager is to start it."""

    home: Home
    python: Path
    projects: Sequence[Path]  # With none, it follows the configuration as that changes.
    variables: Mapping[str, str]

    @property
    def keys_file(self) -> Path:
        return self.home.config_file.with_name("keys.env")

    @property
    def log(self) -> Path:
        return self.home.state / "service.log"

    def launcher_arguments(self) -> list[str]:
        """These start the daemon for a manager that reads no file of keys and keeps no log."""
        settings = [f"--set={name}={value}" for name, value in self.variables.items()]
        files = [f"--keys={self.keys_file}", f"--log={self.log}"]
        arguments = ["service", "run", *files, *settings, *map(str, self.projects)]
        return ["-P", "-m", "councild", *map(printable, arguments)]


class Manager(Protocol):
    def path(self, home: Home) -> Path:
        """Return where the service's file belongs."""

    def render(self, service: Service) -> str:
        """Return the text of that file."""

    def commands(self, service: Service) -> list[str]:
        """Return the commands that start the service, or start it anew, and follow its log."""


def printable(text: str) -> str:
    if not text.isprintable():
        raise Problem(f"{text!r} has a character that a service's file cannot hold. Rename it.")
    return text
