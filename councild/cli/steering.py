"""Commands that steer a session: `approve`, `rerun` and `cancel`."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from councild.cli import options, terminal
from councild.cli.options import FailOnOption, Format, Json, Session, Use

if TYPE_CHECKING:
    from councild.engine.services import Services
    from councild.store.folder import Address

app = typer.Typer()


def _carry_on(services: "Services", address: "Address", said: str) -> None:
    """Whoever drives the session acts at once. With nobody, this command does the work."""
    from councild.cli import driving, results
    from councild.client import steering
    from councild.engine import locks

    terminal.say(said)
    if not locks.is_driven(address):
        report = driving.drive(services, [address])[0]
        results.summary(address, report)
        steering.note_shown(services, address, report)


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
    from councild.cli.driving import Run
    from councild.client import steering

    if sum(flag is not None for flag in (plan, revise, override_veto)) > 1:
        raise typer.BadParameter("Give one of --hash, --revise and --override-veto at a time.")
    services, address = options.services(use), options.address(session)
    Run(use=use).check(address.project)
    if revise is not None:
        said = steering.ask_for_revision(services, address, revise)
    elif override_veto is not None:
        said = steering.override_veto(services, address, override_veto)
    else:
        said = steering.approve(services, address, plan)
    _carry_on(services, address, said)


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
    from councild.client import steering

    run = Run(use=use, detach=detach, fail_on=fail_on, form=Format.JSON if as_json else Format.TEXT)
    services, address = options.services(use), options.address(session)
    run.check(address.project)
    steering.rerun(services, address, seat=seat, note=note, debate=debate, fresh=fresh)
    run(services, [address])


@app.command()
def cancel(session: Session) -> None:
    """Stop a council's calls. `rerun` carries on from what was paid for."""
    from councild.client import steering

    services, address = options.services(), options.address(session)
    _carry_on(services, address, steering.cancel(services, address))
