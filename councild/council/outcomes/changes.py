"""This module names what differs between a revision and the one before, and whose doing it was."""

from collections.abc import Iterator

from councild.council.state import Council
from councild.model.base import clip, some
from councild.model.report import Report
from councild.model.session import CHAIR

MOST_NAMED = 200  # Findings.
LONGEST = 200  # Characters of a reason, which the record has in full.


def _findings(now: Report, before: Report) -> Iterator[str]:
    def by_key(report: Report) -> dict[str, tuple[str, str]]:
        ended = (*report.dismissed_findings, *report.fixed_findings)
        states = {
            f.key: (f.title, f"{f.severity}{', disputed' * (f.state == 'disputed')}")
            for f in report.findings
        }
        return states | {f.key: (f.title, f.standing) for f in ended}

    then = by_key(before)
    for key, (title, state) in list(by_key(now).items())[:MOST_NAMED] if "" not in then else ():
        was = then.pop(key, (title, ""))[1]
        if was != state:
            yield f"{key} {f'was {was}, and is {state}' if was else f'is new ({state})'}: {title}"
    gone = then.items() if "" not in then and len(now.findings) <= MOST_NAMED else ()
    yield from (f"{key} no longer stands: {title}" for key, (title, _) in gone)


def _differs(council: Council, file: str, then: str | None, now: str | None) -> bool:
    return then != now and not (file in council.pages and council.pages[file].had(then))


def _debate(council: Council, now: Report, before: Report) -> Iterator[str]:
    then, said = (
        {each.file: each.sha256 for held in report.debate for each in held.contributions}
        for report in (before, now)
    )
    edited = [x for x in said if x in then and _differs(council, x, then[x], said[x])]
    for verb, files in (
        ("gained", [file for file in said if file not in then]),
        ("has a new text in", edited),
        ("no longer counts", [file for file in then if file not in said]),
    ):
        if files:
            yield f"The debate {verb} {some(files)}."


def _vetoes(now: Report, before: Report) -> Iterator[str]:
    then, cast = (
        {each.seats[0]: each.text for each in (report.veto.reasons if report.veto else ())}
        for report in (before, now)
    )
    for seat, reason in cast.items():
        if then.get(seat) != reason:
            verb = "has a new reason for the veto" if seat in then else "cast a veto"
            yield f"{seat} {verb}: {clip(reason, LONGEST)}"
    yield from (f"The veto by {seat} no longer stands." for seat in then if seat not in cast)
    why = now.veto and now.veto.overridden
    if why and why != (before.veto and before.veto.overridden):
        yield f"The veto was overridden: {clip(why, LONGEST)}"


def _doubts(now: Report, before: Report) -> Iterator[str]:
    for verb, here, there in (("arose", now, before), ("was settled", before, now)):
        known = {doubt.text for doubt in there.doubts}
        for doubt in here.doubts:
            if doubt.text not in known:
                yield f"A doubt {verb}: {clip(doubt.text, LONGEST)}"


def _code(report: Report) -> str:
    return report.reviewed.sha256[:12] if report.reviewed else "not recorded"


def _all(council: Council, now: Report, before: Report | None) -> Iterator[str]:
    if before is None:  # It was made on another machine, and names the files it used.
        if page := council.pages.get(CHAIR):
            changed = (seat for seat in now.seats if seat.sha256 and seat.sha256 not in page.text)
            yield from (f"{seat.file} is new or was edited." for seat in changed)
        return
    if before.question != now.question or not council.current.concluded:
        yield "The question changed."
        return
    then = {seat.name: seat for seat in before.seats if seat.sha256}
    for seat in (seat for seat in now.seats if seat.sha256):
        was = then.pop(seat.name, None)
        if was is None:
            yield f"{seat.file} arrived ({seat.stance})."
        elif _differs(council, seat.file, was.sha256, seat.sha256):
            move = f": {was.stance} became {seat.stance}" if was.stance != seat.stance else ""
            yield f"{seat.file} changed{move}."
        elif was.weight != seat.weight:
            yield f"The weight of {seat.name} changed in CONTEXT.md."
    yield from (f"{seat.file} no longer counts." for seat in then.values())
    yield from _findings(now, before)
    yield from _debate(council, now, before)
    yield from _vetoes(now, before)
    yield from _doubts(now, before)
    if before.reviewed != now.reviewed:
        yield f"The code under review was {_code(before)}, and is {_code(now)}."
    if before.headline != now.headline:
        yield f"The outcome was “{before.headline}”."


def since(council: Council, now: Report, before: Report | None) -> tuple[str, ...]:
    if found := tuple(_all(council, now, before)):
        return found
    note = clip(council.current.notes.get("chair", ""), LONGEST)
    if note and before and now.chair == before.chair:
        return (f"The chair's synthesis changed. It was asked: {note}",)
    return ("The chair's synthesis changed.",)
