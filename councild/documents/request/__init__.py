"""This package reads and writes CONTEXT.md, the request to a council. Start at `reading`."""

from councild.documents.request.editing import with_key
from councild.documents.request.front_keys import reference
from councild.documents.request.outline import background
from councild.documents.request.reading import identity, read
from councild.documents.request.writing import write

__all__ = ["background", "identity", "read", "reference", "with_key", "write"]
