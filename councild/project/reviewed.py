"""What a review is about, in terms that are the same on any machine that has the same code."""

import hashlib
import json
from pathlib import Path

from councild.model.material import Reviewed
from councild.project import exclusions, files, git
from councild.project.artifacts import Artifact
from councild.project.diff import _merge_base
from councild.project.index import Index, differing


def merge_base(project: Path, ref: str) -> str:
    return _merge_base(git.Git(project), ref)


def of(project: Path, artifacts: tuple[str, ...], diff: str | None) -> Reviewed:
    project = project.resolve()
    scope = [Artifact(project, each) for each in artifacts if each.strip()]
    scope = scope or ([] if diff else [Artifact(project, ".")])
    rules = files.exclusions_on_disk(project)
    base = merge_base(project, diff) if diff else None
    facts: list[object] = []
    commit = None
    now: dict[str, object]
    if git.repository(project):
        index = Index(project)
        commit = index.git.commit("HEAD")
        blobs = index.now(name for name in index.untracked if not rules.reason_anywhere(name))
        before = index.at(base) if base else blobs
        changed = [n for n in differing(before, blobs) if not _is_ours(n)]
        facts += [(name, before.get(name), blobs.get(name)) for name in changed]
        now = dict(blobs)
    else:
        kept = files.within_limits(files.walk(project, rules), project)
        now = {
            each.name: hashlib.sha256((project / each.name).read_bytes()).hexdigest()
            for each in kept
            if not each.reason
        }
    names = (n for n in sorted(now) if not _is_ours(n) and any(a.covers(n) for a in scope))
    facts += [(name, now[name]) for name in names]
    digest = hashlib.sha256(json.dumps(facts).encode()).hexdigest()
    return Reviewed(base=base, commit=commit, sha256=digest)


def _is_ours(name: str) -> bool:
    return exclusions.private(name.partition("/")[0]) == exclusions.RECORDS
