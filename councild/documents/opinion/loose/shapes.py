"""This module tells a line's form, severity and place from its look alone."""

import re
from functools import lru_cache
from typing import NamedTuple

from councild.documents.opinion.loose import lines
from councild.documents.opinion.loose.values import locations, remarks, words
from councild.model.opinion import SEVERITIES, Severity

_QUOTE = re.compile(r"\s*(?:>\s?)+")
_BOLD = re.compile(r"\s*(?:\d{1,3}[.)] )?\*\*.{1,300}\*\*[.:]?")
_OPENS_BOLD = re.compile(r"\W{0,4}\*\*")
_CUT = re.compile(r"[:：|·•—–()（）\[\]【】=]|\*\*|</?\w+[^<>]{0,200}>|\s-+\s|[,;.!?](?:\s|$)")
_LEVEL = re.compile(
    r"(?:(?:severity|priority) )?(\w+)(?:[ -](?:severity|priority|risk))?"
    rf"(?: (?:{words.FAULTS}|vulnerabilit(?:y|ies)))?(?: #?\d+)?"
)
_SHOUTED = re.compile(r"(?<![\w./-])(?:CRITICAL|BLOCKER|HIGH|MAJOR|MEDIUM|P[01])(?![\w/-])")
_CODE = re.compile(r"`[^`]{12,500}`")
_RED = re.compile("[🔴🟠🚨⛔🛑❌]")
_TICKED = re.compile(r"[✅✓✔☑]|\[[xX]\]")
_TAG = re.compile(r"[\W\d]*?(?:\[(?P<boxed>[^\W\d]+(?:-\d+)?)\](?!\()|(?P<word>[^\W\d]+)\**[:：]).")
_FIELD = re.compile(r"[^:：]{1,30}[:：][\s*]*(.*)")


class Shape(NamedTuple):
    form: str  # "heading", "bullet", "bold", "row", or nothing for prose.
    depth: int  # A heading's level, or a bullet's indentation.
    text: str  # Less the marks that give it its form.
    quoted: bool

    @property
    def parts(self) -> tuple[str, ...]:
        """Return the stretches of text that punctuation or emphasis sets apart."""
        return _parts(self.text)


@lru_cache(maxsize=16)  # Every test of one line asks for them.
def _parts(text: str) -> tuple[str, ...]:
    cut = _CUT.split(_CODE.sub(" code ", text), maxsplit=60)
    return tuple(plain for part in cut if part and (plain := words.bare(part).strip()))


def of(text: str, level: int = 0) -> Shape:
    text = text[: words.LONGEST]
    quote = _QUOTE.match(text)
    text, quoted = text[quote.end() if quote else 0 :], bool(quote)
    if level:
        return Shape("heading", level, text, quoted)
    if heading := lines.HEADING.match(text.lstrip()):
        return Shape("heading", len(heading[1]), text.lstrip()[heading.end() :], quoted)
    if bullet := lines.BULLET.match(text):
        return Shape("bullet", len(text) - len(text.lstrip()), text[bullet.end() :], quoted)
    if text.count("|") > 1 or "<td" in text:
        return Shape("row", 0, text.strip(), quoted)
    return Shape("bold" if _BOLD.fullmatch(text) else "", 0, text.strip(), quoted)


def is_item(shape: Shape) -> bool:
    return bool(shape.form or _OPENS_BOLD.match(shape.text))


def level(part: str) -> Severity | None:
    """Return the severity that a stretch of text is, and nothing else."""
    match = _LEVEL.fullmatch(part.lower())
    return words.severity(match[1].removesuffix("s")) or words.severity(match[1]) if match else None


def severity(shape: Shape) -> Severity | None:
    """Return the gravest severity that is set apart, in capitals or a red mark. A count is none."""
    parts = shape.parts
    found = [
        grade
        for before, part in zip(["", *parts], parts, strict=False)
        if (grade := level(part)) and "confidence" not in before.lower()
    ]
    if not found and "confidence" not in shape.text.lower():
        shouted = (match for part in parts if (match := _SHOUTED.search(part)))
        found = [
            grade
            for match in shouted
            if not _is_count(match.string) and (grade := level(match[0])) and is_item(shape)
        ]
    if not found and _RED.search(shape.text, 0, 300 if shape.form else 4):
        found = ["HIGH"]
    rest = [part for part in parts if not level(part)]
    if rest and all(map(_is_count, rest)):
        return None
    return min(found, key=SEVERITIES.index, default=None)


def _is_count(part: str) -> bool:
    counted = re.fullmatch(r"[\d\W]+|\d+(?: \w+){1,2}|\w+ \d+", part)
    return bool(counted) or remarks.opens_with_no_finding(part)


def is_rating(shape: Shape) -> bool:
    """Tell whether the level is only the value of a short label, as in `Effort: low`."""
    parts = shape.parts
    if shape.form == "heading" or len(parts) < 2 or level(parts[0]) or not level(parts[1]):
        return False
    return len(parts[0].split()) <= 3 and not re.search(r"\d", parts[0])


def is_tagged(shape: Shape) -> bool:
    """Tell whether it opens as a graded item does in any language: `KRITISCH: …` or `[严重] …`."""
    match = _TAG.match(shape.text)
    if not match or not is_item(shape) or shape.form == "row":
        return False
    tag = match["boxed"] or match["word"]
    shortest = 3 if shape.form in ("heading", "bold") else 5
    if words.verdict(tag)[0] == "PASS" or words.verdict(shape.text[match.end() :])[0] == "PASS":
        return False
    if match["boxed"]:
        return shortest == 3 or not tag.isascii()
    return tag.isupper() and len(tag) >= shortest


def is_ticked(shape: Shape) -> bool:
    """Tell whether it is a check that was met."""
    passed = any(words.verdict(part) == ("PASS", "") for part in shape.parts)
    return passed or bool(_TICKED.search(shape.text))


def is_place_field(shape: Shape) -> bool:
    """Tell whether it gives a place and nothing else, under any label or under none."""
    field = _FIELD.fullmatch(shape.text)
    return locations.is_place(shape.text) or bool(field and locations.is_place(field[1]))


def sets_place_apart(shape: Shape) -> bool:
    """Tell whether a place opens or ends the line as a finding's does."""
    before, place, after = shape.text.partition(locations.mentioned(shape.text) or "\n")
    before, after = before.rstrip("`*[ "), after.lstrip("`*] ")
    opens = not before or before[-1] in "|—–-·"
    return bool(place) and (not after.strip(".") or (opens and after[0] in ":：|—–-·"))


def length(text: str) -> int:
    """Return about how many words it has, also in a script with no spaces."""
    return len(words.terms(text)) + len(re.findall(r"[\u0e00-\u0eff\u3040-\u9fff]", text)) // 2
