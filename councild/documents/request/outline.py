"""The Markdown of a request: its question, its lists, and the sections kept from round 1.

Only headings, fences, comments and bullets matter here. They are found with linear patterns,
because a full Markdown parse of a request at the size limit takes many seconds.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from councild.model import english
from councild.model.base import Problem, slug

MAX_HEADINGS = 10_000
MAX_BULLETS = 2_000
MAX_QUESTION = 1_000  # Characters. The body keeps the whole of a longer one.

_ROLES = {
    "question": r"(the-|my-|our-|councils?-)?(questions?|request|ask|decision|topic|task|proposal)"
    r"(-(for|to)-(the-)?council|-needed|-required|-to-make)?",
    "context": r"council|councild|(council-)?context(-md)?|background|summary|overview",
    "aside": r"constraints?|requirements|notes?|references|links|success-criteria",
    "artifacts": r"(relevant-|related-)?art[ie]facts?(-(to|under|for)-review)?",
    "seats": r"(required-|requested-)?(specialists?|councill?ors)(-required|-needed)?",
    "options": r"(the-)?options(-considered|-under-consideration)?",
    "leading": r"((my|our|the|initial|working|current)-)*(hypothes[ie]s|expected-findings?"
    r"|(suspected|likely|probable)-(root-)?causes?"
    r"|preferred-(option|solution|approach|choice)s?)"
    r"|(my|our)-((own|current|initial)-)?(view|opinion|take|preference|recommendation)s?",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _ROLES.items()))
_HIDDEN = re.compile(
    r"^[ \t]*+(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+).*+"
    r"(?s:.*?)(?:^[ \t]*+(?P=fence)[`~]*+[ \t]*+$|\Z)"
    r"|^[ \t]*+<!--(?s:.*?)(?:-->|\Z)|<!--[^<\n]*?-->",
    re.MULTILINE,
)
_HEADING = re.compile(
    r"^ {0,3}(?:(?P<hashes>#{1,6}(?=[^\S\n])|#{2,6}(?=\w))(?P<atx>.*)"
    r"|(?:\*\*|__)(?P<bold>[^*_\n]{1,60})(?:\*\*|__):?[ \t]*+$"
    r"|(?P<setext>[^\s*+-].*+)\n(?P<rule>={3,}+|-{3,}+)[ \t]*+$)",
    re.MULTILINE,
)
_BOLD = 7  # The level of a bold line that stands for a heading.
_MARKER = r"(?:[-*+•–]|\d{1,3}[.)])[^\S\n]++(?:\[[ xX]\] +)?"
_BULLET = re.compile(rf"^(?P<indent>[^\S\n]*+){_MARKER}(?P<text>\S.*)", re.MULTILINE)
_LEADING = re.compile(  # To the next blank line, heading, bullet or label.
    rf"^(?:{_MARKER})?[*_]{{0,2}}(?:{_ROLES['leading'].replace('-', ' ')})"
    rf"[*_]{{0,2}}:[*_]{{0,2}} +\S.*+(?:\n(?!#|{_MARKER}|\*\*|\w+: )[^\S\n]*+\S.*+)*+",
    re.MULTILINE | re.IGNORECASE,
)
_PARAGRAPH_END = re.compile(rf"\n\s*\n|(?<=[?？]) *\n|\n(?= *{_MARKER})")
_LEAD_IN = re.compile(rf"(?i)^(?:{_MARKER})?(?:[*_]*(?:council )?question[*_]*:[*_]*)?")
_UNFILLED = re.compile(
    r"(?i)\[[^\[\]]*\]\??|<[^<>]*>\??|\{+[^{}]*\}+\??|[\W_]*|(todo|tbd|none|n/a|any|auto)\.?"
    r"|todo:.*|\(?((write|type|put|enter|insert) )?(your|the) question (goes )?here\W*"
)
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b]")
_NOTE = re.compile(r":(?: |$)| +(?:--?|[–—#]|->|→) +|—| +\(")
_LINK = re.compile(r"\[[^\[\]]*\]\(<?([^()<>\"]+?)>?(?: \"[^\"]*\")?\)")
_URL = re.compile(r"(?i)[a-z][a-z+]+://|www\.|mailto:|\S+@\S+\.|[\w.-]+\.(com|org|net|io)(/|$)")
_FILE_NAME = re.compile(r"\.[a-zA-Z][\w-]*$|[/\\]$|^(Makefile|Dockerfile|README|LICENSE)$")


class Item(NamedTuple):
    line: int
    name: str
    note: str = ""


@dataclass(frozen=True)
class Outline:
    question: str
    body: str
    leading: str
    artifacts: list[Item]
    seats: list[Item]
    options: list[Item]


class _Section(NamedTuple):
    """A heading and the text before the next one, of whatever level."""

    level: int
    title: str
    role: str
    line: int  # Where the heading ends, which is where `content` starts.
    source: str  # As written, heading included.
    content: str  # Without the heading, and with fences and comments blanked.


def read(text: str, first_line: int = 1) -> Outline:
    text, lifted = _without_leading_paragraphs(text)
    sections = _sections(text, first_line)
    _check_rosters(sections)
    body = [_kept(section) for section in sections if section.role != "leading"]
    listed = {
        role: _bullets([section for section in sections if section.role == role], role)
        for role in ("artifacts", "seats", "options")
    }
    return Outline(
        question=one_line(_question(sections)),
        body="\n".join(part for part in body if part is not None).lstrip("\n").rstrip(),
        leading="\n".join([*lifted, *(s.source for s in sections if s.role == "leading")]).strip(),
        artifacts=[Item(b.line, path) for b in listed["artifacts"] for path in _paths(b.name)],
        seats=[seat for seat in map(_named, listed["seats"]) if _filled(seat.name)],
        options=[option for option in map(_option, listed["options"]) if _filled(option.name)],
    )


def quoted(question: str) -> str:
    """A body whose question is this text, with none of it read as Markdown."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", question))])
    return f"# Council Question\n\n{fence}\n{question}\n{fence}"


