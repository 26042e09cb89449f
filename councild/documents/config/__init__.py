"""This package reads and edits the user's config.yaml. Start at `reading`.

People paste credentials into that file, so no message repeats a value from it.
"""

from councild.documents.config.reading import read, reference
from councild.documents.config.runtime_keys import use

__all__ = ["read", "reference", "use"]
