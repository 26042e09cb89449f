"""This module identifies the code under review, in the same terms on any machine that has that
code.

Files are known by the ids that git would give them, so line endings, filters and a sparse checkout
make no difference, and nor does committing.
"""

import hashlib
import json
from pathlib import Path

from councild.model.base import digest
from councild.model.material import Reviewed
from councild.project.repository import checkout
from councild.project.visibility import Visibility


def of(project: Path, artifacts: tuple[str, ...], diff: str | None) -> Reviewed:
    return seen_by(Visibility(project, artifacts, diff, whole=True))


def seen_by(visibility: Visibility) -> Reviewed:
    changes = [
        (name, visibility.before.get(name), visibility.now.get(name)) for name in visibility.changed
    ]
    named = [
        (name, blob)
        for name, blob in sorted(visibility.now.items())
        # An artifact may lie inside a submodule, which is one entry.
        if any(each.covers(name) or each.path.startswith(f"{name}/") for each in visibility.scope)
    ]
    tracked = [
        [row for row in rows if visibility.is_tracked(str(row[0]))] for rows in (changes, named)
    ]
    return Reviewed(
        base=visibility.base,
        commit=visibility.index.git.commit("HEAD") if visibility.index else None,
        sha256=hashlib.sha256(json.dumps([changes, named]).encode()).hexdigest(),
        tracked=digest(tracked),
        branch=checkout.branch(visibility.project),
    )
