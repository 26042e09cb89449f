"""This module gives a document's text, which is converted once and kept, redacted, by its hash."""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Self

from councild.model.base import Value, digest
from councild.platform import disk, processes
from councild.project import content, files
from councild.project.conversion import pages, worker
from councild.project.redaction.secrets import SHORTEST_CREDENTIAL, Redactor

LARGEST = 50_000_000
MEMORY = 1_000_000_000
SECONDS = 60  # Of processor time, so that a busy machine refuses no more than an idle one.
_VERSION = 2  # Raise it when a document would give another text.

TOO_LARGE = f"it is larger than {LARGEST // 1_000_000} MB. Split it, or save it as text"
TOO_SLOW = "it takes longer than a conversion may. Split it, or save it as text"
CRASHED = "its conversion crashed, or ran out of memory. Save it again, or save it as text"

_KINDS = {".pdf": "pdf", ".docx": "docx", ".html": "html", ".htm": "html", ".xhtml": "html"}
# A line's last word, and each next line's first if that looks like the rest of a key, not a label.
_WRAPPED = re.compile(
    r"(?<![\w+/.-])[\w+/.-]++"
    r"(?:\n(?=[\w+/-]*(?:\d|\w[A-Z]))[\w+/-]++(?>(?:\.[\w-]++)*)(?! ?[:=] ?[^\s=])){1,20}"
)


class Converted(Value):
    text: str = ""
    pictures: tuple[int, ...] = ()  # Pages that have a picture and no text.
    redactions: dict[str, int] = {}
    problem: str = ""


def kind_of(name: str) -> str | None:
    """Word keeps a `~$` file beside each document that is open."""
    is_lock = os.path.basename(name).startswith("~$")
    return None if is_lock else _KINDS.get(os.path.splitext(name)[1].lower())


def read(root: Path, name: str) -> bytes:
    """The bytes of a document, which may be larger than other files."""
    try:
        return files.read(root, name, LARGEST)
    except files.Unusable as cause:
        raise (files.Unusable(TOO_LARGE) if str(cause) == files.TOO_LARGE else cause) from None


class Converter:
    """It is safe to share between threads. Its worker starts only if the cache lacks something."""

    def __init__(self, redactor: Redactor, cache: Path) -> None:
        self._redactor, self._cache = redactor, cache / "documents"
        self._worker: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def convert(self, name: str, data: bytes) -> Converted:
        if content.is_pointer(data):
            raise files.Unusable(content.POINTER)
        kind = kind_of(name) or ""
        terms = digest(kind, _VERSION, MEMORY, SECONDS)
        entry = self._cache / f"{hashlib.sha256(data).hexdigest()}-{terms}.json"
        with self._turn:
            try:
                found = Converted.model_validate_json(entry.read_bytes())
            except (OSError, ValueError):
                found = self._parse(kind, data)
                self._keep(entry, found)
        if found.problem:
            raise files.Unusable(found.problem)
        return found

    def drop_cache(self) -> None:
        """An entry does not say whose document it was, so all of them go."""
        for entry in self._cache.glob("*"):
            entry.unlink(missing_ok=True)

    def _parse(self, kind: str, data: bytes) -> Converted:
        self._worker = process = self._worker or subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__, str(MEMORY), str(SECONDS)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            **processes.windowless(),
        )
        assert process.stdin and process.stdout
        try:
            process.stdin.writelines((f"{kind} {len(data)}\n".encode(), data))
            process.stdin.flush()
            answer = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            if self._stop() in processes.OUT_OF_TIME:
                return Converted(problem=TOO_SLOW)
            raise files.Unusable(CRASHED) from None  # The cause may pass, so this is not kept.
        if "problem" in answer:
            self._stop()  # A parser that has failed may hold on to its memory.
            return Converted(problem=answer["problem"])
        return self._redacted(answer["pages"], answer["pictures"], is_pdf=kind == "pdf")

    def _redacted(self, texts: list[str], pictures: list[int], *, is_pdf: bool) -> Converted:
        """It is scanned whole, since a key may run over a page, and before any line is wrapped."""
        split = [text.splitlines() or [""] for text in texts]
        whole, wrapped = "\n".join(line for page in split for line in page), Counter[str]()
        clean, found = self._redactor.redact(
            _WRAPPED.sub(lambda x: self._hid(x[0], wrapped), whole)
        )
        lines = iter(clean.split("\n"))
        shown = ["\n".join(next(lines, "") for _ in page) for page in split]
        text = pages.joined(shown, is_numbered=is_pdf or len(shown) > 1)
        return Converted(text=text, pictures=tuple(pictures), redactions=found + wrapped)

    def _hid(self, words: str, counts: Counter[str]) -> str:
        """A layout breaks a long key over lines, where no rule would know its parts."""
        parts = words.split("\n")
        for start in range(len(parts) - 1):
            word = "".join(parts[start:])
            if len(word) >= SHORTEST_CREDENTIAL and (kinds := self._redactor.redact(word)[1]):
                counts[kind := next(iter(kinds))] += 1
                marker = f"[REDACTED:{kind}]" + "\n" * (len(parts) - start - 1)
                return "\n".join([*parts[:start], marker])
        return words

    def _keep(self, entry: Path, found: Converted) -> None:
        with suppress(OSError):  # With no cache, it is only slower.
            self._cache.parent.mkdir(mode=disk.PRIVATE, parents=True, exist_ok=True)
            self._cache.mkdir(mode=disk.PRIVATE, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._cache, delete=False) as file:
                file.write(found.model_dump_json().encode())
            os.replace(file.name, entry)

    def _stop(self) -> int | None:
        process, self._worker = self._worker, None
        if process is None:
            return None
        with suppress(OSError), process:
            process.kill()
        return process.wait()
