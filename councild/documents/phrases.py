"""Small things said the same way in a page, a terminal and a browser."""

from collections.abc import Iterable
from datetime import datetime

from councild.council.transcript import count
from councild.model.report import Cost, MergedFinding, SourceFinding


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def place(finding: MergedFinding | SourceFinding) -> str:
    return f"{finding.file}:{finding.line}" if finding.line else finding.file


def money(cost: Cost) -> str:
    if not cost.calls:
        return "no model calls"
    calls = count(cost.calls, "call")
    if cost.usd is None:
        return f"{calls}, price unknown"
    unpriced = f", {cost.unpriced_calls} of unknown price" if cost.unpriced_calls else ""
    return f"${cost.usd:.{2 if cost.usd >= 0.1 or not cost.usd else 4}f} for {calls}{unpriced}"


def when(timestamp: str) -> str:
    return datetime.fromisoformat(timestamp).strftime("%Y-%m-%d %H:%M UTC")
