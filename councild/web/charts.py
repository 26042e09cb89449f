"""This module lays out the charts of the cost page, in percent, for `cost.html.j2` to draw."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from math import floor, log10

from councild.model.costs import Costs, DayCost

DAYS = 30


@dataclass(frozen=True)
class Column:
    line: DayCost
    label: str
    height: float
    upper: float  # The part of its height that is drawn paler.


@dataclass(frozen=True)
class Chart:
    columns: list[Column]  # The oldest first.
    top: float  # The value at full height.
    limit: float | None  # Its height, unless drawing it would flatten the columns.


def _round_up(value: float) -> float:
    """Return a round number that is no smaller, and whose half is round too."""
    unit = 10.0 ** floor(log10(value))
    steps = (1, 2, 3, 4, 5, 6, 8, 10) if unit >= 10 else (1, 2, 4, 6, 8, 10)
    return next(step * unit for step in steps if step * unit >= value)


def _chart(
    costs: Costs, limit: float, least: float, split: Callable[[DayCost], tuple[float, float]]
) -> Chart:
    known, today = {line.day: line for line in costs.by_day}, date.fromisoformat(costs.today.day)
    days = [today - timedelta(ago) for ago in reversed(range(DAYS))]
    lines = [known.get(str(day), DayCost(day=str(day))) for day in days]
    most = max(least, *(split(line)[0] for line in lines))
    top = _round_up(max(most, limit) if limit <= 4 * most else most)
    columns = [
        Column(line, f"{day.day} {day:%b}", *(100 * value / top for value in split(line)))
        for day, line in zip(days, lines, strict=True)
    ]
    return Chart(columns, top, 100 * limit / top if limit <= top else None)


def dollars(costs: Costs) -> Chart:
    return _chart(costs, costs.limits.daily_usd, 0.02, lambda x: (x.committed, x.reserved_usd))


def calls(costs: Costs) -> Chart:
    def split(line: DayCost) -> tuple[float, float]:
        return line.calls, line.unpriced_calls + line.subscription_calls

    return _chart(costs, costs.limits.daily_calls, 2, split)
