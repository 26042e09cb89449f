"""Which projects a daemon serves, and its locks on them."""

import logging
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from councild.daemon import locks
from councild.model.base import Problem
from councild.model.config import Config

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


class Projects:
    def __init__(self, wanted: Iterable[Path]) -> None:
        self.wanted = list(wanted)
        self.held: list[Path] = []
        self._locks = ExitStack()
        self._tries: Counter[Path] = Counter()

    def want(self, projects: Iterable[Path]) -> None:
        self.wanted = list(dict.fromkeys((*self.held, *projects)))

    def take(self, project: Path) -> bool:
        """False while a `run` is at work there. One that cannot be had is wanted no more."""
        try:
            return self._lock(project)
        except (Problem, OSError):
            self.wanted.remove(project)
            raise

    def _lock(self, project: Path) -> bool:
        existing([project])
        with ExitStack() as attempt:
            if attempt.enter_context(locks.project(project)):
                self._locks.push(attempt.pop_all())
                self.held.append(project)
                return True
        if locks.is_served(project):
            raise Problem(f"Another councild is already serving {project}. Stop it first.")
        self._tries[project] += 1
        if self._tries[project] == _TRIES_IN_SILENCE:
            log.info("Waiting for a `councild run` in %s to end.", project)
        return False

    @property
    def awaited(self) -> list[Path]:
        return [project for project in self.wanted if project not in self.held]

    def release(self) -> None:
        self.held.clear()
        self._locks.close()
