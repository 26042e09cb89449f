"""This module tells which lines have changed since the last sitting, and narrows a patch to them.

A sitting keeps a short hash of each line that it reviewed, together with what stood before it.
That needs no commit, so it outlasts a rebase, a squash and a new clone, and it holds no code.
"""

import hashlib
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, groupby, pairwise

from councild.model.material import Fresh, Marks
from councild.project import files
from councild.project.pack import patch
from councild.project.repository.diff import Diff, Redact, compare
from councild.project.visibility import Visibility

MOST_CHARACTERS = 1_000_000  # More than a pack holds, so such a review was never whole.
AROUND = 25  # Lines that are shown on each side of a change.
_LEAD = 4  # Lines before a change that place it, since one alone may stand in many places.
_MODE = re.compile(r"(?m)^(?:new|deleted file|new file) mode .*")
_Run = list[tuple[int, str]]  # A hunk or a whole file, as the number and the mark of each line.
_Earlier = list[list[str]]  # The marks of each run that a file had.


def _mark(*rows: str) -> str:
    return hashlib.sha256("\n".join(rows).encode(errors="replace")).hexdigest()[:8]


def _hunks(piece: str) -> Iterator[_Run]:
    code = (row for row in patch.rows(piece) if not row[0].startswith("\\"))
    for is_code, rows in groupby(code, key=lambda row: row[1] is not None):
        if is_code and (run := list(_marked(rows))):
            yield run


def _marked(hunk: Iterable[tuple[str, int | None]]) -> Iterator[tuple[int, str]]:
    """Each line that was added or removed, and the one after it, which shows a line gone."""
    before = deque([""], maxlen=_LEAD)
    for row, number in hunk:
        if before[-1].startswith(("+", "-")):
            yield number or 1, _mark(before[-1], row)
        elif row.startswith(("+", "-")):
            yield number or 1, _mark(*before, row)
        before.append(row)


def _runs(visibility: Visibility, redact: Redact) -> Iterator[tuple[str, str, list[_Run]]]:
    """Each file under review, with a mark of its name and mode, and its runs of lines."""
    change = compare(visibility, redact) if visibility.base else Diff()
    room = MOST_CHARACTERS - len(change.patch)
    if change.withheld or change.garbled or room < 0:
        raise files.Unusable(files.TOO_LARGE)
    if any(map(visibility.is_asked, visibility.not_checked_out)):
        raise files.Unusable(files.UNREADABLE)
    for name, piece in zip(change.names, patch.pieces(change.patch), strict=True):
        yield name, _mark(name, *_MODE.findall(piece)), list(_hunks(piece))
    for entry in visibility.walk(narrow=True) if visibility.scope else ():
        if not visibility.is_asked(entry.name):
            continue
        if entry.reason and visibility.is_lost(entry.name, entry.reason):
            raise files.Unusable(entry.reason)
        if not entry.reason:
            if (room := room - entry.size) < 0:
                raise files.Unusable(files.TOO_LARGE)
            try:
                lines = redact(visibility.load(entry.name).text)[0].split("\n")
            except files.Unusable:
                lines = [str(visibility.now.get(entry.name))]
            run = [(n, _mark(*pair)) for n, pair in enumerate(pairwise(["", *lines]), 1)]
            yield entry.name, _mark(entry.name), [run]


def _ranges(numbers: list[int]) -> tuple[tuple[int, int], ...]:
    found: list[tuple[int, int]] = []
    for number in sorted(numbers):
        start = found.pop()[0] if found and number <= found[-1][1] + 1 else number
        found.append((start, number))
    return tuple(found)


def _forerunners(now: Mapping[str, _Run], earlier: Marks) -> dict[str, _Earlier]:
    """Each file's earlier runs. A new file takes those of the likest one that is gone."""
    then: dict[str, _Earlier] = {}
    for file, run in earlier.runs:
        then.setdefault(file, []).append(run.split())
    found = {name: then.pop(_mark(name)) for name in now if _mark(name) in then}
    holder = {mark: file for file, runs in then.items() for mark in chain(*runs)}
    for name in (name for name in now if name not in found):
        shared = Counter(holder[mark] for _, mark in now[name] if holder.get(mark) in then)
        found[name] = then.pop(shared.most_common(1)[0][0]) if shared else []
    return found


