"""Commands that only read: `status`, `show` and `search`. They work on held sessions too."""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from councild.cli import options, terminal
from councild.cli.options import Format, FormatOption, Json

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
    from councild.client import statuses

    services = options.services(priced=False)
    if session:
        from councild.cli import results

        address = options.address(session)
        results.show(
            [(address, statuses.peek(services, address))], Format.JSON if as_json else Format.TEXT
        )
        return
    listing = statuses.listing(services, options.project())
    if as_json:
        print(json.dumps([item.model_dump() for item in listing], indent=2))
    elif listing:
        terminal.table([(item.review_id, item.status, item.reason) for item in listing], coloured=1)
    else:
        terminal.say('No councils here yet. Try `councild ask "QUESTION"`.')


@app.command()
def show(
    session: options.Session,
    form: FormatOption = Format.TEXT,
    as_json: Json = False,
    as_html: Annotated[
        bool, Option("--html", help="Print the web page, as one file to share.")
    ] = False,
) -> None:
    """Print a council's decision, or how it stands if it has none."""
    from councild.cli import results
    from councild.client import statuses, steering, writing

    if as_html and (as_json or form != Format.TEXT):
        raise typer.BadParameter("give only one of --html, --json and --format.")
    services, address = options.services(priced=False), options.address(session)
    if as_html:
        from councild.web import pages

        # As bytes, since the page declares UTF-8 whatever the locale is.
        typer.echo(terminal.plain(pages.standalone(services, address)).encode())
    elif as_json or form != Format.TEXT:
        results.show(
            [(address, statuses.peek(services, address))], Format.JSON if as_json else form
        )
    else:
        # Noted first, so that what is noted is never newer than what is printed.
        steering.note_shown(services, address, statuses.peek(services, address))
        terminal.markdown(writing.decision(services, address))


@app.command()
def search(
    words: Annotated[list[str], Argument(help="What to look for.")],
    limit: Annotated[int, Option(min=1, help="The most matches to show.")] = 10,
    as_json: Json = False,
) -> None:
    """Search past councils and the corpus."""
    from councild.store import search as index

    services = options.services(priced=False)
    hits = index.find(
        options.project(), services.home.cache, services.redactor.clean, " ".join(words), most=limit
    )
    if as_json:
        print(json.dumps([hit.model_dump() for hit in hits], indent=2))
        return
    for hit in hits:
        terminal.put(hit.path, "cyan")
        terminal.put(f"  {hit.excerpt}")
    if not hits:
        terminal.say("Nothing matches.")
