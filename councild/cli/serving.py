"""Commands that keep running: `serve`."""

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
    import asyncio

    from councild.daemon.serve import Daemon, serve
    from councild.platform import posix

    terminal.start_logging(logging.INFO)
    posix.allow_many_files()
    daemon = Daemon(options.services(use), projects or (), options.project(), use or ())
    asyncio.run(serve(daemon))
