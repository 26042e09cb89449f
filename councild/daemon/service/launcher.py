"""This module does for the daemon what only systemd does by itself: it gives it keys and a log."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from dotenv import dotenv_values

from councild.documents import text
from councild.model.base import Problem
from councild.platform import disk

MAX_LOG_BYTES = 10_000_000


def open_log(log: Path) -> None:
    """All output goes there from now on. A long log is first set aside, in place of the last."""
    log.parent.mkdir(mode=disk.PRIVATE, parents=True, exist_ok=True)
    if log.exists() and log.stat().st_size > MAX_LOG_BYTES:
        with suppress(PermissionError):  # Someone is reading it, so it waits for the next start.
            log.replace(log.with_suffix(".old.log"))
    sys.stdout = sys.stderr = log.open("a", 1, encoding="utf-8", errors="backslashreplace")


def set_variables(settings: Sequence[str], keys: Path) -> None:
    """Each setting is `NAME=value`. As under systemd, the file is optional and has the last say."""
    os.environ.update(setting.partition("=")[::2] for setting in settings)
    try:
        lines = io.StringIO(text.decode(keys.read_bytes()))
    except FileNotFoundError:
        return
    except Problem as problem:
        raise Problem(f"{keys}: {problem}") from None
    for name, value in dotenv_values(stream=lines, interpolate=False).items():
        if value is not None:
            os.environ[name] = value
