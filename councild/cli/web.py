"""The `web` command starts the server in `councild.web`, and prints its address."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from councild.cli import terminal

app = typer.Typer()


@app.command()
def web(
    project: Annotated[Path | None, Argument(help="By default this one.")] = None,
    port: Annotated[int, Option(min=0, max=65535, help="On 127.0.0.1; 0 is any free one.")] = 0,
) -> None:
    """Serve a live page of a project's councils, to this machine only."""
    import asyncio

    from councild.client.front_ends.web import PageClient
    from councild.web import server

    def announce(url: str) -> None:
        terminal.say("Open this address, and keep it to yourself. Ctrl-C stops the page.")
        terminal.put(url)

    terminal.start_logging(logging.WARNING)
    asyncio.run(server.serve(PageClient(project), port, announce))
