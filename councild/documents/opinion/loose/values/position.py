"""This module reads a position from a statement of one.

The statement must open with the position, and be about the question itself: "Support option B"
or "I support staying put" could be either side of what was asked, so both are unclear.
"""

import re

from councild.documents.opinion.form import POSITIONS
from councild.documents.opinion.loose.values import words
from councild.model.opinion import Position

_FOR = (
    r"support(?:s|ed|ive)?|approved?|approval|agreed?|accept(?:ed)?|endorse|adopt|proceed"
    r"|in favou?r|go ahead|yes"
)
_OPENINGS: dict[Position, str] = {
    "abstain": r"abstain(?:s|ed|ing)?|abstention",
    "need-info": r"(?:needs?|requires?|insufficient|not enough)[ _-](?:more[ _-])?"
    r"(?:info(?:rmation)?|data|evidence|context|details?)(?: (?:on|about|to|before)\b)?"
    r"|more (?:info(?:rmation)?|data) (?:is )?(?:needed|required)",
    "conditional": rf"conditional(?:ly)?(?:[ _-](?:{_FOR}))?|(?:{_FOR})[ _-]conditionally"
    rf"|qualified (?:{_FOR})|(?:{_FOR})[_-]with[_-](?:conditions|changes)",
    "support": rf"{_FOR}|\+1|lgtm|aye|for|go|ship it|looks good(?: to me)?|no objections?",
    "oppose": r"opposed?|opposes|(?:recommend |advise )?against|reject(?:ed)?|disagree|disapprove"
    r"|object|veto|no[ -]go|no|nay|-1|nack"
    rf"|(?:do not|don't|does not|cannot|can't|can not|will not|won't|not) (?:{_FOR}|recommend)",
}
_SPEAKER = r"(?:(?:i|we)(?: am| are|'m|'re| have| see| vote(?: to)?)? )?"
_DEGREE = r"(?:(?:strong|full|firm|weak|cautious|reluctant|broad)(?:ly|y)? |lean )?"
_OBJECT = (
    r"(?: (?:of |with |to )?(?:(?:this|the) (?:proposal|plan|change|idea|approach|motion"
    r"|move|migration|design|decision)|this|it))?"
    r"(?: (?:for now|as (?:written|proposed|is|it stands)"
    r"|at this time|strongly|overall|with nits))?"
)
_OPENING = re.compile(
    rf"\[?{_SPEAKER}{_DEGREE}(?:"
    + "|".join(f"({form})" for form in _OPENINGS.values())
    + rf"){_OBJECT}(?:{words.STOP}|(?<=\bon)|(?<=\babout)|(?<=\bto)|(?<=\bbefore)"
    rf"|(?= (?:{words.PROVISO}|{words.DEPENDS}|because|since|given|but)\b))",
    re.I,
)
_WITH_OBJECT = re.compile(
    rf"(?:(?:i|we)(?: am|'m| are)? {_DEGREE}|{_DEGREE}(?=\w+ \w+ing\b))"
    r"(?:(?P<support>support|endorse|in favou?r of)|oppose|opposed to|against)"
    rf"(?: [\w'/+-]+){{1,12}}?"
    rf"(?:{words.STOP}|(?= (?:{words.PROVISO}|{words.DEPENDS}|because|since|given|but)\b))",
    re.I,
)
_OTHER_WAY = re.compile(
    r"\b(?:instead|options?|alternatives?|rather|prefer|over|other|another|opposite|but|however"
    r"|though|although|(?:keep|stay|stick|remain|retain|wait|delay|defer|reject|cancel|abandon)"
    r"(?:ing)?|(?:leav|postpon|paus|shelv)(?:e|ing)|dropping|holding|status quo|current|existing"
    r"|objections?|concerns?|veto|not|no|none|neither|never|nothing|nobody)\b|n't\b",
    re.I,
)
_SIDE_WORDS = {
    "support": re.compile(r"\b(?:support|approve|in favou?r)\b", re.I),
    "oppose": re.compile(r"\b(?:opposed?|against (?:it|this)|object|disagree)\b", re.I),
}
_RETRACTION = re.compile(
    r"(?<!not )(?<!n't )\bchanged? (?:of |my |our )(?:mind|heart|vote|position)"
    r"|\b(?:i|we)(?: am|'m| can)? no longer\b|\btake (?:it|that|this) back|\bscratch that"
    r"|\b(?:retract|withdraw) (?:my|that|this)|\b(?:ignore|disregard) (?:my|the above)",
    re.I,
)
_CONDITION = re.compile(rf"\W*(?:but )?(?:{words.DEPENDS})\b|.*?\b(?:{words.PROVISO})\b", re.I)
_LATE_CONDITION = re.compile(
    r"\W*(?:(?:but|however),? )?(?:provided|only if|as long as|subject to"
    r"|(?:this|that|(?:my|our) \w+) is (?:conditional|contingent))\b",
    re.I,
)
_PROVISO = re.compile(
    rf"[,.;(—–-] ?(?:but )?(?:{words.PROVISO})\b|^[^,.;(—–]*[,(—–] ?(?:but )?(?:if|unless)\b", re.I
)
_DOUBT = re.compile(
    r"(?<!even )\b(?:if|unless|but|except|instead|maybe|not sure)\b|^\W*(?:not|or)\b|\?", re.I
)
_SENTENCE = re.compile(r"[.!](?:\s|$)|\b(?:because|since)\b")
_CLAUSE = re.compile(r"[\n.,;:!(|/—–]| - |\b(?:but|or|now|actually)\b", re.I)


