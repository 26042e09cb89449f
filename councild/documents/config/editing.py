"""This module puts runtimes into the text of config.yaml, and leaves every other line as it was.

It edits lines because a round trip through a YAML library re-indents lists and drops the comments
that follow a removed entry.
"""

import re
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise

from councild.documents import config
from councild.documents import text as texts
from councild.documents.text import settings
from councild.model.base import Problem, slug
from councild.model.config import RuntimeConfig

Runtimes = Mapping[str, RuntimeConfig]

_IN_BRACES = re.compile(r"[^:]*:(?:\s|#.*\n)*\{")


def write(text: str, path: str, runtimes: Runtimes) -> str:
    """Only runtimes that changed are rewritten, each in its place. New ones come last.

    A block that is written in braces, or of which no runtime stays, is written afresh.
    """
    text = texts.normalise(text)
    with settings.in_file(path):
        keys, places = texts.load(text)
    if keys and not isinstance(keys, dict):
        raise Problem(f"{path}, line 1: it holds no keys. Mend or delete the file.")
    others = _other_keys(text)
    lines = re.findall(r".*\n", text.removesuffix("\n") + "\n") if text else []
    start = next((places[key,] - 1 for key in keys or () if key not in others), len(lines))
    end = min((places[key,] - 1 for key in others if places[key,] - 1 > start), default=len(lines))
    # Comments after the block's last setting belong to what follows.
    end = start + _content_length(lines[start:end])
    written = "".join([*lines[:start], _block(lines[start:end], path, runtimes), *lines[end:]])
    with suppress(Problem):
        if _other_keys(written) == others:
            return written
    raise Problem(
        f"{path}, line 1: its runtimes cannot be replaced without touching the rest. "
        "Start each top-level key on a line of its own, with no indent."
    )


def _other_keys(text: str) -> dict[str, object]:
    keys = texts.load(text)[0] or {}
    return {key: value for key, value in keys.items() if slug(key) != "runtimes"}


def _block(lines: list[str], path: str, new: Runtimes) -> str:
    block = "".join(lines)
    old: Runtimes = {}
    with suppress(Problem):  # Nothing is worth keeping of a block that cannot be read.
        old = config.read(block, path).runtimes
    if old.keys().isdisjoint(new) or _IN_BRACES.match(block):
        return texts.dump({"runtimes": _fields(new)})
    starts = sorted(line - 1 for place, line in texts.load(block)[1].items() if len(place) == 2)
    indent = lines[starts[0]].removesuffix(lines[starts[0]].lstrip())
    written = lines[: starts[0]]
    for name, (start, end) in zip(old, pairwise([*starts, len(lines)]), strict=True):
        own_end = start + _content_length(lines[start:end])
        own = lines[start:own_end]
        if new.get(name) != old[name]:
            own = [line for line in own if line.lstrip().startswith("#")]
            own += [_entry(name, new, indent)] if name in new else []
        written += [*own, *lines[own_end:end]]
    return "".join([*written, *(_entry(name, new, indent) for name in new if name not in old)])


def _content_length(lines: list[str]) -> int:
    """Return how many lines there are without the comments and blank lines at the end."""
    filled = (n for n, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#"))
    return max(filled, default=0)


def _entry(name: str, runtimes: Runtimes, indent: str) -> str:
    return textwrap.indent(texts.dump(_fields({name: runtimes[name]})), indent)


def _fields(runtimes: Runtimes) -> dict[str, object]:
    return {
        name: runtime.model_dump(mode="json", exclude_defaults=True)
        for name, runtime in runtimes.items()
    }
