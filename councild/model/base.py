"""This module has what all values share: `Value`, `Problem`, hashes and small text helpers."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from pydantic import BaseModel, ConfigDict

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_FRONT_MATTER_BYTES = 64 * 1024
MAX_OUTPUT_BYTES = 64 * 1024 * 1024
MAX_SEATS = 50
MAX_FINDINGS = 1000
TEXTS_KEPT = 10_000  # By each cache of what is made from an item's text, which every plan asks for.


class Problem(Exception):
    """Something a user can mend. The message names the place, the cause and the next step."""


class Value(BaseModel):
    # Deferred, so that a command pays only for the types it uses.
    model_config = ConfigDict(
        frozen=True, defer_build=True, json_schema_serialization_defaults_required=True
    )

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. A wrong name or a wrong type is an error."""
        return self.model_validate(self.__dict__ | changes, extra="forbid")


def digest(*parts: object) -> str:
    """A short key for JSON-like parts. Keys are stored, so this may never change."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """`Security Analyst` and `security_analyst` are both `security-analyst`, in any script."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in folded)
    return re.sub("-+", "-", kept).strip("-")


def utf8_size(text: str) -> int:
    """In bytes, which follow tokens and files better than characters do outside English."""
    return len(text.encode(errors="replace"))


def clip(text: str, length: int) -> str:
    return text if len(text) <= length + 4 else f"{text[:length]} […]"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")


def letters(text: str) -> str:
    """Text without its case, spacing and markup, for finding a quote again."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


# Slugs of the files that councild writes or that a folder commonly holds. None is ever a seat.
RESERVED = frozenset(
    "chair chair-proposed context deliberation plan questions readme research status "  # noqa: SIM905
    "thread transparency".split()
)
