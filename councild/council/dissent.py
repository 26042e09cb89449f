"""Which of several claims about one thing deny the others, and which only look alike.

Negation alone says nothing: "does not validate" and "missing validation" agree. Only two plain
signs count, both in a claim's headline: it declares the thing sound, or it says the opposite of
another claim in nearly the same words.
"""

import re
from collections import Counter
from collections.abc import Sequence

from councild.council import contrast, similarity

_SOUND = r"(?:\w+-)?safe|secure|correct|fine|harmless|sound"
_FLAWED = (
    r"unsafe|insecure|incorrect|vulnerable|exploitable|injectable|affected|broken|at risk"
    r"|an? (?:real |security )?(?:bug|issue|problem|risk|concern|vulnerability)"
)
_FLAW = r"injection|xss|csrf|race|race condition|leak|deadlock|overflow|traversal|vulnerability|bug"
_ALL_CLEAR = re.compile(
    rf"\b(?:is|are|looks?|seems?|remains?) (?:actually |already |perfectly )?(?:{_SOUND})(?![\w-])"
    rf"|\bnot (?:actually |really )?(?:{_FLAWED})\b"
    r"|\b(?:is|are) (?:already )?(?:correctly|properly|safely) \w+ed\b"
    r"|\bis a false (?:positive|alarm)\b|^false (?:positive|alarm):"
    rf"|(?:^|\b(?:is|has) )no (?:\w+ )?(?:{_FLAW})(?: risk| vulnerability)?"
    r"(?:$|[,:;]| (?:in|here|exists|found|is possible)\b)"
)
# Each can turn an all-clear into a complaint: "assumes the path is safe".
_HEDGE = re.compile(
    r"\b(?:only|but|unless|if|whether|when|while|until|except|although|though|yet|that|should|must"
    r"|none|neither|nothing|never|no longer|without|assum\w+|claims?|says?|believ\w+"
    r"|ensur\w+|check\w*|verif\w+)\b"
)
_TERSE = 12  # Words.
_INJECTION = re.compile(
    r"\b(?:(sql)|(shell|command|os)|(template)|(ldap)|(xpath|xml)|(header|crlf)|(log)|(prompt))"
    r"[ -]injection"
)


def headline(title: str, text: str) -> str:
    """The title or else the first sentence, in lower case and without contractions."""
    line = re.split(r"[.!?]\s|\n", (title or text).strip()[:400])[0].casefold().replace("’", "'")
    line = re.sub(r"\bcan(?:not|'t)\b", "can not", line).replace("won't", "will not")
    return " ".join(re.sub(r"[`*]", "", line).replace("n't", " not").rstrip(".!").split())


def dissenters(headlines: Sequence[str]) -> list[int]:
    """Positions in `headlines`; never all of them."""
    clear = [n for n, line in enumerate(headlines) if _is_all_clear(line)]
    if clear:
        return clear if len(clear) < len(headlines) else []
    statements = [contrast.read(line) for line in headlines]
    votes = Counter(statements)
    opponents = {one: [other for other in votes if contrast.opposed(one, other)] for one in votes}

    def weakness(one: tuple[contrast.Statement, ...]) -> tuple[int, bool]:
        # In a tie the negative one stands, since a finding says what the code does not do.
        return sum(votes[other] for other in opponents[one]), not any(c.negative for c in one)

    standing: set[tuple[contrast.Statement, ...]] = set()
    for statement in sorted(votes, key=weakness):
        if standing.isdisjoint(opponents[statement]):
            standing.add(statement)
    return [position for position, each in enumerate(statements) if each not in standing]


def frame(text: str) -> tuple[str, ...]:
    """The telling words of a terse claim, in order. Empty for a longer one, or an all-clear."""
    if len(text.split(maxsplit=_TERSE)) > _TERSE or _is_all_clear(headline("", text)):
        return ()
    found = re.findall(r"\w+", text[: similarity.MAX_CHARACTERS].casefold())
    words = (word for word in found if word not in similarity.STOP_WORDS)
    return tuple(map(contrast.term, words))


def are_alternatives(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether two frames differ in one slot: "store it in Redis" and "store it in PostgreSQL".

    Such claims share most of their words, and the few that differ are the whole point.
    """
    if set(one).isdisjoint(other):
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return 0 < len(one) <= 2 and 0 < len(other) <= 2 and set(one).isdisjoint(other)


def injection(headline: str) -> int | None:
    """Which kind it names. Two kinds share nearly all their words, and are two defects."""
    found = _INJECTION.search(headline)
    return found.lastindex if found else None


def _is_all_clear(line: str) -> bool:
    found = _ALL_CLEAR.search(line)
    if not found or _HEDGE.search(line):
        return False
    return not re.search(r"\b(?:no|not)\b", line[: found.start()])
