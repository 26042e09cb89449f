"""This module reads the verdict in a CHAIR.md of 0.1.0, for a folder with no other record."""

import re

from councild.documents.opinion import markup
from councild.model.case import Decision, ObservationReport, Remark
from councild.model.material import Omission
from councild.model.report import Report, SeatReport, Veto
from councild.model.session import Page

_OUTCOMES = {
    "Adopt, with": "adopt-with-conditions",
    "Adopt": "adopt",
    "Choose": "adopt",
    "Reject": "reject",
    "More information": "need-info",
    "Split": "split",
}
_STANDS = ", but a veto stands"
_OBSERVATION = re.compile(
    r"(?m)^- \*\*(O\d+), (high|medium|low) confidence\.\*\* (.*) \*\((.*)\)\*\n"
    r"  - Sources: (.*)\n((?:  - .*\n)*)"
)


def _veto(text: str) -> Veto | None:
    cast = re.findall(r"(?m)^> \*\*Veto by (.+?)(?:, overridden)?:\*\* (.*)", text)
    override = re.search(r"(?m)^> \*\*Reason for the override:\*\* (.*)", text)
    reasons = tuple(Remark(seats=(seat,), text=markup.unescape(why)) for seat, why in cast)
    overridden = markup.unescape(override[1]) if override else None
    return Veto(standing=not override, reasons=reasons, overridden=overridden) if cast else None


def research(text: str) -> Report:
    """The observations and open questions on such a page, for a sitting that follows it."""
    observations = (
        ObservationReport(
            id=number,
            claim=markup.unescape(claim),
            confidence=confidence,
            observed_by=tuple(seats.split(", ")),
            sources=tuple(markup.unescape(named).split("; ")) if named != "none given" else (),
            contradictions=_remarks(rest.replace("  - **Contradiction:**", "-")),
        )
        for number, confidence, claim, seats, named, rest in _OBSERVATION.findall(text)
    )
    asked = _remarks(text.partition("\n## Open questions\n")[2].partition("\n## ")[0])
    return Report(review_id="", status="decided", timestamp="").but(
        observations=tuple(observations), open_questions=asked
    )


def _remarks(text: str) -> tuple[Remark, ...]:
    rows = re.findall(r"(?m)^- (.*?)(?: \*\([^()]*\)\*)?$", text)
    return tuple(Remark(seats=(), text=markup.unescape(row)) for row in rows)


def read(page: Page | None) -> Report | None:
    """Return None unless the page is as 0.1.0 wrote it, and shows a whole verdict."""
    if not (page and page.ours and page.seal and page.seal.version == 1 and page.text[:2] == "# "):
        return None
    text, seal = page.text, page.seal
    reason = markup.unescape(text[2:].partition("\n")[0])
    headline = reason.removesuffix(_STANDS)
    verdict = re.match(r"(PASS|CONCERNS|FAIL):", headline)
    outcome = next((it for start, it in _OUTCOMES.items() if headline.startswith(start)), None)
    choice = headline.removeprefix("Choose ") if headline.startswith("Choose ") else None
    used = re.findall(r"(?m)^  - `(.+)` `([0-9a-f]{64})`$", text)
    passed = re.findall(r"(?m)^- \*\*(.+?)\*\* (?:was passed over|is missing \(unclear\))", text)
    return Report(
        review_id="",
        status="decided",
        reason=reason,
        headline=headline,
        revision=seal.revision,
        timestamp=seal.at,
        fingerprint=seal.job,
        veto=_veto(text),
        seats=tuple(
            SeatReport(name="", title="", runtime="", status="answered", file=file, sha256=sha256)
            for file, sha256 in used
        ),
        ignored_files=tuple(
            Omission(name=name if "." in name else f"{name}.md", reason="") for name in passed
        ),
    ).but(verdict=verdict and verdict[1], decision=Decision().but(outcome=outcome, choice=choice))
