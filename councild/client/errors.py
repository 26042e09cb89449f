"""Failures of the disk and the ledger become a `Problem` here, so that callers catch one type."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from councild.model.base import Problem


@contextmanager
def as_problems() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(str(error)) from error
    except sqlite3.Error as error:
        raise Problem(
            f"The ledger cannot be used: {error}. If it is damaged, move ledger.sqlite* out of "
            "councild's state folder: sessions are then held until you approve them, and carry on "
            "from their files."
        ) from error
