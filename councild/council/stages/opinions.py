"""Round 1: blind opinions from launched seats, file seats, walk-ins and bridges, up to a quorum."""

from dataclasses import replace

from councild.council.jobs import attempts, exhibits, rounds
from councild.council.outcomes import clerk, veto
from councild.council.seats import quorum, roster, seating
from councild.council.sitting import Pause, SeatState, Sitting
from councild.council.stages import chair, doubts
from councild.council.transcript import Transcript
from councild.model.base import MAX_SEATS, slug
from councild.model.material import Omission
from councild.model.opinion import ABSTAIN
from councild.model.plan import Job
from councild.model.report import SeatStatus
from councild.model.request import FILE, Seat, SeatRequest
from councild.model.session import RESEARCH, Exhibit, Page

_ALWAYS = ("evidence", "would_change", "open_questions", "confidence", "confidence_reason")


def _background(s: Sitting) -> tuple[Exhibit, ...]:
    return tuple(exhibits.prose(note.label, note.text) for note in s.snapshot.background)


def job(s: Sitting, seat: Seat, bridge: Seat | None = None) -> Job:
    folder, owner = (f"bridges/{bridge.name}/", bridge.name) if bridge else ("", seat.name)
    path, take = f"{folder}{seat.name}.md", s.current.takes.get(f"seat:{owner}", 0)
    note = s.current.notes.get(f"seat:{owner}", "")
    cast = s.current.vetoes.get(seat.name, "") if take and not bridge else ""

    def shows() -> tuple[Exhibit, ...]:
        shown = _background(s)
        if research := s.pages.get(RESEARCH):
            shown += (exhibits.prose("Research gathered for this council", research.text),)
        if note and (earlier := s.pages.get(path)):
            shown += (exhibits.file("Your earlier answer", earlier, spared=True),)
        if cast:
            shown += (Exhibit("The veto that you cast earlier", cast),)
        return shown

    return Job(
        key=s.key("opinion", path, take, note),
        stage="opinion",
        seat=seat,
        path=path,
        title=seat.title,
        asks=(
            "summary",
            "analysis",
            *s.form.gives,
            *_ALWAYS,
            *veto.asks(s, seat, cast=bool(cast)),
            "unable",
        ),
        shows=shows,
        note=note,
        sees="pack",
        replaces="any" if take else "nothing",
        understudy=None if bridge else _understudy(s, seat),
    )


def _understudy(s: Sitting, seat: Seat) -> str | None:
    """A veto is not lost with one runtime, unless the request asked for that runtime."""
    request = s.request
    pinned = (
        request.runtime
        or request.single_model
        or any(wish.runtime and slug(wish.name) == seat.name for wish in request.seats)
    )
    return chair.understudy(s, seat.runtime) if seat.veto and not pinned else None


def _walk_ins(
    s: Sitting, found: seating.Seating, seated: int, bridge: Seat | None
) -> list[SeatState]:
    """The files that count though no seat was kept for them. The rest are noted."""
    passed = list(found.passed)
    slots: list[SeatState] = []
    for name, page in found.others.items():
        seat = roster.seat_for(SeatRequest(name=name), s.snapshot.personas)
        slot = attempts.read(s, job(s, seat, bridge), page, claim=False)
        if slot.voice and seated + len(slots) < MAX_SEATS:
            slots.append(replace(slot, walk_in=True))
            continue
        if bridge is None:
            veto.heed(s, slot)
        if slot.voice:
            passed.append(seating.Passed(page, f"past the limit of {MAX_SEATS} seats"))
            continue
        s.ignored.append(Omission(name=page.path, reason=slot.reason))
        if doubts.is_unread(slot):
            s.unread.append(s.ignored[-1])
    _note(s, passed)
    return slots


def _note(s: Sitting, passed: list[seating.Passed]) -> None:
    s.ignored += [each.omission for each in passed]
    s.unread += [each.omission for each in passed if doubts.says_more(each, s.form)]


