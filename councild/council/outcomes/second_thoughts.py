"""Changes of mind: what a seat's reply in debate does to its vote and its veto.

The change is written into the seat's own file, whose seal then names the round. So the file shows
the current vote, and from then on it counts as written, whoever edits it. A file that a person has
edited is never rewritten: there a reply counts only while the edit has left the vote alone.
"""

from collections.abc import Iterator
from dataclasses import replace

from councild.council.modes import Form
from councild.council.outcomes import veto
from councild.council.sitting import Sitting
from councild.council.transcript import Answer
from councild.model.opinion import Opinion
from councild.model.session import SEAL_VERSION

_ROUNDS_A_TAKE = 10  # `rerun --debate` numbers its rounds after all the earlier ones.


def vote_fields(form: Form) -> tuple[str, ...]:
    return ("verdict",) if form.needs == "findings" else form.sides


def _is_outscored(opinion: Opinion) -> bool:
    scores = opinion.scores
    return opinion.choice in scores and scores[opinion.choice] < max(scores.values())


def _with_vote(form: Form, before: Opinion, reply: Answer) -> Opinion:
    """A change of side needs a reason. Scores that leave the side as it was need none."""
    said = reply.opinion
    given = {name: getattr(said, name) for name in vote_fields(form) if getattr(said, name)}
    after = before.but(**given).but(scores=before.scores | given.get("scores", {}))
    if _is_outscored(after):  # The reply gave only one of the two, and that one is the newer.
        after = after.but(scores=said.scores) if said.choice else after.but(choice="")
    was, now = form.stance(before), form.stance(after)
    if (was, before.verdict) == (now, after.verdict):
        return after
    if not said.change_reason:
        return before
    return after.but(
        summary=said.summary or said.change_reason,
        confidence=said.confidence,
        confidence_reason="",
        change_reason=f"Moved from {was} in {reply.round}. {said.change_reason}",
    )


def _withdraws_its_ground(voice: Answer, reply: Answer) -> bool:
    """A veto is for a critical risk, so one that names no finding is over the only CRITICAL."""
    opinion = voice.opinion
    critical = [f for f in opinion.findings if f.severity == "CRITICAL" and not f.withdrawn]
    has_more = opinion.veto_finding or reply.opinion.verdict == "FAIL"
    only = critical[0] if len(critical) == 1 and not has_more else None
    ground = veto.named_finding(opinion) or only
    return ground is not None and any(
        (response.point, response.stance) == (voice.point(ground), "withdraw")
        for response in reply.opinion.responses
    )


def _with_veto(opinion: Opinion, voice: Answer, reply: Answer) -> Opinion:
    said, page = reply.opinion, voice.page
    if said.veto and not said.veto_lifted:
        if opinion.veto_lifted and not (page.ours and page.seal and page.seal.debate):
            return opinion  # It was lifted in the file itself, after this reply.
        kept = opinion.veto_finding if not _withdraws_its_ground(voice, reply) else ""
        return opinion.but(
            veto=said.veto, veto_finding=said.veto_finding or kept, veto_lifted=False
        )
    if opinion.veto and (said.veto_lifted or _withdraws_its_ground(voice, reply)):
        return opinion.but(veto="", veto_finding="", veto_lifted=True)
    return opinion


def may_move(s: Sitting, voice: Answer) -> bool:
    """Whether its vote is still the model's own, which no person has changed."""
    page, seal = voice.page, voice.page.seal
    if page.ours or seal is None:
        return page.ours
    if seal.vote:
        return seal.vote == page.reading.opinion.vote_key
    return s.form.stance(page.reading.opinion) == s.current.first_stances.get(voice.name)


def _taken_in(s: Sitting, voice: Answer, reply: Answer, mark: int) -> Answer:
    page, seal, said = voice.page, voice.page.seal, reply.opinion
    if seal is None or seal.debate >= mark:
        return voice
    opinion, votes = voice.opinion, False
    if reply.stage == "revision" and may_move(s, voice):
        opinion = _with_vote(s.form, opinion, reply)
        votes = any(getattr(said, name) for name in vote_fields(s.form))
    opinion = _with_veto(opinion, voice, reply)
    # To rewrite a file of 0.1.0 after its verdict would buy the chair again.
    is_frozen = seal.version < SEAL_VERSION and s.current.concluded
    if not page.ours or is_frozen or page.reading.kind == "transcribed":
        if s.form.stance(opinion) != voice.stance:
            s.unwritten.add(voice.name)
    elif votes or said.veto or opinion != voice.opinion:
        marked = seal.but(version=SEAL_VERSION, debate=mark, vote=opinion.vote_key, file=page.path)
        s.publish(marked, voice.seat, voice.seat.title, page.reading.but(opinion=opinion))
    return replace(voice, opinion=opinion, stance=s.form.stance(opinion))


def take_in(s: Sitting, number: int, replies: list[Answer]) -> None:
    """Apply round `number` of the debate."""
    mark = s.current.takes.get("debate", 0) * _ROUNDS_A_TAKE + number
    by_seat = {reply.name: reply for reply in replies}
    s.ballots = tuple(
        _taken_in(s, voice, by_seat[voice.name], mark) if voice.name in by_seat else voice
        for voice in s.ballots
    )
    s.case = s.case_of(s.transcript)
    s.catch_up()


def moves(s: Sitting) -> Iterator[tuple[Answer, str, str]]:
    """Each reply that changed sides, with the stance before and after it."""
    held = dict(s.current.first_stances)
    for reply in s.debate:
        if reply.stage == "revision" and s.form.sides and reply.opinion.change_reason:
            before, after = held.get(reply.name, ""), s.form.stance(reply.opinion)
            if after not in ("", before):
                held[reply.name] = after
                yield reply, before, after
