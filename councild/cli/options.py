"""Arguments that several commands share, and the services that they all start from."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from councild.engine.services import Services
    from councild.store.folder import Address


class FailOn(StrEnum):
    FAIL = "fail"
    CONCERNS = "concerns"
    NEVER = "never"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    SARIF = "sarif"


def session_names(incomplete: str) -> list[str]:
    from councild.store import folder

    return [name for name in folder.names(project()) if name.startswith(incomplete)]


Session = Annotated[
    str, Argument(help="A session's folder, by name or path.", autocompletion=session_names)
]
Use = Annotated[
    list[str] | None,
    Option(
        metavar="RUNTIME",
        help="Seat only this: a configured runtime, an agent CLI or PROVIDER:MODEL. Repeatable.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
FormatOption = Annotated[Format, Option("--format", help="How to print the result.")]
FailOnOption = Annotated[FailOn | None, Option(help="Exit 1 on this verdict or worse, or a veto.")]
GateOption = Annotated[
    FailOn | None,
    Option("--fail-on", help="Exit 1 on this verdict or worse, or a veto. By default, fail."),
]
DryRun = Annotated[bool, Option("--dry-run", help="Show the roster and estimate; send nothing.")]
Detach = Annotated[bool, Option("--detach", help="Return at once.")]


def project() -> Path:
    from councild.store import folder

    return folder.project_of(Path.cwd())


def address(session: str) -> "Address":
    from councild.store import folder

    return folder.find(project(), session)


def services(use: Sequence[str] | None = None, *, priced: bool = True) -> "Services":
    from councild.engine.services import Services
    from councild.store.home import Home

    home = Home.of_user()
    found = Services(home, home.config(use or ()), priced=priced)
    if priced:  # The scanner releases the GIL, so it loads while the rest is imported.
        Thread(target=found.redactor.warm).start()
    return found
