"""This module writes and reads the seal: the comment that ends a generated file, with the file's
origin and a hash of the rest of it.

A file that still matches its seal holds nobody's edit, on this machine or any other.
"""

import hashlib
import re
from urllib.parse import quote, unquote

from pydantic import ValidationError

from councild.model.session import Seal

_SEAL = re.compile(r"^<!-- councild ((?:\w+=\S* ){1,12})sha256=([0-9a-f]{64}) -->[ \t]*$", re.M)


def _hash(body: str, fields: str) -> str:
    return hashlib.sha256(f"{fields}\n{body.strip()}".encode(errors="replace")).hexdigest()


def affix(body: str, seal: Seal) -> str:
    values = seal.model_dump(exclude_defaults=True)
    fields = "".join(f"{name}={quote(str(value), safe='/:+')} " for name, value in values.items())
    return f"{body.strip()}\n\n<!-- councild {fields}sha256={_hash(body, fields)} -->\n"


def comment(text: str) -> str:
    """Return a text's seal as it is written, if it has one."""
    return ["", *(found[0] for found in _SEAL.finditer(text))][-1]


def detach(text: str) -> tuple[str, Seal | None, bool]:
    """Return the text without its seal, the seal, and whether the two still match."""
    *_, found = None, *_SEAL.finditer(text)
    if found is None:
        return text, None, False
    body = text[: found.start()] + text[found.end() :]
    values = {name: unquote(value) for name, value in (f.split("=", 1) for f in found[1].split())}
    try:
        seal = Seal.model_validate(values)
    except ValidationError:
        return text, None, False
    return body, seal, _hash(body, found[1]) == found[2]
