"""How alike short texts are: TF-IDF vectors, weighted by the texts in hand and no others."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

Vector = dict[str, float]

MAX_CHARACTERS = 1500  # A finding makes its point early, and may go on for pages.
# Imagined texts that share no word with the real ones. Among two or three texts alone, the words
# that they share would look common, and count for the least.
BACKGROUND = 30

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
    """.split()  # noqa: SIM905
)
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese.
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\W{_UNSPACED}]+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_JOINT = re.compile(r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SUFFIX = re.compile(r"(?<=...)(?:ations?|at(?:e[sd]?|ing)|ions?|ing|ie[sd]|e[sd]?|ly|y|(?<!s)s)$")


def terms(text: str) -> Iterator[str]:
    for word in _WORD.findall(unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])):
        yield from _terms_of(word)


def vectors(texts: Sequence[str]) -> list[Vector]:
    """Each of length 1, so that a dot product is a cosine."""
    counts = [Counter(terms(text)) for text in texts]
    spread = Counter(term for count in counts for term in count)
    rarity = {term: math.log((len(texts) + BACKGROUND) / n) for term, n in spread.items()}
    result = []
    for count in counts:
        weights = {term: (1 + math.log(n)) * rarity[term] for term, n in count.items()}
        length = math.hypot(*weights.values())
        result.append({term: weight / length for term, weight in weights.items()})
    return result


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


@lru_cache(maxsize=50_000)
def _terms_of(word: str) -> tuple[str, ...]:
    """An identifier counts whole and in parts; a script without spaces, in pairs of characters."""
    if _IS_UNSPACED(word):
        return tuple(word[start : start + 2] for start in range(max(1, len(word) - 1)))
    parts = [part.casefold() for part in _JOINT.split(word) if part]
    stems = [_SUFFIX.sub("", part) for part in parts if len(part) > 1 and part not in STOP_WORDS]
    return (*stems, "".join(parts)) if len(parts) > 1 else tuple(stems)
