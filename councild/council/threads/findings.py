"""This module says how each finding stands in its thread: new, open, reopened, fixed or dismissed.

An earlier finding that nobody mentions is carried on, and counts in the verdict. It is fixed when
the examiner quotes the code that mends it or, where nobody examined it, when its own quote is gone.
It is reopened if that quote comes back.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from councild.council import keys
from councild.council.outcomes import findings
from councild.council.outcomes.findings import Issue
from councild.council.threads import edits, matching
from councild.council.transcript import Past, Transcript
from councild.model.case import Case, MergedFinding
from councild.model.opinion import GRAVE, SEVERITIES, Evidence
from councild.model.thread import Dismissal, Thread, ThreadFinding

NEAR = 5  # Lines between a finding and a change, within which it is on changed code.
UNCHECKED = "Its code is gone, and no seat raised it again. Nobody checked the fix."
_PROGRESS = {
    "fixed": "fixed", "open": "still open", "reopened": "reopened", "new": "new",
    "dismissed": "dismissed",
}  # fmt: skip


def earlier(past: Past) -> dict[str, ThreadFinding]:
    """By key. A dismissal speaks in its own words, whatever a thread has under its key."""
    known = {
        each.key: each.but(standing="open") if each.standing == "dismissed" else each
        for each in past.thread.findings
    }
    for each in past.dismissals:
        said = {name: value for name, value in each if name in ThreadFinding.model_fields}
        was = known.get(each.key) or ThreadFinding(**said)
        if was.standing != "fixed" or not past.is_gone(each.key):
            known[each.key] = was.but(**said, standing="dismissed")
    return known


def _dismissed(finding: MergedFinding, dismissal: Dismissal) -> MergedFinding:
    who = ", ".join(filter(None, (dismissal.who, dismissal.when)))
    note = dismissal.reason + (f" ({who})" if who else "")
    return finding.but(standing="dismissed", standing_note=note)


def _covers(past: Past, dismissal: Dismissal, finding: MergedFinding) -> bool:
    """It lapses when its code changes, and it never covered something graver."""
    is_same_code = (
        finding.evidence_confirmed and finding.evidence.split() == dismissal.quote.split()
    )
    is_graver = SEVERITIES.index(finding.severity) < SEVERITIES.index(dismissal.severity)
    return not is_graver and (is_same_code or not past.is_gone(dismissal.key))


def _again(past: Past, issue: Issue, old: ThreadFinding) -> MergedFinding:
    """A finding that was raised before, and is raised again."""
    finding = issue.finding.but(key=old.key, standing="open")
    if finding.state == "withdrawn":
        if not issue.told[0].withdrawn or old.standing == "fixed":
            return finding  # A ruling set it aside.
        note = f"{issue.told[0].answer.name} says so. Nobody checked the fix."
        return finding.but(state="confirmed", standing="fixed", standing_note=note, rechecked=False)
    dismissal = next((each for each in past.dismissals if each.key == old.key), None)
    if dismissal and _covers(past, dismissal, finding):
        return _dismissed(finding, dismissal)
    if not any(each.key == old.key for each in past.thread.findings):
        return finding.but(standing="new")
    if old.standing != "open":
        return finding.but(standing="reopened")
    authors = tuple(dict.fromkeys((*finding.confirmed_by, *old.reported_by)))
    keeps_its_grade = finding.state != "downgraded" and old.weight in ("", "firm")
    severity = min(
        finding.severity, *[old.severity] * keeps_its_grade, "INFO", key=SEVERITIES.index
    )
    return finding.but(
        severity=severity,
        leading=finding.leading or severity in GRAVE,
        firm=finding.firm or old.weight == "firm",
        confirmed_by=authors,
        source_bridge=finding.source_bridge if len(authors) == 1 else None,
    )


def _as_it_was(past: Past, old: ThreadFinding) -> MergedFinding:
    place, authors = past.places.get(old.key), old.reported_by or ("a person",)
    found = MergedFinding(
        key=old.key,
        standing="open",
        rechecked=False,
        severity=old.severity,
        title=old.title,
        description=old.description,
        file=old.file,
        line=old.line,
        evidence=old.quote,
        evidence_status="not-found" if old.weight == "unverified" else "none",
        anchor=old.anchor,
        remediation=old.fix,
        state="disputed" if old.weight == "disputed" else "confirmed",
        confirmed_by=authors,
        source_bridge=authors[0] if len(authors) == 1 else None,
        firm=old.weight == "firm" or not old.reported_by or bool(old.anchor),
        leading=old.weight != "less likely" or old.severity in GRAVE,
    )
    if place is None or not place.found:
        return found
    return found.but(
        **place.model_dump(include={"file", "line", "page", "excerpt", "excerpt_line"}),
        evidence_status="verified",
        evidence_confirmed=True,
    )


def _carried(transcript: Transcript, past: Past, old: ThreadFinding) -> MergedFinding:
    """An earlier finding that no seat raised in this sitting."""
    finding, examiner, is_gone = _as_it_was(past, old), transcript.examiner, past.is_gone(old.key)
    dismissal = next((each for each in past.dismissals if each.key == old.key), None)
    if dismissal and not is_gone:
        return _dismissed(finding, dismissal)
    fix = next(
        (x for x in (examiner.opinion.fixes if examiner else ()) if x.point == old.key), None
    )
    if examiner and fix and (quoted := examiner.checked(fix.citation)).found and not quoted.removed:
        note = f"{fix.reason} ({quoted.file}:{quoted.line}: “{fix.quote}”)".strip()
        return finding.but(standing="fixed", standing_note=note, rechecked=True)
    ruled = [reply for reply in transcript.replies([old.key]) if reply.is_ruling]
    grading = transcript.gradings.get(old.key)
    is_graded = grading is not None and grading.likelihood is not None
    if is_gone and (fix or not (is_graded or ruled)):
        return finding.but(standing="fixed", standing_note=UNCHECKED)
    standing = "reopened" if dismissal or old.standing == "fixed" else "open"
    finding = finding.but(standing=standing, rechecked=bool(is_graded or ruled))
    finding = findings.apply_rulings(finding, ruled)
    return findings.graded(transcript, finding, [old.key]) if is_graded else finding


def _new(past: Past, finding: MergedFinding, key: str) -> MergedFinding:
    """From the second sitting, only a grave finding leads from code that has not changed."""
    finding = finding.but(key=key)
    if past.fresh is None or not (finding.line and finding.evidence_confirmed):
        return finding
    first, last = finding.line - NEAR, finding.line + finding.evidence.count("\n") + NEAR
    if any(start <= last and first <= end for start, end in past.fresh.get(finding.file, ())):
        return finding
    return finding.but(on_unchanged_code=True, leading=finding.severity in GRAVE)


def _all(transcript: Transcript, past: Past) -> Iterator[MergedFinding]:
    known, issues = earlier(past), findings.issues(transcript)
    # A model that withdraws what it has just raised says nothing of an earlier sitting's finding.
    is_live = [not (x.told[0].withdrawn and x.told[0].answer.page.ours) for x in issues]
    live = [issue for issue, counts in zip(issues, is_live, strict=True) if counts]
    yield from (issue.finding for issue, counts in zip(issues, is_live, strict=True) if not counts)
    revised = [each for each in past.revised.findings if each.key not in known]
    places = {
        x.key: Evidence(status="verified", file=x.file, line=x.line) for x in revised if x.anchor
    }
    placed = replace(past, places={**past.places, **places})
    pairs = matching.pair(transcript, placed, live, [*known.values(), *revised])
    taken = {*known, *(each.key for each in revised)}
    for index, issue in enumerate(live):
        finding, key = issue.finding, pairs.get(index)
        key = key or keys.item("f", finding.title, (finding.file, finding.line), taken)
        taken.add(key)
        yield _again(past, issue, known[key]) if key in known else _new(past, finding, key)
    raised = set(pairs.values())
    for old in (known[each.key] for each in past.thread.findings if each.key not in raised):
        if old.standing != "fixed" or (old.quote_gone and not past.is_gone(old.key)):
            yield _carried(transcript, past, old)


def follow(transcript: Transcript, past: Past) -> Case:
    """A case that holds the findings and the thread, and no outcome yet."""
    case, before = findings.arranged(transcript, _all(transcript, past)), past.thread
    standing = (*case.findings, *case.dismissed_findings, *case.fixed_findings)
    first = {each.key: each.sitting for each in before.findings}
    entries = [edits.entry(each, first.get(each.key) or before.sitting + 1) for each in standing]
    entries = [x.but(quote_gone=x.standing == "fixed" and past.is_gone(x.key)) for x in entries]
    listed = {each.key for each in standing}
    history = (x for x in before.findings if x.standing == "fixed" and x.key not in listed)
    counted = Counter[str](finding.standing for finding in standing)
    progress = ", ".join(f"{counted[x]} {said}" for x, said in _PROGRESS.items() if counted[x])
    progress = (progress or "nothing is open, and nothing is new") if before.sitting else ""
    thread = Thread(
        sitting=before.sitting + 1,
        findings=(*entries, *history),
        changes=(f"{progress.capitalize()}.",) if progress else (),
    )
    return case.but(progress=progress, thread=thread)
