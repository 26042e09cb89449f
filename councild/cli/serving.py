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

    from councild.daemon import serve as daemon
    from councild.model.base import Problem
    from councild.store import posix

    terminal.start_logging(logging.INFO)
    posix.allow_many_files()
    services = options.services(use)
    chosen = (
        projects or [Path(project) for project in services.config.projects] or [options.project()]
    )
    for project in chosen:
        if not project.is_dir():
            raise Problem(f"{project} is not a folder.")
    asyncio.run(daemon.serve(services, list(dict.fromkeys(p.resolve() for p in chosen)), use or ()))
