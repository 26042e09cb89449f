"""This module checks a transcription against its original. `transcription` asks for one."""

from collections.abc import Iterator

from councild.council.modes import Form
from councild.model.base import letters
from councild.model.opinion import SEVERITIES, Opinion, Reading
from councild.model.session import Page

SHORTEST = 8  # Letters. A shorter quote is part of too many lines to account for one.


def points(reading: Reading, form: Form) -> tuple[str, ...]:
    """What the tolerant reader found or left over. A transcription must account for each."""
    opinion = reading.opinion
    found = [finding.title for finding in opinion.findings if not finding.withdrawn]
    listed = (*found, *opinion.ungraded) if form.needs == "findings" else ()
    return tuple(dict.fromkeys((*listed, *(part.text for part in reading.unread))))


def _quotes(said: Opinion, form: Form) -> Iterator[tuple[str, str]]:
    if said.position or said.choice or said.scores or (said.original and said.verdict):
        yield "`original`", said.original
    elif form.needs == "findings" and not (said.findings or said.ungraded or said.unable):
        yield "`original`", said.original  # That it found nothing is a statement too.
    if said.veto:
        yield "`veto`", said.veto
    if said.veto_lifted:
        yield "`original`", said.original
    yield from ((f"`original` of “{finding.title}”", finding.original) for finding in said.findings)
    yield from (("An entry of `ungraded`", entry) for entry in said.ungraded)


def _covers(quote: str, point: str) -> bool:
    return point in quote or (len(quote) >= SHORTEST and quote in point)


def flaw(original: Page, said: Opinion, form: Form) -> str:
    """What is wrong with it, in words that let the model mend it."""
    if not form.stance(said) and not said.unable:
        return f"it gives neither `{form.needs}` nor `unable`"
    whole, quotes = letters(original.text), list(_quotes(said, form))
    for what, quote in quotes:
        found = letters(quote) in whole if letters(quote) else quote and quote in original.text
        if not found:
            return f"{what} must be words copied exactly from the file, and {quote[:100]!r} is not"
    kept = [letters(quote) for quote in (*(quote for _, quote in quotes), *said.not_findings)]
    kept += [letters(item.title) for item in said.proposals]
    kept += [letters(item.claim) for item in said.observations]
    for point in points(original.reading, form):
        if not any(_covers(quote, letters(point)) for quote in kept):
            return f"no quote covers {point[:200]!r}: quote it, or list it under `not_findings`"
    for finding in original.reading.opinion.findings:
        told = [f for f in said.findings if _covers(letters(f.original), letters(finding.title))]
        lowered = (SEVERITIES.index(f.severity) > SEVERITIES.index(finding.severity) for f in told)
        if told and all(lowered) and not finding.withdrawn:
            return f"the file grades {finding.title[:200]!r} as {finding.severity}: keep that"
    return ""


def set_aside(original: Reading, said: Opinion) -> list[str]:
    """The findings of the loose reading that a transcription holds to be none."""
    kept = [letters(finding.original) for finding in said.findings]
    return [
        finding.title
        for finding in original.opinion.findings
        if not (finding.withdrawn or any(_covers(q, letters(finding.title)) for q in kept))
    ]
