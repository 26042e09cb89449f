"""This module checks that what a councillor quotes is really in the source, and finds where."""

import os
import posixpath
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, filterfalse, islice
from pathlib import Path

from councild.model.material import CONVERTED, CORPUS
from councild.model.opinion import Citation, Evidence
from councild.model.sources import Source
from councild.project import exclusions, files, guides
from councild.project.conversion import pages
from councild.project.conversion.converter import kind_of
from councild.project.corpus import shelf
from councild.project.redaction.secrets import Redactor
from councild.project.visibility import Visibility

EXCERPT_LINES = 12
LONGEST_EXCERPT_LINE = 300
SHORTEST_QUOTE = 6  # Characters other than white space.
LONGEST_GAP = 4_000  # The same, for what `...` stands for.
MOST_SEARCHES = 20_000  # For one quote in one file, however repetitive both are.
SEARCHED_FILES = 5_000
SEARCHED_BYTES = 20_000_000

_COUNCIL = ".council/"
_PLAIN = str.maketrans('‘’“”`"–—', "''''''--")
_NUMBER = re.compile(r"^[ \t]*L?\d+(?:[ \t]*[|│→:]|\t)", re.MULTILINE)
_NUMBERED = re.compile(r"^\d+\| ", re.MULTILINE)
_SIGN = re.compile(r"^(?:@@.*|[ \t]*[+-])", re.MULTILINE)
# A numbered diff. Only its margin goes, so an unchanged line may itself start with a sign.
_MARGIN = re.compile(r"^(?:@@.*|[ \t]*\d+\| [ +]|[ \t]*-)", re.MULTILINE)
_FENCE = re.compile(r"\A(?:`{3,}+|~{3,}+)\w*\n|\n(?:`{3,9}|~{3,9})\Z")
_ELISION = re.compile(r"(?:#|//)?(?:\[(?:\.{3}|…)\]|/\*\.{3}\*/|\.{3,}|…)")
_MARKER = re.compile(r"\[REDACTED(?::[a-z0-9-]+)?\]")
# A quote from a document may have its page marks and addresses, or only the addresses, or neither.
_UNSPOKEN = (
    re.compile("(?!)"),
    pages.MARK,
    re.compile(f"(?m){pages.MARK.pattern}|{pages.LINK.pattern}"),
)
# Emphasis, a table's bars, a caret that is no power, a block quote's margin, and a word's hyphen.
_TYPESET = re.compile(r"(?m)[*_|\xad]|(?<!\d)\^|\^(?!\d)|^[ >]*>|(?<=[^\W\d])[-‐‑](?=\s*[^\W\d])")
_IN_A_NUMBER = re.compile(r"(?<=\d)(?=\.?\d|,\d{3})|(?<=\d\.)(?=\d)|(?<=\d,)(?=\d{3})")
_HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+(\d+)")


def check(
    citations: Sequence[Citation], source: Path | Visibility, *, diff: str = "", redactor: Redactor
) -> list[Evidence]:
    """Return one result for each citation.

    `source` is an export's tree, or what seats may see of the project itself. The tree and the diff
    are redacted already.
    """
    sources = _Sources(source, diff, redactor)
    found = [_check(citation, sources) for citation in citations]
    if isinstance(source, Path):
        return found
    # A quote from a file that the request does not name is checked, but nothing more is told of it.
    return [
        e if source.is_in_reach(e.file) else e.but(excerpt="", excerpt_line=None) for e in found
    ]


