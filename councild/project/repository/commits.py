"""This module reads the messages of the commits under review, in a form that is safe to send."""

import re
from collections.abc import Sequence

from councild.model.base import clip
from councild.project.redaction.secrets import Redactor
from councild.project.repository.git import Failed, Git

MOST_COMMITS = 50
MOST_PATHS = 1000
LONGEST_MESSAGE = 1500

_ADDRESS = r"<[^<>@\s]{1,64}@[^<>@\s]{1,255}>|[\w.+-]{1,64}@[\w.-]{1,255}\.[^\W\d_]{2,24}\b"
_TRAILER = re.compile(rf"^(?:[\w-]+-by|cc|author):.{{0,100}}?(?:{_ADDRESS}).*\n?", re.I | re.M)


def messages(git: Git, base: str, names: Sequence[str], redactor: Redactor) -> list[str]:
    """Newest first, those that touch one of `names`: another may tell of a file that is private."""
    if not names:
        return []
    paths = "".join(f":(literal){name}\n" for name in names[:MOST_PATHS])
    options = ("--no-merges", "--full-history", f"--max-count={MOST_COMMITS}", "--encoding=UTF-8")
    try:
        # Unlike `git log`, this heeds no setting that runs a program, such as one for signatures.
        found = git.run(
            "rev-list",
            *options,
            "--format=%x00%B%x00",
            "--stdin",
            stdin=f"{base}..HEAD\n--\n{paths}".encode(),
        )
    except Failed:  # A partial clone may lack the trees, and the review does not need them.
        return []
    texts = (_shown(text, redactor) for text in found.decode(errors="replace").split("\0")[1::2])
    return list(filter(None, texts))


def _shown(message: str, redactor: Redactor) -> str:
    # It is cut only once it is redacted, since half a secret is not recognised.
    start = redactor.clean(message)[: 4 * LONGEST_MESSAGE]
    text = re.sub(_ADDRESS, "[address]", _TRAILER.sub("", start))
    return clip("\n".join(line for line in text.splitlines() if line.strip()), LONGEST_MESSAGE)
