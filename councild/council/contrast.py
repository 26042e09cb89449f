"""Whether two statements in nearly the same words say opposite things.

The signs are a negation, an antonym, swapped sides and a figure far from the other's. Two of the
first three may cancel: "A is faster than B" agrees with "B is slower than A".
"""

import re
from dataclasses import dataclass, replace

from councild.council import similarity

NEAR_IDENTICAL = 0.7  # The share of their telling words that two statements have in common.
FAR_APART = 1.5  # The ratio at which two figures are no longer roundings of one.

# The words for either end of a scale. The first of them names it.
_SCALES = (
    ("safe", "unsafe"),
    ("secure", "insecure"),
    ("correct", "incorrect"),
    ("necessary", "unnecessary"),
    ("supported", "unsupported"),
    ("compatible", "incompatible"),
    ("faster quicker", "slower"),
    ("better", "worse"),
    ("more", "less fewer"),
    ("larger bigger", "smaller"),
    ("longer", "shorter"),
    ("easier simpler", "harder"),
    ("expensive costlier", "cheaper"),
    ("before", "after"),
    ("above", "below"),
    (
        "increase increases increased increasing rise rises rose risen rising grow grows grew "
        "grown growing raise raises raised raising higher",
        "decrease decreases decreased decreasing fall falls fell fallen falling shrink shrinks "
        "shrank shrunk shrinking reduce reduces reduced reducing decline declines declined "
        "declining drops dropped lower lowers lowered lowering",
    ),
    ("improve improves improved", "worsen worsens worsened degrade degrades degraded hurts"),
    ("enable enables enabled enabling", "disable disables disabled disabling"),
    ("allow allows allowed", "forbid forbids forbidden deny denies denied disallow disallows"),
    ("accept accepts accepted", "reject rejects rejected"),
    ("include includes included", "exclude excludes excluded"),
    ("succeed succeeds succeeded passes passed", "fails failed"),
)
_SCALE_OF = {word: high.split()[0] for high, low in _SCALES for word in f"{high} {low}".split()}
_LOW = frozenset(word for _, low in _SCALES for word in low.split())
_NEGATIONS = ("not", "never")
_FILLER = ("a", "an", "the", "do", "does", "did")
# A fix mirrors the fault that it mends: "Debug mode is enabled" and "Disable debug mode" agree.
_ADVICE = re.compile(
    r"\b(?:should|must|needs? to|we could|let's|recommend|suggest|propose|consider)\b"
    r"|^(?:do not |never )?(?:increase|decrease|raise|lower|reduce|enable|disable|allow|forbid|deny"
    r"|disallow|accept|reject|include|exclude|move|migrate|switch|convert|replace|prefer|choose|set"
    r"|use|make|run|call|check|validate) "
)

_PHRASE = r"(.+?)(?= (?:for|in|on|at|to|from|with|by|as|when|because|so)\b|[,;:(]|$)"
_DIRECTIONS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"\bfrom (?P<one>.+?) (?:to|into) (?=(?P<other>{_PHRASE}))",
        rf"\b(?:to|into) (?P<other>.+?) from (?=(?P<one>{_PHRASE}))",
        rf"\breplac\w+ (?P<one>.+?) (?:with|by) (?=(?P<other>{_PHRASE}))",
        rf"\b(?:prefer|choose|use)\b(?P<other>.+?) (?:over|to|instead of|rather than) "
        rf"(?=(?P<one>{_PHRASE}))",
    )
)
_COMPARISON = re.compile(rf"(.+?) (than|before|after|outperforms|beats) {_PHRASE}")

_UNITS = {
    spelling: (measure, size)
    for measure, spellings, size in (
        ("time", "ms millisecond", 0.001),
        ("time", "s sec second", 1),
        ("time", "min minute", 60),
        ("time", "h hr hour", 3600),
        ("time", "day", 86400),
        ("time", "week", 7 * 86400),
        ("time", "month", 30 * 86400),
        ("time", "year", 365 * 86400),
        ("size", "byte", 1),
        ("size", "kb kib", 1e3),
        ("size", "mb mib", 1e6),
        ("size", "gb gib", 1e9),
        ("size", "tb tib", 1e12),
        ("share", "% percent", 1),
        ("factor", "x × time", 1),
        ("dollars", "$ usd dollar", 1),
        ("euros", "€ eur euro", 1),
        ("pounds", "£ gbp", 1),
        ("requests", "request req rps qps", 1),
        ("people", "user customer people", 1),
        ("rows", "row record", 1),
        ("queries", "query queries", 1),
        ("connections", "connection", 1),
        ("machines", "server node replica instance", 1),
    )
    for spelling in spellings.split()
}
_MULTIPLES = {None: 1, "k": 1e3, "m": 1e6, " million": 1e6, " billion": 1e9}
_FIGURE = re.compile(
    # A bound, a line number or a version is matched too, so that it can be passed over.
    r"(?P<other>\b(?:over|under|above|below|than|least|most|up to|within|lines?|version) )?"
    r"(?<![\w.:])(?P<currency>[$€£])?(?P<number>\d+(?:,\d{3})*(?:\.\d+)?)"
    r"(?:(?P<multiple>k|m| million| billion)\b)?(?: ?(?P<unit>[%×]|[a-z]+))?"
)