class _Text:
    """This holds lines of source, searchable whatever their spacing and quotation marks."""

    def __init__(
        self,
        name: str,
        lines: list[str],
        numbers: Sequence[int],
        *,
        is_removed: bool = False,
        unspoken: re.Pattern[str] | None = None,
        is_prose: bool = False,
    ) -> None:
        """In a document, `unspoken` is what its conversion added, which a quote may leave out."""
        self.name, self.is_removed, self._unspoken = name, is_removed, unspoken
        self._lines = lines
        self._numbers = numbers
        text = unspoken.sub("", "\n".join(lines)) if unspoken else "\n".join(lines)
        text = _as_prose(text) if is_prose else text
        squeezed = ["".join(line.split()) for line in text.translate(_PLAIN).split("\n")]
        self._spaced, self._text = text, "".join(squeezed)
        self._ends = list(accumulate(map(len, squeezed)))

    @cached_property
    def prose(self) -> "_Text":
        unspoken = self._unspoken
        return _Text(self.name, self._lines, self._numbers, unspoken=unspoken, is_prose=True)

    def find(self, pieces: list[str], near: int | None) -> Evidence | None:
        """Return the place nearest to line `near` where the pieces stand, in order."""
        places = list(islice(self._places(pieces), 1_000))
        if not places:
            return None

        def distance(place: tuple[int, int]) -> int:
            first, last = (self._numbers[index] for index in place)
            return 0 if near is None else max(first - near, near - last, 0)

        best = min(places, key=distance)
        if near is not None and distance(best) == 0:
            return self._around(best[0]).but(status="verified", line=near)
        return self._around(best[0]).but(status="verified" if near is None else "moved")

    def at(self, line: int | None) -> Evidence:
        if line is None or line not in self._numbers:
            return Evidence(file=self.name, line=line)
        return self._around(self._numbers.index(line))

    def _around(self, index: int) -> Evidence:
        first = max(0, min(index - 4, len(self._lines) - EXCERPT_LINES))
        lines = [
            line if len(line) <= LONGEST_EXCERPT_LINE else line[:LONGEST_EXCERPT_LINE] + "…"
            for line in self._lines[first : first + EXCERPT_LINES]
        ]
        return Evidence(
            file=self.name,
            line=self._numbers[index],
            page=pages.at(self._lines, index) if self._unspoken else None,
            excerpt="\n".join(lines),
            excerpt_line=self._numbers[first],
            removed=self.is_removed,
        )

    def _places(self, pieces: list[str]) -> Iterator[tuple[int, int]]:
        """Yield the indexes of the first and last line of each match."""
        start = -1
        for _ in range(1 + MOST_SEARCHES // len(pieces)):
            start = self._text.find(pieces[0], start + 1)
            if start < 0:
                return
            end = start + len(pieces[0])
            for piece in pieces[1:]:
                found = self._text.find(piece, end, end + LONGEST_GAP + len(piece))
                if found < 0:
                    break
                end = found + len(piece)
            else:
                if not (self._cuts_a_number(start) or self._cuts_a_number(end)):
                    yield bisect_right(self._ends, start), bisect_right(self._ends, end - 1)

    def _cuts_a_number(self, at: int) -> bool:
        """The words "5% lost" do not stand in "2.5% lost"."""
        return bool(_IN_A_NUMBER.match(self._text, at)) and at in self._in_numbers

    @cached_property
    def _in_numbers(self) -> set[int]:
        words = self._spaced.split()
        starts = zip(words, accumulate(map(len, words), initial=0), strict=False)
        return {at + cut.start() for word, at in starts for cut in _IN_A_NUMBER.finditer(word)}


class _Sources:
    """This holds the files under one root and the hunks of one diff, each read at most once."""

    def __init__(self, source: Path | Visibility, diff: str, redactor: Redactor) -> None:
        self.redactor = redactor
        self._visibility = source if isinstance(source, Visibility) else None
        self._root = source.project if isinstance(source, Visibility) else source.resolve()
        self._hunks = _hunks(diff)
        self._files: dict[str, list[_Text]] = {}
        self._squeezed: dict[str, str] = {}

    def file(self, name: str) -> _Text | None:
        return next((text for text in self.texts(name) if text in self._files[name]), None)

    def texts(self, name: str) -> list[_Text]:
        if name not in self._files:
            self._files[name] = self._read(name)
        hunks = self._hunks.get(name, [])
        return self._files[name] + [x for x in hunks if x.is_removed or not self._files[name]]

    def meant_by(self, written: str) -> list[str]:
        """Return the files that a name as written could stand for."""
        name = _plain_name(written).removeprefix(f"{self._root}/")
        if self.texts(name):  # The corpus and a person's notes are cited by their bare names too.
            return [name, *(known for known in self._shelved if known.endswith(f"/{name}"))]
        if name.startswith("../") or exclusions.private(name.removeprefix(CORPUS)):
            return []
        if name.startswith(("a/", "b/")) and self.texts(name[2:]):
            return [name[2:]]
        ending = f"/{name}".casefold()
        paths = {
            known: f"/{known}".casefold() for known in [*self._sizes, *self._hunks, *self._shelved]
        }
        leaf = ending[ending.rfind("/") :]
        namesakes = [known for known, path in paths.items() if path.endswith(leaf)]
        closer = [
            known
            for known in namesakes
            if paths[known].endswith(ending) or ending.endswith(paths[known])
        ]
        return (closer or namesakes)[:100]

    def holding(self, pieces: list[str]) -> list[str]:
        """Return the files that may hold a quote, told without the scanner.

        Their text is never shown.
        """
        parts = [part for piece in pieces for part in _MARKER.split(piece) if part]
        for name in self._searchable:
            if name not in self._squeezed:
                text = self._raw(name) or ""
                text += _UNSPOKEN[-1].sub("", text) if self.is_document(name) else ""
                self._squeezed[name] = "".join(text.translate(_PLAIN).split())
        return [
            name
            for name in self._searchable
            if name in self._hunks
            or (parts and all(part in self._squeezed[name] for part in parts))
        ]

    @cached_property
    def _searchable(self) -> list[str]:
        names = list(islice(self._sizes, SEARCHED_FILES))
        totals = accumulate(self._sizes[name] for name in names)
        within = [
            name for name, total in zip(names, totals, strict=True) if total <= SEARCHED_BYTES
        ]
        return list(dict.fromkeys([*self._hunks, *within]))

    @cached_property
    def _sizes(self) -> dict[str, int]:
        entries = self._visibility.walk() if self._visibility else files.walk(self._root)
        usable = (each for each in islice(entries, files.MOST_FILES) if not each.reason)
        return {each.name.removesuffix(CONVERTED): each.size for each in usable}

    @cached_property
    def _shelved(self) -> dict[str, None]:
        """The notes and the corpus. With no export, one is read only if a citation names it."""
        names: list[str] = []
        if self._visibility:
            names += shelf.notes(self._root)
            with suppress(files.TooBig):
                names += [each.name for each in shelf.entries(self._root) if not each.reason]
            names = list(filterfalse(self._visibility.kept_back, names))
        else:
            kept = files.walk(self._root / _COUNCIL) if (self._root / _COUNCIL).is_dir() else ()
            names += [_COUNCIL + each.name.removesuffix(CONVERTED) for each in kept]
        return dict.fromkeys(names)

    def is_document(self, name: str) -> bool:
        if self._visibility:
            return bool(kind_of(name) and name in self._shelved) or self._visibility.is_document(
                name
            )
        return os.path.isfile(f"{self._root}/{name}{CONVERTED}")

    def _raw(self, name: str) -> str | None:
        if not files.is_plain(name) or os.path.isabs(name) or not files.is_direct(self._root, name):
            return None
        try:
            if self._visibility is None:
                copy = name + CONVERTED * self.is_document(name)
                return files.read(self._root, copy).decode(errors="replace")
            if self._visibility.converter and name.startswith(_COUNCIL) and name in self._shelved:
                data, git_filter = shelf.read(self._root, name), self._visibility.filters.get(name)
                return shelf.text(name, data, self._visibility.converter, git_filter).text
            return self._visibility.load(name).text if not self._visibility.reason(name) else None
        except files.Unusable:
            return None

    def _read(self, name: str) -> list[_Text]:
        text = self._raw(name)
        # An agent's file is exported under another name, and as it was before any change to it.
        if text is None and not self._visibility and name not in self._hunks:
            text = self._raw(guides.copy_of(name))
        if text is None:
            return []
        text = self.redactor.redact(text)[0] if self._visibility else text
        lines = text.removesuffix("\n").split("\n")
        ways = _UNSPOKEN if self.is_document(name) else (None,)
        return [_Text(name, lines, range(1, len(lines) + 1), unspoken=each) for each in ways]


def _check(citation: Citation, sources: _Sources) -> Evidence:
    names = sources.meant_by(citation.file) if citation.file else []
    quote = sources.redactor.redact(citation.quote)[0] if citation.quote else ""
    readings = [(pieces, False) for pieces in _readings(quote)]
    if isinstance(citation, Source) or (names and all(map(sources.is_document, names))):
        spoken = _as_prose(_MARKER.sub("…", _NUMBERED.sub("", quote))).rstrip(".,;。")
        readings += [(pieces, True) for pieces in _readings(spoken)]
    for pieces, is_prose in readings:
        found = [
            evidence
            for name in (names if citation.file else sources.holding(pieces))
            for text in sources.texts(name)
            if (evidence := (text.prose if is_prose else text).find(pieces, citation.line))
        ]
        if found:
            best = min(
                found, key=lambda evidence: (evidence.status != "verified", evidence.removed)
            )
            best = best.but(removed=all(evidence.removed for evidence in found))
            return best if best.file == _plain_name(citation.file) else best.but(status="moved")
    file = sources.file(names[0]) if len(names) == 1 else None
    place = (
        file.at(citation.line).but(page=None)
        if file
        else Evidence(file=citation.file, line=citation.line)
    )
    no_file = bool(citation.file) and not any(map(sources.file, names))
    return place.but(status="not-found" if readings else "none", no_file=no_file)


def _as_prose(text: str) -> str:
    """The words without their case, ligatures and typesetting. Every line keeps its number."""
    return _TYPESET.sub("", unicodedata.normalize("NFC", text.casefold())).replace("−", "-")


def _plain_name(written: str) -> str:
    name = written.strip().strip("`").replace("\\", "/")
    return posixpath.normpath(name).removesuffix(CONVERTED)


def _readings(quote: str) -> list[list[str]]:
    """Return the ways to read a quote, the most literal first.

    Each is pieces that must stand in order.
    """
    quote = quote.strip()
    forms = [quote, _FENCE.sub("", quote).strip('`"“”')]
    unframed = _MARGIN.sub("", forms[-1])
    forms += [_NUMBER.sub("", form) for form in forms]
    forms += [*(_SIGN.sub("", form) for form in forms), unframed]
    readings = []
    for form in dict.fromkeys(forms):
        squeezed = "".join(form.translate(_PLAIN).split())
        # A marker is a gap too: the file may hold the secret itself, or another kind of marker.
        gaps = _ELISION.split(_MARKER.sub("…", squeezed))
        pieces = [piece for piece in gaps if piece]
        if any(map(_says_something, pieces)) or _MARKER.search(squeezed):
            readings.append([squeezed])
        if any(map(_says_something, pieces)) and pieces != [squeezed]:
            readings.append(pieces)
    return readings


def _says_something(piece: str) -> bool:
    return len(piece) >= SHORTEST_QUOTE and sum(map(str.isalnum, piece)) >= 3


def _hunks(diff: str) -> dict[str, list[_Text]]:
    """Return each hunk as it is now, as it was and as the patch shows it, under the file's name.

    The first stands for a file that seats get only in the diff.
    A removed line takes the number of the line that now stands in its place.
    """
    texts: dict[str, list[_Text]] = {}
    for change in re.split(r"(?m)^diff --git .*\n", diff):
        header, *hunks = re.split(r"(?m)^(?=@@ )", change)
        names = re.findall(r'(?m)^(?:--- "?a|\+\+\+ "?b)/(.*?)"?\t?$', header)
        if not names:
            continue
        for hunk in hunks:
            heading, *lines = hunk.removesuffix("\n").split("\n")
            start = _HUNK.match(heading)
            lines = [line for line in lines if not line.startswith("\\")]
            steps = (not line.startswith("-") for line in lines)
            numbers = accumulate(steps, initial=max(1, int(start[1])) if start else 1)
            shown = list(zip(lines, numbers, strict=False))
            now, was = ([row for row in shown if not row[0].startswith(x)] for x in "-+")
            for side in (now, was, shown):
                code, places = [row[0][1:] for row in side], [row[1] for row in side]
                text = _Text(names[-1], code, places, is_removed=side is not now)
                texts.setdefault(names[-1], []).append(text)
    return texts
