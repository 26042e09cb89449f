"""This module gives a file a name only if that name is free, so that no save is overwritten."""

import ctypes
import errno
import os

_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS)
_RENAME_NOREPLACE = 1


def link(source: int, source_name: str, target: int, name: str) -> bool:
    """Give a file a name unless that is taken, in one step. It may lose its old name."""
    try:
        os.link(source_name, name, src_dir_fd=source, dst_dir_fd=target, follow_symlinks=False)
    except FileExistsError:
        return False
    except OSError as error:
        if error.errno not in _NO_HARD_LINKS:
            raise
        return _rename_if_free(source, source_name, target, name)
    return True


def _rename_if_free(source: int, source_name: str, target: int, name: str) -> bool:
    """Linux can do this on some file systems that have no hard links. Python has no call for it."""
    if rename := getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None):
        names = source, os.fsencode(source_name), target, os.fsencode(name)
        if rename(*names, _RENAME_NOREPLACE) == 0:
            return True
        if ctypes.get_errno() == errno.EEXIST:
            return False
    raise OSError(
        f"this file system allows no hard links, without which writing {name} could destroy "
        "someone's edit. Move the project to one that does, such as ext4 or APFS"
    )
