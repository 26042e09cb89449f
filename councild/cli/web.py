"""The `web` command."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from councild.cli import options, terminal

app = typer.Typer()


@app.command()
def web(
    project: Annotated[Path | None, Argument(help="By default this one.")] = None,
    port: Annotated[int, Option(min=0, max=65535, help="On 127.0.0.1; 0 is any free one.")] = 0,
) -> None:
    """Serve a live page of a project's councils, to this machine only."""
    import asyncio

    from councild.model.base import Problem
    from councild.web import server

    if project and not project.is_dir():
        raise Problem(f"{project} is not a folder.")

    def announce(url: str) -> None:
        terminal.say("Open this address, and keep it to yourself. Ctrl-C stops the page.")
        terminal.put(url)

    terminal.start_logging(logging.WARNING)
    chosen = project.resolve() if project else options.project()
    asyncio.run(server.serve(options.services(), chosen, port, announce))
