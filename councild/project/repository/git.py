"""This module runs git so that it runs nothing a repository names, and changes nothing."""

import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from councild.model.base import Problem
from councild.platform import processes

TIMEOUT_SECONDS = 120
NO_SETTINGS = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}  # On Windows too.

_INHERITED = (
    *("PATH", "HOME", "XDG_CONFIG_HOME", "GIT_EXEC_PATH", "SUDO_UID"),
    *("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"),
)
_INHERITED_SETTINGS = ("safe.directory", "core.excludesfile", "core.attributesfile")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",  # A partial clone would otherwise fetch what it lacks.
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_SETTINGS = {
    "core.fsmonitor": "",
    "core.hooksPath": os.devnull,
    "core.longpaths": "true",  # Or Git for Windows stops at 260 characters.
    "core.quotePath": "false",
    "core.safecrlf": "false",
    "core.splitIndex": "false",
    "safe.bareRepository": "explicit",
    "submodule.recurse": "false",
}


class Failed(Problem):
    """Git ran, and refused."""


class Git:
    """This runs git in one folder."""

    def __init__(self, folder: Path, **environment: str) -> None:
        self.folder = folder
        self._environment = environment
        self._settings = dict(_SETTINGS)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        chosen = inherited | _ENVIRONMENT | _as_variables(self._settings) | self._environment
        env = processes.variables(chosen, os.environ)
        try:
            result: subprocess.CompletedProcess[bytes] = subprocess.run(
                processes.command(["git", *arguments], env),
                cwd=self.folder,
                env=env,
                input=stdin,
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
                **processes.windowless(),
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
        """Return the output of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments, stdin=stdin)).split("\0")[:-1]

    def ask(self, *arguments: str) -> str | None:
        """Return one line of output, or None from a command that says no by failing."""
        try:
            return self.line(*arguments)
        except Failed:
            return None

    def commit(self, ref: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")

    def tip(self, ref: str) -> str | None:
        """A checkout made for CI often has a branch only under its remote's name."""
        return self.commit(ref) or self.commit(f"origin/{ref}")

    def without_filters(self) -> "Git":
        """Turn off each filter. Do so before any command that uses working files."""
        for key in self.fields("config", "--list", "--name-only", "-z"):
            if key.startswith("filter."):
                self._settings[key] = ""
        return self


def repository(folder: Path) -> Path | None:
    """Return the nearest folder, from `folder` upward, that has a `.git`."""
    return next((top for top, marker in _upward(folder) if os.path.lexists(marker)), None)


@lru_cache(maxsize=1024)  # Every pass asks twice, and the paths cost more than the looking.
def _upward(folder: Path) -> list[tuple[Path, str]]:
    return [(top, str(top / ".git")) for top in (folder, *folder.parents)]


def prefix(top: Path, folder: Path) -> str:
    return "".join(f"{part}/" for part in folder.relative_to(top).parts)


def merge_base(project: Path, ref: str) -> str:
    top = repository(project)
    if top is None:
        raise Problem(
            f"{project}: `diff: {ref}` needs a git repository, and there is none. "
            "Name the files to review under `artifacts` instead."
        )
    git = Git(top)
    place = f"{git.folder}: `diff: {ref}`"
    if ref.startswith("-") or not ref.isprintable() or ".." in ref:
        raise Problem(f"{place} is not a git ref. Name one branch, tag or commit, such as `main`.")
    commit = git.tip(ref)
    if commit and (base := git.ask("merge-base", commit, "HEAD")):
        return base
    is_shallow = git.line("rev-parse", "--is-shallow-repository") == "true"
    if not git.commit("HEAD"):
        raise Problem(f"{place} has nothing to compare: there is no commit yet. Commit first.")
    if is_shallow:
        raise Problem(
            f"{place} needs history that this shallow clone lacks. Run `git fetch --unshallow "
            "origin '+refs/heads/*:refs/remotes/origin/*'`, or in GitHub Actions check out "
            "with `fetch-depth: 0`."
        )
    if commit:
        raise Problem(f"{place} shares no history with HEAD. Name the branch this one came from.")
    branches = git.line("branch", "--format=%(refname:short)").split("\n")
    raise Problem(
        f"{place} names no branch, tag or commit. Fetch it, or name one of: "
        f"{', '.join(branches[:10])}."
    )


def joined(names: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(name) + b"\0" for name in names)


def _users_settings() -> Iterator[tuple[str, str]]:
    count = os.environ.get("GIT_CONFIG_COUNT", "")
    for number in range(min(int(count), len(os.environ)) if count.isdecimal() else 0):
        key = os.environ.get(f"GIT_CONFIG_KEY_{number}", "")
        if key.lower() in _INHERITED_SETTINGS:
            yield key, os.environ.get(f"GIT_CONFIG_VALUE_{number}", "")


def _as_variables(settings: Mapping[str, str]) -> dict[str, str]:
    # Unlike `-c`, these can name a filter that has `=` in its name.
    pairs = [*_users_settings(), *settings.items()]
    variables = {"GIT_CONFIG_COUNT": str(len(pairs))}
    for number, (key, value) in enumerate(pairs):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables
