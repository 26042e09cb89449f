"""This package gathers doubts: a pass is earned, so a step that could not do its job says so here.

`weigh` gathers them once the debate is over, and `applied` is the only place where they change an
outcome. A doubt must be rare, and its remedy must be one step that works. `stages/chair.py` then
explains the case.
"""

from itertools import islice

from councild.council.hearing import Hearing
from councild.council.outcomes.doubts import missing, objections, unread
from councild.council.state import Council
from councild.model.base import count
from councild.model.case import Case, Doubt

MOST_OF_A_KIND = 20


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
        unread.doubts(council, hearing),
        objections.doubts(council, hearing, case),
        missing.absent(council, hearing, case),
        missing.unseen(council, hearing),
        missing.skipped(council, hearing),
    )
    return applied(case, tuple(doubt for kind in kinds for doubt in islice(kind, MOST_OF_A_KIND)))
