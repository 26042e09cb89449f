"""This module says what a seat's reply in debate does to its vote and its veto.

The change is written into the seat's own file, whose seal then names the round. So the file shows
the current vote, and from then on it counts as written, whoever edits it. A file that a person has
edited is never rewritten: there a reply counts only while the edit has left the vote alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from councild.council.hearing import Debate, answers
from councild.council.modes import Form
from councild.council.outcomes import veto, vote
from councild.council.state import Agenda, Council
from councild.council.transcript import Answer
from councild.model.opinion import Opinion
from councild.model.session import SEAL_VERSION, Page, Seal

# What a seat said for one side is abandoned with that side.
_ON_ITS_SIDE = ("conditions", "assumptions", "recommendations", "verification", "would_change")
_BEFORE = "This was its reasoning before it moved.\n\n"
_ROUNDS_A_TAKE = 10  # `rerun --debate` numbers its rounds after all the earlier ones.


def vote_fields(form: Form) -> tuple[str, ...]:
    return ("verdict",) if form.needs == "findings" else form.sides


def _is_outscored(opinion: Opinion) -> bool:
    scores = opinion.scores
    return opinion.choice in scores and scores[opinion.choice] < max(scores.values())


def _as_voted(form: Form, before: Opinion, said: Opinion) -> Opinion:
    given = {name: getattr(said, name) for name in vote_fields(form) if getattr(said, name)}
    after = before.but(**given).but(scores=before.scores | given.get("scores", {}))
    if _is_outscored(after):  # The reply gave only one of the two, and that one is the newer.
        after = after.but(scores=said.scores) if said.choice else after.but(choice="")
    return after


def _with_vote(form: Form, before: Opinion, reply: Answer) -> Opinion:
    """A change of side needs a reason. New conditions need none, nor scores that leave the side."""
    said = reply.opinion
    after = _as_voted(form, before, said)
    was, now = form.stance(before), form.stance(after)
    if (was, before.verdict) == (now, after.verdict):
        return after
    if not said.change_reason and (was, now) != ("support", "conditional"):
        return before
    changes_sides = form.sides and {was, now} != {"support", "conditional"}
    is_outdated = bool(changes_sides and before.analysis and not before.change_reason)
    return after.but(
        summary=said.summary or said.change_reason,
        analysis=_BEFORE * is_outdated + before.analysis,
        confidence=said.confidence,
        confidence_reason=said.confidence_reason,
        **{name: getattr(said, name) for name in _ON_ITS_SIDE if changes_sides},
        change_reason=f"Moved from {was} in {reply.round}. {said.change_reason}".strip(),
    )


def _with_grounds(opinion: Opinion, ballot: Answer, said: Opinion) -> Opinion:
    """Its assumptions and conditions, as it now gives them."""
    withdrawn = {response.point for response in said.responses if response.stance == "withdraw"}
    held = said.assumptions or opinion.assumptions
    return opinion.but(
        assumptions=tuple(each for each in held if ballot.point(each) not in withdrawn),
        conditions=() if opinion.position == "support" else said.conditions or opinion.conditions,
    )


def _withdraws_its_ground(answer: Answer, reply: Answer, debate: Debate) -> bool:
    """A veto is for a critical risk, so one that names no finding is over the only CRITICAL."""
    opinion = answer.opinion
    earlier = (x for x in debate.replies if x.name == answer.name and x.round != reply.round)
    raised = (f for x in (answer, *earlier) for f in x.opinion.findings if not f.withdrawn)
    critical = list({answer.point(f): f for f in raised if f.severity == "CRITICAL"}.values())
    has_more = (
        opinion.veto_finding
        or reply.opinion.verdict == "FAIL"
        or any(finding.severity == "CRITICAL" for finding in reply.opinion.findings)
    )
    only = critical[0] if len(critical) == 1 and not has_more else None
    ground = veto.named_finding(opinion) or only
    return ground is not None and any(
        (response.point, response.stance) == (answer.point(ground), "withdraw")
        for response in reply.opinion.responses
    )


def _with_veto(opinion: Opinion, answer: Answer, reply: Answer, debate: Debate) -> Opinion:
    said, page = reply.opinion, answer.page
    falls = opinion.veto and _withdraws_its_ground(answer, reply, debate)
    if said.veto and not said.veto_lifted:
        if opinion.veto_lifted and not (page.ours and page.seal and page.seal.debate):
            return opinion  # It was lifted in the file itself, after this reply.
        # In other words it may be on other grounds, so it names only what it names itself.
        kept = opinion.veto_finding if said.veto == opinion.veto and not falls else ""
        return opinion.but(
            veto=said.veto, veto_finding=said.veto_finding or kept, veto_lifted=False
        )
    if opinion.veto and (said.veto_lifted or falls):
        return opinion.but(veto="", veto_finding="", veto_lifted=True)
    return opinion


def may_move(council: Council, debate: Debate, answer: Answer) -> bool:
    """Whether its vote is still the model's own, which no person has changed."""
    page, seal = answer.page, answer.page.seal
    if page.ours or seal is None:
        return page.ours
    if seal.vote:
        return seal.vote == page.reading.opinion.vote_key
    return council.form.stance(page.reading.opinion) == debate.first_stances.get(answer.name)


