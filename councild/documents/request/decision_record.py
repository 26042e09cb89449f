"""This module recognises a MADR or Nygard decision record among a request's sections.

It finds the record's title, options and links, and marks its outcome as leading, so that `outline`
keeps it from round 1.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple
from urllib.parse import unquote

from councild.documents.request import headings, lists, markdown, question
from councild.documents.request.headings import ROLES, Section
from councild.documents.request.lists import Item
from councild.model import english
from councild.model.base import slug

MAX_LINKS = 200

_PARTS = {
    "problem": r"context-(and-)?problem-statement",
    "drivers": r"decision-drivers",
    "considered": r"considered-options",
    "options": ROLES["options"],
    "arguments": r"pros-(and-)?cons-of-(the-)?options",
    "outcome": r"decision-outcome",
    "decision": r"decision",
    "status": r"status",
    "consequences": r"((positive|negative)-)?consequences",
    "confirmation": r"confirmation|validation",
    "more": r"more-information",  # MADR keeps it for more on the outcome.
}
_PART = re.compile("|".join(f"(?P<{part}>{names})" for part, names in _PARTS.items()))
_ONLY_IN_MADR = {"problem", "drivers", "considered", "arguments", "outcome"}
_OPTIONS = ("considered", "options", "arguments")
_DECISION = ("outcome", "decision")
_WITHHELD = (*_DECISION, "status", "consequences", "confirmation", "more")

_NUMBERED = re.compile(r"(?i)\W*ADR\W{0,3}\d")
_STATUS = re.compile(r"(?i)[-*+_|> ]*status[*_ ]*[:|]")
_LABELLED = re.compile(r"(?i)[\W\d_]*option \w{1,2}\b")
_LINK = re.compile(
    r"(?<!!)\[(?P<text>(?>(?:[^\[\]\n]|\[[^\[\]\n]*+\])*))\]"
    r"\( *+(?P<target><[^<>\n]*+>|(?>(?:[^\s()]|\([^\s()]*+\))+))(?: +[\"'][^\n()]*+)? *+\)"
)
_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\[\]\n]++\]: *+(?P<target><[^<>\n]*+>|\S++)")
_ELSEWHERE = re.compile(r"(?i)[a-z][a-z\d+-]*:|//|www\.")


class Record(NamedTuple):
    title: str  # Empty if there is none, or if a question is put before the record.
    sections: list[Section]
    options: list[Item]
    links: tuple[str, ...]


class _Placed(NamedTuple):
    section: Section
    part: str  # Of the record: its own, or the one that it stands under.
    is_heading: bool = False  # It is that part's own heading.


def read(sections: list[Section]) -> Record | None:
    """Return None if these are the sections of an ordinary request."""
    placed = list(_place(sections))
    if not _is_record(placed):
        return None
    return Record(
        title=_title(placed),
        sections=[_withheld(each) for each in placed],
        options=_options(placed),
        links=_links(placed),
    )


def on_the_options(sections: list[Section]) -> set[Section]:
    """Return the sections that list the options, or argue over them."""
    return {each.section for each in _place(sections) if each.part in _OPTIONS}


def _place(sections: list[Section]) -> Iterator[_Placed]:
    parent: _Placed | None = None
    for number, section in enumerate(sections):
        if parent and section.level <= parent.section.level:
            parent = None
        part = _part(section, is_first=number == 1)
        # An option's own "Consequences" argue for it, and say nothing of the outcome.
        if parent and part not in _ONLY_IN_MADR and part != "decision":
            yield _Placed(section, parent.part)
        elif part in (*_OPTIONS, *_WITHHELD):
            found = _Placed(section, part, is_heading=True)
            parent = parent if parent and section.level == headings.BOLD else found
            yield found
        elif number < 2 and not part:
            yield from _without_status(section)
        else:
            yield _Placed(section, part)


def _part(section: Section, *, is_first: bool) -> str:
    """A title such as "Validation: client or server" names no part."""
    match = _PART.fullmatch(slug(section.title[:60]) if is_first else section.label)
    part = (match.lastgroup or "") if match else ""
    if part == "decision":  # In an ordinary request, this heading stands over the question.
        opening = markdown.paragraphs(section.content)[:1]
        return "" if is_first or any(text.endswith("?") for text in opening) else part
    return part


def _without_status(section: Section) -> Iterator[_Placed]:
    """MADR 2 gives the status as a line under the title."""
    status = [row for row in section.content.split("\n", 50)[:50] if _STATUS.match(row)]
    source, content = section.source, section.content
    for row in status:
        source, content = source.replace(row, "", 1), content.replace(row, "", 1)
    yield _Placed(section._replace(source=source, content=content), "")
    if status:
        rows = "\n".join(status)
        yield _Placed(Section(headings.BOLD, "", "", "", section.line, rows, rows), "status")


def _is_record(placed: list[_Placed]) -> bool:
    """Each of Nygard's headings may stand in any request, so it takes two signs."""
    parts = {each.part for each in placed}
    title = next((each.section.title for each in placed if each.section.title), "")
    strong = ("decision" in parts) + bool(_NUMBERED.match(title))
    weak = len(parts & {"status", "consequences"})
    return bool(parts & _ONLY_IN_MADR) or (strong > 0 and strong + weak > 1)