def _misplaced(s: Sitting) -> list[seating.Passed]:
    """People's files in subfolders, where no seat is looked for."""
    seats = s.roster.seats
    bridges = {f"bridges/{seat.name}" for seat in seats if seat.members}
    replies = {f"{seat.name}.md" for seat in seats if seat.runtime != FILE} | {"chair.md"}
    found = []
    for page in s.pages.values():
        folder, _, file = page.path.rpartition("/")
        is_reply = folder.startswith("reviews") and file in replies
        if folder and not (page.seal or is_reply or folder in (*bridges, "readings")):
            found.append(seating.Passed(page, "only a file beside CONTEXT.md can be a seat"))
    return found


def _bridge(s: Sitting, seat: Seat, page: Page | None, *, withhold: bool) -> SeatState:
    """A bridge is a seat whose answer is the clerk's minutes of a council of its own."""
    own = job(s, seat)
    found = seating.seat_files(seat.members, s.pages, f"bridges/{seat.name}/", s.form)
    wanted = [job(s, member, seat) for member in seat.members]
    convened = found.filled or any(s.attempts(member.key) for member in wanted)
    if page and not convened and attempts.answers(s, page, own):
        return attempts.read(s, own, page)  # A report from elsewhere.
    slots = [
        attempts.pursue(s, j, found.filled.get(j.seat.name), withhold=withhold) for j in wanted
    ]
    slots += _walk_ins(s, found, len(slots), seat)
    voices = tuple(slot.voice for slot in slots if slot.voice)
    waiting = rounds.wait(s, f"bridge {seat.name}", slots, quorate=2 * len(voices) > len(slots))
    idle = SeatState(seat=seat, path=own.path, status="pending")
    if waiting.awaited:
        starts = [slot.began for slot in slots if slot.began is not None]
        return replace(
            idle,
            status="running" if starts or voices else "pending",
            reason=f"{len(voices)} of its {len(slots)} members have answered",
            active=True,
            in_flight=any(slot.in_flight for slot in slots),
            launches=waiting.launches,
            began=min(starts, default=None),
        )
    if not voices:
        statuses = {slot.status for slot in slots}
        status: SeatStatus = "halted" if "halted" in statuses else "skipped"
        reason = "; ".join(dict.fromkeys(slot.reason for slot in slots))
        return replace(idle, status="pending" if "pending" in statuses else status, reason=reason)

    key = s.key("bridge", own.key, [voice.page.gist for voice in voices])
    own = replace(own, key=key, replaces="any" if own.replaces == "any" else "ours")
    if page and attempts.answers(s, page, own):
        slot = attempts.read(s, own, page, max(slot.took for slot in slots))
        families = {voice.family for voice in voices}
        family = families.pop() if len(families) == 1 else None
        return replace(
            slot, voice=slot.voice and replace(slot.voice, members=voices, family=family)
        )
    if page is None and s.current.filled.get(own.path) == key:
        return attempts.pursue(s, own, None)
    if not s.actions:  # Its members' quotes are checked first.
        transcript = Transcript(request=s.request, scope=s.roster.scope, ballots=voices)
        models = {voice.model for voice in voices}
        runtimes = {voice.runtime for voice in voices}
        runtime = runtimes.pop() if len(runtimes) == 1 else seat.runtime
        seal = s.seal(own.path, key, runtime, models.pop() if len(models) == 1 else None)
        s.publish(seal, seat, f"Bridge: {seat.title}", clerk.report_of_bridge(transcript, s.form))
    return replace(idle, status="running", active=True, in_flight=True)


def _hear(s: Sitting) -> list[SeatState]:
    seats = s.roster.seats
    found = seating.seat_files(seats, s.pages, "", s.form)
    _note(s, _misplaced(s))
    slots = {
        seat.name: attempts.pursue(s, job(s, seat), found.filled.get(seat.name))
        for seat in seats
        if seat.runtime == FILE
    }
    unheard = any(slot.status in ("pending", "unclear") for slot in slots.values())
    withhold = s.request.blind and unheard and not quorum.is_overdue(s) and not s.current.concluded
    for seat in seats:
        page = found.filled.get(seat.name)
        if seat.members:
            slots[seat.name] = _bridge(s, seat, page, withhold=withhold)
        elif seat.runtime != FILE:
            slots[seat.name] = attempts.pursue(s, job(s, seat), page, withhold=withhold)
    return [*(slots[seat.name] for seat in seats), *_walk_ins(s, found, len(seats), None)]


