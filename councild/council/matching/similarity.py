"""This module says when two texts are the same, and how alike their words are.

Likeness is the cosine of TF-IDF vectors, weighted by the texts in hand and no others. It shows that
two texts are about one thing, and never that they agree: one word can reverse a claim.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from councild.model.base import TEXTS_KEPT

Vector = dict[str, float]

MAX_CHARACTERS = 1500  # A finding makes its point early, and may go on for pages.
LEAD = 40  # A term that first occurs this many terms into a text counts half.

STOP_WORDS = frozenset(
    """
    a about after all also an and any are as at be because been before being both but by can cannot
    could did do does doesn don each eg either etc for from had has have here how however if in
    instead into is isn it its just like may might more most must no nor not of on only or other our
    should since so some still such than that the their them then there these they this those to
    too under until up use used uses using very via was we were what when where whether which while
    who will with without won would you your
    cause causes causing lead leads leading potential potentially possible possibly likely issue
    problem bug code line lines file consider ensure need needs make makes making result results
    flaw risk vulnerability
    """.split()  # noqa: SIM905
)
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese.
_WORD = re.compile(rf"[{UNSPACED}]+|[^\W{UNSPACED}]+(?:-[^\W{UNSPACED}]+)*")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]").match
_JOINT = re.compile(r"[_-]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SUFFIX = re.compile(r"(?<=..)(?:ations?|at(?:e[sd]?|ing)|ions?|ing|ie[sd]|e[sd]?|ly|y|(?<!s)s)$")

_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_)(?=\w)([^*_]+)\1(?![\w*])")
_QUOTATION = re.compile("['\"`‘’“”„«»「」]")
_TOKEN = re.compile(
    rf"""
    ( \d+ (?:[.,:]\d+)*           # 1.5 is not 15.
    | [{UNSPACED}] | [^\W\d_{UNSPACED}]+
    | !(?==) | (?<![\w).!])[.!](?=\w)  # These are part of !=, !ready, .5 and .NET.
    )
    | [.,;:!?…()—¡¿。、，；：！？（）]
    | (?<=\w)[-‐‑–](?=[^\W\d]) | (?<=\s)[-–]+(?=\s+[^\W\d])  # A hyphen or dash, and no minus.
    | (\S)                        # Any other sign may carry meaning, as in C#, -5% and x > y.
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=TEXTS_KEPT)
def wording(text: str) -> tuple[str, ...]:
    """What is left of a text without its case, spacing and punctuation."""
    plain = _QUOTATION.sub("", _EMPHASIS.sub(r"\2", unicodedata.normalize("NFC", text.casefold())))
    return tuple(word or sign for word, sign in _TOKEN.findall(plain) if word or sign)


def vectors(texts: Sequence[str]) -> list[Vector]:
    """Weigh each term by its rarity. The results have length 1, so a dot product is a cosine."""
    emphases = [_emphasis(text) for text in texts]
    uses = Counter(term for emphasis in emphases for term in emphasis)
    rarity = {term: 1 + math.log((1 + len(texts)) / (1 + n)) for term, n in uses.items()}
    return [_unit({term: each[term] * rarity[term] for term in each}) for each in emphases]


def cosines(points: Sequence[Vector]) -> list[list[float]]:
    """For each vector, its cosine with every earlier one."""
    holders: dict[str, list[tuple[int, float]]] = {}
    rows = []
    for index, point in enumerate(points):
        row = [0.0] * index
        for term, weight in point.items():
            earlier = holders.setdefault(term, [])
            for other, other_weight in earlier:
                row[other] += weight * other_weight
            earlier.append((index, weight))
        rows.append(row)
    return rows


def _emphasis(text: str) -> Vector:
    """How much a text is about each of its terms.

    Two different findings about one thing both name it, often many times and in a compound such as
    `delete_user`. So a repeat adds nothing, and the terms of a compound share one word's weight.
    """
    weights: Vector = {}
    for word in _WORD.findall(unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])):
        terms = _terms_of(word)
        share = 1 if _IS_UNSPACED(word) or not terms else 1 / math.sqrt(len(terms))
        for term in terms:
            weights[term] = max(weights.get(term, 0), share / (1 + len(weights) / LEAD))
    return weights


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()}


@lru_cache(maxsize=50_000)
def _terms_of(word: str) -> tuple[str, ...]:
    """A compound counts whole and in parts; a script without spaces, in pairs of characters."""
    if _IS_UNSPACED(word):
        return tuple(word[start : start + 2] for start in range(max(1, len(word) - 1)))
    parts = [part.casefold() for part in _JOINT.split(word) if part]
    stems = [_SUFFIX.sub("", part) for part in parts if len(part) > 1 and part not in STOP_WORDS]
    return (*stems, "".join(parts)) if len(parts) > 1 else tuple(stems)
