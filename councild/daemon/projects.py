"""This module keeps the projects that a daemon serves, its locks on them, and their moves.

A path that was named is served whenever a folder is there. A folder that is renamed is followed.
"""

import logging
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from councild.engine import locks
from councild.model.base import Problem
from councild.model.config import Config
from councild.platform import locking
from councild.store.home import Home
from councild.store.ledger import Ledger

log = logging.getLogger(__name__)

_TRIES_IN_SILENCE = 3  # Even `councild status` holds the lock for an instant.


def configured(config: Config) -> list[Path]:
    named = (*config.projects, *(schedule.project for schedule in config.schedules))
    return list(dict.fromkeys(Path(project).resolve() for project in named))


def existing(projects: Iterable[Path]) -> list[Path]:
    found = list(dict.fromkeys(project.resolve() for project in projects))
    for project in found:
        if not project.is_dir():
            raise Problem(f"{project} is not a folder, so it cannot be served. Check the path.")
    return found


def locate(ledger: Ledger, project: Path) -> Path:
    """Return the project's own path or, while no folder is there, where a daemon saw it go."""
    trail = [Path(os.path.realpath(project))]
    while not os.path.isdir(trail[-1]):
        moved = ledger.mark(f"moved {trail[-1]}")
        if not moved or Path(moved) in trail:
            break
        trail.append(Path(moved))
    return trail[-1]


class Projects:
    def __init__(self, home: Home, ledger: Ledger, named: Iterable[Path]) -> None:
        self._home, self._ledger = home, ledger
        self._named = [project.resolve() for project in named]
        self.held: dict[Path, locking.Lock] = {}  # Each with the lock on its folder.
        self._moving: dict[Path, locking.Lock] = {}  # Not yet taken at their new path.
        self.claims: dict[Path, locking.Lock] = {}
        self._tries: Counter[Path] = Counter()
        self._strayed: set[Path] = set()
        self._missed: set[Path] = set()
        if not any(map(os.path.isdir, self.wanted)):
            existing(self._named)  # With nothing to serve, the first that is missing is an error.

    def want(self, projects: Iterable[Path]) -> None:
        self._named = list(dict.fromkeys((*self._named, *projects)))

    @property
    def wanted(self) -> list[Path]:
        located = [locate(self._ledger, project) for project in self._named]
        return list(dict.fromkeys((*located, *self._moving, *self.held)))

    @property
    def awaited(self) -> list[Path]:
        return [project for project in self.wanted if project not in self.held]

    def holds(self, project: Path) -> bool:
        """Once it has said no, the project departs, so that no look which was refused is lost."""
        if project in self.held and not self.held[project].is_at(project):
            self._strayed.add(project)
        return project in self.held and project not in self._strayed

    def departed(self) -> list[Path]:
        """Give up the paths whose folder has gone or been replaced, and note where it went."""
        gone = [path for path in self.held if not self.holds(path)]
        self._strayed.clear()
        for path in gone:
            if moved := self.held[path].whereabouts():
                self._note_move(path, str(moved))
                self._moving[moved] = self.held.pop(path)
                log.warning("%s has moved to %s, and is served there.", path, moved)
            else:
                self.held.pop(path).close()
        for path in self.claims.keys() - {*self._named, *self.wanted}:
            self.claims.pop(path).close()
        return gone

    def take(self, project: Path) -> bool:
        """Return False while it is missing, or a `run` is at work there."""
        folder = self._moving.pop(project, None)
        try:
            if self._claim(project) and folder is None:
                folder = locking.lock_folder(project)
            if project in self.claims and folder is not None:
                self._note_move(project, "")
                self.held[project], folder = folder, None
                self._missed.discard(project)
                return True
        except OSError:
            self._unclaim(project)
            raise
        finally:
            if folder is not None:
                folder.close()
        self._explain(project)
        return False

    def _note_move(self, project: Path, to: str) -> None:
        with suppress(sqlite3.OperationalError):  # A full disk must not stop the serving.
            self._ledger.set_mark(f"moved {project}", to)

    def _claim(self, project: Path) -> bool:
        if project not in self.claims and (claim := locks.claim(self._home, project)) is not None:
            self.claims[project] = claim
        return project in self.claims

    def _unclaim(self, project: Path) -> None:
        """A `run` waits for whoever has the claim, so none is kept that cannot be honoured."""
        if project in self.claims:
            self.claims.pop(project).close()

    def _explain(self, project: Path) -> None:
        is_anothers = project not in self.claims and locks.is_claimed(self._home, project)
        if is_anothers or locks.is_served(project):
            self._unclaim(project)
            raise Problem(f"Another councild is already serving {project}. Stop it first.")
        if os.path.isdir(project):
            self._tries[project] += 1
            if self._tries[project] == _TRIES_IN_SILENCE:
                log.info("Waiting for a `councild run` in %s to end.", project)
        elif project not in self._missed:
            self._missed.add(project)
            log.warning(
                "%s is not a folder. It is served once it is one; if it has moved, name the "
                "new path.",
                project,
            )

    def release(self) -> None:
        for taken in (self.held, self._moving, self.claims):
            while taken:
                taken.popitem()[1].close()
