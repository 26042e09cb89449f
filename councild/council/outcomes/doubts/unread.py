"""This module doubts each file or line that may hold an answer, and was not counted."""

from collections.abc import Iterator

from councild.council.hearing import Hearing, answers
from councild.council.modes import Form
from councild.council.outcomes import review
from councild.council.outcomes.doubts.naming import ask_again, read_from, short, speakers_of
from councild.council.seats.seating import Passed
from councild.council.state import Council, SeatState
from councild.council.transcript import Answer
from councild.model.base import count, letters
from councild.model.case import Doubt
from councild.model.opinion import ABSTAIN, GRAVE, Reading
from councild.model.session import Page
from councild.model.thread import THREAD

_HARMLESS = ("", ABSTAIN, "support", "recommendation")


def is_unread(state: SeatState) -> bool:
    """Whether a file that gives no vote may be meant to."""
    page = state.page
    if page is None or state.status != "unclear":
        return False
    reading = page.reading
    is_understood = reading.opinion.unable or reading.opinion.veto or reading.opinion.veto_lifted
    return bool(reading.problem or reading.unread or (page.text.strip() and not is_understood))


def has_only_a_veto(state: SeatState | None) -> bool:
    """Within a bridge, a veto counts only beside a vote."""
    page = state.page if state and state.status == "unclear" else None
    return bool(page and page.reading.opinion.veto)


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
    if page.reading.draft or (original and original.words_key == page.words_key and page.text):
        return False
    if not page.text and page.reading.problem:  # It could not be opened.
        return True
    known = _objections(original.reading, form, strictly=True) if original else set()
    return bool(_objections(page.reading, form, strictly=original is not None) - known)


def _unread_later(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    """A reply in debate, or an answer within a bridge, may hold a finding or a veto too."""
    rerun = f"councild rerun {council.snapshot.name}"
    heard = (held for held in hearing.rounds.values() if answers(held))  # The rest are `skipped`.
    states = [(state, "--debate") for held in heard for state in held]
    for bridge in hearing.opinions.states:
        states += [(state, f"--seat {bridge.seat.name}") for state in bridge.within]
    for state, flag in states:
        if is_unread(state) or has_only_a_veto(state):
            yield _uncounted(state)
        elif state.spoke:
            text = f"The reply for {state.path} could not be read ({state.reason})."
            yield Doubt(kind="unread", text=text, remedy=f"`{rerun} {flag}` asks for it again.")


def _behind_an_edit(council: Council, bridge: Answer) -> Iterator[Doubt]:
    """The clerk never rewrites a bridge's file once a person has, whatever its members then say."""
    page = bridge.page
    known = _objections(page.reading, council.form, strictly=False)
    for member in (x for x in bridge.members if not (page.ours or x.page.ours)):
        said = _objections(member.page.reading, council.form, strictly=False)
        if any(all(each not in other for other in known) for each in said):
            text = f"{member.page.path} objects to more than {page.path}, which a person edited."
            remedy = f"Delete {page.path}, then `councild rerun {council.snapshot.name}`."
            yield Doubt(kind="unread", text=text, remedy=remedy)


def _uncounted(state: SeatState) -> Doubt:
    text = f"{state.path} could not be counted: {state.reason.rstrip('.')}."
    return Doubt(kind="unread", text=text, remedy=f"Mend {state.path} as that says.")


def doubts(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    for file in (*council.snapshot.unopened, *hearing.opinions.unread):
        text = f"{file.name} may hold an answer, and was not counted: {file.reason.rstrip('.')}."
        remedy = f"Mend {file.name}, or move it out of the session's folder."
        yield Doubt(kind="unread", text=text, remedy=remedy)
    if (earlier := council.current.earlier) and earlier.unread:
        path, row = f".council/{council.request.follows}/{THREAD}", earlier.unread[0]
        text = f"Line {row.line} of {path} was not read: “{short(row.text)}”"
        remedy = f"Make it a bullet like the others, then `councild rerun {council.snapshot.name}`."
        yield Doubt(kind="unread", text=text, remedy=remedy)
    for state in hearing.opinions.states:
        if is_unread(state):
            yield _uncounted(state)
        elif state.spoke and not state.seat.holds_veto:
            text = f"{state.seat.name} replied in words that could not be read ({state.reason})."
            yield Doubt(kind="unread", text=text, remedy=ask_again(council, state))
    yield from _unread_later(council, hearing)
    for bridge in answers(state for state in hearing.opinions.states if state.is_behind):
        yield from _behind_an_edit(council, bridge)
    inside = (reply for bridge in hearing.ballots for reply in bridge.replies)
    for answer in (*speakers_of(hearing), *inside, *hearing.replies):
        if parts := answer.page.reading.unread:
            path, first = read_from(hearing, answer), parts[0]
            more = f", and {count(len(parts) - 1, 'more line')}" if parts[1:] else ""
            text = f"Line {first.line} of {path} was not read{more}: “{short(first.text)}”"
            remedy = f"Rewrite it in {path} as {council.form.wanted}, or take it out."
            yield Doubt(kind="unread", text=text, remedy=remedy)
