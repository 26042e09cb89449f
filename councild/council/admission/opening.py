"""These steps start every look. They settle whether the council may sit, on what, and with whom.

Each only changes what is remembered, or raises `Pause`. The first stage after them is `framing`.
"""

from collections.abc import Iterator
from difflib import get_close_matches

from councild.council import keys, modes
from councild.council.admission import consent, orders
from councild.council.seats import roster, scope
from councild.council.state import Agenda, Council, Pause
from councild.model.plan import Archive, Cancel
from councild.model.request import CLERK, FILE
from councild.model.session import CHAIR, PLAN, PROPOSED, QUESTIONS, RESEARCH, Proceedings, Seal


def obey_orders(council: Council, agenda: Agenda) -> None:
    for order in council.snapshot.orders:
        agenda.memory = orders.obey(agenda.memory, order, council.snapshot)


def _verdict_in_folder(council: Council, question: str) -> Seal | None:
    seals = (council.pages[path].seal for path in (CHAIR, PROPOSED) if path in council.pages)
    return next((x for x in seals if x and x.revision and x.request == question), None)


def _begin(council: Council, question: str, agenda: Agenda) -> None:
    """Start on a new question. If the folder holds its verdict, carry on from there."""
    agenda.update(
        questions=tuple(dict.fromkeys((*council.memory.questions, question))),
        current=Proceedings(question=question, started=council.now, sends_back=True),
    )
    if verdict := _verdict_in_folder(council, question):
        seats = roster.choose(council.snapshot.request, council.snapshot, launching=False)
        agenda.update(owed=False)
        agenda.remember(concluded=True, started=verdict.started, roster=seats)


def _change_question(council: Council, question: str, agenda: Agenda) -> None:
    memory, snapshot = council.memory, council.snapshot
    decided_there = _verdict_in_folder(council, question) is not None
    if not memory.owed and decided_there and question not in memory.questions and not memory.claim:
        # Someone else asked a new question and pushed its verdict.
        agenda.update(approved=False, owed=True)
        raise consent.held(council.snapshot.name)
    if not memory.owed and not decided_there:
        raise Pause(
            "stale", "The question changed after the verdict. Undo that, or `councild rerun`."
        )
    paid = any(attempt.stage != "frame" for attempt in council.calls)
    if paid and not council.current.concluded:
        if memory.restarts >= snapshot.limits.auto_revisions:
            raise Pause("stale", "The question keeps changing. `councild rerun` when it is final.")
        agenda.update(restarts=memory.restarts + 1)
    _begin(council, question, agenda)


def take_up_the_question(council: Council, agenda: Agenda) -> None:
    snapshot = council.snapshot
    if council.memory.cancelled:
        agenda.actions += [Cancel(a.id) for a in snapshot.attempts if a.result is None]
        raise Pause("cancelled", "`councild rerun` carries on with what was paid for.")
    if snapshot.problem:
        raise Pause("invalid", snapshot.problem)
    if snapshot.request.draft:
        raise Pause("draft", "Remove `draft: true` from CONTEXT.md to start.")
    agenda.update(shapes=council.memory.shapes | {snapshot.request.key: keys.first_shape(snapshot)})
    if (question := keys.question(snapshot)) != council.question:
        _change_question(council, question, agenda)


def _dates(council: Council) -> dict[str, str]:
    """Which question each person's file answers. In a copied folder, the seals say."""
    known, question, pages = council.memory.written_for, council.question, council.pages.values()
    others = (page.seal.request for page in pages if page.seal and page.seal.request != question)
    asked = question if council.snapshot.memory.questions else next(others, question)
    theirs = {page.version: page for page in pages if not page.ours}
    # A text that has left its old name was renamed. One that is still there was typed again.
    moved = {key.partition(" ")[0]: was for key, was in known.items() if key not in theirs}
    return {
        key: known.get(key) or moved.get(page.sha256) or moved.get(page.twin, asked)
        for key, page in theirs.items()
    }


