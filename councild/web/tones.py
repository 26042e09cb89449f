"""This module gives each status, outcome and severity its colour, and each council its badge."""

from dataclasses import dataclass

from councild.model.report import Report

_TONES = {
    "good": ("PASS", "support", "adopt", "accepted", "verified", "moved", "fixed", "confirm"),
    "warn": (
        "draft", "held", "waiting", "stale", "cancelled", "CONCERNS", "HIGH", "conditional",
        "adopt-with-conditions", "split", "need-info", "unclear", "halted", "disputed",
        "challenged", "reopened", "challenge", "downgrade", "withdraw",
    ),
    "bad": (
        "invalid", "partial", "no-quorum", "over-budget", "ABORTED", "FAIL", "CRITICAL", "oppose",
        "reject", "rejected", "failed", "not-found",
    ),
    "info": ("running", "MEDIUM", "recommendation", "synthesis"),
}  # fmt: skip
_OUTCOMES = {"adopt-with-conditions": "Adopt on conditions", "need-info": "Needs information"}


@dataclass(frozen=True)
class Badge:
    word: str
    tone: str  # A class of base.css.


def tone(word: str | None) -> str:
    return next((name for name, words in _TONES.items() if word in words), "plain")


def badge(
    status: str,
    verdict: str | None = None,
    outcome: str | None = None,
    *,
    vetoed: bool = False,
    doubted: bool = False,
) -> Badge:
    """A decided council wears its outcome, and any other its status.

    Only a pass or an adoption is green, and only while no veto or doubt stands against it.
    """
    result = verdict or outcome
    if status != "decided" or not result:
        return Badge(status, tone(status))
    word = verdict or _OUTCOMES.get(result, result.capitalize())
    if vetoed:
        return Badge(f"{word}, under veto", "bad")
    if doubted and tone(result) != "bad":
        return Badge(f"{word}, in doubt", "warn")
    return Badge(word, tone(result))


def badge_of(report: Report, status: str = "") -> Badge:
    vetoed, outcome = bool(report.veto_clause), report.decision.outcome
    doubted = bool(report.doubts)
    return badge(status or report.status, report.verdict, outcome, vetoed=vetoed, doubted=doubted)


def outcome_tone(report: Report) -> str:
    """An outcome that waits at a gate keeps its colour, and one that has lapsed does not."""
    return badge_of(report, "" if report.status == "stale" else "decided").tone
