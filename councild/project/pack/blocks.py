"""This module writes the sections of a pack, each in a fence that its text cannot close."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple


class Block(NamedTuple):
    """A section, which takes no room if it has no title."""

    title: str = ""
    text: str = ""

    def __str__(self) -> str:
        return block(self.title, self.text) if self.title else ""


def block(title: str, text: str) -> str:
    mark = fence(text)
    return f"\n## {title}\n\n{mark}\n{text}{mark}\n"


def start_of(title: str, text: str, room: int) -> Block:
    """As many whole lines as fit."""
    title += " (only the start)"
    free = room - len(block(title, "")) - 2 * len(fence(text))
    start = text[: text.rfind("\n", 0, max(free, 0)) + 1]
    return Block(title, start) if start else Block()


def listing(title: str, items: list[str], room: int | None = None) -> str:
    return counted_listing(title, items, room)[0]


def counted_listing(title: str, items: list[str], room: int | None) -> tuple[str, int]:
    """The items that fit, with a line that counts the rest, and how many those items are."""
    lines = [f"{item}\n" for item in items]
    text = "".join(lines)
    if room is None or len(block(title, text)) <= room:
        return block(title, text) if items else "", len(items)
    free = room - len(block(title, f"and {len(items):,} more\n")) - 2 * len(fence(text))
    shown = bisect_right(list(accumulate(map(len, lines))), free)
    text = "".join(lines[:shown]) + f"and {len(items) - shown:,} more\n"
    return block(title, text) if shown else "", shown


def fence(text: str) -> str:
    """Longer than any run of backticks in `text`, so that the text cannot close it."""
    return "`" * max(3, 1 + max(map(len, re.findall("``+", text)), default=0))


def inline(name: str) -> str:
    return f"{fence(name)} {name} {fence(name)}" if "`" in name else f"`{name}`"
