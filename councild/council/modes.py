"""This module has the tables that the stages read. A new mode or depth is one more row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from councild.council.outcomes import findings, observations, proposals, review, vote
from councild.council.threads import findings as thread_findings
from councild.council.transcript import Transcript, names
from councild.model.case import Case
from councild.model.material import Html
from councild.model.opinion import ABSTAIN, Opinion, Wanted
from councild.model.report import Report
from councild.model.request import CHECKERS, DEVILS_ADVOCATE, Depth, Mode, Scope, Shape


@dataclass(frozen=True, kw_only=True)
class Form:
    """A kind of answer: what seats give, when it counts, and how the answers become an outcome."""

    needs: Wanted  # The field without which an answer is none.
    gives: tuple[str, ...]  # Fields of an Opinion.
    answer: Callable[[Opinion], str]  # In a word or two. Empty when the opinion gives none.
    wanted: str  # What to add to a file that does not.
    conclude: Callable[[Transcript, Case], Case]
    sides: tuple[str, ...] = ()  # The fields that take a side, where seats do.
    in_debate: tuple[str, ...] = ()  # What a reviewer may add of their own.
    combined: tuple[str, ...] = ("risks",)  # What the integration check looks for.

    def stance(self, opinion: Opinion) -> str:
        """Empty when the opinion does not count."""
        return self.answer(opinion) or (ABSTAIN if opinion.position == ABSTAIN else "")

    def case(self, transcript: Transcript) -> Case:
        """Merge the findings, set them beside the last sitting's, and let `conclude` decide."""
        ballots = transcript.ballots
        stances = dict.fromkeys(answer.stance for answer in ballots) if self.sides else ()
        tally = {s: names(answer for answer in ballots if answer.stance == s) for s in stances}
        voters = tuple(answer for answer in ballots if answer.stance != ABSTAIN)
        if not voters:
            return Case(tally=tally)
        past = transcript.past if self.needs == "findings" else None
        found = thread_findings.follow(transcript, past) if past else findings.gather(transcript)
        found = found.but(tally=tally)
        # Where items are weighed, a checker who raises none has still challenged the others'.
        counted = transcript if self.in_debate else replace(transcript, ballots=voters)
        case = self.conclude(counted, found)
        abstainers = ", ".join(answer.name for answer in ballots if answer.stance == ABSTAIN)
        return case.but(grounds=f"{case.grounds} Abstained: {abstainers}.") if abstainers else case


_ADVICE = ("assumptions", "risks", "recommendations", "alternatives", "verification")

YES_OR_NO = Form(
    needs="position",
    gives=("position", "conditions", *_ADVICE),
    answer=vote.position,
    wanted="a line `Position: support` (or oppose, conditional, need-info)",
    conclude=vote.yes_or_no,
    sides=("position",),
)
CHOICE = Form(
    needs="choice",
    gives=("choice", "scores", "conditions", *_ADVICE),
    answer=vote.choice,
    wanted="a line `Choice:` that names one of the options",
    conclude=vote.among_options,
    sides=("choice", "scores"),
)
OPEN = Form(
    needs="recommendations",
    gives=_ADVICE,
    answer=vote.recommendation,
    wanted="a `## Recommendations` section",
    conclude=vote.open_question,
)
FINDINGS = Form(
    needs="findings",
    gives=("findings", "verdict", "assumptions"),
    answer=review.own_verdict,
    wanted="findings such as `### HIGH: Title`, or a line `Verdict: PASS`",
    conclude=review.conclude,
    in_debate=("findings",),
    combined=("findings",),
)
PROPOSALS = Form(
    needs="proposals",
    gives=("proposals", "assumptions", "risks"),
    answer=proposals.stance,
    wanted="a `## Proposals` section with a heading for each",
    conclude=proposals.conclude,
    in_debate=("proposals",),
    combined=("proposals", "risks"),
)
OBSERVATIONS = Form(
    needs="observations",
    gives=("observations", "recommendations"),
    answer=observations.stance,
    wanted="an `## Observations` section with a bullet and a source for each",
    conclude=observations.conclude,
    in_debate=("observations",),
)


