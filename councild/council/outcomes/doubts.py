"""This module gathers doubts: a pass is earned, so a step that could not do its job says so here.

`weigh` gathers them once the debate is over, and `applied` is the only place where they change an
outcome. A doubt must be rare, and its remedy must be one step that works. `stages/chair.py` then
explains the case.
"""

from collections.abc import Iterator
from itertools import islice

from councild.council.hearing import Hearing, Opinions, answers
from councild.council.modes import Form
from councild.council.outcomes import review, second_thoughts, tellings, veto, vote
from councild.council.seats.seating import Passed
from councild.council.state import Council, SeatState
from councild.council.transcript import EXAMINATION, Answer, Transcript
from councild.model.base import count, letters, some
from councild.model.case import Case, Doubt
from councild.model.material import CORPUS
from councild.model.opinion import ABSTAIN, GRAVE, Reading
from councild.model.request import FILE
from councild.model.session import Page
from councild.model.thread import THREAD

MOST_OF_A_KIND = 20
_HARMLESS = ("", ABSTAIN, "support", "recommendation")


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 200 else f"{line[:200]}…"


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


def _speakers(hearing: Hearing) -> list[Answer]:
    """What code computed for a bridge is no statement, so its members speak for it."""
    return [
        speaker
        for answer in hearing.ballots
        for speaker in (
            answer.members if answer.members and answer.page.ours else (answer, *answer.members)
        )
    ]


def _read_from(hearing: Hearing, answer: Answer) -> str:
    """The path of its file, or of the transcription that stands in for that."""
    page = answer.page
    is_transcribed = page.reading.kind == "transcribed"
    return hearing.transcriptions.states[page.path].path if is_transcribed else page.path


