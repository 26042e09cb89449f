"""This module finds what a project wrote for reviewers and agents: guidance, skills and agents.

All of it is data. With a diff it comes from the base, so that a change cannot write its own
reviewer. `pack/background.py` then puts the relevant part in the pack.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import fsum, log
from pathlib import Path

from councild.documents.text import split
from councild.model.base import Problem, clip
from councild.model.material import Guide
from councild.project import content, exclusions, files
from councild.project.files import Entry, Unusable
from councild.project.redaction.secrets import Redactor
from councild.project.repository.diff import secret_names
from councild.project.repository.index import REGULAR
from councild.project.visibility import Visibility

# No file of the project is ever exported to here, so none can pose as a guide.
COPIES = ".council/guides/"
MOST_FILES = 500
MOST_AGENTS = 30
MOST_NAMED = 8  # Of skills, and of guidance files.
LONGEST_NAME = 80
LONGEST_DESCRIPTION = 300
LONGEST_AGENT = 3000

_HOME = r"\.(?:claude|agents|codex|gemini|opencode|cursor|github)"
# The kinds, the most useful first. `folder` is the part of the project that a file is about.
_KINDS = {
    "review": r"REVIEW\.md|\.github/REVIEW\.md|\.cursor/BUGBOT\.md|\.gemini/styleguide\.md",
    "instructions": r"(?:AGENTS|CLAUDE|GEMINI)\.md|\.claude/CLAUDE\.md|\.cursorrules"
    r"|\.github/copilot-instructions\.md",
    "rules": r"\.github/instructions/.+\.instructions\.md|\.(?:claude|cursor)/rules/.+\.mdc?",
    "contributing": r"(?:\.github/|docs/)?(?i:contributing\.(?:md|rst))",
    "agent": rf"{_HOME}/agents?/.+\.md|\.codex/agents/.+\.toml",
    "skill": rf"{_HOME}/skills?/.+/SKILL\.md",
    "reference": rf"{_HOME}/skills?/.+/.+\.md",
}
_GUIDANCE = ("review", "instructions", "rules", "contributing")
_PLACE = re.compile(
    "(?P<folder>(?:[^/]+/)*?)(?:{})".format("|".join(f"(?P<{k}>{p})" for k, p in _KINDS.items()))
)
_ENDINGS = (".md", ".mdc", ".rst", ".toml", ".cursorrules")
_SUBFOLDERS = ("agent/", "agents/", "skill/", "skills/", "rules/")
_KEY = re.compile(r"^(name|description):[ \t]*(.*)", re.MULTILINE)


@dataclass(frozen=True)
class _Place:
    path: str
    kind: str
    folder: str


@dataclass
class Shelf:
    """The guides of a project, redacted, each kind with its most relevant first."""

    guidance: list[Guide] = field(default_factory=list)  # Those that bear on the subject.
    skills: list[Guide] = field(default_factory=list)
    agents: list[Guide] = field(default_factory=list)
    copied: list[str] = field(default_factory=list)  # All that seats with tools can read.
    redactions: Counter[str] = field(default_factory=Counter)


def copy_of(path: str) -> str:
    """Where a guide lies in the export. No part of it is a name that an agent CLI looks for."""
    return COPIES + re.sub(r"(?<![^/])\.", "_", path) + ".txt"


def shelve(
    visibility: Visibility,
    entries: Sequence[Entry],
    tree: Path,
    redactor: Redactor,
    *,
    subject: Sequence[str],
    words: str,
) -> Shelf:
    """Copy the guides to `tree`, and choose those that bear on the `subject` files and `words`."""
    shelf = Shelf()
    places = _places(visibility, entries, redactor)
    if not places:
        return shelf
    near = {"", *exclusions.all_folders(subject)}
    guidance: dict[str, list[Guide]] = {kind: [] for kind in _GUIDANCE}
    for place, text in _texts(visibility, places):
        if place.kind == "agent":
            agent = _described(place.path, text, redactor)
            if agent.text and exclusions.leaf(place.path) != "readme.md":
                shelf.agents.append(agent)
            continue
        clean, found = redactor.redact(text)
        if not _write(tree / copy_of(place.path), clean):
            continue
        shelf.copied.append(place.path)
        if visibility.reason(place.path):  # Otherwise the export has counted them.
            shelf.redactions += found
        if place.kind == "skill":
            shelf.skills.append(_described(place.path, text, redactor))
        elif place.kind in guidance and place.folder in near:
            guidance[place.kind].append(_described(place.path, text, redactor).but(text=clean))
    wanted = _stems(" ".join((words, *subject)))
    ranked = (guide for kind in guidance.values() for guide in _likest(kind, wanted))
    shelf.guidance = list(islice(_distinct(ranked, "text"), MOST_NAMED))
    shelf.skills = _likest(list(_distinct(shelf.skills, "name")), wanted)[:MOST_NAMED]
    agents = _likest(list(_distinct(shelf.agents, "name")), wanted)[:MOST_AGENTS]
    shelf.agents = [agent.but(text=agent.text[:LONGEST_AGENT]) for agent in agents]
    return shelf


def _places(visibility: Visibility, entries: Sequence[Entry], redactor: Redactor) -> list[_Place]:
    # Elsewhere seats get only what is named, and an agent's folder may be a person's own.
    if not (visibility.is_open or any(artifact.is_everything for artifact in visibility.scope)):
        return []
    if visibility.base:
        names: Iterable[str] = (n for n, blob in visibility.before.items() if blob.mode in REGULAR)
    else:
        names = _on_disk(visibility.project, entries)
    matches = (_PLACE.fullmatch(name) for name in names if name.lower().endswith(_ENDINGS))
    places = [_Place(m[0], m.lastgroup or "", m["folder"]) for m in matches if m]
    places = [each for each in places if _may_be_sent(visibility, each)]
    places.sort(key=lambda each: (list(_KINDS).index(each.kind), each.folder.count("/"), each.path))
    hidden = secret_names([each.path for each in places], redactor.redact) if places else {}
    return [each for each in places if each.path not in hidden][:MOST_FILES]


def _on_disk(project: Path, entries: Sequence[Entry]) -> Iterator[str]:
    """The files of the export, and those that it leaves out only for being an agent's."""

    def enter(folder: str) -> bool:
        is_bulk = exclusions.generated(folder) == exclusions.DEPENDENCIES
        return folder.startswith(_SUBFOLDERS) and not is_bulk and not exclusions.private(folder)

    for name, _, reason in entries:
        if reason == exclusions.AGENT and name.endswith("/"):
            inside = islice(files.walk(project / name, enter=enter), files.MOST_FILES)
            yield from (name + each.name for each in inside if not each.reason)
        elif reason in (None, exclusions.AGENT):
            yield name


