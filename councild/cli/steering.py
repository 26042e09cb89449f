"""`approve`, `rerun` and `cancel` are the commands that steer a session."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from councild.cli import options, terminal
from councild.cli.options import FailOnOption, Format, Json, Session, Use

if TYPE_CHECKING:
    from councild.client.for_cli import TerminalClient

app = typer.Typer()


def _carry_on(client: "TerminalClient", session: str, said: str) -> None:
    """Whoever drives the session acts at once. With nobody, this command does the work."""
    from councild.cli import driving, results

    terminal.say(said)
    if not client.is_driven(session):
        report = driving.drive(client, [session])[session]
        results.summary(client.path(session), report)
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
