"""The start of every look: may this council sit, on which question, and with whom?"""

from collections.abc import Iterator
from difflib import get_close_matches

from councild.council import modes, question
from councild.council.seats import roster, scope
from councild.council.sitting import Pause, Sitting
from councild.council.stages import consent, orders
from councild.model.plan import Archive, Cancel
from councild.model.request import CLERK, FILE
from councild.model.session import CHAIR, PLAN, PROPOSED, QUESTIONS, RESEARCH, Proceedings, Seal


def _verdict_in_folder(s: Sitting) -> Seal | None:
    seals = (s.pages[path].seal for path in (CHAIR, PROPOSED) if path in s.pages)
    return next((x for x in seals if x and x.revision and x.request == s.question_key), None)


def _begin(s: Sitting) -> None:
    """Take up a question. If the folder holds its verdict, carry on from there."""
    questions = tuple(dict.fromkeys((*s.memory.questions, s.question_key)))
    s.memory = s.memory.but(
        questions=questions, current=Proceedings(question=s.question_key, started=s.now)
    )
    if verdict := _verdict_in_folder(s):
        s.memory = s.memory.but(owed=False)
        s.remember(
            concluded=True,
            started=verdict.started,
            roster=roster.choose(s.request, s.snapshot, launching=False),
        )


def _follow_the_question(s: Sitting) -> None:
    before = s.current
    if before.question == s.question_key:
        return
    decided_there = _verdict_in_folder(s) is not None
    is_new = s.question_key not in s.memory.questions
    if not s.memory.owed and decided_there and is_new and not s.memory.claim:
        # Someone else asked a new question and pushed its verdict.
        s.memory = s.memory.but(approved=False, owed=True)
        raise consent.held(s)
    paid = any(attempt.question == before.question for attempt in s.snapshot.attempts)
    if not s.memory.owed and not decided_there:
        s.question_key = before.question
        raise Pause(
            "stale", "The question changed after the verdict. Undo that, or `councild rerun`."
        )
    if paid and not before.concluded:
        if s.memory.restarts >= s.snapshot.limits.auto_revisions:
            s.question_key = before.question
            raise Pause("stale", "The question keeps changing. `councild rerun` when it is final.")
        s.memory = s.memory.but(restarts=s.memory.restarts + 1)
    _begin(s)


def _date_files(s: Sitting) -> None:
    """Note which question each person's file answers. In a copied folder, the seals say."""
    known = s.memory.written_for
    others = (
        p.seal.request for p in s.pages.values() if p.seal and p.seal.request != s.question_key
    )
    asked = s.question_key if s.snapshot.memory.questions else next(others, s.question_key)
    theirs = {page.version: page for page in s.pages.values() if not page.ours}
    # A text that has left its old name was renamed. One that is still there was typed again.
    moved = {key.partition(" ")[0]: was for key, was in known.items() if key not in theirs}
    dated = {key: known.get(key) or moved.get(page.sha256, asked) for key, page in theirs.items()}
    s.memory = s.memory.but(written_for=dated)


def _clear_away(s: Sitting) -> None:
    """Stop and archive whatever answers another question. A person's councillor file stays."""
    for attempt in s.snapshot.attempts:
        if attempt.result is None and attempt.question != s.question_key:
            s.actions.append(Cancel(attempt.id))
    for page in s.pages.values():
        foreign = page.seal and page.seal.request != s.question_key
        theirs = (
            not page.ours
            and page.seal
            and page.seal.file.split("/")[0] not in ("reviews", "readings")
        )
        working_paper = page.path in (QUESTIONS, RESEARCH, PLAN)
        if foreign and (working_paper or not theirs) and page.path not in s.snapshot.settling:
            s.actions.append(Archive(page.path))


def admit(s: Sitting) -> None:
    snapshot = s.snapshot
    for order in snapshot.orders:
        s.memory = orders.obey(s.memory, order, snapshot)
    consent.check_request(s)
    if s.memory.cancelled:
        s.actions += [Cancel(a.id) for a in snapshot.attempts if a.result is None]
        raise Pause("cancelled", "`councild rerun` carries on with what was paid for.")
    if snapshot.problem:
        raise Pause("invalid", snapshot.problem)
    if s.request.draft:
        raise Pause("draft", "Remove `draft: true` from CONTEXT.md to start.")
    first_asked = {s.request.key: question.first_shape(snapshot)}
    s.memory = s.memory.but(shapes=s.memory.shapes | first_asked)
    _follow_the_question(s)
    _date_files(s)
    _clear_away(s)
    s.catch_up()


def _unknown_runtimes(s: Sitting) -> Iterator[tuple[str, str]]:
    request, enabled = s.request, list(s.snapshot.profiles)
    if any(page.seal and page.seal.runtime for page in s.pages.values()):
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


def _senseless(s: Sitting) -> Iterator[tuple[str, str]]:
    request = s.request
    mode = scope.derive(request, s.snapshot.personas).mode
    used = {
        "options": request.options,
        "answer": request.answer,
        "weight": any(seat.weight != 1 for seat in request.seats),
        "implementer": request.implementer,
    }
    for key in modes.PARTICULAR:
        if used[key] and key not in modes.MODES[mode].settings:
            takers = ", ".join(name for name, row in modes.MODES.items() if key in row.settings)
            fix = f"Remove it, or use a mode that has it: {takers}."
            yield (
                "seats" if key == "weight" else key,
                f"`{key}` means nothing in {mode} mode. {fix}",
            )
    if request.short_circuit and not s.depth.challenges:
        yield "short_circuit", f"{request.depth} depth has no challenge to skip. Remove the key."
    if request.fallback and not request.council:
        yield "fallback", "`fallback` picks one bridge of a deep council. Add `council: deep`."
    if request.members and request.members < len(request.seats):
        yield "members", f"`seats` names more than {request.members}. Remove `members`."


def convene(s: Sitting) -> None:
    """Choose the roster, or keep the one that has been at work."""
    if amendment := s.current.amendment:
        s.request = s.request.but(**amendment.model_dump())
    kept = s.current.roster
    if kept and kept.key == roster.key(s.request):
        runtimes = {seat.runtime for seat in kept.seats} - {FILE}
        at_work = any(attempt.question == s.question_key for attempt in s.snapshot.attempts)
        if not s.memory.owed or (at_work and runtimes <= s.snapshot.profiles.keys()):
            s.roster = kept
            return
    for key, cause in (*_unknown_runtimes(s), *_senseless(s)):
        line = f", line {s.request.lines[key]}" if key in s.request.lines else ""
        raise Pause("invalid", f"CONTEXT.md{line}: {cause}")
    s.roster = roster.choose(s.request, s.snapshot)
    s.remember(roster=s.roster)
