"""`archive`, `restore` and `forget` are the commands that put councils away."""

import typer

from councild.cli import options, terminal
from councild.cli.options import Session

app = typer.Typer()


@app.command()
def archive(session: Session) -> None:
    """Move a settled council to .council/archive, where `search` and `show` still find it."""
    client = options.client()
    name = client.archive(client.locate(session))
    terminal.put(f"{name} is archived. `councild restore {name}` brings it back.")


@app.command()
def restore(session: Session) -> None:
    """Bring an archived council back as it was."""
    client = options.client()
    terminal.put(f"{client.restore(client.turn_to(session))} is restored.")
