"""Revisions: publishing a verdict, saying what changed, and taking back one that has lapsed."""

from collections.abc import Iterator
from datetime import datetime

from councild.council.outcomes import report, veto
from councild.council.seats import seating
from councild.council.sitting import Pause, Sitting
from councild.council.stages import chair, doubts, record
from councild.model.base import MAX_FILE_BYTES, utf8_size
from councild.model.plan import (
    AddToCorpus,
    Archive,
    EnterRevision,
    IdentifyCode,
    WriteOutputs,
    WritePage,
)
from councild.model.report import Case, Report, Status
from councild.model.request import FILE
from councild.model.session import CHAIR, DELIBERATION, PLAN, PROPOSED, RESEARCH
from councild.model.wording import some


def _place(s: Sitting, path: str, key: str) -> str | None:
    """Where a page must be written, if it must. Beside a person's version, never over it."""
    page = s.pages.get(path)
    is_there = page and page.seal and page.seal.job == key
    is_too_long = page and page.ours and utf8_size(page.text) > MAX_FILE_BYTES
    if path in s.snapshot.settling or (is_there and not is_too_long):
        return None
    if page is None or page.ours or path.endswith(".proposed.md"):
        return path
    return _place(s, path.removesuffix(".md") + ".proposed.md", key)


def _issue(s: Sitting, path: str, template: str, shown: Report, key: str) -> None:
    if place := _place(s, path, key):
        seal = s.seal(place, key).but(
            revision=shown.revision, at=shown.timestamp, started=int(s.current.started)
        )
        s.actions.append(WritePage(seal, template, shown))


def _take_down(s: Sitting, *paths: str) -> None:
    for path in paths:
        page = s.pages.get(path)
        if page and page.ours and page.seal and page.seal.file == path:
            s.actions.append(Archive(path))


def _changes(s: Sitting, now: Report, before: Report | None) -> Iterator[str]:
    """What differs from the last revision, and whose file it was."""
    if before is None:  # It was made on another machine, and names the files it used.
        if page := s.pages.get(CHAIR):
            changed = (seat for seat in now.seats if seat.sha256 and seat.sha256 not in page.text)
            yield from (f"{seat.file} is new or was edited." for seat in changed)
        return
    if before.question != now.question or not s.current.concluded:
        yield "The question changed."
        return
    then = {seat.name: seat for seat in before.seats if seat.sha256}
    for seat in (seat for seat in now.seats if seat.sha256):
        was = then.pop(seat.name, None)
        if was is None:
            yield f"{seat.file} arrived ({seat.stance})."
        elif was.sha256 != seat.sha256:
            move = f": {was.stance} became {seat.stance}" if was.stance != seat.stance else ""
            yield f"{seat.file} changed{move}."
        elif was.weight != seat.weight:
            yield f"The weight of {seat.name} changed in CONTEXT.md."
    yield from (f"{seat.file} no longer counts." for seat in then.values())
    parts = {
        "debate": "debate",
        "veto": "veto",
        "reviewed": "code under review",
        "doubts": "doubts",
    }
    for field, name in parts.items():
        if getattr(before, field) != getattr(now, field):
            yield f"The {name} changed."
    if before.headline != now.headline:
        yield f"The outcome was “{before.headline}”."


def _new_revision(s: Sitting, status: Status, reason: str, fingerprint: str) -> Report:
    last, page = s.snapshot.last, s.pages.get(CHAIR)
    seal = page.seal if page else None
    built = report.build(s, status, reason, decided=True).but(fingerprint=fingerprint)
    if seal and seal.job == fingerprint:  # Made on another machine, or another branch.
        return built.but(revision=seal.revision, timestamp=seal.at)
    number = max(last.revision if last else 0, seal.revision if seal else 0) + 1
    # A revision's time names its `.outputs` pair, so no two may share a second.
    earliest = datetime.fromisoformat(last.timestamp).timestamp() + 1 if last else 0
    before = last if last and last.status != "ABORTED" else None
    changes = tuple(_changes(s, built, before)) or ("The chair's synthesis changed.",)
    return built.but(
        revision=number,
        timestamp=report.moment(max(s.now, earliest)),
        changes=changes if number > 1 else (),
    )


def _outcome(s: Sitting) -> tuple[Status, str]:
    if s.chair_failure:
        return "partial", f"The chair failed: {s.chair_failure}. `councild rerun` tries it again."
    found = veto.find(s)
    return "decided", s.case.headline + (", but a veto stands" if found and found.standing else "")


def _fingerprint(s: Sitting) -> str:
    found = veto.find(s)
    readings = (slot.voice for slot in s.transcriptions.values() if slot.voice)
    voices = (*s.ballots, *s.debate, *readings)
    used = sorted((voice.page.path, voice.page.sha256) for voice in voices)
    vetoed = found and (veto.name(found), found.overridden)
    # Not their whole text, which may tell of a call that is still on its way.
    doubted = [(doubt.kind, doubt.text.partition(":")[0]) for doubt in s.case.doubts]
    code = [s.current.reviewed.sha256] if s.current.reviewed else []
    outcome = s.case.headline, bool(s.chair_failure), vetoed
    return s.key(used, s.synthesis, *outcome, *doubted, *code)


