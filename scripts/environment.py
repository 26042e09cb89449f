"""This module makes `.venv`, for `scripts/demo` and `scripts/test`. It needs only Python."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def install(*arguments):
    """Install councild and whatever else pip is told to, and return the Python that has them."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"councild needs Python 3.11 or later. Try `python3.11 {sys.argv[0]}`.")
    if not PROGRAMS.is_dir():
        venv.create(PROGRAMS.parent, symlinks=os.name != "nt", with_pip=True)
    python = str(PROGRAMS / "python")
    # Pip takes seconds to find that it has nothing to do, so what it was last told is noted.
    told = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements-dev.txt")]
    note, recipe = PROGRAMS.parent / "installed", ascii([ROOT, arguments, told])
    if note.exists() and note.read_text() == recipe:
        return python
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if failure := subprocess.call([*pip, *arguments, "--editable", "."], cwd=ROOT):
        sys.exit(failure)
    note.write_text(recipe)
    return python