def read(text: str) -> tuple[Position | None, str]:
    """Return the position, and the reason after it. With none, the whole text is the reason."""
    plain = words.bare(text)
    if plain == POSITIONS["divided"]:
        return "divided", ""
    side, rest = _opening(plain)
    if side is None:
        return _with_object(plain), text
    others = {_opening(clause.strip())[0] for clause in _CLAUSE.split(rest)} - {None, side}
    if side != "oppose" and "oppose" in others:
        return None, text
    if side in ("oppose", "need-info", "abstain") and others - {"need-info"}:
        return None, text
    side = _qualified(side, words.one_line(re.sub(r"\n(?=[A-Z])", ". ", rest)))
    return (side, words.reason(rest + text[words.LONGEST :])) if side else (None, text)


def _with_object(plain: str) -> Position | None:
    """Return the side of "I support moving to Redis", if nothing else in it pulls against it."""
    match = _WITH_OBJECT.match(plain)
    if not match or _OTHER_WAY.search(plain) or "'s " in match[0] or "?" in plain:
        return None
    side: Position = "support" if match["support"] else "oppose"
    if _SIDE_WORDS["oppose" if match["support"] else "support"].search(plain):
        return None
    return _qualified(side, words.one_line(plain[match.end() :]))


def differs(afterthought: str, side: Position) -> bool:
    """Tell whether something added later speaks for another side."""
    plain = words.bare(afterthought)
    clauses = [clause.strip() for clause in _CLAUSE.split(plain)[:20]]
    said = {read(plain)[0], *(read(clause)[0] for clause in clauses)}
    if side == "conditional" and read(plain)[0] == side:
        return False
    other = _SIDE_WORDS["support" if side == "oppose" else "oppose"].search(plain)
    personal = re.search(r"\b(?:i|we)\b", plain, re.I)
    return bool(said - {None, side} or (other and personal))


def retracts(afterthought: str) -> bool:
    return bool(_RETRACTION.search(words.bare(afterthought)))


def is_condition(sentence: str) -> bool:
    """Tell whether a sentence of its own puts a condition on the one before it."""
    return bool(_LATE_CONDITION.match(sentence[:100]))


def has_proviso(statement: str) -> bool:
    """Tell whether a statement of a choice goes on to put a condition on it."""
    return bool(_PROVISO.search(words.bare(statement)))


def _opening(plain: str) -> tuple[Position | None, str]:
    match = _OPENING.match(plain)
    if not match or not match.lastindex:
        return None, plain
    return list(_OPENINGS)[match.lastindex - 1], plain[match.end() :]


def _qualified(side: Position, rest: str) -> Position | None:
    """Return the side, once the conditions and doubts in the rest of its sentence are weighed."""
    sentence, *later = _SENTENCE.split(rest, maxsplit=1)
    if side == "oppose":
        return None if re.match(r"\W*(?:only )?if\b", sentence, re.I) else side
    if side != "support":
        return side
    if _CONDITION.match(sentence) or (later and is_condition(later[0])):
        return "conditional"
    return None if _DOUBT.search(sentence) else side