def _may_be_sent(visibility: Visibility, place: _Place) -> bool:
    is_in_project = not (place.folder and visibility.reason(place.folder))
    return files.is_plain(place.path) and is_in_project and visibility.is_shared(place.path)


def _texts(visibility: Visibility, places: list[_Place]) -> Iterator[tuple[_Place, str]]:
    stored: dict[str, bytes] = {}
    if visibility.base and visibility.index:
        with suppress(Problem):  # A partial clone may lack them, and the review can do without.
            stored = visibility.index.contents(
                (visibility.before[p.path] for p in places), visibility.base
            )
    for place in places:
        try:
            if visibility.base:
                text = content.shown(stored.get(visibility.before[place.path].id, b"")).text
            else:
                text = visibility.load(place.path).text
        except Unusable:
            continue
        if text.strip():
            yield place, text


def _write(path: Path, text: str) -> bool:
    with suppress(OSError):  # Its name may be too long once it has another ending.
        path.parent.mkdir(parents=True, exist_ok=True)
        return bool(path.write_bytes(text.encode()))
    return False


def _described(path: str, text: str, redactor: Redactor) -> Guide:
    """A file that gives no name is known by its own, and one with no description by its start."""
    keys, body = _parsed(path, text)
    name, description = (
        v if isinstance(v := keys.get(k), str) else "" for k in ("name", "description")
    )
    body = redactor.clean(body).strip()
    folder, _, leaf = path.rpartition("/")
    own = folder.rpartition("/")[2] if leaf == "SKILL.md" else leaf.lstrip(".").partition(".")[0]
    description = redactor.clean(description) or body.partition("\n")[0].lstrip("# ")
    return Guide(
        name=" ".join(redactor.clean(name).split())[:LONGEST_NAME] or own,
        path=path,
        description=clip(" ".join(description.split()), LONGEST_DESCRIPTION - 4),
        text=body,
    )


def _parsed(path: str, text: str) -> tuple[dict[str, object], str]:
    if path.endswith(".toml"):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            keys = tomllib.loads(text)
            return keys, str(keys.get("developer_instructions", ""))
        return {}, ""
    try:
        return split(text)
    except Problem:
        # People write `description: Use when: ...` and `globs: *.py`, which is no YAML.
        block, _, body = text.lstrip().partition("\n---")
        return dict(_KEY.findall(block)), body


def _distinct(guides: Iterable[Guide], by: str) -> Iterator[Guide]:
    """Projects keep the same guide in several places, one for each tool."""
    seen = set()
    for guide in guides:
        if (key := getattr(guide, by)) not in seen:
            seen.add(key)
            yield guide


def _likest(guides: list[Guide], wanted: set[str]) -> list[Guide]:
    """By the words that each shares with `wanted`. A word that many of them have counts little."""
    shared = {g.path: wanted & _stems(f"{g.path} {g.name} {g.description}") for g in guides}
    spread = Counter(stem for stems in shared.values() for stem in stems)

    def likeness(guide: Guide) -> float:
        return fsum(log(len(guides) / spread[stem]) for stem in shared[guide.path])

    return sorted(guides, key=likeness, reverse=True)


def _stems(text: str) -> set[str]:
    return {word[:5].removesuffix("s") for word in re.findall(r"[^\W_]{3,}", text.casefold())}
