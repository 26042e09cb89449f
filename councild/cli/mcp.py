"""`mcp` is the command that a coding agent starts. The server itself is in `councild.mcp`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

app = typer.Typer()


@app.command()
def mcp(
    project: Annotated[
        Path | None, Argument(exists=True, file_okay=False, help="By default, this one.")
    ] = None,
) -> None:
    """Serve a project's councils to a coding agent, over MCP on stdio."""
    from councild.mcp import server

    server.serve(project)
