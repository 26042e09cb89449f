"""This module opens the ledger's SQLite file, sets a corrupt one aside, and gives transactions.

The schema is in `migrations`, and the queries are in `ledger`.
"""

import atexit
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from councild.model.base import Problem
from councild.platform import disk, locking
from councild.store import migrations

log = logging.getLogger(__name__)

_CORRUPT = ".corrupt-"


class Database:
    def __init__(self, state: Path) -> None:
        state.mkdir(mode=disk.PRIVATE, parents=True, exist_ok=True)
        self.path = state / "ledger.sqlite"
        try:
            self._open()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise Problem(f"{self.path} cannot be opened: {error}.") from None
            self.set_aside()
            self._open()
        self._inode = self.path.stat().st_ino
        atexit.register(self.close)

    def _open(self) -> None:
        self._db = sqlite3.connect(self.path, timeout=30, isolation_level=None)
        self._db.execute("PRAGMA synchronous = NORMAL")
        if migrations.applied(self._db) > len(migrations.MIGRATIONS):
            raise Problem(f"{self.path} was written by a newer councild. Upgrade this one.")
        if migrations.applied(self._db) < len(migrations.MIGRATIONS):
            with locking.waiting_for(self.path.parent):
                migrations.apply(self._db)

    def set_aside(self) -> None:
        """Give up a corrupt ledger. The next one knows no session, so all of them are held."""
        self.close()
        kept = f"{self.path}{_CORRUPT}{int(time.time())}"
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(kept + suffix)
        log.warning("The ledger was corrupt, and is kept as %s. Sessions are held.", kept)

    def corrupt_files(self) -> list[Path]:
        """Return what `set_aside` has kept."""
        return sorted(self.path.parent.glob(f"{self.path.name}{_CORRUPT}*"))

    def checkpoint(self) -> None:
        """Bring what was written into the main file, even if another process has it open."""
        with suppress(sqlite3.Error):  # The log then keeps it.
            if self._db.total_changes:
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def rewrite(self) -> None:
        """Leave nothing in the file or its log but what the rows now hold."""
        self._db.execute("VACUUM")
        if self._one("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise Problem(
                f"Another program is reading {self.path}, so its files may still hold the text. "
                "Close that program, and run this command again."
            )

    def close(self) -> None:
        atexit.unregister(self.close)
        self.checkpoint()
        with suppress(sqlite3.ProgrammingError):  # At exit, if another thread opened it.
            self._db.close()

    def is_current(self) -> bool:
        """False once the file has been deleted or replaced under us."""
        return self.path.exists() and self.path.stat().st_ino == self._inode

    def version(self) -> tuple[int, int]:
        """This differs after any write, by this connection or by another."""
        return self._one("PRAGMA data_version"), self._db.total_changes

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    @contextmanager
    def _transaction(self, *, durable: bool = False) -> Iterator[sqlite3.Connection]:
        """A durable one survives a power cut as well as a crash, at the price of a flush."""
        if durable:
            self._db.execute("PRAGMA synchronous = FULL")
        try:
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield self._db
        finally:
            if durable:
                self._db.execute("PRAGMA synchronous = NORMAL")
