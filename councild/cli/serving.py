"""The `serve` command starts the daemon, which is in `councild.daemon`."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from councild.cli import options, terminal

app = typer.Typer()


@app.command()
def serve(
    projects: Annotated[
        list[Path] | None, Argument(help="By default those in the configuration, or this one.")
    ] = None,
    use: options.Use = None,
) -> None:
    """Watch projects, and run every council that is dropped into them."""
    from councild.daemon import serve

    terminal.start_logging(logging.INFO)
    serve.main(projects or (), use or ())