def one_line(text: str) -> str:
    line = " ".join(_CONTROLS.sub("", text).split())
    return line if len(line) <= MAX_QUESTION else line[: MAX_QUESTION - 1] + "…"


def _filled(text: str) -> bool:
    return not _UNFILLED.fullmatch(text.strip("*_ "))


def _visible(text: str) -> str:
    return _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)


def _without_leading_paragraphs(text: str) -> tuple[str, list[str]]:
    """`Hypothesis: …` leads as a section of that name does, unless it is what is being asked."""
    visible, rows, lifted = _visible(text), text.split("\n"), []
    for found in islice(_LEADING.finditer(visible), 20):
        first = visible.count("\n", 0, found.start())
        span = slice(first, first + found[0].count("\n") + 1)
        if not english.asks(found[0]):
            lifted.append("\n".join(rows[span]))
            rows[span] = [""] * len(rows[span])
    rest = "\n".join(rows)
    return (rest, lifted) if lifted and _question(_sections(rest, 1)) else (text, [])


def _sections(text: str, first_line: int) -> list[_Section]:
    visible = _visible(text)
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
    sections = [_Section(0, "", "", first_line, opening, visible[: ends[0]])]
    parent: _Section | None = None
    for heading, end in zip(headings, ends[1:], strict=True):
        level, title = _title(heading)
        if parent and level <= parent.level:
            parent = None
        role = _role(title)
        if parent and (parent.role == "leading" or not role):
            role = parent.role
        content = visible[heading.end() : end - 1]
        last = row + heading[0].count("\n")
        after = last + content.count("\n") + 1
        source = "\n".join(lines[row:after])
        sections.append(_Section(level, title, role, first_line + last, source, content))
        if role in ("leading", "artifacts") and (not parent or parent.role != role):
            parent = sections[-1]
        row = after
    return sections


def _title(heading: re.Match[str]) -> tuple[int, str]:
    if heading["hashes"]:
        return len(heading["hashes"]), heading["atx"].strip().rstrip("#").strip()
    if heading["rule"]:
        return (1 if heading["rule"][0] == "=" else 2), heading["setext"].strip()
    return _BOLD, heading["bold"].strip()


