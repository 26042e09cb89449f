"""These are the failures of the disk that callers tell apart, on any system."""


class InUse(PermissionError):
    """Another program holds a file open, in a way that keeps us from reading or moving it."""


class NotAFolder(Exception):
    """A link or a file stands where a folder should. The message is its path from the root."""
