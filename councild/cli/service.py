"""`service install` writes the systemd unit of `councild.daemon.unit`, and says what to do next."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from councild.cli import options, terminal

app = typer.Typer()
service = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(service, name="service", help="Run the daemon as a systemd user service.")


@service.command()
def install(
    projects: Annotated[
        list[Path] | None, Argument(help="By default those in the configuration, or this one.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace a unit that was edited, and keep a copy of it.")
    ] = False,
    only_print: Annotated[bool, Option("--print", help="Print the unit; write nothing.")] = False,
) -> None:
    """Write the user unit, and print the commands that start it."""
    from councild.daemon import unit

    service = unit.prepare(projects or (), options.client().project)
    body, target = service.body, service.path
    if only_print:
        terminal.put(body.rstrip())
        return
    if kept := unit.save(target, body, force=force):
        terminal.say(f"Your edited unit is kept as {kept}.", "yellow")
    terminal.say(f"Wrote {target}, to serve {', '.join(map(str, service.projects))}.")
    if keys := service.unseen_keys:
        terminal.say(
            f"The service will not see this shell's {', '.join(keys)}. Put those it needs in "
            f"{service.keys_file} as NAME=value lines, with mode 600.",
            "yellow",
        )
    # systemd does not see an XDG_CONFIG_HOME that only the shell sets.
    is_usual = target.is_relative_to(Path.home() / ".config/systemd")
    terminal.say("To start it, now and at each login, and follow its log:")
    terminal.put("systemctl --user daemon-reload")
    terminal.put(f"systemctl --user enable {unit.NAME if is_usual else shlex.quote(str(target))}")
    terminal.put(f"systemctl --user restart {unit.NAME}")
    terminal.put(f"journalctl --user --follow --unit {unit.NAME}")
