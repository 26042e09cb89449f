"""This stage is round 1: blind opinions from seats, walk-ins and bridges, up to a quorum.

`asking` makes each seat's job, and `jobs/attempts.py` says how it stands. The next stage is
`debate`.
"""

from collections.abc import Sequence
from dataclasses import replace

from councild.council.hearing import Opinions, Transcriptions, answers
from councild.council.jobs import rounds
from councild.council.outcomes import veto
from councild.council.outcomes.doubts import unread
from councild.council.seats import naming, quorum, seating
from councild.council.stages import asking, bridges
from councild.council.stages.asking import Uncounted
from councild.council.state import Agenda, Council, Pause, SeatState
from councild.model.opinion import ABSTAIN
from councild.model.request import FILE


def _misplaced(council: Council) -> list[seating.Passed]:
    """People's files in subfolders, where no seat is looked for."""
    seats = council.roster.seats
    folders = {f"bridges/{seat.name}" for seat in seats if seat.members}
    replies = {f"{seat.name}.md" for seat in seats if seat.runtime != FILE} | {"chair.md"}
    replies |= set(map(naming.portable, replies))
    found = []
    for page in council.pages.values():
        folder, _, file = page.path.rpartition("/")
        is_reply = folder.startswith("reviews") and file in replies
        if folder and not (page.seal or is_reply or folder in (*folders, "readings")):
            found.append(seating.Passed(page, "only a file beside CONTEXT.md can be a seat"))
    return found


def _ask_everyone(
    council: Council, transcribed: Transcriptions, agenda: Agenda
) -> tuple[list[SeatState], list[Uncounted]]:
    seats = council.roster.seats
    found = seating.seat_files(seats, {**council.pages, **transcribed.pages}, "", council.form)
    uncounted = [asking.passed_over(council, each) for each in _misplaced(council)]
    states: dict[str, SeatState] = {}
    withhold = False  # In a blind council, until every file seat has answered.
    for seat in sorted(seats, key=lambda seat: seat.runtime != FILE):
        page = found.filled.get(seat.name)
        if seat.members:
            state, inside = bridges.hold(council, seat, page, agenda, withhold=withhold)
            uncounted += [
                Uncounted(each.omission, each.is_unread or unread.has_only_a_veto(each.state))
                for each in inside
            ]
        else:
            state = agenda.note(asking.ask(council, seat, page, withhold=withhold))
        states[seat.name] = state
        if seat.runtime == FILE and state.status in ("pending", "unclear"):
            is_over = council.is_overdue or council.current.concluded
            withhold = council.request.blind and not is_over
    extra, rest = asking.walk_ins(council, found, len(seats), None, agenda)
    return [*(states[seat.name] for seat in seats), *extra], uncounted + rest


def _without_quorum(council: Council, first: Opinions) -> Pause:
    needed = first.quorum
    count = f"{needed.received} of the {needed.required} opinions needed"
    if council.is_overdue:
        return Pause("no-quorum", f"The deadline passed with {count}.")
    if not first.states and council.request.council:
        return Pause("no-quorum", "Every bridge is disabled in .bridge-settings.json.")
    hoped = [state for state in first.states if state.status in ("pending", "unclear")]
    lost = set(needed.awaited) - {state.seat.name for state in hoped}
    if any(seat.suggested for seat in council.roster.seats) and not needed.awaited:
        return Pause("waiting", f"Waiting for councillor files: {count}.")
    if hoped and not lost and needed.received + len(hoped) >= needed.required:
        files = [state.path for state in hoped if state.page or state.seat.runtime == FILE]
        return Pause("waiting", f"Waiting for {', '.join(files)}.")
    if len(first.states) < needed.required:
        remedy = "Add a seat or another councillor's file, or set a lower `quorum`."
        return Pause("no-quorum", f"It has {count}, and too few seats. {remedy}")
    if needed.received < needed.required:
        return Pause("no-quorum", f"It has {count}.")
    if all(answer.stance == ABSTAIN for answer in first.ballots):
        return Pause("no-quorum", "Every seat that answered has abstained.")
    if lost:
        return Pause("no-quorum", f"A required seat is missing: {', '.join(sorted(lost))}.")
    return Pause(
        "no-quorum", "Only one model family answered. To accept that, set `single_model: true`."
    )


def _why_wait(
    council: Council, first: Opinions, awaited: Sequence[str], transcribed: Transcriptions
) -> Pause | None:
    if awaited:
        return rounds.progress("opinions", first.states, (*awaited, *first.quorum.awaited))
    if being_read := [path for path, state in transcribed.states.items() if state.active]:
        return Pause("running", f"Transcribing {', '.join(being_read)}.")
    halted = [state for state in first.states if state.seat.members and state.status == "halted"]
    may_ask = council.snapshot.attended and council.memory.owed and not council.current.skip_halted
    if halted and may_ask:
        causes = "; ".join(f"{state.seat.name} ({state.reason})" for state in halted)
        return Pause("waiting", f"A bridge needs a person: {causes}")
    return None if first.quorum.met else _without_quorum(council, first)


def gather(council: Council, transcribed: Transcriptions, agenda: Agenda) -> Opinions:
    states, uncounted = _ask_everyone(council, transcribed, agenda)
    unseated = [each.state for each in uncounted if each.state]
    vetoes = veto.follow(council, states, unseated, agenda)
    count, deadline = quorum.assess(council, states), council.deadline
    wait = rounds.wait(council, "opinions", states, agenda, quorate=count.met, deadline=deadline)
    agenda.launches += wait.launches
    if deadline is not None and (wait.awaited or not count.met):
        agenda.wake(deadline)
    stances = {ballot.name: ballot.stance for ballot in answers(states)}
    first = Opinions(
        states=wait.states,
        quorum=count,
        first_stances=stances | council.current.first_stances,
        vetoes=vetoes,
        ignored=tuple(each.omission for each in uncounted),
        unread=tuple(each.omission for each in uncounted if each.is_unread),
    )
    if pause := agenda.pending_writes or _why_wait(council, first, wait.awaited, transcribed):
        return replace(first, pause=pause)
    agenda.remember(first_stances=first.first_stances)
    return first
