"""The command that a coding agent starts: `mcp`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from councild.cli import options

app = typer.Typer()


@app.command()
def mcp(
    project: Annotated[
        Path | None, Argument(exists=True, file_okay=False, help="By default, this one.")
    ] = None,
) -> None:
    """Serve a project's councils to a coding agent, over MCP on stdio."""
    from councild.mcp import server
    from councild.store.home import Home

    server.serve(project.resolve() if project else options.project(), Home.of_user())
