"""The export: a frozen, redacted copy of the project, and the pack that is drawn from it.

target/tree/         what seats with tools explore, and what quotes are checked against
target/pack.md       what goes into the prompt
target/diff.patch    the change under review, if there is one
"""

import shutil
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from councild.model.material import Material
from councild.project import exclusions, files, pack
from councild.project.artifacts import Artifact
from councild.project.diff import RENAMED, Base, Diff
from councild.project.files import Entry, TooBig, Unusable
from councild.project.secrets import Redactor

MOST_UNSEEN = 1000


@dataclass
class _Tree:
    sizes: dict[str, int] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    redactions: Counter[str] = field(default_factory=Counter)
    garbled: list[str] = field(default_factory=list)


def build(
    project: Path,
    target: Path,
    *,
    artifacts: tuple[str, ...],
    diff: str | None,
    whole: bool,
    room: int,
    redactor: Redactor,
) -> Material:
    """Export `project` to `target`, replacing any earlier export there.

    The pack covers the artifacts and the diff. With neither, it covers the project if `whole`, and
    is otherwise empty. It has at most `room` characters.
    """
    project = project.resolve()
    named = [Artifact(project, written) for written in artifacts if written.strip()]
    base = Base(project, diff) if diff else None
    scope = [Artifact(project, ".")] if whole and not named and not base else named
    _clear(target)
    entries, notes = _survey(project, target.resolve(), scope, base)
    change = base.compare(entries, redactor.redact) if base else Diff()
    tree = _copy(project, target / "tree", entries, change, redactor)
    if base:
        (target / "diff.patch").write_bytes(change.patch.encode())

    if scope or base:
        refused, missing = _unmet(named, tree)
        lost, routine = _left_out(scope, tree)
        contents = pack.Contents(
            tree=target / "tree",
            sizes={name: size for name, size in tree.sizes.items() if _covers(scope, name)},
            named=frozenset(each.path for each in named if each.path in tree.sizes),
            left_out=notes | refused | change.left_out | lost | routine,
            patch=change.patch,
            changed=tuple(change.names),
        )
        text, material = pack.render(contents, room)
        garbled = [name for name in tree.garbled if name in contents.sizes or name in change.names]
        withheld = (*change.lost, *refused, *lost, *garbled)
        material = material.but(
            partial=material.partial or bool(withheld or change.left_out),
            unseen=tuple(dict.fromkeys((*withheld, *material.unseen)))[:MOST_UNSEEN],
            garbled=tuple(garbled[:MOST_UNSEEN]),
            missing=missing,
            empty=not change.patch and not any(contents.sizes.values()),
        )
    else:
        text, material = "", Material(omitted=pack.omissions(notes, ()))
    (target / "pack.md").write_bytes(text.encode())
    return material.but(redactions=dict(tree.redactions + change.redactions))


def changes(project: Path, ref: str, redactor: Redactor) -> str:
    """The diff alone, for a council that sends nothing to a model. It needs no scanner."""
    project = project.resolve()
    base = Base(project, ref)
    changed = (entry for entry in files.walk(project, base.rules) if base.differs(entry.name))
    entries = files.within_limits(changed, project)
    return base.compare(entries, lambda text: (redactor.quick(text), Counter())).patch


def _clear(target: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(target / "tree")
    (target / "diff.patch").unlink(missing_ok=True)
    (target / "tree").mkdir(parents=True)


def _covers(scope: list[Artifact], name: str) -> bool:
    return any(artifact.covers(name) for artifact in scope)


def _survey(
    project: Path, target: Path, scope: list[Artifact], base: Base | None
) -> tuple[list[Entry], dict[str, str]]:
    """What to export, with a note if that is less than the project."""
    rules = base.rules if base else files.exclusions_on_disk(project)
    # When the project is a home folder, the export lies inside it.
    exports = f"{target.relative_to(project)}/" if target.is_relative_to(project) else None
    try:
        entries = files.walk(project, rules, lambda folder: folder != exports)
        return files.within_limits(entries, project), {}
    except TooBig:
        if any(artifact.is_everything for artifact in scope):
            raise

    def enter(folder: str) -> bool:
        return folder != exports and bool(base or any(each.may_lie_in(folder) for each in scope))

    def is_wanted(entry: Entry) -> bool:
        is_changed = base is not None and base.differs(entry.name)
        return is_changed or any(artifact.touches(entry.name) for artifact in scope)

    wanted = filter(is_wanted, files.walk(project, rules, enter))
    note = f"not exported, because the project has more than {files.limits()}"
    return files.within_limits(wanted, project), {"everything not named or changed": note}


def _copy(
    project: Path, folder: Path, entries: list[Entry], change: Diff, redactor: Redactor
) -> _Tree:
    """In two threads, since the disk and the scanner both release the GIL."""
    half = len(entries) // 2
    copy = partial(_copy_some, project, folder, change, redactor)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(copy, (entries[:half], entries[half:]))
    return _Tree(
        first.sizes | second.sizes,
        first.left_out | second.left_out,
        first.redactions + second.redactions,
        first.garbled + second.garbled,
    )


def _copy_some(
    project: Path, folder: Path, change: Diff, redactor: Redactor, entries: list[Entry]
) -> _Tree:
    tree = _Tree()
    made = {""}
    for name, _, reason in entries:
        try:
            if reason or change.left_out.get(name) == RENAMED:
                raise Unusable(reason or RENAMED)
            source = files.load(project, name)
        except Unusable as cause:
            tree.left_out[name] = str(cause)
            continue
        text, found = redactor.redact(source.text)
        tree.garbled += [] if source.is_unicode else [name]
        parent = name.rpartition("/")[0]
        if parent not in made:
            (folder / parent).mkdir(parents=True, exist_ok=True)
            made.add(parent)
        # A Path for each file would cost as much as writing it.
        with open(f"{folder}/{name}", "wb") as copy:
            copy.write(text.encode())
        tree.sizes[name] = len(text)
        tree.redactions.update(found)
    return tree


def _unmet(named: list[Artifact], tree: _Tree) -> tuple[dict[str, str], dict[str, str]]:
    """The artifacts that gave no file: those excluded, and those that do not exist."""
    refused, missing = {}, {}
    for artifact in named:
        if any(map(artifact.covers, tree.sizes)):
            continue
        matches = artifact.touches if artifact.exists or artifact.is_glob else artifact.covers
        if reasons := {why: None for name, why in tree.left_out.items() if matches(name)}:
            refused[artifact.path if artifact.exists else artifact.written] = "; ".join(reasons)
        elif not artifact.exists:
            missing[artifact.written] = artifact.nearest(_with_folders(tree.sizes))
    return refused, missing


def _left_out(scope: list[Artifact], tree: _Tree) -> tuple[dict[str, str], dict[str, str]]:
    """What in scope was not exported: by accident, and by rule."""
    lost: dict[str, str] = {}
    routine: dict[str, str] = {}
    for name, reason in tree.left_out.items():
        if reason != exclusions.RECORDS and _covers(scope, name):
            (lost if reason in files.LOSSES else routine)[name] = reason
    return lost, routine


def _with_folders(names: Mapping[str, int]) -> set[str]:
    return {path for name in names for path in (name, *exclusions.folders(name))}