def _lacks_a_run(before: _Earlier, runs: list[_Run]) -> bool:
    """Whether more of a file's runs are gone than are wholly new, as one that is rewritten is."""
    now = [[mark for _, mark in run] for run in runs]
    gone, new = map(set(chain(*now)).isdisjoint, before), map(set(chain(*before)).isdisjoint, now)
    return sum(gone) > sum(new)


def _changed(before: list[str], run: _Run) -> tuple[list[int], list[int]]:
    """The lines that are new, and those beside which others were taken out or moved.

    It walks both in step, in linear time, and finds its place again at a mark that occurs once.
    """
    counts = Counter(before)
    once = {mark: index for index, mark in enumerate(before) if counts[mark] == 1}
    new, after_a_gap, at, follows_new = list[int](), list[int](), 0, False
    for number, mark in run:
        is_in_step = before[at : at + 1] == [mark] and counts[mark] > 0
        if not (is_in_step or (mark in once and counts[mark])):
            new.append(number)
            follows_new = True
            continue
        if not is_in_step and not follows_new:
            after_a_gap.append(number)
        at, follows_new = (at if is_in_step else once[mark]) + 1, False
        counts[mark] -= 1
    if at < len(before) and not follows_new:
        after_a_gap.append(run[-1][0])
    return new, after_a_gap


def measure(
    visibility: Visibility, redact: Redact, earlier: Marks | None
) -> tuple[Marks | None, Fresh | None]:
    """This sitting's marks, and what is new against the `earlier` ones. None is not known."""
    try:
        found = list(_runs(visibility, redact))
    except files.Unusable:
        return None, None
    runs = [(name, run) for name, _, each in found for run in each]
    marks = Marks(
        files=tuple(mark for _, mark, _ in found),
        runs=tuple((_mark(name), " ".join(mark for _, mark in run)) for name, run in runs),
    )
    if earlier is None:
        return marks, None
    known, by_name = set(earlier.files), dict[str, list[_Run]]()
    for name, run in runs:
        by_name.setdefault(name, []).append(run)
    lines = {name: list(chain(*each)) for name, each in by_name.items()}
    before = _forerunners(lines, earlier)
    unknown = [name for name, mark, _ in found if mark not in known]
    # What was taken back altogether has no line to point at, so everything is reviewed again.
    # That is a run, a file, or a change with no lines, such as a rename or an empty file.
    if (
        any(_lacks_a_run(before[name], each) for name, each in by_name.items())
        or sum(map(len, before.values())) < len(earlier.runs)
        or sum(bool(before.get(name)) for name in unknown) < len(known - set(marks.files))
    ):
        return marks, None
    numbers = {name: [1] for name in unknown}
    for name, each in before.items():
        new, after_a_gap = _changed(list(chain(*each)), lines[name])
        if new or after_a_gap:
            numbers.setdefault(name, []).extend(new + after_a_gap)
    return marks, {name: _ranges(each) for name, each in numbers.items()}


def _near(piece: str, is_near: Callable[[int], bool]) -> str:
    rows = [row for row in patch.rows(piece) if not row[0].startswith("\\")]
    first = next((n for n, (row, _) in enumerate(rows) if row.startswith("@@ ")), len(rows))
    kept = [row for row, _ in rows[:first]]
    for is_kept, group in groupby(rows[first:], key=lambda x: x[1] is not None and is_near(x[1])):
        if is_kept:
            lines, numbers = zip(*group, strict=True)
            old, new = (sum(not line.startswith(sign) for line in lines) for sign in "+-")
            kept += [f"@@ -{numbers[0]},{old} +{numbers[0]},{new} @@", *lines]
    return "\n".join(kept) + "\n"


def narrowed(change: Diff, fresh: Fresh) -> Diff:
    """The part of a change that lies around what is new."""

    def is_near(name: str) -> Callable[[int], bool]:
        return lambda n: any(first - AROUND <= n <= last + AROUND for first, last in fresh[name])

    pieces = zip(change.names, patch.pieces(change.patch), strict=True)
    kept = {name: _near(piece, is_near(name)) for name, piece in pieces if name in fresh}
    return replace(change, patch="".join(kept.values()), names=list(kept))
