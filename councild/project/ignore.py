"""This module matches paths against patterns in the syntax of .gitignore."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from councild.project.exclusions import folders, parent


class _Rule(NamedTuple):
    regex: re.Pattern[str]
    ignores: bool
    by_name: bool  # A pattern with no inner slash looks only at the last part of a path.


class IgnoreFile:
    """As in git, a path is judged for itself: the caller has already judged its folders."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._rules = [rule for rule in map(_compile, lines) if rule]
        # Most paths match nothing, and one search says so far sooner than a search for each rule.
        self._any_name = _any(rule for rule in self._rules if rule.by_name)
        self._any_path = _any(rule for rule in self._rules if not rule.by_name)

    def verdict(self, path: str) -> bool | None:
        """Return True if it is ignored, False if `!` brings it back, and None if no rule speaks.

        A folder ends with a slash.
        """
        name = path[path.rfind("/", 0, -1) + 1 :]
        if self._any_name.match(name) or self._any_path.match(path):
            for rule in reversed(self._rules):
                if _matches(rule.regex, name if rule.by_name else path):
                    return rule.ignores
        return None


class IgnoreFiles:
    """This holds every ignore file of one name that bears on a project. Paths are relative to the
    project.

    `read` gives one's text by its path from the top of the repository, and `prefix` is the
    project's own path from there.
    """

    def __init__(self, name: str, read: Callable[[str], str | None], prefix: str) -> None:
        self._name = name
        self._read = read
        self._prefix = prefix
        self._files: dict[str, list[tuple[str, IgnoreFile]]] = {}
        self._folders = {"": False}
        if any(map(self._verdict, folders(prefix + "_"))):
            # The repository ignores the whole project, so its rules are not about this project.
            self._files = {parent(prefix): []}

    def verdict(self, path: str) -> bool | None:
        return self._verdict(self._prefix + path)

    def covers(self, path: str) -> bool:
        """Tell whether it is ignored, or lies in a folder that is."""
        above = parent(path)
        if above not in self._folders:
            self._folders[above] = self.covers(above)
        return self._folders[above] or bool(self.verdict(path))

    def _verdict(self, path: str) -> bool | None:
        for folder, rules in self._in_force(parent(path)):
            verdict = rules.verdict(path[len(folder) :])
            if verdict is not None:
                return verdict
        return None

    def _in_force(self, folder: str) -> list[tuple[str, IgnoreFile]]:
        """Return the ignore files that apply in `folder`, nearest first."""
        if folder not in self._files:
            outer = self._in_force(parent(folder)) if folder else []
            text = self._read(folder + self._name)
            own = [(folder, IgnoreFile(text.split("\n")))] if text else []
            self._files[folder] = own + outer
        return self._files[folder]


def glob(pattern: str) -> re.Pattern[str] | None:
    """Return what a search finds in every path that `pattern` means, with a folder's contents."""
    rule = _compile(pattern)
    return rule.regex if rule else None


def _compile(line: str) -> _Rule | None:
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    with suppress(ValueError, re.error):  # As in git, a malformed line matches nothing.
        pattern = GitIgnoreSpecPattern(line)
        if pattern.regex is not None:
            return _Rule(pattern.regex, bool(pattern.include), "/" not in line.rstrip()[:-1])
    return None


def _any(rules: Iterable[_Rule]) -> re.Pattern[str]:
    sources = [re.sub(r"\(\?P<\w+>", "(?:", rule.regex.pattern) for rule in rules]
    anchored = [source if source.startswith("^") else f".*?{source}" for source in sources]
    return re.compile("|".join(anchored) or "(?!)")


def _matches(regex: re.Pattern[str], path: str) -> bool:
    match = regex.search(path)
    if match is None:
        return False
    reaches_end = match.end() == len(path)
    if match.lastgroup:  # It matched a folder: this one, or only one above it?
        return reaches_end
    return not (reaches_end and path.endswith("/"))  # `docs/**` does not match `docs/` itself.