_Sides = tuple[frozenset[str], frozenset[str]]


@dataclass(frozen=True)
class Statement:
    wording: tuple[str, ...]  # In order, without negations, and with each scale under its name.
    topic: frozenset[str]  # The telling words of that.
    negated: bool
    low: tuple[str, ...]  # The scales of which it names the low end.
    advises: bool
    direction: _Sides | None
    comparison: _Sides | None
    compared_by: str
    figures: tuple[tuple[str, float], ...]

    @property
    def negative(self) -> bool:
        return bool((self.negated + len(self.low)) % 2)


def term(word: str) -> str:
    """One spelling for the forms of a word, and for both ends of its scale."""
    return similarity.stem(_SCALE_OF.get(word, word))


def read(line: str) -> tuple[Statement, ...]:
    """The clauses of a line in lower case, without contractions."""
    if line.startswith(("does not", "not ", "never ")):
        return ()  # With no subject, its mirror would be the fix: "Validate the input".
    clauses = map(_statement, re.split(r",? (?:and|but|while|whereas) |; ", line))
    if re.search(r"\w\(", line):  # Its figures are literals of the code that it quotes.
        return tuple(replace(clause, figures=()) for clause in clauses)
    return tuple(clauses)


def opposed(one: tuple[Statement, ...], other: tuple[Statement, ...]) -> bool:
    """Whether two clauses that are each other's closest deny each other."""
    for clause in one if other else ():
        closest = _closest(clause, other)
        if _closest(closest, one) == clause and _denies(clause, closest):
            return True
    return False


def _closest(clause: Statement, clauses: tuple[Statement, ...]) -> Statement:
    return max(clauses, key=lambda each: (_overlap(clause, each), each == clause))


def _overlap(one: Statement, other: Statement) -> float:
    return 2 * len(one.topic & other.topic) / (len(one.topic) + len(other.topic) or 1)


def _denies(one: Statement, other: Statement) -> bool:
    if one.advises != other.advises:
        return False
    if one.wording and one.wording == other.wording and one.negative != other.negative:
        return True
    if _overlap(one, other) < NEAR_IDENTICAL:
        return False
    # "Less expensive" is the opposite of "expensive", though only one of them has that scale.
    shared = (one.topic & other.topic) | {term("more")}
    antonyms = sum(scale in shared for scale in (*one.low, *other.low)) % 2 == 1
    negation = one.negated != other.negated
    if _swapped(one.comparison, other.comparison):
        return one.compared_by == other.compared_by and antonyms == negation
    if _swapped(one.direction, other.direction):
        return not negation
    if negation:
        # Of facts it counts only in one wording, or "Lock not released" would deny "Release lock".
        return one.advises and one.topic == other.topic and not antonyms
    return antonyms or _far_apart(one, other)


def _swapped(one: _Sides | None, other: _Sides | None) -> bool:
    if not one or not other:
        return False
    forth = (one[0] - one[1]) & (other[1] - other[0])
    back = (one[1] - one[0]) & (other[0] - other[1])
    return bool(forth and back)


def _far_apart(one: Statement, other: Statement) -> bool:
    pairs = [(a, b) for unit, a in one.figures for theirs, b in other.figures if unit == theirs]
    return bool(pairs) and all(a != b and max(a, b) >= FAR_APART * min(a, b) for a, b in pairs)


def _statement(clause: str) -> Statement:
    words = re.findall(r"\w+", clause)
    kept = [word for word in words if word not in (*_NEGATIONS, *_FILLER)]
    telling = (word for word in kept if word in _SCALE_OF or word not in similarity.STOP_WORDS)
    direction = next(filter(None, (pattern.search(clause) for pattern in _DIRECTIONS)), None)
    comparison = _COMPARISON.match(clause)
    return Statement(
        wording=tuple(map(term, kept)),
        topic=frozenset(term(word) for word in telling if not word[0].isdigit()),
        negated=sum(word in _NEGATIONS for word in words) % 2 == 1,
        low=tuple(term(word) for word in words if word in _LOW),
        advises=bool(_ADVICE.search(clause)),
        direction=_sides(direction["one"], direction["other"]) if direction else None,
        comparison=_sides(comparison[1], comparison[3]) if comparison else None,
        compared_by=_compared_by(comparison) if comparison else "",
        figures=_figures(clause),
    )


def _sides(one: str, other: str) -> _Sides:
    return frozenset(re.findall(r"\w+", one)), frozenset(re.findall(r"\w+", other))


def _compared_by(comparison: re.Match[str]) -> str:
    return term(comparison[1].rpartition(" ")[2] if comparison[2] == "than" else comparison[2])


def _figures(clause: str) -> tuple[tuple[str, float], ...]:
    figures = []
    for found in _FIGURE.finditer(clause):
        written = found["currency"] or found["unit"] or ""
        unit = _UNITS.get(written) or _UNITS.get(written.removesuffix("s"))
        if unit and not found["other"]:
            amount = float(found["number"].replace(",", "")) * _MULTIPLES[found["multiple"]]
            figures.append((unit[0], amount * unit[1]))
    return tuple(figures)
