"""This module reads what was typed into any form: lists, amounts, and rows that come and go."""

import re
from collections.abc import Collection, Mapping

Typed = Mapping[str, str]


def lines(text: str) -> list[str]:
    """Return the items of a field that has one to a line, with or without a bullet."""
    return [re.sub(r"^([-*•]\s+)+", "", x.strip()) for x in text.split("\n") if x.strip()]


def amount(text: str) -> str:
    """A phone's decimal pad may have only a comma. Before three digits, one could be either."""
    return re.sub(r"^(\d*),(\d\d?)$", r"\1.\2", text.strip().strip("$ "))


def rows(typed: Typed, kind: str) -> list[str]:
    """Return the prefix of each row of a kind, in order."""
    found = (re.match(rf"{kind}\.(\d{{1,6}})\.", name) for name in typed)
    return [f"{kind}.{number}" for number in sorted({int(each[1]) for each in found if each})]


def with_rows_changed(typed: Typed, kinds: Collection[str]) -> tuple[dict[str, str], str]:
    """Obey a button that adds or removes a row, and return the fields and the id to focus."""
    if gone := typed.get("remove"):
        kept = {name: text for name, text in typed.items() if not name.startswith(f"{gone}.")}
        return kept, f"add-{gone.partition('.')[0]}"
    if (kind := typed.get("add", "")) not in kinds:
        return dict(typed), ""
    last = rows(typed, kind)[-1:]
    row = f"{kind}.{int(last[0].rpartition('.')[2]) + 1 if last else 0}"
    return {**typed, f"{row}.id": ""}, row
