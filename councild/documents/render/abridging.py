"""This module shortens what councild writes to a size that it can read back.

The weightiest items stay, and the page says what was cut.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from councild.model.base import (
    MAX_FILE_BYTES,
    MAX_FINDINGS,
    MAX_OUTPUT_BYTES,
    Value,
    clip,
    utf8_size,
)
from councild.model.opinion import CONFIDENCES, GRAVE, SEVERITIES, Opinion
from councild.model.report import Report
from councild.model.session import Record

PAGE_BYTES = MAX_FILE_BYTES // 4
FILE_BYTES = MAX_FILE_BYTES - 50_000  # The rest is for its seal, and for a person's edits.
FILE_LINES = 95_000
MOST_ITEMS = 200  # Of each kind, on a page.

# Characters of each text, and entries of each list. No name, path or hash is as long as the least.
_FOR_A_PAGE = ((10_000, MOST_ITEMS), (2000, MOST_ITEMS), (600, 50), (300, 10))
_FOR_A_FILE = (
    *((length, MAX_FINDINGS) for length in (MAX_FILE_BYTES, 200_000, 30_000, 5000, 1200, 300)),
    *((300, count) for count in (300, 50, 10)),
)
_ITEMS = ("findings", "proposals", "observations", "responses", "gradings")
_FINDINGS = (
    "multi_source_confirmed", "single_source_findings", "disputed_findings", "integration_findings"
)  # fmt: skip
_NEVER_FEWER = ("seats", "doubts", "reasons", "dissent", "rows", "ranking", *_FINDINGS)
_CUT = "\n\n[The rest of this page was too long to keep.]\n"

_Cut = TypeVar("_Cut")


def _cut(value: _Cut, length: int, count: int | None) -> _Cut:
    less: Any = value
    if isinstance(value, str):
        less = clip(value, length)
    elif isinstance(value, tuple):
        less = tuple(_cut(each, length, count) for each in value[:count])
    elif isinstance(value, Value):
        fields = {
            name: tuple(_cut(each, length, count) for each in said)
            if name in _NEVER_FEWER
            else _cut(said, length, count)
            for name, said in value
        }
        less = value.but(**fields)
    result: _Cut = less
    return result


def text(whole: str, limit: int = FILE_BYTES) -> str:
    """Cut off the end, as a last resort for text that leads with what matters."""
    data = whole.encode(errors="replace")
    return whole if len(data) <= limit else data[:limit].decode(errors="ignore") + _CUT


def _leading(report: Report, most: int) -> Report:
    """Return the best-supported items of each kind. Grave findings get five times the places."""
    grave = [finding.id for finding in report.findings if finding.severity in GRAVE]
    others = [finding.id for finding in report.findings if finding.severity not in GRAVE]
    # The ranking has the less likely findings last, so those are the first to go.
    ids = {*grave[: 5 * most], *others[: max(0, most - len(grave))]}
    best = sorted(
        report.observations, key=lambda x: (CONFIDENCES.index(x.confidence), -len(x.observed_by))
    )
    return report.but(
        **{name: tuple(f for f in getattr(report, name) if f.id in ids) for name in _FINDINGS},
        ranking=tuple(name for name in report.ranking if name in ids),
        withdrawn_findings=report.withdrawn_findings[:most],
        proposals=report.proposals[:most],
        observations=tuple(best[:most]) if best[most:] else report.observations,
        challenge_notes=report.challenge_notes[: 5 * most],
    )


def _left_out(whole: Report, shown: Report) -> Iterator[str]:
    for name in ("findings", "withdrawn_findings", "proposals", "observations", "challenge_notes"):
        if more := len(getattr(whole, name)) - len(getattr(shown, name)):
            yield f"{more:,} of the {len(getattr(whole, name)):,} {name.replace('_', ' ')}"


def page(report: Report, render: Callable[[Report, list[str]], str]) -> str:
    """`render` is given as much of the report as a page holds, and what that leaves out."""
    shown = _leading(report, MOST_ITEMS)
    body = render(shown, list(_left_out(report, shown)))
    for length, count in _FOR_A_PAGE:
        if utf8_size(body) <= PAGE_BYTES:
            break
        shown = _cut(_leading(report, count), length, max(count, 50))
        body = render(shown, [*_left_out(report, shown), "the ends of long passages and lists"])
    return text(body)


def councillor_file(said: Opinion, render: Callable[[Opinion, int | None], str]) -> str:
    """`render` is given as much of an opinion as a file holds, and the length it was cut to."""

    def fits(body: str) -> bool:
        return utf8_size(body) <= FILE_BYTES and body.count("\n") <= FILE_LINES

    is_countable = all(len(getattr(said, kind)) <= MAX_FINDINGS for kind in _ITEMS)
    if is_countable and fits(body := render(said, None)):
        return body
    gravest = sorted(said.findings, key=lambda f: (f.withdrawn, SEVERITIES.index(f.severity)))
    for length, count in _FOR_A_FILE:
        less = _cut(said.but(findings=tuple(gravest)), length, count)
        gone = sum(len(getattr(said, kind)) - len(getattr(less, kind)) for kind in _ITEMS)
        note = "This was shortened to fit a councillor file"
        note += f", and its last {gone:,} items were left out." if gone else "."
        if fits(body := render(less.but(analysis=f"{note}\n\n{less.analysis}"), length)):
            break
    return body


def record(whole: Record, render: Callable[[Record], bytes]) -> bytes:
    """Past even the record's limit, it carries the outcome and the weightiest items."""
    if len(data := render(whole)) <= MAX_OUTPUT_BYTES:
        return data
    report = _cut(_leading(whole.report, MOST_ITEMS), 2000, MOST_ITEMS)
    warning = "This record is abridged. The councillors' files have all that was said."
    return render(whole.but(evidence={}, report=report.but(warnings=(warning, *report.warnings))))
