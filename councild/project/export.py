"""This module makes the export, which is a frozen, redacted copy of the project. `pack` then draws
from it what goes into the prompt.

target/tree/         what seats with tools explore, and what quotes are checked against
target/pack.md       what goes into the prompt
target/diff.patch    the change under review, if there is one
"""

import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from councild.documents.text import Decoded
from councild.model.material import CONVERTED, Exported, Fresh, Html, Material
from councild.project import exclusions, files, guides, since
from councild.project.conversion import pages
from councild.project.conversion.converter import Converter
from councild.project.corpus.share import Share, Wanted
from councild.project.files import Entry, TooBig, Unusable
from councild.project.pack import background, code
from councild.project.redaction.secrets import Redactor
from councild.project.repository import commits
from councild.project.repository.diff import RENAMED, SECRET_NAME, Diff, compare, secret_names
from councild.project.visibility import Visibility

MOST_UNSEEN = 1000
SPARSE = "outside the sparse checkout"


@dataclass
class _Tree:
    sizes: dict[str, int] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    redactions: Counter[str] = field(default_factory=Counter)
    garbled: list[str] = field(default_factory=list)
    documents: dict[str, tuple[int, ...]] = field(default_factory=dict)  # With pages not read.
    unreadable: dict[str, str] = field(default_factory=dict)  # Documents, and the reason.
    read_before: set[str] = field(default_factory=set)  # By an earlier sitting, and unchanged.


def build(
    project: Path,
    target: Path,
    *,
    artifacts: tuple[str, ...],
    diff: str | None,
    whole: bool,
    room: int,
    redactor: Redactor,
    words: str = "",
    fresh: Fresh | None = None,
    converter: Converter | None = None,
    html: Html = "none",
    corpus: Wanted | None = None,
) -> Exported:
    """Export `project` to `target`, replacing any earlier export there.

    The pack covers the artifacts and the diff. With neither, it covers the project if `whole`, and
    otherwise only names the guides that are most like `words`. It has at most `room` characters.
    In a later sitting it covers only what is `fresh`, though the export is whole.
    The `corpus` is exported too, and has its share of the pack.
    """
    visibility = Visibility(project, artifacts, diff, whole=whole, converter=converter, html=html)
    _clear(target)
    entries, notes = _to_export(visibility, target.resolve())
    hidden = secret_names([entry.name for entry in entries], redactor.redact)
    entries = [
        Entry(hidden[e.name], reason=SECRET_NAME) if e.name in hidden else e for e in entries
    ]
    change = compare(visibility, redactor.redact) if diff else Diff()
    tree = _copy(visibility, target / "tree", entries, change, redactor)
    if diff:
        (target / "diff.patch").write_bytes(change.patch.encode())
    subject = [*change.names, *filter(visibility.is_asked, tree.sizes)]
    shelf = guides.shelve(
        visibility, entries, target / "tree", redactor, subject=subject, words=words
    )
    share = Share(visibility, corpus, redactor) if corpus else None
    if share:
        share.lay_out(target / "tree")
    room, whole_room = room - (share.claim(room) if share else 0), room
    offer = background.Offer(guides=(*shelf.guidance, *shelf.skills))
    if visibility.scope or diff:
        shown = tree
        if fresh:
            change = since.narrowed(change, fresh)
            shown = replace(tree, read_before=tree.sizes.keys() - fresh.keys())
        draft = _draft(visibility, target / "tree", shown, change, notes, room, is_review=whole)
        if whole or diff:
            offer = _for_a_review(visibility, tree, change, draft, shelf, subject, redactor)
        text, material = background.around(draft, change, offer, room)
    else:
        material = Material(omitted=code.omissions(notes, ()))
        text, material = background.after("", material, offer, room)
    made = Exported(**dict(material)).but(
        redactions=dict(tree.redactions + change.redactions + shelf.redactions),
        reachable=len(tree.sizes.keys() | shelf.copied),
        agents=tuple(shelf.agents),
    )
    if share:
        text, made = share.added_to(text, made, words, whole_room)
    return made.but(utf8_size=(target / "pack.md").write_bytes(text.encode()))


def _for_a_review(
    visibility: Visibility,
    tree: _Tree,
    change: Diff,
    draft: code.Draft,
    shelf: guides.Shelf,
    subject: list[str],
    redactor: Redactor,
) -> background.Offer:
    in_pack = set(draft.material.sent) - set(change.names)
    messages = []
    if visibility.base and visibility.index:
        messages = commits.messages(visibility.index.git, visibility.base, change.names, redactor)
    return background.Offer(
        guides=(*shelf.guidance, *shelf.skills),
        guidance=[guide for guide in shelf.guidance if guide.path not in in_pack],
        commits=messages,
        other_files=background.nearest_first(list(tree.sizes.keys() - set(subject)), subject),
        is_from_base=bool(visibility.base),
    )


