"""This module turns a report from another tool or an earlier council into a councillor file."""

from pathlib import Path

from councild.documents import opinion, text
from councild.documents.text import seal
from councild.model.base import MAX_FILE_BYTES, Problem, slug
from councild.model.opinion import Opinion
from councild.model.session import MERGED


def as_seat(path: Path) -> tuple[str, bytes]:
    """Return the name and bytes of its councillor file.

    JSON is rendered; Markdown is kept as it is.
    """
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Problem(f"{path} is over the limit of 2 MB.")
    try:
        body = seal.detach(text.decode(path.read_bytes()))[0]
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from None
    reading = opinion.read(body)
    if reading.problem or reading.opinion.but(analysis="", summary="") == Opinion():
        cause = reading.problem or "it states no verdict, finding or position."
        raise Problem(f"{path} cannot be seated: {cause}")
    name = MERGED + slug(path.stem)[:60]
    if path.suffix.lower() == ".json":
        body = opinion.render(reading.opinion, title=path.name)
    return f"{name}.md", body.encode()