def _role(title: str) -> str:
    label = slug(_NOTE.split(title[:60], maxsplit=1)[0]).lstrip("0123456789-\ufe0f")
    match = _ROLE.fullmatch(label)
    return (match.lastgroup or "") if match else ""


def _check_rosters(sections: list[_Section]) -> None:
    """Specialists given as prose or as subsections would silently go unseated."""
    for section, following in zip(sections, [*sections[1:], sections[0]], strict=True):
        if section.role != "seats" or _BULLET.search(section.content):
            continue
        if _paragraphs(section) or (following.level > section.level and not following.role):
            raise Problem(
                f"line {section.line}: the specialists are not a list. "
                "Write each on its own line, as in `- Security Analyst: what to look at`."
            )


def _kept(section: _Section) -> str | None:
    """A section's share of the body. Of a roster, that is only the prose after its list."""
    if section.role != "seats":
        return section.source
    bullets = list(islice(_BULLET.finditer(section.content), MAX_BULLETS))
    if not bullets:
        return None
    after = re.compile(r"\n[ \t]*\n(?=\S)").search(section.content, bullets[-1].end())
    if not after:
        return None
    return "\n".join(section.source.split("\n")[-1 - section.content.count("\n", after.end()) :])


def _question(sections: list[_Section]) -> str:
    """The likeliest paragraph or title: under a question heading, at the top, or anywhere."""
    sections = [s for s in sections[:200] if s.role in ("", "question", "context")]
    for section in sections:
        if section.role == "question":
            rest = _NOTE.split(section.title[:MAX_QUESTION], maxsplit=1)[1:]
            title = rest[0].strip("*_ ") if rest and not section.title.endswith(")") else ""
            if found := _likeliest(title, _paragraphs(section)) or _fenced(section):
                return found
    templated = any(section.role == "question" for section in sections)
    top = [s for s in sections[:2] if not (templated and s.role)]
    title = next((s.title for s in top if s.title and not s.role), "")
    opening = [paragraph for section in top for paragraph in _paragraphs(section)]
    found = _likeliest(title, opening)
    if english.asks(found) or english.is_request(found):
        return found
    anywhere = (text for s in sections for text in (s.title, *_paragraphs(s)) if _filled(text))
    return next(filter(english.asks, anywhere), "") or (found if opening or not templated else "")


def _likeliest(title: str, paragraphs: list[str]) -> str:
    titles = [one_line(title).strip("*")] if _filled(title) else []
    texts = titles + paragraphs
    for test in (english.asks, english.is_request):
        for number, text in enumerate(texts):
            if test(text) and number and english.is_invitation(text):
                # "Thoughts?" says nothing without what stands above it.
                return f"{texts[number - 1].rstrip('.:')}. {text}"
            if test(text):
                return text
    return next(iter(paragraphs + titles), "")


def _paragraphs(section: _Section) -> list[str]:
    content = re.sub(r"(?m)^ {0,3}(?:>+ ?|[-=*_]{3,} *$)", "", section.content.strip()[:20_000])
    lines = (one_line(part) for part in _PARAGRAPH_END.split(content, maxsplit=20)[:20])
    bare = (re.sub(r"^(\*+)([^*]+)\1$", r"\2", _LEAD_IN.sub("", line).strip()) for line in lines)
    return [line for line in bare if _filled(line)]


def _fenced(section: _Section) -> str:
    block = _HIDDEN.search(section.source)
    if not block or not block["fence"]:
        return ""
    return one_line(block[0].strip().partition("\n")[2].removesuffix(block["fence"]))


def _bullets(sections: list[_Section], role: str) -> list[Item]:
    found = list(
        islice((b for s in sections for b in _list(s, role == "artifacts")), MAX_BULLETS + 1)
    )
    if len(found) > MAX_BULLETS:
        raise Problem(
            f"line {found[-1].line}: the list of {role} has over {MAX_BULLETS:,} items. Shorten it."
        )
    return found


