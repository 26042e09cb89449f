"""How alike short texts are: TF-IDF vectors, weighted by the texts in hand and no others."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

Vector = dict[str, float]

MAX_CHARACTERS = 1500  # A finding makes its point early, and may go on for pages.
# An imagined text that shares no word with the real ones. Among two or three texts alone, the words
# they share would look common, and count for nothing.
BACKGROUND = 1
LEAD = 20  # A term that first occurs this far into a text counts half.
_FLOOR = 0.01  # The rarity of a term that one prolific author uses everywhere.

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
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese.
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\W{_UNSPACED}]+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_JOINT = re.compile(r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SUFFIX = re.compile(r"(?<=..)(?:ations?|at(?:e[sd]?|ing)|ions?|ing|ie[sd]|e[sd]?|ly|y|(?<!s)s)$")


def terms(text: str) -> Iterator[str]:
    for word in _WORD.findall(unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])):
        yield from _terms_of(word)


def identifiers(text: str) -> list[str]:
    """The words that are plainly code, such as `get_user` and `getUser`."""
    return [word for word in _WORD.findall(text[:MAX_CHARACTERS]) if _JOINT.search(word)]


def stem(word: str) -> str:
    return _SUFFIX.sub("", word)


def emphasis(text: str, muted: Collection[str] = ()) -> Vector:
    """How much a text is about each of its terms. A muted term counts a third."""
    found = list(terms(text))
    counts = Counter(found)
    weights = {}
    for position, term in enumerate(found):
        if term not in weights:
            weight = (1 + math.log(counts[term])) / (1 + position / LEAD)
            weights[term] = weight / 3 if term in muted else weight
    return weights


def vectors(texts: Sequence[Vector], authors: Sequence[str]) -> list[Vector]:
    """Weigh each term by its rarity. The results have length 1, so a dot product is a cosine.

    Plain IDF calls a term common when every author uses it once, though that is the very mark of
    a shared finding. So counts of texts are divided by the square root of their authors' number.
    """
    uses = Counter(term for text in texts for term in text)
    vocabularies: dict[str, set[str]] = {}
    for text, author in zip(texts, authors, strict=True):
        vocabularies.setdefault(author, set()).update(text)
    users = Counter(term for vocabulary in vocabularies.values() for term in vocabulary)
    total = len(texts) / math.sqrt(len(vocabularies) or 1) + BACKGROUND
    rarity = {term: math.log(total * math.sqrt(users[term]) / n) for term, n in uses.items()}
    return [
        _unit({term: text[term] * max(rarity[term], _FLOOR) for term in text}) for text in texts
    ]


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


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()}


@lru_cache(maxsize=50_000)
def _terms_of(word: str) -> tuple[str, ...]:
    """An identifier counts whole and in parts; a script without spaces, in pairs of characters."""
    if _IS_UNSPACED(word):
        return tuple(word[start : start + 2] for start in range(max(1, len(word) - 1)))
    parts = [part.casefold() for part in _JOINT.split(word) if part]
    stems = [stem(part) for part in parts if len(part) > 1 and part not in STOP_WORDS]
    return (*stems, "".join(parts)) if len(parts) > 1 else tuple(stems)