def _without_quorum(s: Sitting) -> Pause:
    needed = s.quorum
    count = f"{needed.received} of the {needed.required} opinions needed"
    if quorum.is_overdue(s):
        return Pause("no-quorum", f"The deadline passed with {count}.")
    if not s.slots and s.request.council:
        return Pause("no-quorum", "Every bridge is disabled in .bridge-settings.json.")
    hoped = [slot for slot in s.slots if slot.status in ("pending", "unclear")]
    lost = set(needed.awaited) - {slot.seat.name for slot in hoped}
    if any(seat.suggested for seat in s.roster.seats) and not needed.awaited:
        return Pause("waiting", f"Waiting for councillor files: {count}.")
    if hoped and not lost and needed.received + len(hoped) >= needed.required:
        files = [slot.path for slot in hoped if slot.page or slot.seat.runtime == FILE]
        return Pause("waiting", f"Waiting for {', '.join(files)}.")
    if needed.received < needed.required:
        return Pause("no-quorum", f"It has {count}.")
    if all(voice.stance == ABSTAIN for voice in s.ballots):
        return Pause("no-quorum", "Every seat that answered has abstained.")
    if lost:
        return Pause("no-quorum", f"A required seat is missing: {', '.join(sorted(lost))}.")
    return Pause(
        "no-quorum", "Only one model family answered. To accept that, set `single_model: true`."
    )


def gather(s: Sitting) -> None:
    s.slots = _hear(s)
    for slot in s.slots:
        veto.heed(s, slot)
    veto.keep(s)
    s.ballots = tuple(slot.voice for slot in s.slots if slot.voice)
    s.quorum = quorum.assess(s, s.slots)
    waiting = rounds.wait(s, "opinions", s.slots, quorate=s.quorum.met, deadline=s.deadline)
    s.slots = waiting.slots
    s.launches += waiting.launches
    s.catch_up()
    s.case = s.case_of(s.transcript)
    if s.deadline is not None and (waiting.awaited or not s.quorum.met):
        s.wake(s.deadline)
    if waiting.awaited:
        raise rounds.progress("opinions", s.slots, (*waiting.awaited, *s.quorum.awaited))
    if being_read := [path for path, slot in s.transcriptions.items() if slot.active]:
        raise Pause("running", f"Transcribing {', '.join(being_read)}.")
    halted = [
        f"{x.seat.name} ({x.reason})" for x in s.slots if x.seat.members and x.status == "halted"
    ]
    if halted and s.snapshot.attended and s.memory.owed and not s.current.skip_halted:
        raise Pause("waiting", f"A bridge needs a person: {'; '.join(halted)}")
    if not s.quorum.met:
        raise _without_quorum(s)
    first = {voice.name: voice.stance for voice in s.ballots}
    if not s.current.first_stances.keys() >= first.keys():
        s.remember(first_stances=first | s.current.first_stances)


def research(s: Sitting) -> None:
    """Gather evidence before round 1. With no runtime, the corpus is all the evidence there is."""
    if not s.request.research_first:
        return
    runtime = next((seat.runtime for seat in s.roster.seats if seat.runtime != FILE), None)
    seat = Seat(name="researcher", title="Research", runtime=runtime or FILE)
    if runtime is None:
        if RESEARCH not in s.pages and not s.current.concluded:
            notes = clerk.research_notes(s.snapshot.background)
            s.publish(s.seal(RESEARCH, s.key("research")), seat, seat.title, notes)
        return
    research = Job(
        key=s.key("research"),
        stage="research",
        seat=seat,
        path=RESEARCH,
        title=seat.title,
        asks=("summary", "observations", "open_questions"),
        shows=lambda: _background(s),
        sees="pack",
    )
    for slot in rounds.hold(s, "research", [research], [seat.name]):
        if slot.voice is None:
            s.skipped["research"] = slot.reason
    s.rounds.pop("research", None)  # It is no part of the debate.