def take_in(council: Council, debate: Debate, number: int, name: str, agenda: Agenda) -> Debate:
    """The debate with its round `name` applied to the ballots. `number` counts from 1."""
    form, mark = council.form, council.reruns("debate") * _ROUNDS_A_TAKE + number
    ballots, unwritten = {ballot.name: ballot for ballot in debate.ballots}, set(debate.unwritten)
    for reply in answers(debate.rounds[name]):
        ballot, said = ballots[reply.name], reply.opinion
        page, seal, opinion, votes = ballot.page, ballot.page.seal, ballot.opinion, False
        if seal is None or seal.debate >= mark:
            continue
        if reply.stage == "revision" and may_move(council, debate, ballot):
            opinion = _with_grounds(_with_vote(form, opinion, reply), ballot, said)
            votes = any(getattr(said, field) for field in vote_fields(form))
        opinion = _with_veto(opinion, ballot, reply, debate)
        if not _may_rewrite(council, page, seal):
            unwritten |= {ballot.name} if form.stance(opinion) != ballot.stance else set()
        elif votes or said.veto or opinion != ballot.opinion:
            seal = seal.but(
                version=SEAL_VERSION, debate=mark, vote=opinion.vote_key, file=page.path
            )
            reading = page.reading.but(opinion=opinion)
            agenda.actions += council.writing(seal, ballot.seat, ballot.seat.title, reading)
        ballots[reply.name] = replace(ballot, opinion=opinion, stance=form.stance(opinion))
    return replace(
        debate,
        ballots=tuple(ballots.values()),
        unwritten=frozenset(unwritten),
        pause=agenda.pending_writes,
    )


def _may_rewrite(council: Council, page: Page, seal: Seal) -> bool:
    # To rewrite a file of 0.1.0 after its verdict would buy the chair again.
    is_frozen = seal.version < SEAL_VERSION and council.current.concluded
    return page.ours and not is_frozen and page.reading.kind != "transcribed"


def last_replies(
    ballots: Sequence[Answer], replies: Sequence[Answer]
) -> Iterator[tuple[Answer, Answer]]:
    """Each ballot whose vote no person has changed, with its seat's last reply."""
    last = {reply.name: reply for reply in replies if reply.stage in ("review", "revision")}
    for ballot in (ballot for ballot in ballots if ballot.name in last):
        page, seal = ballot.page, ballot.page.seal
        if page.ours or (seal and seal.vote == page.reading.opinion.vote_key):
            yield ballot, last[ballot.name]


def uncounted_side(form: Form, ballot: Answer, reply: Answer) -> str:
    """The side that a reply takes, if the ballot did not follow it there."""
    if not form.sides or (reply.stage == "revision" and reply.opinion.change_reason):
        return ""
    said = form.stance(_as_voted(form, ballot.opinion, reply.opinion))
    return "" if vote.side_of(said) == vote.side_of(ballot.stance) else said


def moves(form: Form, debate: Debate) -> Iterator[tuple[Answer, str, str]]:
    """Each reply that changed sides, with the stance before and after it."""
    held = dict(debate.first_stances)
    for reply in debate.replies:
        if reply.stage == "revision" and form.sides and reply.opinion.change_reason:
            before, after = held.get(reply.name, ""), form.stance(reply.opinion)
            if after not in ("", before):
                held[reply.name] = after
                yield reply, before, after
