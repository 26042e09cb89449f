"""This module holds the arguments that several commands share, and makes their client."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from councild.client.front_ends.cli import TerminalClient


class FailOn(StrEnum):
    FAIL = "fail"
    CONCERNS = "concerns"
    NEVER = "never"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    SARIF = "sarif"


class ShowFormat(StrEnum):
    """Only `show` has `adr`, since a command that runs a council could pay for a refusal."""

    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    SARIF = "sarif"
    ADR = "adr"


def session_names(incomplete: str) -> list[str]:
    return [name for name in client().names() if name.startswith(incomplete)]


Session = Annotated[
    str,
    Argument(
        help="A session: its name, a unique part of it, or its path.", autocompletion=session_names
    ),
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
DryRun = Annotated[
    bool, Option("--dry-run", help="Show the roster and estimate; send and write nothing.")
]
Detach = Annotated[bool, Option("--detach", help="Return at once.")]


def client(use: Sequence[str] | None = None, *, runs: bool = False) -> "TerminalClient":
    from councild.client.front_ends.cli import TerminalClient

    return TerminalClient(use=use, runs=runs)
