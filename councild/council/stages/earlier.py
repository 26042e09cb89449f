"""This stage brings in the earlier sitting and the dismissals, once round 1 has spoken blind.

It looks for each one's quote in today's code. `threads` then says how each item stands, and the
next stage is `examination`.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from councild.council import keys
from councild.council.hearing import Hearing, Research
from councild.council.jobs import attempts
from councild.council.state import FRESH, Agenda, Council
from councild.council.threads import edits, sourcing
from councild.council.transcript import Answer, Past
from councild.model import sources
from councild.model.case import Case
from councild.model.opinion import SEVERITIES, Citation, Evidence
from councild.model.plan import Dismiss
from councild.model.thread import Defect, Dismissal, Thread


def take_in(council: Council, agenda: Agenda) -> None:
    """They are remembered while a verdict is owed, and are then part of its record."""
    snapshot = council.snapshot
    if council.memory.owed and snapshot.dismissals is not None:
        agenda.remember(earlier=snapshot.earlier, dismissals=snapshot.dismissals)


def _place(defect: Defect, found: Mapping[Citation, Evidence], changed: Container[str]) -> Evidence:
    """Where its quote is now. It may have gone to another file, if that one has changed."""
    there = found.get(defect.citation) or Evidence()
    anywhere = found.get(Citation(quote=defect.quote)) or Evidence()

    def stands(evidence: Evidence) -> bool:
        return evidence.found and evidence.removed == (defect.anchor == "in removed lines")

    if stands(there):
        return there
    may_have_moved = there.no_file or there.removed or anywhere.file in changed
    return (
        anywhere
        if stands(anywhere) and may_have_moved
        else Evidence(status="not-found", no_file=there.no_file, is_withheld=there.is_withheld)
    )


def _is_outlived(dismissal: Dismissal, place: Evidence, thread: Thread) -> bool:
    """Whether its finding has come back since, graver or on other code, and so stands as that."""
    now = next((x for x in thread.findings if (x.key, x.standing) == (dismissal.key, "open")), None)
    if now is None:
        return False
    is_graver = SEVERITIES.index(now.severity) < SEVERITIES.index(dismissal.severity)
    has_lapsed = bool(dismissal.anchor) and not place.found
    return is_graver or (has_lapsed and now.quote.split() != dismissal.quote.split())


def recall(
    council: Council, research: Research, ballots: Sequence[Answer], agenda: Agenda
) -> Past | None:
    if not council.mode.has_thread:
        return None
    current, last = council.current, council.snapshot.last
    thread = current.earlier or Thread()
    watched = [each for each in thread.findings if each.standing != "fixed" or each.quote_gone]
    anchored = [each for each in (*watched, *current.dismissals) if each.anchor]
    cited = [x for each in anchored for x in (each.citation, Citation(quote=each.quote))]
    due = [x for claim in thread.claims for x in sourcing.due(claim)]
    cited += [x for each in due for x in sources.files(each.source, each.quote)]
    launched = any(ballot.launched for ballot in ballots)
    found, checks = attempts.check(council, cited, launched=launched)
    agenda.actions += checks
    fresh = current.reviewed.fresh if current.reviewed and thread.is_trusted else None
    take = council.reruns(FRESH)
    dismissals = tuple(
        each
        for each in current.dismissals
        if not _is_outlived(each, _place(each, found, fresh or {}), thread)
    )
    # When all is read again, a finding may have moved to any file that the seats were sent.
    changed = council.material.sent if fresh is None else fresh
    places = {each.key: _place(each, found, changed) for each in watched if each.anchor}
    places |= {each.key: _place(each, found, fresh or {}) for each in dismissals if each.anchor}
    return Past(
        thread=thread.but(claims=tuple(sourcing.rechecked(each, found) for each in thread.claims)),
        dismissals=dismissals,
        places=places,
        fresh=fresh if current.earlier else None,
        research=research.answer if council.form.needs == "observations" else None,
        revised=(last and edits.left_by(last)) or Thread(),
        checked={keys.quote(council.question, take, c, launched=launched): found[c] for c in found},
    )


def _wishes(council: Council, hearing: Hearing, case: Case) -> Iterator[tuple[str, Dismissal]]:
    """Each `Status: won't fix` in a person's file, under that file's path."""
    marked = {
        (answer.name, answer.id_of(finding)): (answer, finding.wont_fix)
        for answer in (*hearing.ballots, *hearing.replies)
        for finding in answer.opinion.findings
        if finding.wont_fix and not answer.page.ours
    }
    today = f"{datetime.fromtimestamp(council.now, UTC):%Y-%m-%d}"
    for finding in (*case.findings, *case.dismissed_findings) if marked else ():
        told = (marked.get((x.bridge, x.finding_id)) for x in finding.source_findings)
        if said := next(filter(None, told), None):
            answer, reason = said
            who = f"a person, in {answer.page.path}" if answer.launched else answer.name
            yield answer.page.path, edits.dismissal(finding, reason, who, today)


def waive(council: Council, hearing: Hearing, case: Case, agenda: Agenda) -> None:
    """Dismissals live only in `dismissed.md`, so a status in a file is copied there, once."""
    if council.form.needs != "findings" or council.snapshot.settling:
        return
    wishes = {each.key: (path, each) for path, each in _wishes(council, hearing, case)}
    waived = council.current.waived
    agenda.actions += [Dismiss(key, x[1], x[0]) for key, x in wishes.items() if key not in waived]
    agenda.actions += [Dismiss(key) for key in waived if key not in wishes]
    agenda.pause_for_writes()