def _unread_later(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    """A reply in debate, or an answer within a bridge, may hold a finding or a veto too."""
    rerun = f"councild rerun {council.snapshot.name}"
    heard = (held for held in hearing.rounds.values() if answers(held))  # `_skipped` has the rest.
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


def _unread(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    for file in (*council.snapshot.unopened, *hearing.opinions.unread):
        text = f"{file.name} may hold an answer, and was not counted: {file.reason.rstrip('.')}."
        remedy = f"Mend {file.name}, or move it out of the session's folder."
        yield Doubt(kind="unread", text=text, remedy=remedy)
    if (earlier := council.current.earlier) and earlier.unread:
        path, row = f".council/{council.request.follows}/{THREAD}", earlier.unread[0]
        text = f"Line {row.line} of {path} was not read: “{_short(row.text)}”"
        remedy = f"Make it a bullet like the others, then `councild rerun {council.snapshot.name}`."
        yield Doubt(kind="unread", text=text, remedy=remedy)
    for state in hearing.opinions.states:
        if is_unread(state):
            yield _uncounted(state)
        elif state.spoke and not state.seat.holds_veto:
            text = f"{state.seat.name} replied in words that could not be read ({state.reason})."
            yield Doubt(kind="unread", text=text, remedy=_ask_again(council, state))
    yield from _unread_later(council, hearing)
    for bridge in answers(state for state in hearing.opinions.states if state.is_behind):
        yield from _behind_an_edit(council, bridge)
    inside = (reply for bridge in hearing.ballots for reply in bridge.replies)
    for answer in (*_speakers(hearing), *inside, *hearing.replies):
        if parts := answer.page.reading.unread:
            path, first = _read_from(hearing, answer), parts[0]
            more = f", and {count(len(parts) - 1, 'more line')}" if parts[1:] else ""
            text = f"Line {first.line} of {path} was not read{more}: “{_short(first.text)}”"
            remedy = f"Rewrite it in {path} as {council.form.wanted}, or take it out."
            yield Doubt(kind="unread", text=text, remedy=remedy)


def _is_a_persons(first: Opinions, answer: Answer) -> bool:
    was = first.first_stances.get(answer.name)
    return not answer.launched or (not answer.page.ours and answer.stance != was)


def _debates(council: Council, hearing: Hearing) -> Iterator[tuple[Answer | None, Transcript]]:
    """The council's own, and then each bridge with its own."""
    yield None, council.transcript(hearing.ballots, hearing.replies)
    for bridge in (each for each in hearing.ballots if each.members and each.page.ours):
        yield bridge, council.transcript(bridge.members, bridge.replies)


def _failed_in_debate(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    """A finding that its own author has withdrawn or lowered does not account for a later FAIL."""
    for _, debate in _debates(council, hearing):
        for ballot, reply in second_thoughts.last_replies(debate.ballots, debate.debate):
            if review.stated(reply.opinion) != "FAIL":
                continue
            own = (x for x in debate.authors if x.name == ballot.name)
            told = [tellings.last_word(debate, x, f) for x in own for f in x.opinion.findings]
            holds_one = any(x.severity in GRAVE and not x.withdrawn for x in told)
            had_one = any(x.finding.severity in GRAVE for x in told)
            if not holds_one and (had_one or review.stated(ballot.opinion) != "FAIL"):
                yield _unexplained(reply, "FAIL")


def _rated_graver(debate: Transcript) -> Iterator[Doubt]:
    """No response raises a severity, so one that tries to is an objection."""
    found = ((x, f) for x in debate.authors for f in x.opinion.findings if f.severity not in GRAVE)
    for told in (tellings.last_word(debate, author, finding) for author, finding in found):
        for reply in () if told.withdrawn else told.replies:
            asked, path = reply.response.severity, reply.answer.page.path
            if asked in GRAVE and reply.response.stance in ("confirm", "challenge"):
                title = _short(told.finding.title)
                text = f"{reply.answer.name} rates “{title}” {asked}, and not {told.severity}."
                remedy = f"Mend that and review again, or take the severity out of {path}."
                yield Doubt(kind="objection", text=text, remedy=remedy)


def _regraded(council: Council, debate: Transcript) -> Iterator[Doubt]:
    """A person has made grave a finding that its model lowered or withdrew in debate."""
    for ballot in (each for each in debate.ballots if not each.page.ours):
        seal = ballot.page.seal
        given = [x.reading.opinion for x in council.attempts(seal.job if seal else "") if x.reading]
        was = {ballot.point(f): f.severity for said in given for f in said.findings}
        for finding in (f for f in ballot.opinion.findings if f.severity in GRAVE):
            told = tellings.last_word(debate, ballot, finding)
            is_lowered = told.withdrawn or told.severity not in GRAVE
            is_edited = was.get(ballot.point(finding), finding.severity) != finding.severity
            if is_edited and is_lowered and not finding.withdrawn:
                title, path = _short(finding.title), ballot.page.path
                text = f"{path} now rates “{title}” {finding.severity}, though its seat gave way."
                remedy = f"To make it count, write `Verdict: FAIL` in {path}."
                yield Doubt(kind="objection", text=text, remedy=remedy)


def _unexplained(answer: Answer, said: str) -> Doubt:
    why = answer.opinion.veto or answer.opinion.summary
    text = f"{answer.name} says {said}, and lists no critical or high finding"
    text += f": “{_short(why)}”" if why else "."
    remedy = f"Mend that and review again or, in {answer.page.path}, make it `Verdict: PASS`."
    return Doubt(kind="objection", text=text, remedy=remedy)


def _objection(council: Council, hearing: Hearing, case: Case) -> Iterator[Doubt]:
    """What seats hold against a change, though no critical or high finding shows why."""
    if council.form.needs != "findings":
        return
    speakers = [answer for answer in _speakers(hearing) if answer.stance != ABSTAIN]
    for answer in (*speakers, *hearing.replies):
        if ungraded := answer.opinion.ungraded:
            path = _read_from(hearing, answer)
            listed = count(len(ungraded), "finding")
            text = f"{answer.name} lists {listed} with no severity: “{_short(ungraded[0])}”"
            remedy = f"Grade it in {path}, as in `### HIGH: Title`, or take it out."
            yield Doubt(kind="objection", text=text, remedy=remedy)
    if any(finding.severity in GRAVE for finding in case.findings):
        return
    yield from _failed_in_debate(council, hearing)
    for _, debate in _debates(council, hearing):
        yield from _rated_graver(debate)
        yield from _regraded(council, debate)
    later = {x.name for x in hearing.replies for f in x.opinion.findings if f.severity in GRAVE}
    unexplained = [
        answer
        for answer in speakers
        if answer.name not in later
        and not any(f.severity in GRAVE for f in answer.opinion.findings)
    ]
    concerned = [
        answer for answer in unexplained if review.stated(answer.opinion) in ("CONCERNS", "FAIL")
    ]
    for answer in unexplained:
        said = (
            "FAIL"
            if answer.opinion.veto and not answer.seat.veto
            else review.stated(answer.opinion)
        )
        is_heeded = 2 * len(concerned) > len(speakers) or _is_a_persons(hearing.opinions, answer)
        if said == "FAIL" or (said == "CONCERNS" and is_heeded):
            yield _unexplained(answer, said)


def _left_its_side(council: Council, hearing: Hearing, case: Case) -> Iterator[Doubt]:
    """A move that does not count leaves a seat among the backers of what it no longer backs."""
    dissenters = {remark.seats[0] for remark in case.dissent}
    for bridge, debate in _debates(council, hearing):
        outvoted = vote.outvoted(bridge) if bridge else []
        for ballot, reply in second_thoughts.last_replies(debate.ballots, debate.debate):
            said = second_thoughts.uncounted_side(council.form, ballot, reply)
            seat = (bridge or ballot).name
            if said and seat not in dissenters and ballot not in outvoted:
                text = (
                    f"{ballot.name} counts as {ballot.stance}, but last said {said} in "
                    f"{reply.page.path}. A move counts only in deliberation, and with a reason."
                )
                again = f"councild rerun {council.snapshot.name} --seat {seat} --note TEXT"
                yield Doubt(kind="objection", text=text, remedy=f"`{again}` asks which it means.")


def _against_all(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    """Its scores count for the least bad option, which the seat may well not want."""
    for answer in _speakers(hearing) if council.form.needs == "choice" else ():
        if answer.opinion.position == "oppose" and not answer.opinion.choice:
            path = _read_from(hearing, answer)
            text = f"{answer.name} says oppose and chooses no option, yet its scores were counted."
            remedy = f"In {path}, add a line `Choice:`, or make it `Position: Abstain`."
            yield Doubt(kind="objection", text=text, remedy=remedy)


def _ask_again(council: Council, state: SeatState) -> str:
    if state.seat.runtime == FILE:
        return f"Have {state.path} finished: `Position: Abstain` is an answer too."
    return f"`councild rerun {council.snapshot.name}` asks it again, once the cause is mended."


def _absent(council: Council, hearing: Hearing, case: Case) -> Iterator[Doubt]:
    heard = {member.name for answer in hearing.ballots for member in answer.members}
    objectors = veto.standing(hearing, case)
    for state in hearing.opinions.states:
        seat = state.seat
        if seat.members:  # A role that answered in one bridge has been heard.
            missing = [m.name for m in seat.members if m.veto and m.name not in heard]
            heard.update(missing)
            if state.answer and not state.answer.members:
                continue  # A report from elsewhere fills it.
        else:
            is_missing = seat.veto and not (state.answer or seat.suggested or is_unread(state))
            missing = [seat.name] if is_missing and seat.name not in objectors else []
        for name in missing:
            cause = f": {state.reason.rstrip('.')}" if state.reason else ""
            text = f"{name} holds a veto, and did not answer{cause}."
            yield Doubt(kind="absent", text=text, remedy=_ask_again(council, state))


def _unseen(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    again = f"`councild rerun {council.snapshot.name} --fresh`"
    for answer in (
        answer for answer in hearing.ballots if council.predates_the_question(answer.page)
    ):
        text = f"{answer.page.path} was written before the question last changed."
        remedy = f"Have its author read the question, and save {answer.page.path} with any change."
        yield Doubt(kind="unseen", text=text, remedy=remedy)
    for answer in _speakers(hearing):
        if (seal := answer.page.seal) and f"{seal.job} {seal.runtime}" in council.current.cut_packs:
            text = f"{answer.name} got only the start of the pack: no more fits {seal.runtime}."
            remedy = f"Give the seat a runtime with a larger `window`, then {again}."
            yield Doubt(kind="unseen", text=text, remedy=remedy)
    if council.request.diff and council.snapshot.obstacle and not council.current.reviewed:
        text = f"The change since {council.request.diff} could not be found, or not be read."
        remedy = f"Make sure that git has that branch or commit here, then {again}."
        yield Doubt(kind="unseen", text=text, remedy=remedy)
    if garbled := list(council.material.garbled):
        text = f"Seats may have got {some(garbled)} garbled: the encoding is not UTF-8."
        yield Doubt(kind="unseen", text=text, remedy=f"Save it as UTF-8, then {again}.")
    reasons = {file.name: file.reason for file in council.material.omitted}

    def told(names: list[str]) -> str:
        why = f" ({reasons[names[0]]})" if len(names) == 1 and names[0] in reasons else ""
        return f"No seat got {some(names)} whole{why}."

    missed = [name for name in council.material.unseen if name not in garbled]
    if documents := [name for name in missed if name.startswith(CORPUS)]:
        remedy = "Put the part that matters into the corpus as a text of its own, and follow up."
        yield Doubt(kind="unseen", text=told(documents), remedy=remedy)
    if unseen := [name for name in missed if not name.startswith(CORPUS)]:
        where = (
            "on the base branch and merge that in"
            if council.request.diff
            else "or name fewer files"
        )
        remedy = f"Check it yourself, list it in .councilignore {where}, then {again}."
        yield Doubt(kind="unseen", text=told(unseen), remedy=remedy)


def _skipped(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    rerun = f"Mend the cause, then `councild rerun {council.snapshot.name}"
    if (failure := hearing.research.failure) is not None:
        text = f"The research failed: {failure.rstrip('.')}."
        yield Doubt(kind="skipped", text=text, remedy=f"{rerun} --fresh`.")
    for name, states in hearing.rounds.items():
        if not any(state.answer for state in states):
            text = f"Nobody answered in the {name}: {states[0].reason.rstrip('.')}."
            flag = "" if name == EXAMINATION else " --debate"
            yield Doubt(kind="skipped", text=text, remedy=f"{rerun}{flag}`.")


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


def weigh(council: Council, hearing: Hearing, case: Case | None = None) -> Case:
    """The case that the hearing comes to, or the one given, with its doubts applied."""
    case = case or council.case_of(
        council.transcript(hearing.ballots, hearing.replies, hearing.past)
    )
    kinds = (
        _unread(council, hearing),
        _objection(council, hearing, case),
        _against_all(council, hearing),
        _left_its_side(council, hearing, case),
        _absent(council, hearing, case),
        _unseen(council, hearing),
        _skipped(council, hearing),
    )
    return applied(case, tuple(doubt for kind in kinds for doubt in islice(kind, MOST_OF_A_KIND)))
