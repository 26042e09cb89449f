"""This module prints the documents that are made from a report, such as CHAIR.md and STATUS.md."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from councild.documents import text
from councild.documents.render import abridging, templating
from councild.documents.thread import page as thread_page
from councild.model.base import Value
from councild.model.report import Report
from councild.model.session import Attempt

OUTPUT_NAME = r"\d{8}-\d{6}-council-(.+)"  # It matches what `output_name` makes.


def page(template: str, report: Report, **values: object) -> str:
    """Return a page of a length that people, and councild itself, can read."""
    if template == "thread":
        return thread_page.write(report)
    return abridging.page(
        report, lambda shown, rest: templating.page(template, report=shown, left_out=rest, **values)
    )


def status(report: Report, gives: Sequence[str], *, runtimes: bool) -> str:
    return page("status", report, gives=gives, runtimes=runtimes)


def transparency(report: Report, attempts: Sequence[Attempt], transports: Mapping[str, str]) -> str:
    """`transports` says how a prompt travels to each runtime."""
    redactions = Counter(report.pack.redactions)
    for attempt in attempts:
        redactions.update(attempt.redactions)
    whole = templating.page(
        "transparency",
        report=report,
        attempts=attempts,
        transports=transports,
        redactions=redactions,
    )
    return abridging.text(whole)


def as_json(value: Value) -> bytes:
    return value.model_dump_json(indent=2).encode() + b"\n"


def output_name(report: Report) -> str:
    return f"{datetime.fromisoformat(report.timestamp):%Y%m%d-%H%M%S}-council-{report.review_id}"


def output(report: Report) -> str:
    """Return the Markdown half of the `.outputs` pair."""
    front = {
        "skill": report.type,
        "timestamp": report.timestamp,
        "artifact_type": "council",
        "domains": list(report.domains_covered),
        "verdict": report.verdict,
        "bridges_available": list(report.bridges_available),
        "bridges_skipped": list(report.bridges_skipped),
        "review_id": report.review_id,
        "context_summary": report.question,
        "status": report.status,
        "revision": report.revision,
    }
    shown = (
        report.but(headline=f"Aborted: {report.abort_reason}") if report.abort_reason else report
    )
    folder = f"../../.council/{report.review_id}/"
    return f"---\n{text.dump(front)}---\n\n{page('chair', shown, folder=folder)}"
