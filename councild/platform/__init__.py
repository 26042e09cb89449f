"""This package is the only one that knows which operating system it runs on.

`disk`, `locking` and `processes` each exist twice, in `posix` and in `windows`, with the same
names. mypy checks every caller against both, and `posix` has the docstrings that both honour.
"""

import sys

from councild.platform.errors import InUse, NotAFolder

if sys.platform == "win32":
    from councild.platform.windows import disk, locking, processes
else:
    from councild.platform.posix import disk, locking, processes

__all__ = ["InUse", "NotAFolder", "disk", "locking", "processes"]
