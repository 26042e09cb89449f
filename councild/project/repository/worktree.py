"""This module makes the worktree for a hand-off, on a new branch and less what is private."""

import os
from pathlib import Path

from councild.model.base import Problem, slug
from councild.project import content, exclusions
from councild.project.repository.git import Git, joined, prefix, repository
from councild.project.repository.index import Index
from councild.project.visibility import Visibility


def branch_of(session: str, plan_sha256: str) -> str:
    return f"council/{slug(session)}-{plan_sha256[:8]}"


def add(project: Path, target: Path, branch: str, start: str = "HEAD") -> Path:
    """Check `start` out at `target` on a new branch, and return the project's folder in it.

    Calling it again finishes an interrupted checkout, and leaves a finished one as it is.
    """
    project, target = project.resolve(), target.resolve()
    top = repository(project)
    if top is None:
        raise Problem(f"{project}: not in a git repository. Run `git init` and commit first.")
    if not target.is_dir() or not any(path.name != ".git" for path in target.iterdir()):
        _register(Git(top), target, branch, start)
    git = Git(target)
    if not (target / ".git").is_file() or git.ask("branch", "--show-current") != branch:
        raise Problem(f"{target}: not empty, and not a worktree of `{branch}`. Move it away.")
    records = Path(git.line("rev-parse", "--absolute-git-dir"))
    finished = records / "councild-finished"
    if not finished.exists():
        (records / "index.lock").unlink(missing_ok=True)
        _check_out(git.without_filters(), Visibility(project), prefix(top, project))
        finished.touch()
    folder = target / project.relative_to(top)
    if not Path(os.path.realpath(folder)).is_relative_to(target):
        raise Problem(f"{project}: a symbolic link in the last commit. Commit the folder first.")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _register(git: Git, target: Path, branch: str, start: str) -> None:
    git.run("rev-parse", "--git-dir")  # So that a refused repository is reported in git's words.
    if not (commit := git.commit(start)):
        raise Problem(f"{git.folder}: the repository has no commit to start from. Commit first.")
    ref = f"refs/heads/{branch}"
    if branch.startswith("-") or git.ask("check-ref-format", ref) is None:
        raise Problem(f"{git.folder}: `{branch}` cannot be the name of a branch. Choose another.")
    if git.commit(ref):
        # An interrupted call leaves a branch with no work of its own, checked out nowhere else.
        place = git.line("for-each-ref", "--format=%(worktreepath)", ref)
        is_unused = git.ask("merge-base", "--is-ancestor", ref, commit) is not None
        if not is_unused or (place and Path(place) != target):
            raise Problem(f"{git.folder}: the branch `{branch}` is in use. Rename or delete it.")
    else:
        git.run("branch", "--no-track", branch, commit)
    (target / ".git").unlink(missing_ok=True)
    # Forced twice, to replace the locked record that an interrupted call leaves.
    git.run("worktree", "add", "--force", "--force", "--no-checkout", str(target), branch)


def _check_out(git: Git, visibility: Visibility, place: str) -> None:
    """What is left out is marked `skip-worktree`, so git does not take it for deleted."""
    git.run("read-tree", "HEAD")
    names = git.fields("ls-files", "-z")
    # Checked out with no filter, an encrypted file would be encrypted twice by the next `git add`.
    filters = Index(git.folder).filters(names)
    hidden = {
        name
        for name in names
        if exclusions.private(name)
        or (name in filters and filters[name] not in content.OPEN_FILTERS)
        or (name.startswith(place) and visibility.confidential(name.removeprefix(place)))
    }
    shown = [name for name in names if name not in hidden]
    git.run("checkout-index", "--force", "--index", "-z", "--stdin", stdin=joined(shown))
    # Judged on disk, and all before any is removed, because one link can lead out through another.
    links = [name for name in shown if (git.folder / name).is_symlink()]
    leaving = [
        name
        for name in links
        if not Path(os.path.realpath(git.folder / name)).is_relative_to(git.folder)
    ]
    for name in leaving:
        (git.folder / name).unlink()
    git.run("update-index", "--skip-worktree", "-z", "--stdin", stdin=joined([*hidden, *leaving]))
