"""`archive`, `restore` and `forget` are the commands that put councils away."""

from typing import Annotated

import typer
from typer import Option

from councild.cli import options, terminal
from councild.cli.options import Json, Session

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


@app.command()
def forget(
    session: Session,
    yes: Annotated[bool, Option("--yes", help="Remove it. Otherwise, say what would go.")] = False,
    as_json: Json = False,
) -> None:
    """Remove a council's text for good, and say what still holds it. The amounts spent stay."""
    from councild.model.base import count

    client = options.client()
    result = client.forget(client.turn_to(session), yes=yes)
    if as_json:
        print(result.model_dump_json(indent=2))
        return
    if not result.remains:
        terminal.put(f"{result.session} is forgotten already.")
        return
    terminal.put(f"{result.session}: {'removed' if yes else 'with --yes, this would be removed'}:")
    for line in (*result.paths, "its text in the ledger, the search index and converted documents"):
        terminal.put(f"  {line}")
    terminal.put(
        f"The ledger keeps what it spent: ${result.usd:.2f}, in {count(result.calls, 'call')}."
    )
    terminal.put("Beyond that:")
    for line in result.remains:
        terminal.put(f"  {line}", "yellow")
    if not yes:
        terminal.put("Nothing was removed. To remove it for good, add --yes.")
