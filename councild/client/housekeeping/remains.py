"""This module says what still holds or quotes a session's text once it is forgotten.

None of that is removed: it is git's, a person's, or another session's.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from councild.client.housekeeping.belongings import Belongings
from councild.engine import earlier
from councild.engine.sittings import request_of
from councild.model.base import Problem, count, some
from councild.model.report import Report
from councild.model.request import Request
from councild.model.thread import DISMISSED
from councild.project.repository import git, worktree
from councild.store.folder import COUNCIL, Address

_OUT_OF_REACH = "A daemon's log names it, and providers and notifiers keep what they were sent."


def _in_git(found: Belongings, removed: Sequence[Path]) -> Iterator[str]:
    project = found.address.project
    if git.repository(project) is None:
        return
    paths = {*removed, *(each.path for each in found.places)}
    named = [f":(literal){path.relative_to(project).as_posix()}" for path in sorted(paths)]
    branches = (worktree.branch_of(each.name, "?" * 8) for each in found.homes)
    repo, log = git.Git(project), ("log", "--all", "--reflog", "--full-history", "--format=%h")
    try:
        commits = repo.line(*log, "--", *named).split() if named else []
        tracked = repo.fields("ls-files", "-z", "--", *named) if named else []
        worked_on = repo.line("branch", "--list", "--format=%(refname:short)", *branches).split()
    except Problem as problem:
        yield f"Git may still hold it, and could not be asked: {problem}"
        return
    if commits:
        yield (
            f"Git holds it in {count(len(commits), 'commit')} ({some(commits)}), and so does any "
            "clone that has them. Only rewriting that history takes it out."
        )
    if tracked:
        yield f"Git's index holds {count(len(tracked), 'file')} of it, until you stage the removal."
    if not (commits or tracked):
        yield "Git has none of its files, in any commit here or in the index."
    yield from (f"The branch {branch} has its implementer's work." for branch in worked_on)


def _links(found: Belongings) -> Iterator[tuple[Address, Request | Report]]:
    """A sitting whose folder was deleted still has its outputs, and its rows in the ledger."""
    ledger = found.services.ledger
    for each in found.others:
        with suppress(OSError, Problem):
            yield each, request_of(each)
    for entry in ledger.entries(found.address.project, with_archive=True):
        is_gone = entry.address and not entry.address.or_archived().context_file()
        if entry.address and is_gone and (report := ledger.report(entry.id)):
            yield entry.address, report


def _later_sittings(found: Belongings) -> list[str]:
    """A sitting copies the thread that it follows, so the text travels down the whole thread."""
    followers: dict[str | None, list[Address]] = {}
    for each, asked in _links(found):
        for name in {asked.follows, asked.result_of}:
            followers.setdefault(name, []).append(each)
    later = [each for _, name in found.homes for each in followers.pop(name, ())]
    for each in later:  # It grows as it is walked.
        later += followers.pop(each.bare, ())
    return sorted({each.name for each in later})


def _dismissed(found: Belongings) -> list[str]:
    services, address = found.services, found.address
    keys = {x.key for made in found.revisions() for x in (*made.findings, *made.dismissed_findings)}
    with suppress(Problem):
        return [each.key for each in earlier.listed(services, address.project) if each.key in keys]
    return []


def describe(found: Belongings, named_files: dict[Path, bool]) -> Iterator[str]:
    """Call this before anything is removed, since it reads the session."""
    project, home = found.address.project, found.services.home
    yield from _in_git(found, [path for path, is_ours in named_files.items() if is_ours])
    for name in _later_sittings(found):
        yield f"The later sitting {name} may quote it, in THREAD.md, other files and the ledger."
    for copy in found.carriers(found.id):
        yield f"{copy.name} holds copies of its files."
    if keys := _dismissed(found):
        yield f"{COUNCIL}/{DISMISSED} quotes {count(len(keys), 'finding')} of it: {some(keys)}."
    for path in (path for path, is_ours in named_files.items() if not is_ours):
        yield f"{path.relative_to(project).as_posix()} bears its name, but may be someone else's."
    for each in (each for each, is_the_same in found.predecessors.items() if not is_the_same):
        yield f"The ledger holds an earlier session of this name: `councild forget {each}`."
    for path in (path for each in found.ids for path in home.worktrees_of(each)):
        yield f"Its worktree is still at {path}. `git worktree remove` takes it away."
    for path in found.services.ledger.corrupt_files():
        yield f"{path} is a damaged ledger that may hold it. Delete it if you need it no more."
    yield _OUT_OF_REACH
