"""This module says what a sitting left for the next, and what a person has changed in that."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Literal, TypeVar, get_args

from councild.council import keys
from councild.council.matching.similarity import wording
from councild.council.threads import sourcing
from councild.model import english
from councild.model.case import MergedFinding
from councild.model.opinion import GRAVE, SEVERITIES
from councild.model.report import Report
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
CORRECTED = "A person corrected it."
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


def _squeezed(value: object) -> str:
    """An editor that wraps lines moves white space, and in some scripts adds it."""
    return "".join(str(value).split())


def _whole(item: _Said, old: _Said | None, unread: str) -> _Said:
    """A line that was wrapped before a dash reads as cut short, which is no correction."""
    before, now = _squeezed(_text(old or item)), _squeezed(_text(item))
    rest = re.split("[-+*]", before[len(now) + 1 :])[0][:10]
    is_cut = old and before.startswith(now) and rest and rest in _squeezed(unread)
    name = "claim" if isinstance(item, Claim) else "question"
    return item.but(**{name: _text(old)}) if old and is_cut else item


def _recognised(items: Sequence[_Said], shown: Sequence[_Said]) -> list[_Said]:
    """An item in its old words has its old key, though that was deleted or copied to another."""
    worded = {_squeezed(_text(each)): each.key for each in shown}
    own = {(_squeezed(_text(each)), each.key) for each in shown}
    found: dict[str, _Said] = {}
    others: list[_Said] = []
    for each in items:
        text = _squeezed(_text(each))
        if key := each.key if (text, each.key) in own else worded.get(text):
            if key not in found or each not in shown:  # Of two copies, the one that was changed.
                found[key] = each.but(key=key)
        else:
            others.append(each)
    return list(found.values()) + others


def _corrected(claim: Claim, old: Claim | None, changed: Collection[str]) -> Claim:
    """A source that a person has typed was checked by nobody, whatever it says beside it.

    The old sources stay with the old words, since they may say the opposite of the new ones.
    """
    known = {_squeezed((x.source, x.quote)): x for x in old.sources} if old else {}
    is_reworded = old is not None and wording(old.claim) != wording(claim.claim)
    checks = tuple(
        known.get(_squeezed((x.source, x.quote))) or x.but(status="unchecked")
        for x in claim.sources
        if not (is_reworded and _squeezed((x.source, x.quote)) in known)
    )
    stated, is_new = claim.confidence, old is None or "claim" in changed
    if is_new or "standing" in changed or not (known or "confidence" in changed):
        stated = "medium" if claim.standing == "current" else "low"
    return claim.but(
        sources=checks,
        confidence=sourcing.lowest(stated, sourcing.allowed(checks)),
        observed_by=() if is_new else claim.observed_by,
        supported_by=() if is_new else claim.supported_by,
        against=() if claim.standing == "current" else claim.against,
        superseded_by=claim.superseded_by if claim.standing == "superseded" else "",
    )


def _as_set(item: _Said, old: _Said | None, changed: Collection[str]) -> tuple[_Said, str]:
    """An item with what follows from a person's change to it, and a verb for that change."""
    is_closed = item.standing in ("superseded", "answered")
    verb = "amended"
    if old is None or not {"claim", "question", "standing"}.isdisjoint(changed):
        verb = "added" if old is None else "moved" if "standing" in changed else "corrected"
        verb = "closed" if is_closed else verb
        item = item.but(by_a_person=True, why=(item.why or WITHDRAWN) if is_closed else "")
    if isinstance(item, Claim):
        return _corrected(item, old, changed), verb
    return item if is_closed else item.but(answered_by=""), verb


def _merged(
    edited: Sequence[_Said],
    shown: Sequence[_Said],
    latest: Sequence[_Said],
    closed: str,
    unread: str,
    changes: list[str],
) -> tuple[_Said, ...]:
    """The latest items, with each field that a person changed. What they deleted is withdrawn."""
    was, now = {each.key: each for each in shown}, {each.key: each for each in latest}
    left = {each.key: _whole(each, was.get(each.key), unread) for each in edited}
    for key in (key for key in was if key not in left and key not in unread):
        left[key] = was[key].but(standing=closed)
    for key, each in left.items():
        before = dict(was[key]) if key in was else {}
        changed = {x: new for x, new in each if _squeezed(new) != _squeezed(before.get(x))}
        if changed:
            old = now.get(key, was[key]) if key in was else None
            now[key], verb = _as_set((old or each).but(**changed), old, changed)
            changes.append(f"A person {verb} {key}: {_text(now[key])}")
            if isinstance(old, Claim) and wording(old.claim) != wording(_text(now[key])):
                # The old words are kept, so that a seat which repeats them does not revive them.
                other = keys.item("c", old.claim, key, now)
                gone = {"standing": "superseded", "superseded_by": key, "why": CORRECTED}
                now[other] = old.but(key=other, by_a_person=True, **gone)
    return tuple(now.values())


def is_graver(one: ThreadFinding, other: ThreadFinding) -> bool:
    return SEVERITIES.index(one.severity) < SEVERITIES.index(other.severity)


def with_findings(thread: Thread, more: Iterable[ThreadFinding]) -> Thread:
    """The thread with those of these findings that it lacks, or has at a lower grade."""
    found = {each.key: each for each in thread.findings}
    for each in more:
        if each.key not in found or is_graver(each, found[each.key]):
            found[each.key] = each
    return thread.but(findings=tuple(found.values()))


def _findings(
    edited: Thread, shown: Thread, latest: Thread, unread: str
) -> Iterator[ThreadFinding]:
    """The latest findings, with each field that a person changed. What they deleted is closed.

    One that a revision has since made graver is not the one that they judged.
    """
    was, left, now = ({x.key: x for x in each.findings} for each in (shown, edited, latest))
    for key, each in (left | now).items():
        if key not in was or key not in now:
            yield left.get(key, each)
        elif is_graver(each, was[key]) and not is_graver(left.get(key, each), each):
            yield each
        elif key in left:
            old = dict(was[key])
            yield each.but(**{x: new for x, new in left[key] if new != old[x]})
        else:
            is_deleted = key not in unread and each.standing == "open"
            yield each.but(standing="fixed", note=WITHDRAWN) if is_deleted else each


def respected(edited: Thread, shown: Thread, latest: Thread) -> Thread:
    """The thread as a person left it.

    `shown` is what the page held before they `edited` it. A revision since then makes `latest`
    differ from that.
    """
    if not (edited.sitting or edited.claims or edited.questions or edited.findings):
        return latest.but(unread=edited.unread)  # An empty page withdraws nothing.
    edited = _keyed(
        edited.but(
            sitting=latest.sitting or edited.sitting or 1,
            claims=_recognised(edited.claims, shown.claims),
            questions=_recognised(edited.questions, shown.questions),
        )
    )
    unread, changes = " ".join(each.text for each in edited.unread), list[str]()
    claims = _merged(edited.claims, shown.claims, latest.claims, "superseded", unread, changes)
    words = {each.key: wording(each.claim) for each in latest.claims}
    reworded = {x.key for x in claims if words.get(x.key, wording(x.claim)) != wording(x.claim)}
    return edited.but(
        findings=tuple(_findings(edited, shown, latest, unread)),
        claims=tuple(x.but(sitting=edited.sitting) if x.key in reworded else x for x in claims),
        questions=_merged(
            edited.questions, shown.questions, latest.questions, "answered", unread, changes
        ),
        changes=tuple(changes),
    )
