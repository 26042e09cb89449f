"""This module has the kinds of `Problem` that a form tells apart.

Failures of the disk and the ledger become a `Problem` here too, so that callers catch one type.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from councild.model.base import Problem


class Conflict(Problem):
    """A file holds another text than the one that its writer had seen."""


class Mistake(Problem):
    """A problem lies in one field of a form."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field

    @staticmethod
    @contextmanager
    def noted_in(errors: dict[str, str]) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            errors[mistake.field] = str(mistake)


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
