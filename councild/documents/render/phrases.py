"""This module words the small things that a page, a terminal and a browser all show."""

import re
from collections.abc import Iterable
from datetime import datetime
from math import ceil

from councild.model.base import clip, count
from councild.model.case import ChallengeNote, MergedFinding, SourceFinding
from councild.model.costs import Amount
from councild.model.report import Cost, Report, SeatReport
from councild.model.request import FILE


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def place(finding: MergedFinding | SourceFinding) -> str:
    return f"{finding.file}:{finding.line}" if finding.line else finding.file


def withdrawal(finding: MergedFinding) -> str:
    """Why a finding was withdrawn, and in whose words."""
    why = finding.withdrawn_because or next(reversed(finding.positions), None)
    return f"{listed(why.seats)}: {why.text}" if why else "No reason was given."


def standing(finding: MergedFinding) -> str:
    said = "still open" if finding.standing == "open" else finding.standing
    is_carried = finding.standing in ("open", "reopened") and not finding.rechecked
    return f"{said}, not rechecked" if is_carried else said


def seat_status(seat: SeatReport) -> str:
    """A seat that was only suggested is not waited for, unless it has a reason to give."""
    is_untaken = seat.suggested and seat.status == "pending" and not seat.reason
    return "suggested" if is_untaken else seat.status


def folded(report: Report) -> list[tuple[str, list[MergedFinding]]]:
    """Return the findings that do not lead, in groups with their titles."""
    rest = [finding for finding in report.findings if not finding.leading]
    return [
        ("New, on code that has not changed", [x for x in rest if x.on_unchanged_code]),
        ("Less likely", [x for x in rest if not x.on_unchanged_code]),
    ]


def challenges(report: Report) -> list[ChallengeNote]:
    """Return those that were put to a person, each as its seat last worded it."""
    people = {seat.name for seat in report.seats if seat.runtime == FILE}
    notes = (x for x in report.challenge_notes if x.counted and x.stance != "confirm")
    return [*{(x.seat, x.against, x.subject): x for x in notes if x.against in people}.values()]


def dollars(usd: float) -> str:
    return f"${usd:.{2 if usd >= 0.1 or not usd else 4}f}"


def money(cost: Cost) -> str:
    if not cost.calls:
        return "no model calls"
    calls = count(cost.calls, "call")
    if cost.usd is None:
        return f"{calls}, price unknown"
    unpriced = f", {cost.unpriced_calls} of unknown price" if cost.unpriced_calls else ""
    return f"{dollars(cost.usd)} for {calls}{unpriced}"


def spent(amount: Amount) -> str:
    return "unknown" if amount.is_unknown else dollars(amount.usd)


def share(amount: Amount, usd: float) -> str:
    if amount.is_unknown or not usd:
        return ""
    return "<1%" if 0 < amount.committed < usd / 100 else f"{amount.committed / usd:.0%}"


def left_out(amount: Amount) -> str:
    """What the dollars that were spent do not tell."""
    unsettled = count(amount.unsettled_calls, "unsettled call")
    worth = f", worth {dollars(amount.subscription_usd)}" if amount.subscription_usd else ""
    notes = (
        (amount.unsettled_calls, f"{dollars(amount.reserved_usd)} reserved for {unsettled}"),
        (amount.unpriced_calls, f"{amount.unpriced_calls} of unknown price"),
        (amount.subscription_calls, f"{amount.subscription_calls} on a subscription{worth}"),
    )
    return "; ".join(note for calls, note in notes if calls)


def estimate(report: Report) -> str:
    likely, split, said = report.estimate, report.estimate_if_split, money(report.estimate)
    if likely.usd and split.usd and split.calls > likely.calls:
        said += f" if the seats agree, {money(split)} if they do not"
    if report.most_usd:  # Rounded up, or the bill could pass what was shown.
        said += f"; at most ${ceil(round(100 * report.most_usd, 4)) / 100:.2f}"
    return said


def when(timestamp: str) -> str:
    return datetime.fromisoformat(timestamp).strftime("%Y-%m-%d %H:%M UTC")


def headline(report: Report) -> str:
    """A record's first line: the outcome, with whatever it depends on."""
    said = report.conditions_in_brief or [remark.text for remark in report.conditions]
    line, answer = report.headline, clip(report.answer.rstrip("."), 200)
    if said and answer and report.conditions_in_brief:
        gist = re.sub("(?i)^provided(?: that)?:? ", "", answer)
        is_conditional = report.decision.outcome == "adopt-with-conditions"
        line += f": provided that {gist}" if is_conditional else f", provided that {gist}"
    elif said:
        shown = [clip(each.rstrip("."), 160) for each in said[:3]]
        shown += [f"{len(said) - 3} more"] if said[3:] else []
        lead = ": " if report.decision.outcome == "adopt-with-conditions" else ", on conditions: "
        line += lead + "; ".join(shown)
    elif answer and report.decision.outcome == "recommendation":
        line += f": {answer}"
    return line + report.veto_clause