@dataclass(frozen=True, kw_only=True)
class ModeRow:
    forms: Mapping[Shape, Form]
    brief: str  # The objective, as councillors are told it.
    settings: tuple[str, ...] = ()  # Those of `PARTICULAR` that it takes.
    whole_project: bool = False  # What it looks at when no artifact is named.
    html: Html = "named"  # Which HTML artifacts are documents, if there is no diff.
    reads_corpus: bool = False  # Even if the request does not mention it.
    gates: tuple[Literal["A", "B", "C"], ...] = ()

    @property
    def has_thread(self) -> bool:
        return any(form.needs in ("findings", "observations") for form in self.forms.values())


PARTICULAR = ("options", "answer", "weight", "implementer", "examine", "fixes", "result_of")

_DECIDING: Mapping[Shape, Form] = {"yes-no": YES_OR_NO, "choice": CHOICE, "open": OPEN}
_VOTING = ("options", "answer", "weight")

MODES: Mapping[Mode, ModeRow] = {
    "decision": ModeRow(forms=_DECIDING, brief="Advise on the decision.", settings=_VOTING),
    "plan": ModeRow(
        forms=_DECIDING,
        brief="Advise on the approach. If it is accepted, a plan will be written from your advice.",
        settings=_VOTING,
        html="none",
        gates=("A", "B"),
    ),
    "implement": ModeRow(
        forms=_DECIDING,
        brief="Advise on the approach. If it is accepted, it will be planned and then built.",
        settings=(*_VOTING, "implementer", "fixes"),
        html="none",
        gates=("A", "B", "C"),
    ),
    "review": ModeRow(
        forms={"open": FINDINGS},
        brief="Review the material for real defects. If there is a diff, review what it changes.",
        settings=("examine", "result_of"),
        whole_project=True,
    ),
    "audit": ModeRow(
        forms={"open": FINDINGS},
        brief="Audit the material against the stated requirements. "
        "An unmet MUST is HIGH, and an unmet SHOULD is MEDIUM.",
        settings=("examine", "result_of"),
        whole_project=True,
    ),
    "brainstorm": ModeRow(
        forms={"open": PROPOSALS},
        brief="Offer two to four proposals that really differ.",
        settings=("examine",),
    ),
    "design": ModeRow(
        forms={"open": PROPOSALS},
        brief="Offer one to three competing designs, each concrete enough to build.",
        settings=("examine",),
    ),
    "research": ModeRow(
        forms={"open": OBSERVATIONS},
        brief="Report what the evidence shows. Give a source for each observation that has one.",
        settings=("examine",),
        html="all",
        reads_corpus=True,
    ),
}


def form(scope: Scope) -> Form:
    return MODES[scope.mode].forms[scope.shape]


def gives(report: Report) -> tuple[str, ...]:
    """The fields of an opinion that this report's council asks for."""
    return MODES[report.mode].forms[report.shape].gives


@dataclass(frozen=True, kw_only=True)
class DepthRow:
    seats: tuple[int, int]  # The fewest and the most, by the request's domains.
    quorum: int
    challenges: bool  # It also frames, sends back and examines.
    argues_any_dissent: bool = False  # And not only the sharp.
    fills_gaps: bool = False  # Cross-review may call for one more specialist.
    always_seated: tuple[str, ...] = ()
    experts: int  # In a bridge.
    checkers: tuple[str, ...] = CHECKERS  # Beside them.
    bridge_rounds: int  # Of debate inside a bridge, at most.
    debate_rounds: int  # Of a deep council.
    intensity: Literal["quick", "standard", "thorough"]


REVISION_ROUNDS = 2
DEPTHS: Mapping[Depth, DepthRow] = {
    "quick": DepthRow(
        seats=(3, 3), quorum=1, challenges=False,
        experts=2, checkers=(), bridge_rounds=0, debate_rounds=0, intensity="quick",
    ),
    "standard": DepthRow(
        seats=(3, 5), quorum=2, challenges=True,
        experts=2, bridge_rounds=1, debate_rounds=2, intensity="standard",
    ),
    "deep": DepthRow(
        seats=(7, 7), quorum=2, challenges=True, argues_any_dissent=True, fills_gaps=True,
        always_seated=(DEVILS_ADVOCATE,),
        experts=3, bridge_rounds=3, debate_rounds=3, intensity="thorough",
    ),
}  # fmt: skip
