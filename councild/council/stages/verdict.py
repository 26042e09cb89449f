"""This stage makes a revision, writes CHAIR.md from it, and takes back one that has lapsed.

It is the last stage of most councils. In plan and implement mode, `gates` follows.
"""

from collections.abc import Iterator
from datetime import datetime

from councild.council import keys
from councild.council.admission import record
from councild.council.hearing import Hearing, Speech
from councild.council.outcomes import changes, report, veto
from councild.council.state import Agenda, Council, Pause
from councild.model.base import MAX_FILE_BYTES, utf8_size
from councild.model.case import Case
from councild.model.plan import (
    AddToCorpus,
    Archive,
    EnterRevision,
    WriteOutputs,
    WritePage,
)
from councild.model.report import Report
from councild.model.request import FILE
from councild.model.session import CHAIR, DELIBERATION, PLAN, PROPOSED, RESEARCH
from councild.model.thread import THREAD


def _place(council: Council, path: str, key: str) -> str | None:
    """Where a page must be written, if it must. Beside a person's version, never over it."""
    page = council.pages.get(path)
    is_there = page and page.seal and page.seal.job == key
    is_too_long = page and page.ours and utf8_size(page.text) > MAX_FILE_BYTES
    if path in council.snapshot.settling or (is_there and not is_too_long):
        return None
    if page is None or page.ours or path.endswith(".proposed.md"):
        return path
    return _place(council, path.removesuffix(".md") + ".proposed.md", key)


def _write(council: Council, path: str, template: str, shown: Report, key: str) -> list[WritePage]:
    if not (place := _place(council, path, key)):
        return []
    seal = council.seal(place, key).but(
        revision=shown.revision, at=shown.timestamp, started=int(council.current.started)
    )
    return [WritePage(seal, template, shown)]


def _take_down(council: Council, *paths: str) -> list[Archive]:
    pages = (council.pages[path] for path in paths if path in council.pages)
    return [Archive(p.path) for p in pages if p.ours and p.seal and p.seal.file == p.path]


def _numbered(council: Council, built: Report) -> Report:
    last, page = council.snapshot.last, council.pages.get(CHAIR)
    seal = page.seal if page else None
    if seal and seal.job == built.fingerprint:  # Made on another machine, or another branch.
        return built.but(revision=seal.revision, timestamp=seal.at)
    number = max(last.revision if last else 0, seal.revision if seal else 0) + 1
    # A revision's time names its `.outputs` pair, so no two may share a second.
    earliest = datetime.fromisoformat(last.timestamp).timestamp() + 1 if last else 0
    before = last if last and last.status != "ABORTED" else None
    return built.but(
        revision=number,
        timestamp=report.moment(max(council.now, earliest)),
        changes=changes.since(council, built, before) if number > 1 else (),
    )


def _fingerprint(council: Council, hearing: Hearing, case: Case, speech: Speech) -> str:
    used, reviewed = (*hearing.ballots, *hearing.replies), council.current.reviewed
    return keys.revision(
        council.question,
        (answer.page for answer in (*used, *hearing.transcriptions.answers)),
        case,
        veto.find(council, hearing, case),
        synthesis=speech.key,
        chair_failed=bool(speech.failure),
        code=reviewed.sha256 if reviewed else None,
    )


def _record_reviewed_code(council: Council, hearing: Hearing, agenda: Agenda) -> None:
    """People read the project itself, so what they reviewed is what is there at the verdict."""
    snapshot, by_models = council.snapshot, any(ballot.launched for ballot in hearing.ballots)
    if not council.is_about_code or council.current.reviewed or by_models or snapshot.obstacle:
        return
    if snapshot.code_now:
        agenda.remember(reviewed=snapshot.code_now)
    elif council.memory.owed:
        agenda.actions.append(council.identifying)
        agenda.pause_for_writes()


def _await_the_chair(council: Council, minutes: Report, fingerprint: str, agenda: Agenda) -> Pause:
    verb = "bring CHAIR.md up to date" if council.current.chaired else "write CHAIR.md"
    reason = f"Waiting for the chair to {verb}. The clerk's minutes are in {PROPOSED}."
    shown = minutes.but(status="waiting", reason=reason)
    agenda.actions += _take_down(council, CHAIR)
    agenda.actions += _write(council, PROPOSED, "chair", shown, fingerprint)
    return Pause("waiting", reason)


def _note_the_edit(council: Council, agenda: Agenda) -> None:
    """Keep the thread that a person edited, so that their changes can be told from a revision's."""
    page, last = council.pages.get(THREAD), council.snapshot.last
    if page is None or page.ours:
        agenda.remember(edited_from=None)
    elif last and last.thread:
        is_shown = page.seal and page.seal.job == keys.thread(page.seal.request, last.thread)
        if is_shown or not council.current.edited_from:
            agenda.remember(edited_from=last.thread)