def _draft(
    visibility: Visibility,
    folder: Path,
    tree: _Tree,
    change: Diff,
    notes: dict[str, str],
    room: int,
    *,
    is_review: bool,
) -> code.Draft:
    refused, missing = _unmet(visibility, tree)
    lost, by_rule = _left_out(visibility, tree)
    by_rule = {name: why for name, why in by_rule.items() if name not in change.names}
    wanted = {name: size for name, size in tree.sizes.items() if name not in tree.read_before}
    sizes = {name: size for name, size in wanted.items() if visibility.is_asked(name)}
    in_part = {name: pages.not_read(x) for name, x in tree.documents.items() if x and name in sizes}
    named = frozenset(each.path for each in visibility.named)
    # Among a program's files, a document that nobody named is as likely a test's fixture.
    unreadable = {x: why for x, why in tree.unreadable.items() if x in named or not is_review}
    lost |= unreadable | in_part
    contents = code.Contents(
        tree=folder,
        sizes=sizes,
        named=named.intersection(wanted),
        left_out=notes | refused | change.withheld | lost | change.routine | by_rule,
        patch=change.patch,
        changed=tuple(change.names),
        documents=frozenset(tree.documents),
    )
    draft = code.draft(contents, room)
    material = draft.material
    garbled = [*(name for name in tree.garbled if name in contents.sizes), *change.garbled]
    withheld = (*change.withheld, *refused, *lost, *garbled)
    is_routine = not visibility.named and len(change.routine) == len(visibility.changed)
    records = sorted({exclusions.folders(name)[0] for name in visibility.changed_records})
    material = material.but(
        partial=material.partial or bool(withheld or change.routine),
        unseen=_listed(*withheld, *material.unseen),
        withheld=_listed(*change.withheld, *in_part),
        garbled=_listed(*garbled),
        routine=_listed(*change.routine, *records) if is_routine else (),
        missing=missing,
        unreadable=unreadable,
        empty=not change.patch and not any(contents.sizes.values()),
    )
    return replace(draft, material=material)


def _listed(*names: str) -> tuple[str, ...]:
    kept = islice(dict.fromkeys(names), MOST_UNSEEN)
    return tuple(name if files.is_plain(name) else ascii(name) for name in kept)


def _clear(target: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(target / "tree")
    (target / "diff.patch").unlink(missing_ok=True)
    (target / "tree").mkdir(parents=True)


def _to_export(visibility: Visibility, target: Path) -> tuple[list[Entry], dict[str, str]]:
    """Return what to export, with a note if that is less than seats may see."""
    project = visibility.project
    # When the project is a home folder, the export lies inside it.
    exports = (
        f"{target.relative_to(project).as_posix()}/" if target.is_relative_to(project) else None
    )
    try:
        return files.within_limits(visibility.walk(skip=exports), project), {}
    except TooBig:
        if not visibility.is_open or any(artifact.is_everything for artifact in visibility.scope):
            raise
    wanted = files.within_limits(visibility.walk(narrow=True, skip=exports), project)
    note = f"not exported, because the project has more than {files.limits()}"
    return wanted, {"everything not named or changed": note}


def _copy(
    visibility: Visibility, folder: Path, entries: list[Entry], change: Diff, redactor: Redactor
) -> _Tree:
    """Copy in two threads, since the disk and the scanner both release the GIL."""
    half = len(entries) // 2
    copy = partial(_copy_some, visibility, folder, change, redactor)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(copy, (entries[:half], entries[half:]))
    return _Tree(
        first.sizes | second.sizes,
        first.left_out | second.left_out,
        first.redactions + second.redactions,
        first.garbled + second.garbled,
        first.documents | second.documents,
        first.unreadable | second.unreadable,
    )


def _copy_some(
    visibility: Visibility, folder: Path, change: Diff, redactor: Redactor, entries: list[Entry]
) -> _Tree:
    tree = _Tree()
    made = {""}
    for name, _, reason in entries:
        try:
            if reason or change.withheld.get(name) == RENAMED:
                raise Unusable(reason or RENAMED)
            source = _load(visibility, name, tree)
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
        with open(f"{folder}/{name}{CONVERTED * (name in tree.documents)}", "wb") as copy:
            copy.write(text.encode())
        tree.sizes[name] = len(text)
        tree.redactions.update(found)
    return tree


def _load(visibility: Visibility, name: str, tree: _Tree) -> Decoded:
    if not visibility.is_document(name):
        return visibility.load(name)
    try:
        document = visibility.converted(name)
    except Unusable as cause:
        tree.unreadable[name] = str(cause)
        raise
    tree.documents[name] = document.pictures
    tree.redactions.update(document.redactions)
    return Decoded(document.text, is_unicode=True)


def _unmet(visibility: Visibility, tree: _Tree) -> tuple[dict[str, str], dict[str, str]]:
    """Return the artifacts that gave no file: those excluded, and those that do not exist."""
    refused, missing = {}, {}
    for artifact in visibility.named:
        if any(map(artifact.covers, (*tree.sizes, *visibility.not_checked_out))):
            continue
        matches = artifact.touches if artifact.exists or artifact.is_glob else artifact.covers
        if reasons := {why: None for name, why in tree.left_out.items() if matches(name)}:
            refused[artifact.path if artifact.exists else artifact.written] = "; ".join(reasons)
        elif not artifact.exists:
            missing[artifact.written] = artifact.nearest(_names(visibility))
    return refused, missing


def _left_out(visibility: Visibility, tree: _Tree) -> tuple[dict[str, str], dict[str, str]]:
    """Return what was asked for and not exported: by accident, and by rule."""
    lost = dict.fromkeys(filter(visibility.is_asked, visibility.not_checked_out), SPARSE)
    by_rule: dict[str, str] = {}
    for name, reason in tree.left_out.items():
        if reason != exclusions.RECORDS and visibility.is_asked(name):
            is_lost = reason == SECRET_NAME or visibility.is_lost(name, reason)
            (lost if is_lost else by_rule)[name] = reason
    return lost, by_rule


def _names(visibility: Visibility) -> set[str]:
    """Return what a mistyped artifact may have meant. Only the person who asked is told."""
    entries = islice(files.walk(visibility.project, visibility.reason), files.MOST_FILES)
    names = (entry.name for entry in entries if not entry.reason)
    return {path for name in names for path in (name, *exclusions.folders(name))}
