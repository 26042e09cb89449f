"""This module says what a sitting left for the next, and what a person has changed in that."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar, get_args

from councild.council import keys
from councild.model import english
from councild.model.base import letters
from councild.model.opinion import GRAVE
from councild.model.report import MergedFinding, Report
from councild.model.request import Depth, Request
from councild.model.thread import (
    Claim,
    Dismissal,
    SourceCheck,
    Thread,
    ThreadFinding,
    ThreadQuestion,
)

WITHDRAWN = "A person withdrew it."
_KINDS: dict[str, tuple[Literal["f", "c", "q"], str]] = {
    "findings": ("f", "title"), "claims": ("c", "claim"), "questions": ("q", "question")
}  # fmt: skip
_Said = TypeVar("_Said", Claim, ThreadQuestion)


def _defect(finding: MergedFinding) -> dict[str, Any]:
    return {
        "key": finding.key or keys.item("f", finding.title, (finding.file, finding.line), ()),
        "title": finding.title,
        "severity": finding.severity,
        "file": finding.file,
        "line": finding.line,
        "quote": finding.evidence,
        "anchor": finding.anchor or ("in the code" if finding.evidence_confirmed else ""),
        "description": finding.description,
    }


def dismissal(finding: MergedFinding, reason: str, who: str, when: str) -> Dismissal:
    return Dismissal(**_defect(finding), reason=reason, who=who, when=when)


def entry(finding: MergedFinding, sitting: int) -> ThreadFinding:
    weights = {
        "disputed": finding.state == "disputed",
        "unverified": finding.evidence_status == "not-found",
        "less likely": not finding.leading,
        "firm": finding.firm and finding.severity == "CRITICAL",
        "": True,
    }
    return ThreadFinding.model_validate(
        _defect(finding)
        | {
            "standing": finding.standing if finding.standing in ("fixed", "dismissed") else "open",
            "fix": finding.remediation,
            "reported_by": finding.confirmed_by,
            "weight": next(name for name, applies in weights.items() if applies),
            "sitting": sitting,
            "note": finding.standing_note,
        }
    )


def left_by(report: Report) -> Thread | None:
    """A report of 0.1.0 has no thread, so one is made of its items."""
    if report.thread or not (report.verdict or report.observations):
        return report.thread and report.thread.but(changes=())
    claims = (
        Claim(
            claim=each.claim,
            standing="contested" if each.contradictions else "current",
            confidence=each.confidence if each.confidence != "high" else "medium",
            sources=tuple(SourceCheck(source=source) for source in each.sources),
            observed_by=each.observed_by,
            against=tuple(remark.text for remark in each.contradictions),
        )
        for each in report.observations
    )
    asked = report.open_questions if report.observations else ()
    thread = Thread(
        sitting=1,
        findings=tuple(entry(finding, 1) for finding in report.findings if report.verdict),
        claims=tuple(claims),
        questions=tuple(ThreadQuestion(question=remark.text) for remark in asked),
    )
    return _keyed(thread)


def vouches_for(report: Report, request: Request) -> bool:
    """Whether a review's work on the code that is unchanged can stand for another's.

    It must have asked the same, as deeply, with no doubt, and with no veto but over a finding.
    """
    depths = get_args(Depth)
    grave = {seat for f in report.findings if f.severity in GRAVE for seat in f.confirmed_by}
    vetoes = report.veto.reasons if report.veto and report.veto.standing else ()
    return (
        (report.question, report.mode) == (request.question, english.mode_of(request))
        and depths.index(report.depth) >= depths.index(request.depth)
        and (report.council_type == "deep-council" or not request.council)
        and not report.doubts
        and all(each.seats[0] in grave for each in vetoes)
    )


def _keyed(thread: Thread) -> Thread:
    """An item with no key, or with one that an item above it has, gets a key of its own."""
    taken: set[str] = set()
    lists = {}
    for name, (kind, text) in _KINDS.items():
        keyed = []
        for each in getattr(thread, name):
            is_own = each.key.startswith(kind) and each.key not in taken
            key = each.key if is_own else keys.item(kind, getattr(each, text), "", taken)
            keyed.append(each.but(key=key, sitting=each.sitting or thread.sitting))
            taken.add(key)
        lists[name] = tuple(keyed)
    return thread.but(**lists)


def _text(item: Claim | ThreadQuestion) -> str:
    return item.claim if isinstance(item, Claim) else item.question


def _marked(
    now: Sequence[_Said], before: Sequence[_Said], closed: str, changes: list[str], *, revised: bool
) -> tuple[_Said, ...]:
    was, marked = {each.key: each for each in before}, []
    for each in now:
        old = was.pop(each.key, None)
        is_reworded = old is not None and _text(old).split() != _text(each).split()
        if old is None or is_reworded or (old.standing != each.standing and not revised):
            verb = "added" if old is None else "corrected" if is_reworded else "moved"
            is_closed = each.standing == closed
            each = each.but(by_a_person=True, why=(each.why or WITHDRAWN) if is_closed else "")
            changes.append(f"A person {'closed' if is_closed else verb} {each.key}: {_text(each)}")
        marked.append(each)
    for old in was.values():  # If a revision came after the edit, it may have added these.
        if revised or old.standing == closed:
            marked.append(old)
        else:
            marked.append(old.but(standing=closed, by_a_person=True, why=WITHDRAWN))
            changes.append(f"A person closed {old.key}: {_text(old)}")
    return tuple(marked)


def respected(edited: Thread, original: Thread | None, *, was_revised: bool) -> Thread:
    """The page as a person left it. What they deleted is kept as withdrawn, so it stays out."""
    edited, changes = _keyed(edited), list[str]()
    if original is None:
        return edited
    listed = {each.key for each in edited.findings}
    later = (each for each in original.findings if was_revised and each.key not in listed)
    was = {each.key: each for each in original.claims}
    claims = []
    for each in _marked(edited.claims, original.claims, "superseded", changes, revised=was_revised):
        # A source that a person has typed was checked by nobody, whatever it says beside it.
        known = {x.source: x for x in was[each.key].sources} if each.key in was else {}
        sources = (known.get(x.source) or x.but(status="unchecked") for x in each.sources)
        is_new = each.key not in was or letters(was[each.key].claim) != letters(each.claim)
        claims.append(
            each.but(
                sources=tuple(sources),
                observed_by=() if is_new else each.observed_by,
                against=each.against if each.standing != "current" else (),
                confidence="medium"
                if is_new and each.sources
                else "low"
                if is_new
                else each.confidence,
            )
        )
    return edited.but(
        findings=(*edited.findings, *later),
        claims=tuple(claims),
        questions=_marked(
            edited.questions, original.questions, "answered", changes, revised=was_revised
        ),
        changes=tuple(changes),
    )
