"""`setup` and `doctor` are the commands that get a machine ready."""

import json
from typing import Annotated

import typer
from typer import Option

from councild.cli import terminal
from councild.cli.options import Json

app = typer.Typer()


@app.command()
def setup(
    yes: Annotated[
        bool, Option("--yes", "-y", help="Enable what is ready, with no web search or MCP servers.")
    ] = False,
    reconfigure: Annotated[
        bool, Option("--reconfigure", help="Look again, and ask about enabled runtimes too.")
    ] = False,
    local: Annotated[
        bool, Option("--local", help="Enable the embedded model, a download of about 2.7 GB.")
    ] = False,
) -> None:
    """Find agent CLIs, API keys and local servers, and enable those that you confirm."""
    from councild.client.machine import setup

    setup.run(terminal, yes=yes, reconfigure=reconfigure, local=local)


@app.command()
def doctor(as_json: Json = False) -> None:
    """Check the configuration, the state folder and each runtime. Exit 1 if one is wrong."""
    from councild.client.machine import doctor

    checks = doctor.run()
    is_well = all(check.ok for check in checks)
    if as_json:
        print(json.dumps({"ok": is_well, "checks": [c.model_dump() for c in checks]}, indent=2))
    else:
        width = max(len(check.name) for check in checks)
        for check in checks:
            line = f"{'ok' if check.ok else 'FAIL':4}  {check.name:{width}}  {check.detail}"
            terminal.put(line, None if check.ok else "red")
            if check.remedy:
                terminal.put(f"{'':{width + 8}}{check.remedy}", "yellow")
        terminal.put("No model was called, so a key or login that is there may still be refused.")
    raise typer.Exit(0 if is_well else 1)
