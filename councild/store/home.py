"""This module knows where one user's configuration, state and cache are."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs.unix import Unix

from councild.documents import config, text
from councild.model.base import MAX_FILE_BYTES, Problem
from councild.model.config import Config
from councild.runtimes import registry


def _folder(variable: str, usual: Path) -> Path:
    """platformdirs does not take a path with a drive letter for an absolute one."""
    named = Path(os.environ.get(variable, ""), "councild")
    return named if named.is_absolute() else usual


@dataclass(frozen=True)
class Home:
    config_file: Path
    state: Path
    cache: Path

    @classmethod
    def of_user(cls) -> "Home":
        folders = Unix("councild")  # The XDG folders on every platform, so that one manual serves.
        return cls(
            _folder("XDG_CONFIG_HOME", folders.user_config_path) / "config.yaml",
            _folder("XDG_STATE_HOME", folders.user_state_path),
            _folder("XDG_CACHE_HOME", folders.user_cache_path),
        )

    def config_text(self) -> str:
        try:
            with self.config_file.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
            if len(data) > MAX_FILE_BYTES:
                raise Problem("it is over the limit of 2 MB.")
            return text.decode(data)
        except FileNotFoundError:
            return ""
        except (OSError, Problem) as error:
            raise Problem(f"{self.config_file}: {error}") from None

    def config(self, use: Sequence[str] = ()) -> Config:
        saved = config.read(self.config_text(), str(self.config_file), registry)
        return config.use(saved, use, registry) if use else saved

    def drop_unredacted_indexes(self) -> None:
        """The search indexes of 0.1.0 hold secrets as they were written, for any project."""
        with suppress(OSError):
            for index in self.cache.glob("search-*.sqlite*"):
                index.unlink(missing_ok=True)

    def exports(self, session: str) -> Path:
        return self.state / "exports" / session

    def attempts(self, session: str) -> Path:
        return self.state / "attempts" / session

    @property
    def worktrees(self) -> Path:
        return self.state / "worktrees"

    def worktree(self, session: str, plan_sha256: str) -> Path:
        return self.worktrees / f"{session}-{plan_sha256[:8]}"

    def worktrees_of(self, session: str) -> list[Path]:
        return sorted(self.worktrees.glob(self.worktree(session, "*").name))
