"""This module recognises the words that our own prompts and forms leave for a councillor to
replace.

The prompts are rendered through this package and cannot be imported here; a test keeps the two
in step.
"""

import re

_GAPS = frozenset(
    (
        # The contract that ends a prompt.
        "your answer, in one or two sentences",
        "your reasoning, in a few short paragraphs",
        "one of the options, spelt as given",
        "the defect, in one line",
        "path in the project",
        "the exact text of that line",
        "what goes wrong, and when",
        "what to change",
        "a test that would catch it",
        "what it costs",
        "one checkable statement",
        "the id of the point",
        "the assumption, explanation or case itself",
        "only with downgrade",
        "a file, measurement or address that you really used",
        "a concrete step",
        "how to tell that it worked",
        "what would change the answer",
        "what changed your mind; leave it out if nothing did",
        "true if you differ on what matters, and not on the facts",
        "only for a critical risk that must stop this; otherwise leave it out",
        "point ids",
        # The form in STATUS.md, and its like.
        "your reasons",
        "what is wrong",
        "critical, high, medium or low]: [what is wrong",
        "file:line",
        "path/to/file",
        "path/to/file:line",
        "the line itself",
        "or, if you found nothing, one line that gives your verdict as pass",
        "your idea, in one line",
        "how it works, and what it costs",
        "where it comes from",
        "what you would do, and why",
    )
)
_TITLES = ("title", "short title", "finding title", "title here", "...", "…")
_TASK = re.compile(r"^# Your task: \w+", re.M)
_CONTRACT = re.compile(r'^(?:Reply with one JSON object|\s{0,8}"summary": "your answer, in)', re.M)


def is_gap(text: str) -> bool:
    return len(text) < 100 and text.strip("[]<>`*. \n").lower() in _GAPS


def is_title(text: str) -> bool:
    return text.strip("[]<>`* ").lower() in _TITLES


def is_prompt(text: str) -> bool:
    return bool(_TASK.search(text) and _CONTRACT.search(text))
