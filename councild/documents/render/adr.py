"""This module prints a decided council as a decision record in the form of MADR 4.

The record is also a request: `documents.request` finds the same question, options and constraints
in it, and keeps the outcome from round 1.
"""

import re
from collections.abc import Callable
from datetime import datetime

from councild.documents import request as requests
from councild.documents import text
from councild.documents.opinion import markup, normal
from councild.documents.render import abridging, templating
from councild.documents.request import markdown
from councild.model.base import Problem, clip
from councild.model.english import DECIDING
from councild.model.report import Report, SeatReport
from councild.model.request import FILE, Request

LONGEST_CONTEXT = 20_000  # Characters.
ADOPT, REJECT = "Adopt the proposal", "Reject the proposal"  # The options of a yes-no question.

_OPENS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)] )|(?=[#>]|~~~|[-+*_ ]+$|[-+*] ))")
_BOLD_LINE = re.compile(r"^( {0,3})(?:\*\*|__)([^*_]+)(?:\*\*|__)(:?)$")
_UNDERLINE = re.compile(r"^ {0,3}(?=[=-]+$)")
_FILE_LINK = re.compile(r"(?<=\])\\(?=\([\w./#%-]+\))")


def check(report: Report) -> None:
    """Raise a `Problem` that says why this council makes no record, if it makes none."""
    name = report.review_id
    if report.mode not in DECIDING:
        raise Problem(
            f"{name} is a council of mode `{report.mode}`, and only a decision makes a decision "
            f"record. `councild show {name}` prints what it found."
        )
    is_at_a_gate = report.gates and report.status in ("waiting", "running")
    if not (report.decision.outcome and (report.status == "decided" or is_at_a_gate)):
        raise Problem(
            f"{name} is {report.status}, and has no decision to record yet. {report.reason}"
        )


def _reservation(report: Report) -> str:
    """Why an outcome that names an option is only proposed, if it is."""
    if report.veto and report.veto.standing and report.decision.outcome != "reject":
        return "a veto stands"
    if report.doubts:
        return "the council has doubts"
    if any(gate.gate == "A" and gate.status == "waiting" for gate in report.gates):
        return "nobody has accepted it at gate A"
    return "no vote was taken" if report.decision.outcome == "recommendation" else ""


def _chosen(report: Report) -> str:
    match report.decision.outcome:
        case "adopt" | "adopt-with-conditions":
            return report.decision.choice or ADOPT
        case "reject":
            return REJECT
        case "recommendation":
            return report.answer.rstrip(".")
    return ""


def _status(report: Report) -> str:
    if _reservation(report) or not _chosen(report):
        return "proposed"
    return "rejected" if report.decision.outcome == "reject" else "accepted"


def _options(report: Report) -> dict[str, tuple[str, ...]]:
    """Each option, with the stances that back it."""
    if report.options:
        return {option: (option,) for option in report.options}
    if report.shape == "yes-no" or report.decision.outcome == "reject":
        return {ADOPT: ("support", "conditional"), REJECT: ("oppose",)}
    return {case.option: () for case in report.option_cases}


def _maker(seat: SeatReport) -> str:
    """A seat is never passed off as a person, and a file does not say who wrote it."""
    source = f"model {seat.model}" if seat.model else f"runtime {seat.runtime}"
    if seat.runtime == FILE and not seat.model:
        source = "answered in a file"
    return f"council seat {seat.name} ({source}{', edited' if seat.edited else ''})"


def _item(said: str) -> str:
    """Text that starts a line or a bullet, and opens no block there."""
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", markup.inline(normal.line(said)))


def _option(name: str) -> str:
    """In a plain bullet, what follows a colon or a bracket would be read back as a note."""
    return f"**{_item(name)}**" if markdown.NOTE.search(name) else _item(name)


def _passage(said: str) -> str:
    """Prose in which no line is a heading, to a viewer or to the reader of requests."""
    whole = markup.block(markup.prose(said))
    rows = zip(whole.split("\n"), markdown.without_hidden(whole).split("\n"), strict=True)
    return "\n".join(
        _UNDERLINE.sub(r"\\", _BOLD_LINE.sub(r"\1*\2*\3", row)) if is_prose else row
        for row, is_prose in rows
    )


def _clauses(report: Report) -> Callable[[str], str]:
    """After "because", a sentence loses its capital if the report shows that word to be no name."""
    prose = report.model_dump_json(include={*Report.model_fields} - {"pack"})
    inner = set(re.findall(r"(?<=[\w,] )\w+", prose)) | set(" ".join(report.options).split())

    def clause(said: str) -> str:
        word = re.split(r"\W", said, maxsplit=1)[0]
        is_plain = word.istitle() and word.lower() in inner and word not in inner
        return _item(said[0].lower() + said[1:] if is_plain else said)

    return clause


def write(report: Report, request: Request) -> str:
    """The record of a report that has passed `check`."""
    front = {
        "status": _status(report),
        "date": datetime.fromisoformat(report.timestamp).date(),
        "decision-makers": [_maker(seat) for seat in report.seats if seat.sha256],
    }
    context = _passage(clip(requests.background(request), LONGEST_CONTEXT))

    def render(shown: Report, left_out: list[str]) -> str:
        return templating.page(
            "adr",
            report=shown,
            left_out=left_out,
            context=_FILE_LINK.sub("", context),
            options=_options(shown),
            chosen=_chosen(shown),
            reservation=_reservation(shown),
            item=_item,
            option=_option,
            passage=_passage,
            clause=_clauses(shown),
        )

    return f"---\n{text.dump(front)}---\n\n{abridging.page(report, render).strip()}\n"
