"""Doubts: a pass is earned, so any step that could not do its job says so here.

`weigh` gathers them once the debate is over, and `applied` is the only place where they change an
outcome. A doubt must be rare, and its remedy must be one step that works.
"""

from collections.abc import Iterator

from councild.council.modes import Form
from councild.council.outcomes import review, veto
from councild.council.seats.seating import Passed
from councild.council.sitting import SeatState, Sitting
from councild.council.transcript import Answer
from councild.model.base import letters
from councild.model.opinion import ABSTAIN, GRAVE, Reading
from councild.model.report import Case, Doubt
from councild.model.request import FILE
from councild.model.session import Page
from councild.model.wording import count, some

MOST_OF_A_KIND = 20
_HARMLESS = ("", ABSTAIN, "support", "recommendation")


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 200 else f"{line[:200]}…"


def is_unread(slot: SeatState) -> bool:
    """Whether a file that gives no vote may be meant to."""
    page = slot.page
    if page is None or slot.status != "unclear":
        return False
    reading = page.reading
    is_understood = reading.opinion.unable or reading.opinion.veto or reading.opinion.veto_lifted
    return bool(reading.problem or reading.unread or (page.text.strip() and not is_understood))


def _objections(reading: Reading, form: Form, *, strictly: bool) -> set[str]:
    opinion = reading.opinion
    said = {
        opinion.veto,
        *(f.title for f in opinion.findings if f.severity in GRAVE and not f.withdrawn),
    }
    if form.needs == "findings":
        said |= {review.stated(opinion) or "PASS", *(opinion.ungraded if strictly else ())} - {
            "PASS"
        }
    elif (form.sides or form.needs == "recommendations") and form.stance(opinion) not in _HARMLESS:
        said.add(form.stance(opinion))
    if strictly:
        said |= {reading.problem, *(part.text for part in reading.unread)}
    return set(map(letters, said)) - {""}


def may_object(page: Page, form: Form) -> bool:
    return bool(_objections(page.reading, form, strictly=True))


def says_more(passed: Passed, form: Form) -> bool:
    """Whether a file that was passed over may object to something that its original does not."""
    page, original = passed.page, passed.original
    if page.reading.draft or (original and original.gist == page.gist and page.text):
        return False
    if not page.text and page.reading.problem:  # It could not be opened.
        return True
    known = _objections(original.reading, form, strictly=True) if original else set()
    return bool(_objections(page.reading, form, strictly=original is not None) - known)


def _speakers(s: Sitting) -> list[Answer]:
    """What code computed for a bridge is no statement, so its members speak for it."""
    return [
        speaker
        for voice in s.ballots
        for speaker in (
            voice.members if voice.members and voice.page.ours else (voice, *voice.members)
        )
    ]


def _unread(s: Sitting) -> Iterator[Doubt]:
    for file in s.unread:
        text = f"{file.name} may hold an answer, and was not counted: {file.reason.rstrip('.')}."
        remedy = f"Mend {file.name}, or move it out of the session's folder."
        yield Doubt(kind="unread", text=text, remedy=remedy)
    for slot in s.slots:
        if is_unread(slot):
            text = f"{slot.path} could not be counted: {slot.reason.rstrip('.')}."
            yield Doubt(kind="unread", text=text, remedy=f"Mend {slot.path} as that says.")
        elif slot.spoke and not slot.seat.holds_veto:
            text = f"{slot.seat.name} replied in words that could not be read ({slot.reason})."
            yield Doubt(kind="unread", text=text, remedy=_ask_again(s, slot))
    for voice in (*_speakers(s), *s.debate):
        if parts := voice.page.reading.unread:
            path, first = voice.page.path, parts[0]
            if voice.page.reading.kind == "transcribed":
                path = s.transcriptions[path].path
            more = f", and {count(len(parts) - 1, 'more line')}" if parts[1:] else ""
            text = f"Line {first.line} of {path} was not read{more}: “{_short(first.text)}”"
            remedy = f"Rewrite it in {path} as {s.form.wanted}, or take it out."
            yield Doubt(kind="unread", text=text, remedy=remedy)


def _is_a_persons(s: Sitting, voice: Answer) -> bool:
    first = s.current.first_stances.get(voice.name)
    return not voice.launched or (not voice.page.ours and voice.stance != first)


def _late_objections(s: Sitting) -> Iterator[Doubt]:
    """Only round 1 gives findings, so a grave one in a reply must not go unheard."""
    known = {letters(f.title) for voice in s.ballots for f in voice.opinion.findings}
    for voice in (voice for voice in s.debate if voice.stage in ("review", "revision")):
        grave = (f for f in voice.opinion.findings if f.severity in GRAVE and not f.withdrawn)
        if new := next((f for f in grave if letters(f.title) not in known), None):
            text = f"{voice.name} raises a new {new.severity} in debate: “{_short(new.title)}”"
            remedy = f"Move it from {voice.page.path} to {voice.name}.md, or take it out."
            yield Doubt(kind="objection", text=text, remedy=remedy)


