"""Running git so that it runs nothing a repository names, and changes nothing of the user's."""

import os
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

from councild.model.base import Problem
from councild.project.exclusions import private

TIMEOUT_SECONDS = 120

_INHERITED = ("PATH", "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_EXEC_PATH", "SUDO_UID")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",  # A partial clone would otherwise fetch what it lacks.
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_SETTINGS = {
    "core.fsmonitor": "",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "core.splitIndex": "false",
    "safe.bareRepository": "explicit",
    "submodule.recurse": "false",
}


class Failed(Problem):
    """Git ran, and refused."""


class Git:
    """Git in one folder."""

    def __init__(self, folder: Path, **environment: str) -> None:
        self.folder = folder
        self._environment = environment
        self._settings = dict(_SETTINGS)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        try:
            result = subprocess.run(
                ["git", *arguments],
                cwd=self.folder,
                env=inherited | _ENVIRONMENT | _as_variables(self._settings) | self._environment,
                input=stdin,
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Problem(
                f"{self.folder}: git could not be run ({error}). Check that it is installed."
            ) from error
        if result.returncode:
            said = " ".join(result.stderr.decode(errors="replace").split())
            raise Failed(f"{self.folder}: git {arguments[0]} failed: {said}")
        return result.stdout

    def line(self, *arguments: str) -> str:
        return os.fsdecode(self.run(*arguments)).removesuffix("\n")

    def fields(self, *arguments: str, stdin: bytes = b"") -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments, stdin=stdin)).split("\0")[:-1]

    def ask(self, *arguments: str) -> str | None:
        """One line of output, or None from a command that says no by failing."""
        try:
            return self.line(*arguments)
        except Failed:
            return None

    def commit(self, ref: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")

    def without_filters(self) -> "Git":
        """Needed before any command that reads or writes working files. There is no one switch."""
        for key in self.fields("config", "--list", "--name-only", "-z"):
            if key.startswith("filter."):
                self._settings[key] = ""
        return self


def repository(folder: Path) -> Path | None:
    """The nearest folder, from `folder` upward, that has a `.git`."""
    return next((top for top in (folder, *folder.parents) if os.path.lexists(top / ".git")), None)


def prefix(top: Path, folder: Path) -> str:
    return "".join(f"{part}/" for part in folder.relative_to(top).parts)


def add_worktree(project: Path, target: Path, branch: str) -> Path:
    """Check HEAD out at `target` on a new branch, and return the project's folder in it.

    Calling it again finishes an interrupted checkout, and leaves a finished one as it is.
    """
    project, target = project.resolve(), target.resolve()
    top = repository(project)
    if top is None:
        raise Problem(f"{project}: not in a git repository. Run `git init` and commit first.")
    if not target.is_dir() or not any(path.name != ".git" for path in target.iterdir()):
        _register(Git(top), target, branch)
    git = Git(target)
    if not (target / ".git").is_file() or git.ask("branch", "--show-current") != branch:
        raise Problem(f"{target}: not empty, and not a worktree of `{branch}`. Move it away.")
    records = Path(git.line("rev-parse", "--absolute-git-dir"))
    finished = records / "councild-finished"
    if not finished.exists():
        (records / "index.lock").unlink(missing_ok=True)
        _check_out(git.without_filters())
        finished.touch()
    folder = target / project.relative_to(top)
    if not Path(os.path.realpath(folder)).is_relative_to(target):
        raise Problem(f"{project}: a symbolic link in the last commit. Commit the folder first.")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _register(git: Git, target: Path, branch: str) -> None:
    git.run("rev-parse", "--git-dir")  # So that a refused repository is reported in git's words.
    if not git.commit("HEAD"):
        raise Problem(f"{git.folder}: the repository has no commit to start from. Commit first.")
    ref = f"refs/heads/{branch}"
    if branch.startswith("-") or git.ask("check-ref-format", ref) is None:
        raise Problem(f"{git.folder}: `{branch}` cannot be the name of a branch. Choose another.")
    if git.commit(ref):
        # An interrupted call leaves a branch with no work of its own, checked out nowhere else.
        place = git.line("for-each-ref", "--format=%(worktreepath)", ref)
        is_unused = git.ask("merge-base", "--is-ancestor", ref, "HEAD") is not None
        if not is_unused or place not in ("", str(target)):
            raise Problem(f"{git.folder}: the branch `{branch}` is in use. Rename or delete it.")
    else:
        git.run("branch", "--no-track", branch, "HEAD")
    (target / ".git").unlink(missing_ok=True)
    # Forced twice, to replace the locked record that an interrupted call leaves.
    git.run("worktree", "add", "--force", "--force", "--no-checkout", str(target), branch)


def _check_out(git: Git) -> None:
    git.run("read-tree", "HEAD")
    names = git.fields("ls-files", "-z")
    hidden = {name for name in names if private(name)}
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


def joined(names: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(name) + b"\0" for name in names)


def _as_variables(settings: Mapping[str, str]) -> dict[str, str]:
    # Unlike `-c`, these can name a filter that has `=` in its name.
    variables = {"GIT_CONFIG_COUNT": str(len(settings))}
    for number, (key, value) in enumerate(settings.items()):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables
