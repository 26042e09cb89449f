"""This module prints reports as a pull-request comment that fits, links to no file and notifies
nobody.
"""

import re
from collections.abc import Sequence

from councild.documents.opinion import markup, normal
from councild.documents.render import templating
from councild.model.report import Report

MOST_BYTES = 59_000  # GitHub takes 65,536 characters. The rest is for a workflow's own words.
_LIST_LENGTHS = (100, 50, 25, 10, 3, 0)
# What starts a mention, an issue reference, a tag, a link, or an entity that spells one of them.
_LIVE = re.compile(r"@|#(?=\d)|<(?=[A-Za-z/!?])|\](?=\()|&(?=#|commat;|num;)")


def _inert(text: str, most: int = 200) -> str:
    """Return one short line. A backslash does not stop a mention, and a zero-width space does."""
    line = normal.line(text)
    line = line if len(line) <= most else f"{line[:most]}…"
    return markup.inline(_LIVE.sub("\\g<0>\u200b", line))


def _page(report: Report, most: int) -> str:
    return templating.page("comment", report=report, most=most, inert=_inert).strip() + "\n"


def write(reports: Sequence[Report]) -> str:
    """Lists are shortened until it fits, and then councils are left out, the decided first."""
    for most in _LIST_LENGTHS:
        whole = "\n".join(_page(report, most) for report in reports)
        if len(whole.encode()) <= MOST_BYTES:
            return whole
    kept, room = [], MOST_BYTES - 100
    for report in sorted(reports, key=lambda report: report.status == "decided"):
        page = _page(report, 0)
        if (room := room - len(page.encode()) - 1) < 0:
            break
        kept.append(page)
    return "\n".join([*kept, f"{len(reports) - len(kept)} more councils do not fit here.\n"])
