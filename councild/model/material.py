"""This module describes what councillors were given of the project, and what they were not."""

from typing import Literal

from councild.model.base import Value, digest

CORPUS = ".council/corpus/"
IMAGE = "embedded-image"  # The one kind of redaction that is no secret.
# An agent's own tools would take `paper.pdf` for a PDF, so in an export its name ends in this.
CONVERTED = ".converted.txt"


# Which HTML artifacts are read as documents. The others are source code.
Html = Literal["none", "named", "all"]


class Omission(Value):
    name: str
    reason: str


Fresh = dict[str, tuple[tuple[int, int], ...]]  # By file: the first and last line of each run.


class Marks(Value):
    """`code.json`: hashes of what a review read, by which the next sitting knows what is new."""

    files: tuple[str, ...] = ()
    runs: tuple[tuple[str, str], ...] = ()  # A hash of a file's name, and of each line of a hunk.

    @property
    def key(self) -> str:
        return digest(self.files, self.runs)


class Reviewed(Value):
    """The code that a review was about, in terms that are the same on any machine."""

    base: str | None = None  # The merge base, if it was of a diff.
    commit: str | None = None  # HEAD, if there is a repository.
    sha256: str  # Of the files themselves, so a commit that leaves them alone leaves it alone.
    tracked: str = ""  # The same for tracked files alone, since a log may grow during a review.
    branch: str = ""
    marks: str = ""  # The key of its `code.json`.
    fresh: Fresh | None = None  # What has changed since the sitting before, if that is known.


class Guide(Value):
    """Something that the project wrote for its own agents. To a council it is only data."""

    name: str
    path: str  # In the project.
    description: str = ""
    text: str = ""


class Background(Value):
    """What a pack holds after the code, to help seats judge it."""

    size: int = 0  # Characters, all at the end of the pack.
    commits: int = 0  # How many commit messages.
    guidance: tuple[str, ...] = ()  # Files whose text is given, whole or in part.
    named: tuple[str, ...] = ()  # Skills and guidance files that it names and describes.
    other_files: int = 0  # How many names of files that are not under review.
    passages: int = 0  # How many of the corpus that are not new.


class Material(Value):
    kind: Literal["none", "full", "summary"] = "none"
    size: int = 0  # Characters in the pack.
    utf8_size: int = 0  # And bytes.
    sent: tuple[str, ...] = ()  # Files whose text is in the pack, whole or in part.
    omitted: tuple[Omission, ...] = ()
    partial: bool = False  # Something that was asked for did not fit, or could not be read.
    unseen: tuple[str, ...] = ()  # Files that changed or were asked for, and are not in it whole.
    withheld: tuple[str, ...] = ()  # Of those, changes that reading the export does not show.
    garbled: tuple[str, ...] = ()  # Of those, the ones whose encoding had to be assumed.
    routine: tuple[str, ...] = ()  # The whole change, if it has nothing but lock files and images.
    reachable: int = 0  # How many files the export has, all of which a seat's tools can read.
    redactions: dict[str, int] = {}  # By kind.
    missing: dict[str, str] = {}  # A named artifact, and the nearest real path if any.
    unreadable: dict[str, str] = {}  # A document that gives no text, and why.
    empty: bool = False  # A pack was wanted, and there is nothing to put in it.
    background: Background = Background()
    agents: tuple[Guide, ...] = ()  # The project's own agent definitions.


class Exported(Material):
    """An export's own description of itself, which holds more than a report does."""

    seen: str = ""  # The marks of its documents, by which the next sitting knows what is new.
    passages: str = ""  # The part of the pack that comes from the corpus.

    def for_the_record(self) -> Material:
        """What a session and its report keep. Only the export has what each agent's file says."""
        kept = Material(**{name: getattr(self, name) for name in Material.model_fields})
        return kept.but(agents=tuple(Guide(name=a.name, path=a.path) for a in self.agents))
