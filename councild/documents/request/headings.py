"""This module cuts a request into sections at its headings, and says what each section is for.

It uses linear patterns and no Markdown parser. People write headings that CommonMark does not know,
stored keys depend on where the cuts fall, and a full parse at the size limit takes seconds.
"""

import re
from itertools import islice
from typing import NamedTuple

from councild.documents.request import markdown
from councild.documents.request.markdown import NOTE
from councild.model.base import Problem, slug

MAX_HEADINGS = 10_000

ROLES = {
    "question": r"(the-|my-|our-|councils?-)?(questions?|request|ask|decision|topic|task|proposal)"
    r"(-(for|to)-(the-)?council|-needed|-required|-to-make)?",
    "context": r"council|councild|(council-)?context(-md)?|background|summary|overview",
    "aside": r"constraints?|requirements|notes?|references|links|success-criteria|this-sitting",
    "artifacts": r"(relevant-|related-)?art[ie]facts?(-(to|under|for)-review)?",
    "seats": r"(required-|requested-)?(specialists?|councill?ors)(-required|-needed)?",
    "options": r"(the-)?options(-considered|-under-consideration)?",
    "leading": r"((my|our|the|initial|working|current)-)*(hypothes[ie]s|expected-findings?"
    r"|(suspected|likely|probable)-(root-)?causes?"
    r"|preferred-(option|solution|approach|choice)s?)"
    r"|(my|our)-((own|current|initial)-)?(view|opinion|take|preference|recommendation)s?",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{names})" for role, names in ROLES.items()))
_HEADING = re.compile(
    r"^ {0,3}(?:(?P<hashes>#{1,6}(?=[^\S\n])|#{2,6}(?=\w))(?P<atx>.*)"
    r"|(?:\*\*|__)(?P<bold>[^*_\n]{1,60})(?:\*\*|__):?[ \t]*+$"
    r"|(?P<setext>[^\s*+-].*+)\n(?P<rule>={3,}+|-{3,}+)[ \t]*+$)",
    re.MULTILINE,
)
BOLD = 7  # The level of a bold line that stands for a heading.


class Section(NamedTuple):
    """A section is a heading and the text before the next one, of whatever level."""

    level: int
    title: str
    label: str  # The title as a slug, without its number or its note.
    role: str
    line: int  # Where the heading ends, which is where `content` starts.
    source: str  # As written, heading included.
    content: str  # Without the heading, and with fences and comments blanked.


def split(text: str, first_line: int) -> list[Section]:
    visible = markdown.without_hidden(text)
    headings = list(islice(_HEADING.finditer(visible), MAX_HEADINGS + 1))
    if len(headings) > MAX_HEADINGS:
        line = first_line + visible.count("\n", 0, headings[-1].start())
        raise Problem(
            f"line {line}: there are over {MAX_HEADINGS:,} headings. "
            "Move long material to a file, and name it under `artifacts`."
        )
    lines = text.split("\n")
    ends = [heading.start() for heading in headings] + [len(visible) + 1]
    row = visible.count("\n", 0, ends[0])
    opening = "\n".join(lines[: row if headings else None])
    sections = [Section(0, "", "", "", first_line, opening, visible[: ends[0]])]
    parent: Section | None = None
    for heading, end in zip(headings, ends[1:], strict=True):
        level, title = _title(heading)
        if parent and level <= parent.level:
            parent = None
        label = slug(NOTE.split(title[:60], maxsplit=1)[0]).lstrip("0123456789-\ufe0f")
        role = _role(label)
        if parent and (parent.role == "leading" or not role):
            role = parent.role
        content = visible[heading.end() : end - 1]
        last = row + heading[0].count("\n")
        after = last + content.count("\n") + 1
        source = "\n".join(lines[row:after])
        sections.append(Section(level, title, label, role, first_line + last, source, content))
        if role in ("leading", "artifacts") and (not parent or parent.role != role):
            parent = sections[-1]
        row = after
    return sections


def _title(heading: re.Match[str]) -> tuple[int, str]:
    if heading["hashes"]:
        return len(heading["hashes"]), heading["atx"].strip().rstrip("#").strip()
    if heading["rule"]:
        return (1 if heading["rule"][0] == "=" else 2), heading["setext"].strip()
    return BOLD, heading["bold"].strip()


def _role(label: str) -> str:
    match = _ROLE.fullmatch(label)
    return (match.lastgroup or "") if match else ""