def decide(
    council: Council, hearing: Hearing, case: Case, speech: Speech, agenda: Agenda
) -> Report:
    """Make a revision of what the stages found, unless the last one says the same."""
    _record_reviewed_code(council, hearing, agenda)
    council, snapshot = council.after(agenda), council.snapshot
    fingerprint, last = _fingerprint(council, hearing, case, speech), snapshot.last
    revision = last if last and last.fingerprint == fingerprint else None
    if revision is None and snapshot.settling:
        raise Pause("running", "Waiting for a file to be saved.")
    if council.roster.chair == FILE and speech.minutes.chair != FILE:
        minutes = report.final(council, hearing, case, speech.minutes)
        raise _await_the_chair(council, minutes, fingerprint, agenda)
    if revision is None:
        built = report.final(council, hearing, case, speech.minutes).but(fingerprint=fingerprint)
        if speech.failure:
            reason = f"The chair failed: {speech.failure}. `councild rerun` tries it again."
            built = built.but(status="partial", reason=reason)
        revision = _numbered(council, built)
    _note_the_edit(council, agenda)
    agenda.remember(concluded=True, vetoes=veto.cast(hearing, case), material=council.material)
    record.keep(council.after(agenda), hearing, revision, speech.key, agenda)
    if council.memory.owed:
        agenda.update(owed=False, counted_from=snapshot.latest_attempt, restarts=0)
    return revision.but(ignored_files=(*snapshot.ignored, *hearing.opinions.ignored))


def _thread(council: Council, revision: Report) -> list[WritePage]:
    if revision.thread is None:
        return []
    return _write(
        council, THREAD, "thread", revision, keys.thread(council.question, revision.thread)
    )


def publish(council: Council, revision: Report, agenda: Agenda) -> None:
    """Put the revision's pages in the folder, if they are not there, and then in the corpus."""
    by_hand = council.roster.chair == FILE
    path = PROPOSED if by_hand else CHAIR
    if _place(council, path, revision.fingerprint):
        agenda.actions.append(WriteOutputs(revision))
        if revision.debate:
            key = keys.deliberation(council.question, revision)
            agenda.actions += _write(council, DELIBERATION, "deliberation", revision, key)
        agenda.actions += _thread(council, revision)
        # CHAIR.md comes last, so that a crash before it repeats the rest.
        agenda.actions += _write(council, path, "chair", revision, revision.fingerprint)
    else:
        agenda.actions += _thread(council, revision) if THREAD not in council.pages else []
        if not by_hand and CHAIR in council.pages and council.pages[CHAIR].ours:
            agenda.actions += _take_down(council, PROPOSED)
    agenda.pause_for_writes()
    if council.request.corpus == "append" and revision.status == "decided":
        agenda.actions += _for_the_corpus(council, revision)


def _for_the_corpus(council: Council, revision: Report) -> Iterator[AddToCorpus]:
    """The research, each revision and an accepted plan, once each."""
    pages, current = council.pages, council.current
    notes = {"research": RESEARCH, f"revision-{revision.revision}": council.record_file}
    if PLAN in pages and pages[PLAN].had(current.accepted_plan):
        notes[f"plan-{current.accepted_plan[:8]}"] = PLAN
    # In research, a sitting's page also takes the place of the one before, whose claims may fall.
    follows = council.request.follows if current.earlier and current.earlier.claims else None
    older = (council.snapshot.name, *filter(None, [follows]))
    for name, path in notes.items():
        if path in pages and name not in current.shelved:
            yield AddToCorpus(name, pages[path].text, older * (path == council.record_file))


def retract(council: Council, hearing: Hearing, pause: Pause, agenda: Agenda) -> None:
    """A look that ends short of a verdict may not leave an old one standing as current."""
    last, concluded = council.snapshot.last, council.current.concluded
    if council.snapshot.settling:
        return
    if pause.status in ("stale", "over-budget") and last and concluded:
        stale = last.but(status="stale", reason=pause.reason)
        path = PROPOSED if council.roster.chair == FILE else CHAIR
        agenda.actions += _write(council, path, "chair", stale, keys.stale(last.fingerprint))
    elif pause.status in ("no-quorum", "waiting") and not hearing.opinions.quorum.met:
        agenda.actions += _take_down(council, CHAIR, PROPOSED, THREAD)
    has_no_bridge = council.request.council and not (hearing.ballots or concluded)
    if pause.status == "no-quorum" and has_no_bridge:
        aborted = _aborted(council, hearing)
        if not last or last.fingerprint != aborted.fingerprint:
            agenda.actions += [WriteOutputs(aborted), EnterRevision(aborted)]


def _aborted(council: Council, hearing: Hearing) -> Report:
    ended = max((attempt.ended or 0 for attempt in council.snapshot.attempts), default=0)
    last, reason = council.snapshot.last, "No bridge completed."
    return report.interim(council, hearing, Pause("no-quorum", reason)).but(
        status="ABORTED",
        abort_reason=reason,
        revision=last.revision if last else 0,
        fingerprint=keys.aborted(council.question, ended),
        timestamp=report.moment(max(ended, council.current.started)),
    )
