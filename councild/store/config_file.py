"""This module saves runtimes into the user's config.yaml, and keeps a copy if a line is lost."""

import os
import tempfile
from pathlib import Path

from councild.documents import config
from councild.documents import text as texts
from councild.documents.config import editing
from councild.model.base import Problem
from councild.runtimes import registry
from councild.store.home import Home


def save(home: Home, before: str, runtimes: editing.Runtimes) -> Path | None:
    """`before` is the text that was read. If a line of it is lost, returns where a copy is."""
    name, text = str(home.config_file), texts.normalise(before)
    written = editing.write(text, name, runtimes)
    config.read(written, name, registry)
    if home.config_text() != before:
        raise Problem(f"{name} was edited meanwhile, so nothing is saved. Run setup again.")
    copy = None
    if set(text.splitlines()) - set(written.splitlines()):
        copy = home.config_file.with_suffix(".yaml.bak")
        _replace(copy, before)
    _replace(home.config_file.resolve(), written)  # A link into someone's dotfiles stays one.
    return copy


def _replace(path: Path, text: str) -> None:
    """All at once, and for the user's eyes only: a server's address or arguments may hold a key."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
