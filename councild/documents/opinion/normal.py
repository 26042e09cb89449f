"""This module gives an opinion its normal form, which writing and reading back leave unchanged."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from councild.documents.opinion import form, markup
from councild.model.base import MAX_FINDINGS, Problem
from councild.model.opinion import Citation, Finding, Observation, Opinion, Proposal

TOO_MANY = f"It has more than {MAX_FINDINGS:,} findings or other items. Keep those that matter."

_Item = TypeVar("_Item", Finding, Proposal, Observation)
_Cited = TypeVar("_Cited", bound=Citation)


def line(text: str) -> str:
    return " ".join(markup.printable(text).split())


def quote(text: str) -> str:
    """A quote keeps its shape, but for the spaces that an editor may strip."""
    text = "\n".join(row.rstrip() for row in markup.printable(text).split("\n")).strip("\n")
    return text if "\n" in text else text.strip()


def opinion(given: Opinion) -> Opinion:
    """Remove control characters, join what must be one line, and give every item an id."""
    findings = [
        _cited(item).but(
            title=line(item.title),
            description=markup.prose(item.description),
            fix=markup.prose(item.fix),
            test=markup.prose(item.test),
            domains=_names(item.domains),
            original=quote(item.original),
        )
        for item in given.findings
    ]
    proposals = [
        item.but(
            title=line(item.title),
            description=markup.prose(item.description),
            tradeoffs=markup.prose(item.tradeoffs),
            derived_from=_names(item.derived_from),
            merged_from=_names(item.merged_from),
            supersedes=_names(item.supersedes),
        )
        for item in given.proposals
    ]
    observations = [
        item.but(claim=line(item.claim), sources=_lines(item.sources))
        for item in given.observations
    ]
    taken: set[str] = set()
    return given.but(
        **{name: markup.prose(getattr(given, name)) for name in form.PROSE},
        **{name: _lines(getattr(given, name)) for name in form.LISTS},
        **{name: line(getattr(given, name)) for name in ("veto", "veto_finding", "unable")},
        veto_lifted=given.veto_lifted and not line(given.veto),  # A new veto outweighs it.
        original=quote(given.original),
        findings=numbered(findings, "F", taken),
        proposals=numbered(proposals, "P", taken),
        observations=numbered(observations, "O", taken),
        responses=tuple(
            _cited(item).but(point=line(item.point), reason=markup.prose(item.reason))
            for item in given.responses
        ),
    )


def check_count(count: int) -> None:
    if count > MAX_FINDINGS:
        raise Problem(TOO_MANY)


def outscored(choice: str, scores: Mapping[str, int]) -> str:
    """Return what to say of a choice that its own scores go against."""
    best = max(scores, key=scores.__getitem__, default="")
    if choice not in scores or scores[choice] == scores[best]:
        return ""
    return (
        f"It chooses {choice}, but scores {best} higher. "
        "Change the choice or the scores: 5 is best."
    )


def option(text: str, options: Sequence[str]) -> str:
    """Return the option that is spelt so, or the only one that is but for case and spacing."""
    for fold in (str, line, lambda spelt: "".join(line(spelt).casefold().split())):
        same = {option for option in options if fold(option) == fold(text)}
        if len(same) == 1:
            return same.pop()
    return ""


def _lines(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(line, texts)))


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return _lines(",".join(names).split(","))


def _cited(item: _Cited) -> _Cited:
    number = item.line if item.line and 0 < item.line < 10**9 else None
    return item.but(file=line(item.file), line=number, quote=quote(item.quote))


def numbered(items: Sequence[_Item], prefix: str, taken: set[str]) -> tuple[_Item, ...]:
    """Return the items with ids that are not yet taken, keeping those that were given.

    Adds to `taken`.
    """
    given = taken | {item.id for item in items}
    free = (f"{prefix}{n}" for n in itertools.count(1) if f"{prefix}{n}" not in given)
    kept = []
    for item in items:
        usable = re.fullmatch(form.ID, item.id) and item.id not in taken
        kept.append(item if usable else item.but(id=next(free)))
        taken.add(kept[-1].id)
    return tuple(kept)
