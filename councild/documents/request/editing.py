"""This module changes one key of a CONTEXT.md, and leaves every other line as it was."""

from contextlib import suppress

from councild.documents.request import reading
from councild.model.base import Problem


def with_key(text: str, key: str, value: float | None) -> str:
    """Return the text with a new value for a key that it has or, given None, without the key."""
    before, lines = reading.read(text), text.split("\n")
    if at := before.lines.get(key):
        lines[at - 1 : at] = [] if value is None else [f"{key}: {value}"]
        with suppress(Problem):
            after, apart = reading.read("\n".join(lines)), {key, "lines"}
            if after.model_dump(exclude=apart) == before.model_dump(exclude=apart):
                return "\n".join(lines)
    raise Problem(f"CONTEXT.md has no line that holds only `{key}`. Edit the request instead.")
