"""`approve`, `rerun`, `cancel` and `dismiss` are the commands that steer a session."""

import json
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from councild.cli import options, terminal
from councild.cli.options import FailOnOption, Format, Json, Session, Use

if TYPE_CHECKING:
    from councild.client.front_ends.cli import TerminalClient

app = typer.Typer()


def _carry_on(client: "TerminalClient", session: str, said: str) -> None:
    """Whoever drives the session acts at once. With nobody, this command does the work."""
    from councild.cli import driving, results

    terminal.say(said)
    if not client.is_driven(session):
        report = driving.drive(client, [session])[session]
        results.show(client, {session: report}, Format.TEXT)
        client.note_shown(session, report)


@app.command()
def approve(
    session: Session,
    plan: Annotated[
        str | None,
        Option(
            "--hash",
            "--plan",
            metavar="HASH",
            help="Accept only the decision or plan with this hash.",
        ),
    ] = None,
    revise: Annotated[
        str | None, Option(metavar="NOTE", help="Ask the chair for a revision instead.")
    ] = None,
    override_veto: Annotated[
        str | None, Option(metavar="REASON", help="Override a veto, on record.")
    ] = None,
    use: Use = None,
) -> None:
    """Release a held session, pass the gate that waits, or take a session over."""
    if sum(flag is not None for flag in (plan, revise, override_veto)) > 1:
        raise typer.BadParameter("Give one of --hash, --revise and --override-veto at a time.")
    client = options.client(use, runs=True)
    session = client.locate(session)
    said = client.approve(session, digest=plan, revise=revise, override_veto=override_veto)
    _carry_on(client, session, said)


@app.command()
def rerun(
    session: Session,
    seat: Annotated[str, Option(metavar="NAME", help="Ask this seat again.")] = "",
    note: Annotated[str, Option(metavar="TEXT", help="A follow-up question for that seat.")] = "",
    debate: Annotated[bool, Option("--debate", help="Hold the challenge again.")] = False,
    fresh: Annotated[
        bool, Option("--fresh", help="Ask every model again, on today's code.")
    ] = False,
    use: Use = None,
    detach: options.Detach = False,
    fail_on: FailOnOption = None,
    as_json: Json = False,
) -> None:
    """Retry what failed, restore withdrawn seats and take in changes. Paid answers are kept."""
    from councild.cli.driving import Run

    run = Run(detach=detach, fail_on=fail_on, form=Format.JSON if as_json else Format.TEXT)
    client = options.client(use, runs=True)
    session = client.locate(session)
    client.rerun(session, seat=seat, note=note, debate=debate, fresh=fresh)
    run(client, [session])


@app.command()
def cancel(session: Session) -> None:
    """Stop a council's calls. `rerun` carries on from what was paid for."""
    client = options.client(runs=True)
    session = client.locate(session)
    client.cancel(session)
    _carry_on(client, session, "Cancelled.")


@app.command()
def dismiss(
    session: Annotated[
        str, Argument(help="A decided review.", autocompletion=options.session_names)
    ] = "",
    key: Annotated[str, Argument(help="The finding's key, or its id in that review.")] = "",
    reason: Annotated[str, Option(metavar="TEXT", help="Why it will not be fixed.")] = "",
    who: Annotated[str, Option(metavar="NAME", help="By default, your name in git.")] = "",
    undo: Annotated[bool, Option("--undo", help="Make the finding count again.")] = False,
    listing: Annotated[bool, Option("--list", help="List the project's dismissals.")] = False,
    use: Use = None,
    as_json: Json = False,
) -> None:
    """Accept a finding as it is: it is still shown, and counts in no verdict."""
    if listing:
        _list_dismissals(as_json=as_json)
        return
    if not (session and key):
        raise typer.BadParameter("give a session and the key of a finding, or --list.")
    client = options.client(use, runs=True)
    session = client.locate(session)
    if undo:
        client.undismiss(session, key)
        _carry_on(client, session, "The finding counts again.")
    else:
        entry = client.dismiss(session, key, reason=reason, who=who)
        _carry_on(client, session, f"Dismissed {entry.key}, in .council/dismissed.md.")


def _list_dismissals(*, as_json: bool) -> None:
    entries = options.client().dismissals()
    if as_json:
        print(json.dumps([entry.model_dump() for entry in entries], indent=2))
    elif entries:
        terminal.table(
            [(x.key, x.severity, x.title, f"{x.reason} ({x.who}, {x.when})") for x in entries]
        )
    else:
        terminal.say("Nothing is dismissed here.")
