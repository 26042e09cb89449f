"""This module says what each source of a claim is worth, and what confidence the sources allow.

A quote is looked for as a finding's is, by `attempts.check`. No address is ever fetched.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import get_args

from councild.model import sources
from councild.model.base import letters
from councild.model.opinion import (
    CONFIDENCES,
    URL,
    Citation,
    Confidence,
    Evidence,
    Observation,
    Opinion,
)
from councild.model.thread import Claim, SourceCheck, SourceStatus

_BEST_FIRST = get_args(SourceStatus)
_OWN = re.compile(
    r"\b(?:CHAIR|THREAD|DELIBERATION|RESEARCH|PLAN|CONTEXT)(?:\.proposed)?\.md\b"
    r"|(?i:\b(?:chair|thread)\.md\b)|-revision-\d+\.md\b|\.outputs/"
    r"|\.council/(?!corpus/|(?:archive/)?[^/]+/notes\.md)"
    r"|^(?:\w+ ){0,3}[(`*]*[cqp]\d[0-9a-f]{5}\b|^(?i:(?:\w+ )?sitting \d+)\b"
)
_MARKER = re.compile(r"\[\^?\w{1,3}\]")  # Of a note that the answer does not have.


def observed(opinion: Opinion) -> tuple[Observation, ...]:
    """A researcher may well head their observations "Findings"."""
    said = opinion.observations or (Observation(claim=line) for line in opinion.ungraded)
    return tuple(x if x.sources else x.but(sources=tuple(URL.findall(x.claim))) for x in said)


def cited(items: Iterable[Observation]) -> Iterator[Citation]:
    for source in (source for item in items for source in item.sources):
        yield from sources.files(*sources.split(source))


def check(
    name: str, quote: str, found: Mapping[Citation, Evidence], opened: Collection[str] = ()
) -> SourceCheck | None:
    """It is None for the council's own earlier words. `opened` holds documents, not spellings."""
    looked = [(each, found[each]) for each in sources.files(name, quote) if each in found]
    there = [pair for pair in looked if pair[1].file and not pair[1].no_file]
    status: SourceStatus = "unchecked"
    if there:
        written, evidence = max(there, key=lambda pair: pair[1].found)
        is_namesake = written.file.startswith(".council/") and _OWN.search(written.file)
        if evidence.is_ours or (is_namesake and evidence.file != written.file):
            return None
        name = sources.renamed(name, written, evidence)
        if evidence.status != "none":
            status = "verified" if evidence.found else "missing"
    elif not URL.search(name) and _OWN.search(name):
        return None
    elif _MARKER.fullmatch(name) or (looked and sources.is_surely_a_file(looked[-1][0])):
        status = "missing"
    if status == "unchecked" and sources.document(name) in opened:
        status = "opened"
    return SourceCheck(source=name, status=status, quote=quote)


def distinct(checks: Iterable[SourceCheck]) -> tuple[SourceCheck, ...]:
    """Each document once, the best checked first, and again only for another quote from it."""
    kept: dict[tuple[str, str], SourceCheck] = {}
    named = set()
    for each in sorted(checks, key=lambda x: (_BEST_FIRST.index(x.status), not x.quote)):
        document = sources.document(each.source)
        if each.quote or document not in named:
            kept.setdefault((document, letters(each.quote)), each)
        named.add(document)
    return tuple(each for key, each in kept.items() if not _is_within_another(key, kept))


def _is_within_another(key: tuple[str, str], kept: Mapping[tuple[str, str], SourceCheck]) -> bool:
    document, quote = key
    longer = (x for (there, words), x in kept.items() if there == document and quote in words)
    return any(x is not kept[key] and x.status == kept[key].status for x in longer)


def names(checks: Iterable[SourceCheck]) -> tuple[str, ...]:
    """One name for each document."""
    first: dict[str, str] = {}
    for each in checks:
        first.setdefault(sources.document(each.source), each.source)
    return tuple(first.values())


def is_checked(checks: Iterable[SourceCheck]) -> bool:
    return any(each.status in ("verified", "opened") for each in checks)


def is_sourced(checks: Iterable[SourceCheck]) -> bool:
    return any(each.status != "missing" for each in checks)


def is_refuted(checks: Sequence[SourceCheck]) -> bool:
    """Whether it names sources, and all of them are missing."""
    return bool(checks) and not is_sourced(checks)


def allowed(checks: Sequence[SourceCheck]) -> Confidence:
    """High confidence takes two documents, of which one was checked."""
    documents = names(each for each in checks if each.status != "missing")
    if not documents:
        return "low"
    return "high" if len(documents) > 1 and is_checked(checks) else "medium"


def due(claim: Claim) -> list[SourceCheck]:
    """An earlier claim's sources that a person may have added, or that may have changed."""
    return [
        each
        for each in claim.sources
        if (each.status == "unchecked" and (each.quote or claim.by_a_person))
        or (each.status == "verified" and claim.standing != "superseded")
    ]


def _again(old: SourceCheck, found: Mapping[Citation, Evidence]) -> SourceCheck | None:
    """A verified quote is lost only from a file that is there, since a clone may lack a corpus."""
    if old.status != "verified":
        return check(old.source, old.quote, found)
    looked = ((x.file, found[x]) for x in sources.files(old.source, old.quote) if x in found)
    there = [each.status for file, each in looked if each.file == file and not each.no_file]
    return old.but(status="missing") if set(there) == {"not-found"} else old


def rechecked(claim: Claim, found: Mapping[Citation, Evidence]) -> Claim:
    if not (new := due(claim)):
        return claim
    checked = (_again(x, found) if x in new else x for x in claim.sources)
    kept = distinct(each for each in checked if each)
    return claim.but(sources=kept, confidence=lowest(claim.confidence, allowed(kept)))


def lowest(*levels: Confidence) -> Confidence:
    return max(levels, key=CONFIDENCES.index)


def shown(check: SourceCheck) -> str:
    return sources.joined(f"{check.source} ({check.status})", check.quote)
