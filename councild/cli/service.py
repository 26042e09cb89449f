"""`service install` writes the file of `councild.daemon.service`, and says what to do next."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from councild.cli import options, serving, terminal

app = typer.Typer()
service = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(
    service, name="service", help="Run the daemon as a service that starts when you log in."
)


@service.command()
def install(
    projects: Annotated[
        list[Path] | None, Argument(help="By default those in the configuration, or this one.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace a file that was edited, and keep a copy of it.")
    ] = False,
    only_print: Annotated[bool, Option("--print", help="Print the file; write nothing.")] = False,
) -> None:
    """Write a systemd unit, a launchd agent or a Windows logon task, and say how to start it."""
    from councild.daemon.service import install

    service = install.prepare(projects or (), options.client().project)
    body, target = service.body, service.path
    if only_print:
        terminal.put(body.rstrip())
        return
    if kept := install.save(target, body, force=force):
        terminal.say(f"Your edited file is kept as {kept}.", "yellow")
    terminal.say(f"Wrote {target}, to serve {', '.join(map(str, service.projects))}.")
    if keys := service.unseen_keys:
        terminal.say(
            f"The service will not see this shell's {', '.join(keys)}. Put those it needs in "
            f"{service.keys_file} as NAME=value lines, readable only by you.",
            "yellow",
        )
    terminal.say("To start it, now and at each login, and follow its log:")
    for command in service.commands:
        terminal.put(command)


@service.command(hidden=True)
def run(
    keys: Annotated[Path, Option()],
    log: Annotated[Path, Option()],
    settings: Annotated[list[str], Option("--set")],
    projects: Annotated[list[Path] | None, Argument()] = None,
) -> None:
    """This is `serve` as launchd and Task Scheduler start it."""
    from councild.daemon.service import launcher

    launcher.open_log(log)
    launcher.set_variables(settings, keys)
    serving.serve(projects)