def clear_away(council: Council, agenda: Agenda) -> None:
    """Stop and archive whatever answers another question. A person's councillor file stays."""
    agenda.update(written_for=_dates(council))
    for attempt in council.snapshot.attempts:
        if attempt.result is None and attempt.question != council.question:
            agenda.actions.append(Cancel(attempt.id))
    for page in council.pages.values():
        seal = page.seal
        if not seal or seal.request == council.question or page.path in council.snapshot.settling:
            continue
        is_theirs = not page.ours and seal.file.split("/")[0] not in ("reviews", "readings")
        if page.path in (QUESTIONS, RESEARCH, PLAN) or not is_theirs:
            agenda.actions.append(Archive(page.path))
    agenda.pause_for_writes()


def _unknown_runtimes(council: Council) -> Iterator[tuple[str, str]]:
    request, enabled = council.request, list(council.snapshot.profiles)
    if council.has_begun and any(
        page.seal and page.seal.runtime for page in council.pages.values()
    ):
        return  # It has sat already, perhaps where that runtime is enabled: the seat is skipped.
    named = [
        *(("seats", seat.runtime, [FILE]) for seat in request.seats),
        ("runtime", request.runtime, [FILE]),
        ("chair", request.chair, [FILE, CLERK]),
        ("implementer", request.implementer, [FILE]),
    ]
    for key, name, special in named:
        if name and name not in (choices := enabled + special):
            near = "".join(f"Did you mean `{n}`? " for n in get_close_matches(name, choices, 1))
            fix = f"{near}Use one of {', '.join(choices)}, or enable it with `councild setup`."
            yield key, f"the runtime `{name}` is not enabled. {fix}"


def _senseless(council: Council) -> Iterator[tuple[str, str]]:
    request = council.request
    mode = scope.derive(request, council.snapshot.personas).mode
    used = {
        "options": request.options,
        "answer": request.answer,
        "weight": any(seat.weight != 1 for seat in request.seats),
        "implementer": request.implementer,
        "examine": request.examine,
        "fixes": request.fixes,
        "result_of": request.result_of,
    }
    for key in modes.PARTICULAR:
        if used[key] and key not in modes.MODES[mode].settings:
            takers = ", ".join(name for name, row in modes.MODES.items() if key in row.settings)
            fix = f"Remove it, or use a mode that has it: {takers}."
            yield (
                "seats" if key == "weight" else key,
                f"`{key}` means nothing in {mode} mode. {fix}",
            )
    if request.short_circuit and not council.depth.challenges:
        yield "short_circuit", f"{request.depth} depth has no challenge to skip. Remove the key."
    if request.fallback and not request.council:
        yield "fallback", "`fallback` picks one bridge of a deep council. Add `council: deep`."
    if request.members and request.members < len(request.seats):
        yield "members", f"`seats` names more than {request.members}. Remove `members`."


def choose_seats(council: Council, agenda: Agenda) -> None:
    """Choose the roster, or keep the one that has been at work."""
    request, snapshot, kept = council.request, council.snapshot, council.current.roster
    framed = keys.framing(roster.frames_in(snapshot).values())
    if kept and (kept.key, kept.framed) == (keys.roster(request), framed):
        runtimes = {seat.runtime for seat in kept.seats} - {FILE}
        # Its models' seats fell to people while no runtime was enabled, and may now go back.
        has_lost_models = not runtimes and any(call.stage == "opinion" for call in council.calls)
        is_at_work = council.calls and runtimes <= snapshot.profiles.keys() and not has_lost_models
        if is_at_work or not council.memory.owed:
            return
    for key, cause in (*_unknown_runtimes(council), *_senseless(council)):
        line = f", line {request.lines[key]}" if key in request.lines else ""
        raise Pause("invalid", f"CONTEXT.md{line}: {cause}")
    chosen = roster.choose(request, snapshot)
    agenda.remember(roster=chosen.but(seats=()) if request.fixes else chosen)