def _objection(s: Sitting) -> Iterator[Doubt]:
    """What seats hold against a change, though no critical or high finding shows why."""
    if s.form.needs != "findings":
        return
    speakers = [voice for voice in _speakers(s) if voice.stance != ABSTAIN]
    for voice in speakers:
        if ungraded := voice.opinion.ungraded:
            path = voice.page.path
            if voice.page.reading.kind == "transcribed":
                path = s.transcriptions[path].path
            listed = count(len(ungraded), "finding")
            text = f"{voice.name} lists {listed} with no severity: “{_short(ungraded[0])}”"
            remedy = f"Grade it in {path}, as in `### HIGH: Title`, or take it out."
            yield Doubt(kind="objection", text=text, remedy=remedy)
    if any(finding.severity in GRAVE for finding in s.case.findings):
        return
    yield from _late_objections(s)
    unexplained = [
        voice for voice in speakers if not any(f.severity in GRAVE for f in voice.opinion.findings)
    ]
    concerned = [
        voice for voice in unexplained if review.stated(voice.opinion) in ("CONCERNS", "FAIL")
    ]
    for voice in unexplained:
        said = (
            "FAIL" if voice.opinion.veto and not voice.seat.veto else review.stated(voice.opinion)
        )
        is_heeded = 2 * len(concerned) > len(speakers) or _is_a_persons(s, voice)
        if said == "FAIL" or (said == "CONCERNS" and is_heeded):
            why = voice.opinion.veto or voice.opinion.summary
            text = f"{voice.name} says {said}, and lists no critical or high finding"
            text += f": “{_short(why)}”" if why else "."
            remedy = (
                f"Mend that and review again or, in {voice.page.path}, make it `Verdict: PASS`."
            )
            yield Doubt(kind="objection", text=text, remedy=remedy)


def _ask_again(s: Sitting, slot: SeatState) -> str:
    if slot.seat.runtime == FILE:
        return f"Have {slot.path} finished: `Position: Abstain` is an answer too."
    return f"`councild rerun {s.snapshot.name}` asks it again, once the cause is mended."


def _absent(s: Sitting) -> Iterator[Doubt]:
    heard = {member.name for voice in s.ballots for member in voice.members}
    objectors = veto.standing(s)
    for slot in s.slots:
        seat = slot.seat
        if seat.members:  # A role that answered in one bridge has been heard.
            missing = [m.name for m in seat.members if m.veto and m.name not in heard]
            heard.update(missing)
            if slot.voice and not slot.voice.members:
                continue  # A report from elsewhere fills it.
        else:
            is_missing = seat.veto and not (slot.voice or seat.suggested or is_unread(slot))
            missing = [seat.name] if is_missing and seat.name not in objectors else []
        for name in missing:
            cause = f": {slot.reason.rstrip('.')}" if slot.reason else ""
            text = f"{name} holds a veto, and did not answer{cause}."
            yield Doubt(kind="absent", text=text, remedy=_ask_again(s, slot))


def _unseen(s: Sitting) -> Iterator[Doubt]:
    again = f"`councild rerun {s.snapshot.name} --fresh`"
    for voice in (voice for voice in s.ballots if s.predates_the_question(voice.page)):
        text = f"{voice.page.path} was written before the question last changed."
        remedy = f"Have its author read the question, and save {voice.page.path} with any change."
        yield Doubt(kind="unseen", text=text, remedy=remedy)
    for voice in _speakers(s):
        if (seal := voice.page.seal) and f"{seal.job} {seal.runtime}" in s.current.cut_packs:
            text = f"{voice.name} got only the start of the pack: no more fits {seal.runtime}."
            remedy = f"Give the seat a runtime with a larger `window`, then {again}."
            yield Doubt(kind="unseen", text=text, remedy=remedy)
    if garbled := list(s.material.garbled):
        text = f"Seats may have got {some(garbled)} garbled: the encoding is not UTF-8."
        yield Doubt(kind="unseen", text=text, remedy=f"Save it as UTF-8, then {again}.")
    if unseen := [name for name in s.material.unseen if name not in garbled]:
        reasons = {file.name: file.reason for file in s.material.omitted}
        why = f" ({reasons[unseen[0]]})" if len(unseen) == 1 and unseen[0] in reasons else ""
        where = "on the base branch and merge that in" if s.request.diff else "or name fewer files"
        remedy = f"Check it yourself, list it in .councilignore {where}, then {again}."
        yield Doubt(kind="unseen", text=f"No seat got {some(unseen)} whole{why}.", remedy=remedy)


def _skipped(s: Sitting) -> Iterator[Doubt]:
    rerun = f"Mend the cause, then `councild rerun {s.snapshot.name}"
    if "research" in s.skipped:
        text = f"The research failed: {s.skipped['research'].rstrip('.')}."
        yield Doubt(kind="skipped", text=text, remedy=f"{rerun} --fresh`.")
    for name, slots in s.rounds.items():
        if not any(slot.voice for slot in slots):
            text = f"Nobody answered in the {name}: {slots[0].reason.rstrip('.')}."
            yield Doubt(kind="skipped", text=text, remedy=f"{rerun} --debate`.")


def applied(case: Case, doubts: tuple[Doubt, ...]) -> Case:
    """PASS becomes CONCERNS, `adopt` gets conditions, and every headline counts the doubts."""
    if not doubts:
        return case
    case = case.but(doubts=doubts, headline=f"{case.headline}, with {count(len(doubts), 'doubt')}")
    if case.verdict == "PASS":
        return case.but(
            verdict="CONCERNS",
            headline="CONCERNS" + case.headline.removeprefix("PASS"),
            grounds="No critical or high finding stands, but nothing passes with a doubt.",
        )
    if case.decision.outcome == "adopt":
        return case.but(
            decision=case.decision.but(outcome="adopt-with-conditions"),
            grounds=f"{case.grounds} The condition is that each doubt is settled.",
        )
    return case


def weigh(s: Sitting) -> None:
    kinds = (_unread, _objection, _absent, _unseen, _skipped)
    found = tuple(doubt for kind in kinds for doubt in list(kind(s))[:MOST_OF_A_KIND])
    s.case = applied(s.case, found)
