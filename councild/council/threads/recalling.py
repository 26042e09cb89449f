"""This module chooses what a prompt shows of a thread of research, so that prompts do not grow.

The room is a little more than the first two sittings filled. THREAD.md has all the rest.
"""

from collections import Counter
from typing import Any

from councild.council.matching import similarity
from councild.model.thread import Claim, Thread, ThreadQuestion

LEAST, MOST = 4000, 40_000  # Characters.
_SITTINGS = 2


def _shown(item: Claim | ThreadQuestion) -> dict[str, Any]:
    if isinstance(item, ThreadQuestion):
        return {"point": item.key, "open_question": item.question}
    fields = {
        "point": item.key,
        "claim": item.claim,
        "standing": item.standing,
        "confidence": item.confidence if item.standing != "superseded" else "",
        "sources": [f"{each.source} ({each.status})" for each in item.sources[:3]],
        "against": list(item.against[:2]),
        "why": item.why,
        "set_by_a_person": item.by_a_person,
    }
    return {name: value for name, value in fields.items() if value}


def relevant(thread: Thread, words: str) -> tuple[list[dict[str, Any]], int]:
    """The items to show, and how many are left out.

    What a person has just set comes first. Claims and questions then take turns, those most like
    `words` first, and the newer among equals.
    """
    asked = [each for each in thread.questions if each.standing == "open"]
    items: list[Claim | ThreadQuestion] = [*thread.claims, *asked]
    if not items:
        return [], 0
    shown = [_shown(item) for item in items]
    sizes, added = [len(str(each)) for each in shown], Counter[int]()
    for item, size in zip(items, sizes, strict=True):
        added[item.sitting] += size
    room = min(max(LEAST, int(1.25 * sum(added[n] for n in range(1, _SITTINGS + 1)))), MOST)
    *vectors, wanted = similarity.vectors(
        [*(x.get("claim") or x["open_question"] for x in shown), words]
    )
    likeness = [sum(weight * wanted.get(term, 0) for term, weight in x.items()) for x in vectors]
    best = sorted(
        range(len(items)), key=lambda n: -likeness[n] - 0.1 * items[n].sitting / thread.sitting
    )
    places: Counter[type] = Counter()
    turn = {}
    for n in best:
        places[type(items[n])] += 1 if isinstance(items[n], Claim) else 2
        turn[n] = places[type(items[n])]
    kept = []
    for n in sorted(best, key=lambda n: (not items[n].by_a_person, turn[n])):
        if sizes[n] <= room:
            room -= sizes[n]
            kept.append(n)
    return [shown[n] for n in sorted(kept)], len(items) - len(kept)
