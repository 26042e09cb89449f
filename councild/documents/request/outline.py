"""This module sorts a request's text into its question, its lists, and what round 1 may not see.

`reading` joins the result with the front matter.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from councild.documents.request import decision_record, headings, lists, markdown, question
from councild.documents.request.headings import ROLES, Section
from councild.documents.request.lists import BULLET, MAX_BULLETS, Item
from councild.documents.request.markdown import MARKER, is_filled, one_line
from councild.model import english
from councild.model.base import Problem
from councild.model.request import Request

MAX_CONSTRAINTS = 50  # The body keeps any others.

_CONSTRAINTS = re.compile(r"constraints?|(decision-)?drivers")
_LISTS = ("artifacts", "seats", "options")
_LEADING = re.compile(  # To the next blank line, heading, bullet or label.
    rf"^(?:{MARKER})?[*_]{{0,2}}(?:{ROLES['leading'].replace('-', ' ')})"
    rf"[*_]{{0,2}}:[*_]{{0,2}} +\S.*+(?>(?:\n(?!#|{MARKER}|\*\*|\w+: )[^\S\n]*+\S.*+)*)",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Outline:
    question: str
    body: str
    leading: str
    artifacts: list[Item]
    seats: list[Item]
    options: list[Item]
    constraints: tuple[str, ...]
    title: str = ""  # Of a decision record, if it is the question.
    links: tuple[str, ...] = ()
    as_record: "Outline | None" = None  # The same text read as a decision record, if it is one.


def read(text: str, first_line: int = 1) -> Outline:
    text, lifted = _without_leading_paragraphs(text)
    sections = headings.split(text, first_line)
    _check_rosters(sections)
    plain = _outline(sections, lifted)
    if not (record := decision_record.read(sections)):
        return plain
    parts = _outline(record.sections, lifted)
    return replace(
        plain,
        as_record=replace(parts, title=record.title, options=record.options, links=record.links),
    )


def _outline(sections: list[Section], lifted: list[str]) -> Outline:
    body = [_kept(section) for section in sections if section.role != "leading"]
    listed = {
        role: lists.items([section for section in sections if section.role == role], role)
        for role in _LISTS
    }
    return Outline(
        question=one_line(question.find(sections)),
        body="\n".join(part for part in body if part is not None).lstrip("\n").rstrip(),
        leading="\n".join([*lifted, *(s.source for s in sections if s.role == "leading")]).strip(),
        artifacts=[Item(b.line, path) for b in listed["artifacts"] for path in lists.paths(b.name)],
        seats=[seat for seat in map(lists.named, listed["seats"]) if is_filled(seat.name)],
        options=lists.options(listed["options"]),
        constraints=tuple(islice(filter(is_filled, _constraints(sections)), MAX_CONSTRAINTS)),
    )


def set_apart(text: str) -> tuple[str, str]:
    """Return a text without what round 1 may not see, and that part."""
    rest, lifted = _without_leading_paragraphs(text)
    sections = headings.split(rest, 1)
    leading = [section for section in sections if section.role == "leading"]
    kept = (section.source for section in sections if section.role != "leading")
    return "\n".join(kept).strip(), "\n".join([*lifted, *(s.source for s in leading)]).strip()


def background(request: Request) -> str:
    """Return the body without its title, options, constraints and other lists."""
    sections = headings.split(request.body, 1)
    listed, kept = {*decision_record.on_the_options(sections), *_of_constraints(sections)}, []
    for number, section in enumerate(sections):
        if section.role in _LISTS or section in listed:
            continue
        rows = section.source.split("\n")
        is_title = markdown.one_line(section.title).strip("*") == request.question
        is_frame = section.role in ("question", "context") or "problem-statement" in section.label
        if number and (is_title or is_frame):
            rows = rows[len(rows) - section.content.count("\n") :]
        kept += rows
    return "\n".join(kept).strip()


def _of_constraints(sections: list[Section]) -> Iterator[Section]:
    level = None
    for section in sections:
        if level is None or section.level <= level:
            level = section.level if _CONSTRAINTS.fullmatch(section.label) else None
        if level is not None and section.role not in ("leading", *_LISTS):
            yield section


def _constraints(sections: list[Section]) -> Iterator[str]:
    """Yield the bullets under a heading of constraints, or where it has none, its paragraphs."""
    for section in _of_constraints(sections):
        bullets = [f"{b.name} {b.note}".strip() for b in lists.bullets_of(section, False)]
        yield from bullets or markdown.paragraphs(section.content)


def _without_leading_paragraphs(text: str) -> tuple[str, list[str]]:
    """`Hypothesis: …` leads as a section of that name does, unless it is what is being asked."""
    visible, rows, lifted = markdown.without_hidden(text), text.split("\n"), []
    for found in islice(_LEADING.finditer(visible), 20):
        first = visible.count("\n", 0, found.start())
        span = slice(first, first + found[0].count("\n") + 1)
        if not english.asks(found[0]):
            lifted.append("\n".join(rows[span]))
            rows[span] = [""] * len(rows[span])
    rest = "\n".join(rows)
    return (rest, lifted) if lifted and question.find(headings.split(rest, 1)) else (text, [])


def _check_rosters(sections: list[Section]) -> None:
    """Specialists given as prose or as subsections would silently go unseated."""
    for section, following in zip(sections, [*sections[1:], sections[0]], strict=True):
        if section.role != "seats" or BULLET.search(section.content):
            continue
        if markdown.paragraphs(section.content) or (
            following.level > section.level and not following.role
        ):
            raise Problem(
                f"line {section.line}: the specialists are not a list. "
                "Write each on its own line, as in `- Security Analyst: what to look at`."
            )


def _kept(section: Section) -> str | None:
    """Return a section's share of the body. Of a roster, that is only the prose after its list."""
    if section.role != "seats":
        return section.source
    bullets = list(islice(BULLET.finditer(section.content), MAX_BULLETS))
    if not bullets:
        return None
    after = re.compile(r"\n[ \t]*\n(?=\S)").search(section.content, bullets[-1].end())
    if not after:
        return None
    return "\n".join(section.source.split("\n")[-1 - section.content.count("\n", after.end()) :])
