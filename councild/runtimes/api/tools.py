"""These tools let an API seat list, read and search its workspace, and an implementer write and
edit it. Every path comes from a model, so each is resolved and checked here.
"""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError, validate_call

from councild.model.base import MAX_FILE_BYTES, Problem
from councild.model.call import Call
from councild.platform import disk

MAX_REPLY = 24_000  # Characters.
MAX_LINE = 2_000
_REDACTED = re.compile(r"^.*\[REDACTED:[a-z0-9-]+\].*$", re.MULTILINE)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]  # JSON Schema.
    run: Callable[[dict[str, Any]], Awaitable[str]]  # A mistake is a reply, not an exception.


class Workspace:
    def __init__(self, call: Call) -> None:
        self._root = call.workspace.resolve()
        self._writable = call.writable
        self.files_read: set[str] = set()
        self._unshown: dict[str, set[int]] = {}  # The lines of a file that no read gave in full.

    @property
    def read_whole(self) -> set[str]:
        return {name for name, lines in self._unshown.items() if not lines}

    def tools(self) -> list[Tool]:
        names = ["list_files", "read_file", "search_files"]
        if self._writable:
            names += ["write_file", "edit_file"]
        elif not self._root.is_dir() or not any(self._root.iterdir()):
            return []
        return [Tool(name, *_signature(name), partial(self._run, name)) for name in names]

    def list_files(self, path: str = ".") -> str:
        """List the files under a folder of the project."""
        return bounded(map(self._name, self._walk(path)), "name a subfolder") or "No files."

    def read_file(self, path: str, start_line: int = 1) -> str:
        """Read a file of the project, with line numbers."""
        file = self._resolve(path)
        name, lines = self._name(file), _lines(self._text(file))
        numbered = {n: f"{n}: {line}" for n, line in enumerate(lines, 1) if n >= start_line}
        reply = bounded(numbered.values(), "go on with start_line")
        given = zip(numbered.items(), reply.split("\n"), strict=False)
        self.files_read.add(name)
        unshown = self._unshown.setdefault(name, set(range(1, len(lines) + 1)))
        unshown.difference_update(n for (n, line), shown in given if shown == line)
        return reply or f"It has {len(lines)} lines."

    def search_files(self, text: str, path: str = ".") -> str:
        """Find the lines that contain a literal text, in any letter case."""
        if not text.strip():
            raise Problem("Give a text to search for.")
        return bounded(self._matches(text.casefold(), path), "narrow the search") or "No matches."

    def write_file(self, path: str, text: str) -> str:
        """Create a file, or replace the whole of one."""
        file = self._resolve(path)
        if file.exists():
            _keep_secrets(path, self._text(file), text)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        return "Written."

    def edit_file(self, path: str, old: str, new: str) -> str:
        """Replace a text that occurs exactly once in a file."""
        file = self._resolve(path)
        text = self._text(file)
        if "\r\n" in text:
            old, new = (part.replace("\r\n", "\n").replace("\n", "\r\n") for part in (old, new))
        if text.count(old) != 1:
            raise Problem(f"`old` must occur exactly once in {path}.")
        _keep_secrets(path, text, text.replace(old, new))
        file.write_bytes(text.replace(old, new).encode(errors="surrogateescape"))
        return "Edited."

    async def _run(self, name: str, arguments: dict[str, Any]) -> str:
        try:
            reply: str = await asyncio.to_thread(_checked(name), self, **arguments)
        except ValidationError as error:
            return "Error: " + "; ".join(f"{e['loc'][0]}: {e['msg']}" for e in error.errors())
        except OSError as error:
            return f"Error: {error.strerror}."
        except (Problem, ValueError, RuntimeError) as error:  # A NUL in a path; a loop of links.
            return f"Error: {error}"
        return reply

    def _matches(self, wanted: str, path: str) -> Iterator[str]:
        for file in self._walk(path):
            try:
                text = self._text(file)
            except (Problem, OSError):
                continue
            if wanted not in text.casefold():
                continue
            for number, line in enumerate(_lines(text), 1):
                if wanted in line.casefold():
                    self.files_read.add(self._name(file))
                    yield f"{self._name(file)}:{number}: {line}"

    def _resolve(self, path: str) -> Path:
        real = disk.is_ordinary(self._root, path) and (self._root / path).resolve()
        if not real or not real.is_relative_to(self._root):
            raise Problem(f"{path} is outside the project. Give a path from the project's root.")
        if any(map(_is_git, real.relative_to(self._root).parts)):
            raise Problem("Git's own files are off limits.")
        return real

    def _walk(self, path: str) -> Iterator[Path]:
        top = self._resolve(path)
        if not top.exists():
            raise Problem(f"{path} does not exist.")
        if top.is_file():
            yield top
        for folder, folders, names in os.walk(top):
            folders[:] = sorted(
                name for name in folders if not (_is_git(name) or disk.is_link(Path(folder, name)))
            )
            files = (Path(folder, name) for name in sorted(names) if not _is_git(name))
            yield from (file for file in files if not disk.is_link(file))

    def _text(self, file: Path) -> str:
        if not file.is_file():
            raise Problem(f"{self._name(file)} is not a file.")
        if file.stat().st_size > MAX_FILE_BYTES:
            raise Problem(f"{self._name(file)} is over {MAX_FILE_BYTES >> 20} MB.")
        data = file.read_bytes()
        if b"\0" in data:
            raise Problem(f"{self._name(file)} is not text.")
        return data.decode(errors="surrogateescape")  # An edit keeps the bytes around it.

    def _name(self, file: Path) -> str:
        return os.fsencode(file.relative_to(self._root).as_posix()).decode(errors="replace")


def bounded(lines: Iterable[str], advice: str) -> str:
    """As many lines as fit in a reply, saying so if there were more."""
    kept: list[str] = []
    size = 0
    for line in lines:
        if size > MAX_REPLY:
            kept.append(f"[There is more: {advice}.]")
            break
        kept.append(line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]} [line cut]")
        size += len(kept[-1]) + 1
    return "\n".join(kept).encode(errors="replace").decode()


def _keep_secrets(path: str, before: str, after: str) -> None:
    """Such an edit would not reach the worktree, and a model that is told so can do without it."""
    if set(_REDACTED.findall(before)) - set(_REDACTED.findall(after)):
        raise Problem(f"{path} holds a secret that this would erase. Leave its line as it is.")


def _lines(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at a form feed and so miscounts."""
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _is_git(name: str) -> bool:
    return name.casefold() == ".git"


@cache
def _checked(name: str) -> Callable[..., str]:
    checked: Callable[..., str] = validate_call(getattr(Workspace, name))
    return checked


@cache
def _signature(name: str) -> tuple[str, dict[str, Any]]:
    method = getattr(Workspace, name)
    schema = TypeAdapter(method).json_schema()
    del schema["properties"]["self"]
    schema["required"].remove("self")
    return method.__doc__, schema
