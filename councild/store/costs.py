"""This module sums the ledger's calls by day, project, runtime and session.

It reads no folder, so a session counts whatever has become of it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from typing import Any, NamedTuple, TypeVar

from councild.model.config import Limits
from councild.model.costs import Amount, Costs, DayCost, ProjectCost, RuntimeCost, SessionCost
from councild.store.ledger import Ledger

_Line = TypeVar("_Line", bound=Amount)

# After the five names come the fields of `Amount`, in their order.
_QUERY = """
    SELECT date(started, 'unixepoch', 'localtime') day, runtime, session, COALESCE(project, ''),
        COALESCE(name, (SELECT name FROM homes WHERE session = a.session ORDER BY rowid DESC)),
        TOTAL(usd) FILTER (WHERE billed AND ended IS NOT NULL),
        COUNT(*),
        TOTAL(COALESCE(cap, usd)) FILTER (WHERE billed AND ended IS NULL),
        COUNT(*) FILTER (WHERE ended IS NULL),
        COUNT(*) FILTER (WHERE billed AND ended IS NOT NULL AND usd IS NULL),
        COUNT(*) FILTER (WHERE NOT billed),
        TOTAL(usd) FILTER (WHERE NOT billed AND ended IS NOT NULL)
    FROM attempts a LEFT JOIN sessions ON sessions.id = session GROUP BY day, runtime, session
"""


class _Part(NamedTuple):
    day: str
    runtime: str
    id: str
    project: str
    session: str | None
    figures: Sequence[float]


def _sum(parts: Sequence[_Part]) -> dict[str, Any]:
    columns = zip(*(part.figures for part in parts), strict=True)
    return dict(zip(Amount.model_fields, (round(sum(x), 6) for x in columns), strict=False))


def _lines(parts: list[_Part], kind: type[_Line], key: Callable[[_Part], Hashable]) -> list[_Line]:
    """The dearest comes first. A line takes the names that its kind has from its first part."""
    groups = defaultdict(list)
    for part in parts:
        groups[key(part)].append(part)
    lines = (kind(**group[0]._asdict(), **_sum(group)) for group in groups.values())
    return sorted(lines, key=lambda line: (line.committed, line.calls), reverse=True)


def summed(ledger: Ledger, limits: Limits, now: float) -> Costs:
    parts = [_Part._make((*row[:5], row[5:])) for row in ledger.rows(_QUERY)]
    days = {line.day: line for line in _lines(parts, DayCost, lambda part: part.day)}
    today = date.fromtimestamp(now).isoformat()
    return Costs(
        **_sum(parts),
        limits=limits,
        today=days.get(today, DayCost(day=today)),
        by_day=tuple(days[day] for day in sorted(days, reverse=True)),
        by_project=tuple(_lines(parts, ProjectCost, lambda part: part.project)),
        by_runtime=tuple(_lines(parts, RuntimeCost, lambda part: part.runtime)),
        by_session=tuple(_lines(parts, SessionCost, lambda part: part.id)),
    )
