"""This module writes to the terminal. Results go to stdout, and everything else to stderr."""

import logging
import os
import re
import sys
import warnings
from collections.abc import Sequence

import typer

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
COLOURS = {
    "decided": "green", "answered": "green", "running": "cyan", "partial": "red",
    "no-quorum": "red", "invalid": "red", "over-budget": "red", "failed": "red",
}  # fmt: skip


def plain(text: str) -> str:
    """Text from a file or a model may not move the cursor or set the title."""
    return _CONTROL.sub("", text)


def paint(text: str, colour: str | None) -> str:
    return (
        plain(text)
        if os.environ.get("NO_COLOR") or not colour
        else typer.style(plain(text), fg=colour)
    )


def say(text: str, colour: str | None = None) -> None:
    typer.echo(paint(text, colour), err=True)


def put(text: str, colour: str | None = None) -> None:
    typer.echo(paint(text, colour))


def table(rows: Sequence[Sequence[str]], coloured: int = -1) -> None:
    """Print aligned columns, of which the last is free to run on, and one may hold a status."""
    rows = [[" ".join(plain(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = (
            paint(cell.ljust(width), COLOURS.get(cell, "yellow") if n == coloured else None)
            for n, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        lines.append("  ".join(cells).rstrip())
    if lines:
        typer.echo("\n".join(lines))


def markdown(text: str) -> None:
    if not sys.stdout.isatty():
        put(text.rstrip())
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(plain(text), hyperlinks=False), width=min(console.width, 100))


def is_attended() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str, *, default: bool) -> bool:
    return typer.confirm(plain(question), default=default, err=True)


def choose(question: str, options: Sequence[str]) -> int:
    say(question)
    for number, option in enumerate(options, 1):
        say(f"  {number}. {option}")
    while not 1 <= (chosen := typer.prompt("Which", default=1, type=int, err=True)) <= len(options):
        say(f"Give a number from 1 to {len(options)}.")
    return int(chosen) - 1


class _Formatter(logging.Formatter):
    """The journal stamps each line itself, and takes its priority from a prefix."""

    def format(self, record: logging.LogRecord) -> str:
        text = plain(super().format(record))
        if "JOURNAL_STREAM" not in os.environ or sys.stderr.isatty():
            return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {text}"
        priority = {logging.INFO: 6, logging.WARNING: 4}.get(record.levelno, 3)
        return "\n".join(f"<{priority}>{line}" for line in text.splitlines())


def start_logging(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(level=logging.ERROR, handlers=[handler])
    logging.getLogger("councild").setLevel(level)
    # A library's warning, as of a deprecated model, is worth showing, and its source line is not.
    warnings.showwarning = lambda message, *_, **__: logging.getLogger(__name__).warning(message)
