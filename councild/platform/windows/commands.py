"""This module finds programs on Windows, and keeps `cmd.exe` from reading their arguments.

Left to itself, Windows looks for a program in the current folder first, which may be a stranger's
project. It hands a `.cmd` file to `cmd.exe`, for which no way of quoting is safe.
"""

import errno
import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

# `pythonw` can have no console, not even a hidden one, so each of its children would open a window.
PYTHON = re.sub(r"(?i)pythonw\.exe$", "python.exe", sys.executable)

_BATCH = (".bat", ".cmd")
_ENDINGS = (".com", ".exe", *_BATCH)
# Without these, a program cannot open a socket, find its home or start another.
_NEEDED = (
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP", "OS"),
    *("USERPROFILE", "HOMEDRIVE", "HOMEPATH", "APPDATA", "LOCALAPPDATA", "USERNAME", "USERDOMAIN"),
    *("PROGRAMDATA", "PROGRAMFILES", "PROGRAMFILES(X86)", "PROGRAMW6432", "COMPUTERNAME"),
    *("PROCESSOR_ARCHITECTURE", "NUMBER_OF_PROCESSORS"),
)
_SET = {"NODEFAULTCURRENTDIRECTORYINEXEPATH": "1", "PYTHONUTF8": "1"}
# The line with which a shim of npm, pnpm or Yarn starts its program, with or without Node.js.
_SHIM = re.compile(
    r'(?:^|& )[ \t]*@?(?P<node>(?:"%_prog%"|node) +(?P<flags>(?:--[\w=-]+ +)*))?'
    r'"%(?:dp0%|~dp0)\\(?P<target>[^"%]+)" +%\*\s*$',
    re.M,
)
_SYNTAX = re.compile(r'["%!^&|<>\x00-\x1f]|^\S*[()]\S*$')  # Only a word with a space is quoted.


def split(line: str) -> list[str]:
    """A backslash is part of a path here, and escapes nothing."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    return list(words)


def variables(chosen: Mapping[str, str], environ: Mapping[str, str]) -> dict[str, str]:
    """`Path` and `PATH` are one variable here."""
    needed = {name: environ[name] for name in _NEEDED if name in environ}
    given = {name.upper(): value for name, value in chosen.items()}
    temporary = dict.fromkeys(("TEMP", "TMP"), given["TMPDIR"]) if given.get("TMPDIR") else {}
    return needed | _SET | given | temporary


def find(name: str, path: str | None = None) -> str | None:
    searched = (os.environ.get("PATH", "") if path is None else path).replace('"', "").split(";")
    folders = [""] if os.path.dirname(name) else filter(os.path.isabs, searched)
    endings = [""] if name.lower().endswith(_ENDINGS) else _ENDINGS
    files = (os.path.join(folder, name + ending) for folder in folders for ending in endings)
    return next(filter(os.path.isfile, files), None)


def command(words: Sequence[str], env: Mapping[str, str]) -> list[str]:
    name, *arguments = words
    name, path = PYTHON if name == sys.executable else name, env.get("PATH")
    if not (found := find(name, path)):
        raise FileNotFoundError(errno.ENOENT, "No such program", name)
    program = os.path.abspath(found)
    if not program.lower().endswith(_BATCH):
        return [program, *arguments]
    if behind := _behind_shim(Path(program), path):
        return [*behind, *arguments]
    if any(map(_SYNTAX.search, (program, *arguments))):
        raise PermissionError(
            f"{program} is a batch file, and its path or an argument holds one of "
            '" % ! ^ & | < > ( ) or a line break, which cmd.exe would obey. '
            "Name the program that it starts instead."
        )
    shell = os.path.join(os.environ["SYSTEMROOT"], "System32", "cmd.exe")
    return [shell, "/d", "/c", "call", program, *arguments]  # With `call`, no quote is dropped.


def _behind_shim(shim: Path, path: str | None) -> list[str] | None:
    text = shim.read_text(encoding="utf-8", errors="replace")
    if not (line := _SHIM.search(text)):
        return None
    target = os.path.normpath(shim.parent / line["target"])
    if not line["node"]:
        return [target] if target.lower().endswith(".exe") else None
    node = find("node.exe", f"{shim.parent};{path or ''}")
    return [node, *line["flags"].split(), target] if node and "\\node.exe" in text else None


def script(words: Sequence[str], env: Mapping[str, str], cwd: Path) -> tuple[list[str], str]:
    whole = variables(env, os.environ)
    started = command(words, {"PATH": os.environ.get("PATH", ""), **whole})
    return [PYTHON, "-I", "-S"], (
        f"import os, subprocess, sys\nos.environ.update({whole!a})\n"
        f"sys.exit(subprocess.call({started!a}, cwd={str(cwd)!a}, stdin=0, stdout=1, stderr=2))\n"
    )