def _name_the_code(s: Sitting) -> None:
    """People read the project itself, so what they reviewed is what is there at the verdict."""
    by_models = any(voice.launched for voice in s.ballots)
    if not s.is_about_code or s.current.reviewed or by_models or s.snapshot.obstacle:
        return
    if s.snapshot.code_now:
        s.remember(reviewed=s.snapshot.code_now)
    elif s.memory.owed:
        s.actions.append(IdentifyCode(s.request.artifacts, s.request.diff))
        s.catch_up()


def settle_unreadable(s: Sitting) -> None:
    """Decide a change of which no model could be shown anything, unless people are to review it."""
    material = s.snapshot.exports.get(s.export, s.current.material)
    is_bare = material.empty and not material.missing and (material.routine or material.unseen)
    if not (is_bare and s.request.diff and s.mode.whole_project):
        return
    found = seating.seat_files(s.roster.seats, s.pages, "", s.form)
    runtimes = (s.roster.chair, *(seat.runtime for seat in s.roster.seats))
    if FILE in runtimes or found.filled or found.others or found.passed:
        return
    s.remember(material=material, reviewed=s.snapshot.code_now or s.current.reviewed)
    if material.unseen:
        s.case = Case(verdict="PASS", headline="PASS: nothing could be reviewed")
    else:
        grounds = f"Only {some(material.routine)} changed, which no reviewer reads."
        s.case = Case(verdict="PASS", headline="PASS: nothing needed review", grounds=grounds)
    doubts.weigh(s)
    decide(s)


def decide(s: Sitting) -> None:
    """Make a revision of what the stages found, unless the last one says the same."""
    _name_the_code(s)
    fingerprint, last = _fingerprint(s), s.snapshot.last
    same = last if last and last.fingerprint == fingerprint else None
    if same is None and s.snapshot.settling:
        raise Pause("running", "Waiting for a file to be saved.")
    if s.roster.chair == FILE and not chair.written_by_hand(s):
        verb = "bring CHAIR.md up to date" if s.current.chaired else "write CHAIR.md"
        reason = f"Waiting for the chair to {verb}. The clerk's minutes are in {PROPOSED}."
        _take_down(s, CHAIR)
        _issue(s, PROPOSED, "chair", report.build(s, "waiting", reason, decided=True), fingerprint)
        raise Pause("waiting", reason)
    s.revision = same or _new_revision(s, *_outcome(s), fingerprint)
    s.remember(concluded=True, vetoes=veto.standing(s), material=s.material)
    record.keep(s, s.revision, report.absent(s), is_new=same is None)
    if s.memory.owed:
        s.memory = s.memory.but(owed=False, counted_from=s.snapshot.latest_attempt, restarts=0)


def publish(s: Sitting, revision: Report) -> None:
    """Put the revision's pages in the folder, if they are not there."""
    by_hand = s.roster.chair == FILE
    path = PROPOSED if by_hand else CHAIR
    if _place(s, path, revision.fingerprint):
        s.actions.append(WriteOutputs(revision))
        if revision.debate:
            used = [seat.sha256 for seat in revision.seats]
            key = s.key(revision.model_dump()["debate"], used)
            _issue(s, DELIBERATION, "deliberation", revision, key)
        # CHAIR.md comes last, so that a crash before it repeats the rest.
        _issue(s, path, "chair", revision, revision.fingerprint)
    elif not by_hand and CHAIR in s.pages and s.pages[CHAIR].ours:
        _take_down(s, PROPOSED)
    s.catch_up()


def append_to_corpus(s: Sitting, revision: Report) -> None:
    """Add the research, each revision and an accepted plan, once each."""
    if s.request.corpus != "append" or revision.status != "decided":
        return
    notes = {"research": RESEARCH, f"revision-{revision.revision}": s.record_file}
    if PLAN in s.pages and s.pages[PLAN].sha256 == s.current.accepted_plan:
        notes[f"plan-{s.current.accepted_plan[:8]}"] = PLAN
    for name, path in notes.items():
        if path in s.pages and name not in s.current.shelved:
            s.actions.append(AddToCorpus(name, s.pages[path].text))


def retract(s: Sitting, pause: Pause) -> None:
    """A look that ends short of a verdict may not leave an old one standing as current."""
    last = s.snapshot.last
    if s.revision or s.snapshot.settling:
        return
    if pause.status in ("stale", "over-budget") and last and s.current.concluded:
        stale = last.but(status="stale", reason=pause.reason)
        path = PROPOSED if s.current.roster and s.current.roster.chair == FILE else CHAIR
        _issue(s, path, "chair", stale, f"{last.fingerprint}-stale")
    elif pause.status in ("no-quorum", "waiting") and not s.quorum.met:
        _take_down(s, CHAIR, PROPOSED)
    if pause.status == "no-quorum" and s.request.council and not (s.ballots or s.current.concluded):
        _abort(s, last)


def _abort(s: Sitting, last: Report | None) -> None:
    ended = max((attempt.ended or 0 for attempt in s.snapshot.attempts), default=0)
    reason = "No bridge completed."
    aborted = report.build(s, "no-quorum", reason).but(
        status="ABORTED",
        abort_reason=reason,
        revision=last.revision if last else 0,
        fingerprint=s.key("aborted", ended),
        timestamp=report.moment(max(ended, s.current.started)),
    )
    if not last or last.fingerprint != aborted.fingerprint:
        s.actions += [WriteOutputs(aborted), EnterRevision(aborted)]
