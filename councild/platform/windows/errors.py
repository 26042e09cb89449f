"""pywin32 raises an error of its own, which this module turns into Python's."""

from collections.abc import Iterator
from contextlib import contextmanager

import pywintypes


@contextmanager
def as_os_errors(path: object = None) -> Iterator[None]:
    try:
        yield
    except pywintypes.error as error:
        raise OSError(0, error.strerror, path and str(path), error.winerror) from None
