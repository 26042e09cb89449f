"""`status`, `show` and `search` are the commands that only read. They work on held sessions."""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from councild.cli import options, terminal
from councild.cli.options import Format, Json, ShowFormat

app = typer.Typer()


@app.command()
def status(
    session: Annotated[
        str | None,
        Argument(help="One session; by default, all.", autocompletion=options.session_names),
    ] = None,
    as_json: Json = False,
) -> None:
    """Say how councils stand, and who is awaited."""
    client = options.client()
    if session:
        from councild.cli import results

        session = client.locate(session)
        results.show(
            client, {session: client.status(session)}, Format.JSON if as_json else Format.TEXT
        )
        return
    listing = client.sessions()
    if as_json:
        print(json.dumps([item.model_dump() for item in listing], indent=2))
    elif listing:
        terminal.table([(item.review_id, item.status, item.reason) for item in listing], coloured=1)
    elif client.names(archived=True):
        terminal.say("Every council here is in .council/archive, where `councild search` finds it.")
    else:
        terminal.say('No councils here yet. Try `councild ask "QUESTION"`.')


@app.command()
def show(
    session: options.Session,
    form: Annotated[
        ShowFormat, Option("--format", help="How to print it. adr is a MADR decision record.")
    ] = ShowFormat.TEXT,
    as_json: Json = False,
    as_html: Annotated[
        bool, Option("--html", help="Print the web page, as one file to share.")
    ] = False,
) -> None:
    """Print a council's decision, or how it stands if it has none."""
    from councild.cli import results

    if as_html and (as_json or form != ShowFormat.TEXT):
        raise typer.BadParameter("give only one of --html, --json and --format.")
    client = options.client()
    session = client.locate(session)
    if as_html:
        from councild.client.front_ends.web import PageClient
        from councild.web import pages

        page = pages.standalone(PageClient(client.project, priced=False), session)
        typer.echo(terminal.plain(page).encode())  # It declares UTF-8, whatever the locale is.
    elif form == ShowFormat.ADR and not as_json:
        typer.echo(terminal.plain(client.adr(session)).encode(), nl=False)
    elif as_json or form != ShowFormat.TEXT:
        wanted = Format.JSON if as_json else Format(form)
        results.show(client, {session: client.status(session)}, wanted)
    else:
        # Noted first, so that what is noted is never newer than what is printed.
        client.note_shown(session, client.status(session))
        terminal.markdown(client.show(session))


@app.command()
def search(
    words: Annotated[list[str], Argument(help="What to look for.")],
    limit: Annotated[int, Option(min=1, help="The most matches to show.")] = 10,
    as_json: Json = False,
) -> None:
    """Search past councils and the corpus."""
    hits = options.client().search(" ".join(words), limit=limit)
    if as_json:
        print(json.dumps([hit.model_dump() for hit in hits], indent=2))
        return
    for hit in hits:
        terminal.put(hit.path, "cyan")
        terminal.put(f"  {hit.excerpt}")
    if not hits:
        terminal.say("Nothing matches.")
