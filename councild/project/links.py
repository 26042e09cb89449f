"""This module finds the project files that a decision record's links mean.

A record is copied into CONTEXT.md from a folder that we are not told, so each link is tried from
the project's root and then from the usual folders. What is found joins the request's artifacts.
"""

import os
import posixpath
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from councild.model.base import Problem
from councild.project import files
from councild.project.redaction.secrets import Redactor
from councild.project.visibility import Visibility

_FOLDERS = (
    *("", "docs/adr", "docs/decisions", "doc/adr", "docs/adrs", "adr", "decisions", "docs"),
    *("docs/architecture/decisions", "doc/architecture/decisions"),
)


def resolve(project: Path, links: Sequence[str], redactor: Redactor) -> tuple[str, ...]:
    """Only files that a seat may read are returned, so that no link can stop a council."""
    project = project.resolve()
    found = dict.fromkeys(_file(project, link) for link in links)
    names = [name for name in found if name and redactor.clean(name) == name]
    if names:
        with suppress(Problem):  # Git cannot say what is private, so nothing is attached.
            visibility = Visibility(project)
            return tuple(name for name in names if _has_text(visibility, name))
    return ()


def _file(project: Path, link: str) -> str:
    """A link that starts with a slash starts at the project's root, as it does on a code host."""
    for folder in _FOLDERS if files.is_plain(link) else ():
        name = posixpath.normpath(posixpath.join(folder, link).lstrip("/"))
        is_inside = ".." not in name.split("/")
        if is_inside and files.is_direct(project, name) and os.path.isfile(project / name):
            return name
    return ""


def _has_text(visibility: Visibility, name: str) -> bool:
    with suppress(files.Unusable):
        return not visibility.reason(name) and bool(visibility.load(name).text)
    return False