def _list(section: _Section, nested: bool) -> Iterator[Item]:
    """A list's items. Unless `nested` ones count too, what is indented is its item's note."""
    bullets = list(islice(_BULLET.finditer(section.content), MAX_BULLETS + 1))
    if not nested and len(bullets) <= MAX_BULLETS:
        bullets = [b for b in bullets if _indent(b) < _indent(bullets[0]) + 2]
    line = section.line
    for index, bullet in enumerate(bullets):
        line += section.content.count("\n", bullets[index - 1].end() if index else 0, bullet.end())
        end = bullets[index + 1].start() if index + 1 < len(bullets) else None
        below = re.split(r"\n\s*\n(?=\S)", section.content[bullet.end() : end][:2000])[0]
        yield Item(line, one_line(bullet["text"]), one_line(_BULLET.sub(r"\g<text>", below)))


def _indent(bullet: re.Match[str]) -> int:
    return len(bullet["indent"].expandtabs(4))


def _named(bullet: Item) -> Item:
    """`**Name**: note`, `Name - note` or `Name (note)`, taken apart."""
    if marked := re.match(r"(\*\*|__|`)(.+?):?\1[ :–—-]*(.*)", bullet.name):
        name, note = marked[2], marked[3]
    elif gap := _NOTE.search(bullet.name):
        name = bullet.name[: gap.start()]
        note = bullet.name[gap.end() - gap[0].endswith("(") :]
    else:
        name, note = bullet.name, ""
    note = re.sub(r"^\(([^()]*)\)$", r"\1", note)
    return Item(bullet.line, name.strip("*_`, ").rstrip(".;"), f"{note} {bullet.note}".strip())


def _option(bullet: Item) -> Item:
    label = r"^(\*\*)?(?:(?i:option) \w{1,2}(?:[:.)]| [-–—])|[A-Z][:)])(\*\*)? +"
    unlabelled = re.sub(label, lambda found: "" if found[2] else found[1] or "", bullet.name)
    return _named(bullet._replace(name=unlabelled))


def _paths(bullet: str) -> list[str]:
    """The paths that a bullet starts with, or gives after a label as in `Schema: db.sql`."""
    bullet = re.sub(r"^\*\*([^*/]+|[^*]+[^*/])\*\*", r"\1", bullet[:500])
    label, _, rest = bullet.partition(": ")
    found = _leading_paths(bullet) or ([] if _URL.match(label) else _leading_paths(rest))
    return [path for path in found if not _URL.match(path) and _filled(path)]


def _leading_paths(text: str) -> list[str]:
    if link := _LINK.match(text):
        return [_without_lines(unquote(link[1].partition("#")[0]))]
    if run := re.match(r"(?:[`\"“][^`\"”]+[`\"”](?:,? and |, | )?)+", text):
        spans = [_without_lines(span) for span in re.findall(r"[`\"“]([^`\"”]+)[`\"”]", run[0])]
        alone = not _NOTE.split(" " + text[run.end() :])[0].strip()
        return [s for s in spans if _is_path(s) or (alone and re.fullmatch(r"[a-z\d_-]+", s))]
    head = _NOTE.split(text)[0]
    parts = [_without_lines(part) for part in re.split(r",? and |[,;] ", head)]
    if all(map(_is_path, parts)) and not any(
        _FILE_NAME.search(p.partition(" ")[0]) for p in parts if " " in p
    ):
        return parts
    # In a sentence, `CI/CD` and `Node.js` are words.
    first = _without_lines(head.partition(" ")[0])
    return [first] if re.search(r"[/\\]|^[a-z_]\w+\.", first) and _FILE_NAME.search(first) else []


def _without_lines(path: str) -> str:
    return re.sub(r"(:\d+([-:]\d+)?|#[\w-]+)?[,;]?$|(?<=\w)\.$", "", path.strip())


def _is_path(text: str) -> bool:
    first, _, more = text.partition(" ")
    if more:
        return bool(re.search(r"[/\\]", first) and _FILE_NAME.search(text))
    if re.fullmatch(r"[A-Z]+/[A-Z]+|.*\(\)|\w\.\w", text):
        return False
    return bool(re.search(r"[/\\]|^\.$", text) or _FILE_NAME.search(text))
