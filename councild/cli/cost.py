"""The `cost` command prints what was spent, beside the limits."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from councild.cli import options, terminal
from councild.cli.options import Json

if TYPE_CHECKING:
    from councild.model.costs import Amount

app = typer.Typer()

SHOWN = 10  # Lines of each table.


def _table(
    title: str, lines: Sequence[tuple[str, "Amount"]], limits: tuple[float, int] | None = None
) -> None:
    from councild.documents.render import phrases

    rows = [[title, "Spent", "Calls", ""]]
    if limits:
        rows[0][2:3] = f"Of {phrases.dollars(limits[0])}", f"Calls of {limits[1]}"
    for name, amount in lines[:SHOWN]:
        share = [phrases.share(amount, limits[0])] if limits else []
        said = phrases.spent(amount), *share, str(amount.calls), phrases.left_out(amount)
        rows.append([name, *said])
    terminal.put("")
    terminal.table(rows)
    if lines[SHOWN:]:
        terminal.put(f"and {len(lines) - SHOWN} more, which --json lists")


@app.command()
def cost(as_json: Json = False) -> None:
    """Say what was spent in all your projects, against the limits."""
    from councild.documents.render import phrases
    from councild.model.base import count

    client = options.client()
    costs = client.cost()
    if as_json:
        print(costs.model_dump_json(indent=2, ensure_ascii=True))
        return
    limits, today = costs.limits, costs.today
    in_all = f"{phrases.dollars(costs.usd)} for {count(costs.calls, 'call')}"
    so_far = (
        f"{phrases.dollars(today.usd)} of {phrases.dollars(limits.daily_usd)}, "
        f"and {today.calls} of {count(limits.daily_calls, 'call')}"
    )
    terminal.table(
        [
            (label, "; ".join(filter(None, (said, phrases.left_out(amount)))))
            for label, said, amount in (("In all", in_all, costs), ("Today", so_far, today))
        ]
    )
    if not costs.calls:
        return
    sessions = []
    for line in costs.by_session:
        is_here = line.project in ("", str(client.project))
        elsewhere = "" if is_here else f"{Path(line.project).name}: "
        sessions.append((elsewhere + (line.session or "(forgotten)"), line))
    _table(
        "Day", [(line.day, line) for line in costs.by_day], (limits.daily_usd, limits.daily_calls)
    )
    _table("Project", [(line.project or "(forgotten)", line) for line in costs.by_project])
    _table("Runtime", [(line.runtime, line) for line in costs.by_runtime])
    _table("Session", sessions, (limits.session_usd, limits.session_calls))
