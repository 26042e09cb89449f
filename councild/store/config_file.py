"""Saving runtimes into the user's config.yaml, with the rest of what they wrote left as it is."""

import os
import tempfile
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from councild.documents import config
from councild.documents import text as texts
from councild.model.base import Problem
from councild.model.config import RuntimeConfig
from councild.store.home import Home

Runtimes = Mapping[str, RuntimeConfig]


def save(home: Home, before: str, runtimes: Runtimes) -> Path | None:
    """`before` is the text that was read. If a line of it is lost, returns where a copy is."""
    name, text = str(home.config_file), texts.normalise(before)
    saved = config.read(text, name)
    written = ""
    with suppress(Problem, LookupError, ValueError):
        spliced = _splice(text, saved.runtimes, runtimes)
        written = spliced if config.read(spliced, name) == saved.but(runtimes=runtimes) else ""
    written = written or config.write(text, runtimes)
    config.read(written, name)
    if home.config_text() != before:
        raise Problem(f"{name} was edited meanwhile, so nothing is saved. Run setup again.")
    copy = None
    if set(text.splitlines()) - set(written.splitlines()):
        copy = home.config_file.with_suffix(".yaml.bak")
        _replace(copy, before)
    _replace(home.config_file.resolve(), written)  # A link into someone's dotfiles stays one.
    return copy


def _splice(text: str, old: Runtimes, new: Runtimes) -> str:
    """Rewrite only the runtimes that changed. `config.write` drops the comments among them."""
    lines = (text.removesuffix("\n") + "\n").splitlines(keepends=True)
    places = texts.load(text)[1]
    starts = {name: places["runtimes", name] - 1 for name in old}
    first = lines[min(starts.values())]
    indent = first[: len(first) - len(first.lstrip())]
    siblings = [line - 1 for place, line in places.items() if len(place) == 1]

    def entry(name: str) -> str:
        fields = new[name].model_dump(mode="json", exclude_defaults=True)
        return textwrap.indent(texts.dump({name: fields}), indent)

    added = [entry(name) for name in new if name not in old]
    for name, start in reversed(starts.items()):
        end = min(line for line in (*starts.values(), *siblings, len(lines)) if line > start)
        while lines[end - 1].strip()[:1] in ("", "#"):
            end -= 1
        kept = lines[start:end]
        if new.get(name) != old[name]:
            kept = [line for line in kept if line.lstrip().startswith("#")]
            kept += [entry(name)] if name in new else []
        # Padded to the same length, so that the line numbers above stay true.
        lines[start:end] = [*[""] * (end - start - 1), "".join(kept + added)]
        added = []
    return "".join(lines)


def _replace(path: Path, text: str) -> None:
    """All at once, and for the user's eyes only: a server's address or arguments may hold a key."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        staged = Path(scratch, path.name)
        staged.touch(0o600)
        with staged.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        staged.replace(path)
