"""This module writes THREAD.md from a report, and reads it back as a person may have edited it.

An item's standing is the section that it is under. A `Status:` line or a struck-through text
changes it too, so nobody need move a block.
"""

from typing import Any

from councild.documents.opinion import markup, normal
from councild.documents.opinion.loose.values import words
from councild.documents.thread import items
from councild.model.base import MAX_FILE_BYTES, Value, utf8_size
from councild.model.opinion import Unread
from councild.model.report import Report
from councild.model.thread import Claim, Thread, ThreadFinding, ThreadQuestion

# Each section, with the list that it is of and the standing that it gives.
_SECTIONS = {
    "Open findings": ("findings", "open"),
    "Dismissed findings": ("findings", "dismissed"),
    "Fixed findings": ("findings", "fixed"),
    "Known": ("claims", "current"),
    "Contested": ("claims", "contested"),
    "Open questions": ("questions", "open"),
    "Superseded": ("claims", "superseded"),
    "Answered questions": ("questions", "answered"),
}
_MODELS: dict[str, type[Value]] = {
    "findings": ThreadFinding, "claims": Claim, "questions": ThreadQuestion
}  # fmt: skip
_STATUSES = {
    "findings": {"open": "open", "fixed": "fixed", "withdrawn": "fixed"},
    "claims": {
        "known": "current", "current": "current", "contested": "contested",
        "superseded": "superseded", "withdrawn": "superseded",
    },
    "questions": {"open": "open", "answered": "answered", "withdrawn": "answered"},
}  # fmt: skip
_CHANGED = "What this sitting changed"
_ADDED = "Add a claim or a question here"
_HOW = {
    "findings": "To close a finding by hand, add the line `  - Status: fixed` under it.",
    "claims": "You may correct a claim or a question, add one as a bullet, or withdraw one with "
    "the line `  - Status: withdrawn`.",
}
_ROOM = MAX_FILE_BYTES - 100_000


def _page(report: Report, thread: Thread, length: int, most: int | None) -> str:
    kind = "findings" if report.verdict else "claims"
    parts = [
        f"# Thread: {markup.inline(normal.line(report.question or report.review_id)[:500])}",
        f"Sitting {thread.sitting}. The next sitting starts from this page. {_HOW[kind]}",
    ]
    if report.verdict is None:
        parts.append(f"**This sitting's answer:** {markup.inline(normal.line(report.headline))}")
        if report.synthesis_notes:
            parts.append(
                f"**In short:** {markup.inline(normal.line(report.synthesis_notes)[:2000])}"
            )
    if changes := [f"- {markup.inline(normal.line(each))}" for each in thread.changes[:most]]:
        parts += [f"## {_CHANGED}", "\n".join(changes)]
    for heading, (name, standing) in _SECTIONS.items():
        listed = [each for each in getattr(thread, name) if each.standing == standing]
        if listed or (
            standing in ("open", "current") and (name == "findings") == (kind == "findings")
        ):
            parts += [f"## {heading}", *(items.write(each, length) for each in listed[:most])]
        if most is not None and listed[most:]:  # It reads as unread, so the next sitting says so.
            parts.append(f"{len(listed) - most} more do not fit here, and are in record.json.")
    parts += [f"## {_ADDED}"] * (kind == "claims")  # People add at the end of a page.
    return "\n\n".join(parts) + "\n"


def write(report: Report) -> str:
    """Prose is shortened, and only then are items left out, until the page can be read again."""
    for length, most in ((1200, None), (200, None), (0, None), (0, 1000), (0, 100), (0, 0)):
        if utf8_size(page := _page(report, report.thread or Thread(), length, most)) <= _ROOM:
            break
    return page


def _item(entry: items.Entry, name: str, standing: str) -> tuple[Value | None, list[Unread]]:
    labelled = ((line, words.terms(row)) for line, row in entry.fields)
    stated = {line: said[1] for line, said in labelled if said[:1] == ["status"] and said[1:]}
    known = {
        line: _STATUSES[name][said] for line, said in stated.items() if said in _STATUSES[name]
    }
    struck = [_STATUSES[name]["withdrawn"]] * bool(items.STRUCK.fullmatch(entry.text))
    item, unread = items.read(entry, _MODELS[name], skipped=known)
    return item and item.but(standing=[standing, *known.values(), *struck][-1]), unread


def read(body: str) -> Thread:
    sections = {heading.lower(): meant for heading, meant in _SECTIONS.items()}
    sections[_ADDED.lower()] = _SECTIONS["Known"]
    entries, others = items.scan(body)
    found: dict[str, list[Any]] = {name: [] for name in _MODELS}
    unread = [row for section, row in others if section in sections]
    for entry in (entry for entry in entries if entry.section != _CHANGED.lower()):
        if entry.section not in sections:
            unread.append(Unread(line=entry.line, text=entry.text))
            continue
        name, standing = sections[entry.section]
        if entry.section == _ADDED.lower() and entry.text.endswith(("?", "？", "؟")):
            name, standing = _SECTIONS["Open questions"]
        item, lost = _item(entry, name, standing)
        found[name] += [item] if item else []
        unread += lost
    said = (words.terms(row.text)[:2] for _, row in others)
    numbers = (x[1] for x in said if x[:1] == ["sitting"] and x[-1].isdecimal() and len(x[-1]) < 9)
    unread.sort(key=lambda row: row.line)
    return Thread(sitting=int(next(numbers, bool(entries))), unread=tuple(unread)).but(**found)
