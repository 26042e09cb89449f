"""This module doubts an outcome that does not count what some seat holds against it."""

from collections.abc import Iterator

from councild.council.hearing import Hearing, Opinions
from councild.council.outcomes import review, second_thoughts, tellings, vote
from councild.council.outcomes.doubts.naming import read_from, short, speakers_of
from councild.council.state import Council
from councild.council.transcript import Answer, Transcript
from councild.model.base import count
from councild.model.case import Case, Doubt
from councild.model.opinion import ABSTAIN, GRAVE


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
                title = short(told.finding.title)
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
                title, path = short(finding.title), ballot.page.path
                text = f"{path} now rates “{title}” {finding.severity}, though its seat gave way."
                remedy = f"To make it count, write `Verdict: FAIL` in {path}."
                yield Doubt(kind="objection", text=text, remedy=remedy)


def _unexplained(answer: Answer, said: str) -> Doubt:
    why = answer.opinion.veto or answer.opinion.summary
    text = f"{answer.name} says {said}, and lists no critical or high finding"
    text += f": “{short(why)}”" if why else "."
    remedy = f"Mend that and review again or, in {answer.page.path}, make it `Verdict: PASS`."
    return Doubt(kind="objection", text=text, remedy=remedy)


def _against_a_change(council: Council, hearing: Hearing, case: Case) -> Iterator[Doubt]:
    """What seats hold against a change, though no critical or high finding shows why."""
    if council.form.needs != "findings":
        return
    speakers = [answer for answer in speakers_of(hearing) if answer.stance != ABSTAIN]
    for answer in (*speakers, *hearing.replies):
        if ungraded := answer.opinion.ungraded:
            path = read_from(hearing, answer)
            listed = count(len(ungraded), "finding")
            text = f"{answer.name} lists {listed} with no severity: “{short(ungraded[0])}”"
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
    for answer in speakers_of(hearing) if council.form.needs == "choice" else ():
        if answer.opinion.position == "oppose" and not answer.opinion.choice:
            path = read_from(hearing, answer)
            text = f"{answer.name} says oppose and chooses no option, yet its scores were counted."
            remedy = f"In {path}, add a line `Choice:`, or make it `Position: Abstain`."
            yield Doubt(kind="objection", text=text, remedy=remedy)


def doubts(council: Council, hearing: Hearing, case: Case) -> Iterator[Doubt]:
    yield from _against_a_change(council, hearing, case)
    yield from _against_all(council, hearing)
    yield from _left_its_side(council, hearing, case)
