"""This module names the points on which seats disagree, and says who has something to answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from councild.council.outcomes import vote
from councild.council.transcript import Answer, Claim, Reply, Transcript, names, subject
from councild.model.case import Case
from councild.model.opinion import ABSTAIN, GRAVE, Finding


@dataclass(frozen=True)
class Dispute:
    subject: str
    holders: Mapping[str, str]  # Each seat that holds the point, and its own name for it.
    objections: tuple[Reply, ...] = ()
    defences: tuple[Reply, ...] = ()
    is_vote: bool = False  # The sides themselves, to which nobody need have objected.

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.holders, *names(r.answer for r in self.objections))))

    def __str__(self) -> str:
        against = ", ".join(name for name in self.seats if name not in self.holders)
        return f"{self.subject} ({', '.join(self.holders)}{against and f', against {against}'})"


def side(ballot: Answer) -> str:
    return vote.side_of(ballot.stance)


def _over(transcript: Transcript, about: str, holders: Mapping[str, str]) -> Dispute:
    replies = [reply for reply in transcript.replies(holders.values()) if not reply.is_ruling]
    own = [reply for reply in replies if reply.answer.name in holders and reply.response.reason]
    return Dispute(
        about,
        holders,
        objections=tuple(r for r in replies if r.objects and r.answer.name not in holders),
        defences=tuple(reply for reply in own if reply.response.stance == "confirm"),
    )


def _split(ballots: Sequence[Answer], *, any_dissent: bool) -> list[Answer]:
    """The voters, if they are on different sides."""
    apart = (ABSTAIN,) if any_dissent else (ABSTAIN, "need-info")
    voters = [ballot for ballot in ballots if ballot.stance not in apart]
    return voters if len({side(voter) for voter in voters}) > 1 else []


def _over_findings(transcript: Transcript, case: Case, *, any_dissent: bool) -> Iterator[Dispute]:
    contested = [f for f in case.findings if f.positions and (any_dissent or f.severity in GRAVE)]
    authors = transcript.authors if contested else ()
    told = {(a.name, a.id_of(f)): (a, f) for a in authors for f in a.opinion.findings}
    for finding in contested:
        ids = {(source.bridge, source.finding_id) for source in finding.source_findings}
        holders: dict[str, str] = {}
        for author, said in (told[each] for each in told if each in ids):
            if not said.disputed:  # Of a seat's tellings, the first is the one that others saw.
                holders.setdefault(author.name, author.point(said))
        own = {name: point for name, point in holders.items() if name in finding.confirmed_by}
        replies = _over(transcript, finding.title, holders)
        yield Dispute(finding.title, own, replies.objections, replies.defences)


def find(
    transcript: Transcript, case: Case, *, has_sides: bool, any_dissent: bool
) -> list[Dispute]:
    """Those that are sharp enough to argue: a split vote, a grave finding, or with depth, any."""
    voters = _split(transcript.ballots, any_dissent=any_dissent) if has_sides else []
    found = list(_over_findings(transcript, case, any_dissent=any_dissent))
    challenged: dict[str, tuple[Answer, Claim | None]] = {
        author.point(claim): (author, claim)
        for author, claim, reply in transcript.challenges()
        if reply.objects and not isinstance(claim, Finding)
        if any_dissent or author.name in names(voters)
    }
    for point, (author, claim) in challenged.items():
        about = subject(claim) if claim else f"The case for {author.stance}"
        if (dispute := _over(transcript, about, {author.name: point})).objections:
            found.append(dispute)
    if voters:
        about = " or ".join(dict.fromkeys(map(side, voters)))
        holders = {voter.name: voter.point() for voter in voters}
        found.insert(0, Dispute(f"The vote: {about}", holders, is_vote=True))
    return found


def challenged(transcript: Transcript, disputes: Sequence[Dispute]) -> set[str]:
    """The seats against which something has been said that they have not yet answered.

    Where the vote is split and nobody has named a point, each side's vote challenges the other.
    """
    spoke = {x.name: transcript.turn(x) for x in transcript.debate if x.stage == "revision"}

    def is_new(replies: Sequence[Reply], seat: str) -> bool:
        return any(transcript.turn(reply.answer) >= spoke.get(seat, 0) for reply in replies)

    named = [dispute for dispute in disputes if not dispute.is_vote]
    if not named:
        return {seat for dispute in disputes for seat in dispute.holders}
    return {
        seat
        for dispute in named
        for seat in dispute.seats
        if (
            seat not in spoke or is_new(dispute.objections, seat)
            if seat in dispute.holders
            else is_new(dispute.defences, seat)
        )
    }
