"""This module concludes a brainstorm or a design: each proposal, its lineage and its fate."""

from collections import Counter
from dataclasses import dataclass

from councild.council.matching import linkage, rulings, similarity
from councild.council.transcript import EXAMINATION, Answer, Transcript, names
from councild.model.base import count
from councild.model.case import Case, Decision, ProposalReport, ProposalState
from councild.model.opinion import Opinion, Proposal

_ORDER = ("accepted", "proposed", "parked", "rejected")
_MOST_TIED = 20  # In the headline.


@dataclass(frozen=True)
class _Entry:
    id: str
    answer: Answer
    proposal: Proposal

    @property
    def points(self) -> tuple[str, str]:
        return self.answer.points(self.proposal)


def stance(opinion: Opinion) -> str:
    return count(len(opinion.proposals), "proposal") if opinion.proposals else ""


def _entries(transcript: Transcript) -> list[_Entry]:
    """Every proposal under a council-wide id, with its lineage in those ids."""
    answers = (*transcript.ballots, *transcript.debate)
    pairs = [(answer, proposal) for answer in answers for proposal in answer.opinion.proposals]
    entries = [_Entry(f"P{n:03}", *pair) for n, pair in enumerate(pairs, 1)]
    # In debate a proposal is named by its point; within one file, by its own id.
    by_point = {e.answer.point(e.proposal): e.id for e in reversed(entries)}
    by_own_id = {(e.answer.page.path, e.proposal.id): e.id for e in entries}
    position = {entry.id: n for n, entry in enumerate(entries)}

    def traced(entry: _Entry) -> _Entry:
        lineage = {}
        for kind in ("derived_from", "merged_from", "supersedes"):
            found = (
                by_point.get(name) or by_own_id.get((entry.answer.page.path, name))
                for name in getattr(entry.proposal, kind)
            )
            lineage[kind] = tuple(n for n in found if n and position[n] < position[entry.id])
        return _Entry(entry.id, entry.answer, entry.proposal.but(**lineage))

    return [traced(entry) for entry in entries]


def _judge(transcript: Transcript, group: list[_Entry]) -> ProposalReport:
    """The fate of one idea, which several seats may have had. The first entry speaks for it."""
    lead, proposal = group[0], group[0].proposal
    authors = names(entry.answer for entry in group)
    replies = transcript.replies(point for entry in group for point in entry.points)
    objections = [r for r in replies if r.objects and r.answer.name not in authors]
    opponents = names(reply.answer for reply in objections)
    seats = [reply for reply in replies if reply.answer.stage != EXAMINATION]  # It backs nothing.
    backers = {*authors, *names(r.answer for r in seats if r.response.stance == "confirm")}
    backers -= {*opponents, *names(r.answer for r in replies if r.response.stance == "withdraw")}
    parked = names(reply.answer for reply in replies if reply.response.stance == "park")
    state: ProposalState
    if not backers or len(opponents) > len(backers):
        state = "rejected"
    elif len(backers) > max(1, len(opponents) + len(parked)):
        state = "accepted"
    else:
        state = "parked" if replies else "proposed"
    steps: list[ProposalState] = ["revised" if proposal.supersedes else "proposed"]
    if objections:
        steps.append("challenged")
    return ProposalReport(
        id=lead.id,
        title=proposal.title,
        description=proposal.description,
        tradeoffs=proposal.tradeoffs,
        state=state,
        history=tuple(steps),
        authors=authors,
        backed_by=tuple(sorted(backers)),
        objections=tuple(reply.remark for reply in objections),
        derived_from=proposal.derived_from,
        merged_from=(*proposal.merged_from, *(entry.id for entry in group[1:])),
        supersedes=proposal.supersedes,
    )


def _inherit(reports: list[ProposalReport]) -> list[ProposalReport]:
    """Let later proposals act on those they came from.

    One seat's new idea does not displace an idea that the council accepted, unless it is theirs.
    """
    children = Counter(name for report in reports for name in report.derived_from)
    successors: dict[str, list[ProposalReport]] = {}
    for heir in reports:
        if heir.state != "rejected":
            for name in (*heir.supersedes, *heir.merged_from):
                successors.setdefault(name, []).append(heir)
    result = []
    for report in reports:
        heirs = [
            heir
            for heir in successors.get(report.id, ())
            if report.state != "accepted"
            or heir.state == "accepted"
            or set(report.authors) <= set(heir.authors)
        ]
        state, steps = report.state, list(report.history)
        if heirs:
            state = "superseded" if report.id in heirs[0].supersedes else "merged"
        if children[report.id]:
            steps.append("split" if children[report.id] > 1 else "expanded")
        result.append(report.but(state=state, history=tuple(dict.fromkeys((*steps, state)))))
    return result


def _ideas(entries: list[_Entry]) -> list[list[_Entry]]:
    """Proposals in the same words, together. One with a lineage is meant to differ.

    The description is part of the words, since two under one title may ask for opposite things.
    """
    descendants = []
    same: dict[tuple[tuple[str, ...], ...], list[_Entry]] = {}
    for entry in entries:
        proposal = entry.proposal
        if proposal.derived_from or proposal.merged_from or proposal.supersedes:
            descendants.append([entry])
        else:
            words = similarity.wording(proposal.title), similarity.wording(proposal.description)
            same.setdefault(words, []).append(entry)
    return [*descendants, *same.values()]


def _backing(report: ProposalReport) -> int:
    return len(report.backed_by) - len(report.objections)


def _headline(leaders: list[ProposalReport]) -> str:
    if len(leaders) == 1:
        return f"Pursue {leaders[0].id}: {leaders[0].title}"
    tied = ", ".join(report.id for report in leaders[:_MOST_TIED])
    tied += f" and {len(leaders) - _MOST_TIED} more" if leaders[_MOST_TIED:] else ""
    return f"Equally backed: {tied}" if leaders else "No proposal is accepted"


def conclude(transcript: Transcript, case: Case) -> Case:
    entries = _entries(transcript)
    groups = rulings.regroup(_ideas(entries), lambda entry: entry.points[1], transcript.gradings)
    reports = [_judge(transcript, group) for group in groups]
    reports += [_judge(transcript, [entry]) for group in groups for entry in group[1:]]
    twins = {entry.id for group in groups for entry in group[1:]}
    reports = [
        report.but(state="merged", history=("proposed", "merged")) if report.id in twins else report
        for report in _inherit(reports)
    ]
    by_id = {report.id: report for report in reports}
    order = linkage.side_by_side(*(entry.proposal.title for entry in entries))
    reports = sorted(
        (by_id[entries[index].id] for index in order),
        key=lambda r: (_ORDER.index(r.state) if r.state in _ORDER else len(_ORDER), -_backing(r)),
    )
    states = Counter(report.state for report in reports)
    accepted = [report for report in reports if report.state == "accepted"]
    leaders = [report for report in accepted if _backing(report) == _backing(accepted[0])]
    return case.but(
        proposals=tuple(reports),
        headline=_headline(leaders),
        grounds=f"{count(len(reports), 'proposal')}: "
        f"{', '.join(f'{n} {state}' for state, n in states.items())}."
        + ("" if leaders else " It takes two backers, who outnumber those against."),
        decision=Decision(
            outcome="recommendation", choice=leaders[0].id if len(leaders) == 1 else None
        ),
    )
