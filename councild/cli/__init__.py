"""This is the command line. Each module holds a few commands, and this one gathers them.

A command imports what it needs when it runs, so that `--help` is quick.
"""

import atexit
import gc
import sys
from typing import Annotated

import typer

from councild.cli import (
    cost,
    github,
    housekeeping,
    mcp,
    reading,
    running,
    service,
    serving,
    setup,
    steering,
    terminal,
    web,
)

app = typer.Typer(
    name="councild",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    running,
    reading,
    cost,
    steering,
    housekeeping,
    serving,
    setup,
    service,
    mcp,
    web,
    github,
):
    app.add_typer(module.app)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"councild {version('councild')}")
        raise typer.Exit


@app.callback()
def councild(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Second, third and fourth opinions: drop .council/<session>/CONTEXT.md, get CHAIR.md."""


def main() -> None:
    from councild.client import errors
    from councild.model.base import Problem
    from councild.platform import console

    console.use_utf8()
    # Importing the model libraries makes many objects and no garbage, and so does leaving.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        with errors.as_problems():
            # On Windows, Click would fill in a question's `*`, `~` and `%NAME%`.
            app(prog_name="councild", windows_expand_args=False)
    except Problem as problem:
        terminal.say(f"councild: {problem}", "red")
        sys.exit(2)