def _title(placed: list[_Placed]) -> str:
    above = [each.section for each in takewhile(lambda each: not each.is_heading, placed)]
    opening = question.find(above[:1])
    is_asked = any(section.role == "question" for section in above)
    if is_asked or english.asks(opening) or english.is_request(opening):
        return ""
    first = next((each for each in placed if each.section.title), placed[0])
    title = markdown.one_line(first.section.title).strip("*")
    return "" if first.part or first.section.role or not markdown.is_filled(title) else title


def _withheld(placed: _Placed) -> Section:
    section = placed.section
    if placed.part in _WITHHELD and section.role not in ("artifacts", "seats"):
        return section._replace(role="leading")
    return section


def _options(placed: list[_Placed]) -> list[Item]:
    """The first place that gives two or more has the options."""
    return next((found for found in map(_named, _places(placed)) if len(found) > 1), [])


def _places(placed: list[_Placed]) -> Iterator[list[Item]]:
    for part in _OPTIONS:
        under = [each.section for each in placed if each.part == part and not each.is_heading]
        yield _titles([section for section in under if _LABELLED.match(section.title)])
        if part != "arguments":  # Its bullets are the pros and cons themselves.
            own = [each.section for each in placed if each.part == part and each.is_heading]
            yield lists.items(own, "options")
        yield _titles(under)
    shown = (each.section for each in placed if each.part not in _WITHHELD)
    yield _titles([section for section in shown if _LABELLED.match(section.title)])


def _titles(sections: list[Section]) -> list[Item]:
    """Return the highest headings. One that recurs, such as "Pros", is no option."""
    level = min((section.level for section in sections), default=0)
    times = Counter(section.title for section in sections)
    return [
        Item(section.line, re.sub(r"^\d[\d.]*[.)] +", "", markdown.one_line(section.title)))
        for section in sections
        if section.level == level and times[section.title] == 1
    ]


def _named(items: list[Item]) -> list[Item]:
    """Options go by their short names, unless only their notes tell them apart."""
    bare = [
        item._replace(name=_LINK.sub(r"\g<text>", item.name).replace("`", "")) for item in items
    ]
    short = [lists.option(item) for item in bare]
    times = Counter(item.name.casefold() for item in short)
    named = (
        option if times[option.name.casefold()] == 1 else _in_full(item)
        for item, option in zip(bare, short, strict=True)
        if markdown.is_filled(option.name)
    )
    return list({option.name.casefold(): option for option in named}.values())


def _in_full(item: Item) -> Item:
    return item._replace(name=lists.unlabelled(item.name).replace("**", ""))


def _links(placed: list[_Placed]) -> tuple[str, ...]:
    """A link in the outcome would give it away, so only "More Information" keeps its links."""
    shown = (each for each in placed if each.part == "more" or each.part not in _WITHHELD)
    text = "\n".join(each.section.content for each in shown if each.section.role != "leading")
    found = (link["target"] for form in (_LINK, _DEFINITION) for link in form.finditer(text))
    local = (target.strip("<>") for target in found)
    paths = (unquote(re.split("[#?]", path)[0]) for path in local if not _ELSEWHERE.match(path))
    return tuple(islice(dict.fromkeys(filter(None, paths)), MAX_LINKS))
