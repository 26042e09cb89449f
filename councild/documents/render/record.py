"""This module cuts the text of CHAIR.md and DELIBERATION.md into named parts, for the web page.

The page lays these parts out and words none of them itself, so it cannot disagree with the files.
"""

from dataclasses import dataclass

from councild.documents.render import abridging, templating
from councild.model.case import MergedFinding
from councild.model.report import Report

_CUT = "\x1e"  # The templates' filters take it out of anyone's text.
_LONGEST_PASSAGE = 10_000


@dataclass(frozen=True)
class Part:
    title: str  # Its heading, if it opens with one.
    text: str  # Markdown.


@dataclass(frozen=True)
class Record:
    report: Report  # As much of it as a page holds.
    parts: dict[str, Part]  # Those that say something, in the file's order.
    debate: str

    def finding(self, finding: MergedFinding) -> str:
        """Return what CHAIR.md says of a grave finding, for any finding, less its quote."""
        return templating.macro("finding", self.report, finding, _LONGEST_PASSAGE, quoting=False)

    def veto(self) -> str:
        return templating.macro("objections", self.report.but(doubts=()))


def _cut(template: str, report: Report) -> tuple[Report, dict[str, str]]:
    tried = []

    def render(shown: Report, left_out: list[str]) -> str:
        tried.append(shown)
        marked = f"{_CUT}{{}}\n".format
        return templating.page(template, report=shown, left_out=left_out, part=marked)

    pieces = (piece.partition("\n") for piece in abridging.page(report, render).split(_CUT)[1:])
    return tried[-1], {name: text.strip() for name, _, text in pieces if text.strip()}


def _part(text: str) -> Part:
    first, _, rest = text.partition("\n")
    return Part(first[3:], rest.strip()) if first.startswith("## ") else Part("", text)


def of(report: Report) -> Record:
    shown, texts = _cut("chair", report)
    debate = _cut("deliberation", report)[1].get("debate", "") if report.debate else ""
    return Record(shown, {name: _part(text) for name, text in texts.items()}, debate)
