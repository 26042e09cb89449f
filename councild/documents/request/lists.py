"""This module reads the bullets of a section as specialists, options or paths."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from councild.documents.request.headings import Section
from councild.documents.request.markdown import MARKER, NOTE, is_filled, one_line
from councild.model.base import Problem

MAX_BULLETS = 2_000
BULLET = re.compile(rf"^(?P<indent>[^\S\n]*+){MARKER}(?P<text>\S.*)", re.MULTILINE)
_LINK = re.compile(r"\[[^\[\]]*\]\(<?([^()<>\"]+?)>?(?: \"[^\"]*\")?\)")
_URL = re.compile(r"(?i)[a-z][a-z+]+://|www\.|mailto:|\S+@\S+\.|[\w.-]+\.(com|org|net|io)(/|$)")
_FILE_NAME = re.compile(r"\.[a-zA-Z][\w-]*$|[/\\]$|^(Makefile|Dockerfile|README|LICENSE)$")


class Item(NamedTuple):
    line: int
    name: str
    note: str = ""


def items(sections: list[Section], role: str) -> list[Item]:
    found = list(
        islice((b for s in sections for b in bullets_of(s, role == "artifacts")), MAX_BULLETS + 1)
    )
    if len(found) > MAX_BULLETS:
        raise Problem(
            f"line {found[-1].line}: the list of {role} has over {MAX_BULLETS:,} items. Shorten it."
        )
    return found


def bullets_of(section: Section, nested: bool) -> Iterator[Item]:
    """Yield a list's items. Unless `nested` ones count too, what is indented is its item's note."""
    bullets = list(islice(BULLET.finditer(section.content), MAX_BULLETS + 1))
    if not nested and len(bullets) <= MAX_BULLETS:
        bullets = [b for b in bullets if _indent(b) < _indent(bullets[0]) + 2]
    line = section.line
    for index, bullet in enumerate(bullets):
        line += section.content.count("\n", bullets[index - 1].end() if index else 0, bullet.end())
        end = bullets[index + 1].start() if index + 1 < len(bullets) else None
        below = re.split(r"\n\s*\n(?=\S)", section.content[bullet.end() : end][:2000])[0]
        yield Item(line, one_line(bullet["text"]), one_line(BULLET.sub(r"\g<text>", below)))


def _indent(bullet: re.Match[str]) -> int:
    return len(bullet["indent"].expandtabs(4))


def named(bullet: Item) -> Item:
    """Take apart `**Name**: note`, `Name - note` or `Name (note)`."""
    if marked := re.match(r"(\*\*|__|`)(.+?):?\1[ :–—-]*(.*)", bullet.name):
        name, note = marked[2], marked[3]
    elif gap := NOTE.search(bullet.name):
        name = bullet.name[: gap.start()]
        note = bullet.name[gap.end() - gap[0].endswith("(") :]
    else:
        name, note = bullet.name, ""
    note = re.sub(r"^\(([^()]*)\)$", r"\1", note)
    return Item(bullet.line, name.strip("*_`, ").rstrip(".;"), f"{note} {bullet.note}".strip())


def option(bullet: Item) -> Item:
    return named(bullet._replace(name=unlabelled(bullet.name)))


def options(bullets: list[Item]) -> list[Item]:
    """Those of one name, as `Postgres (RDS)` and `Postgres (self-hosted)` are, keep their notes."""
    found = [(option(bullet), bullet) for bullet in bullets]
    names = Counter(each.name.casefold() for each, _ in found)
    return [
        bullet._replace(name=unlabelled(bullet.name).replace("**", ""))
        if names[each.name.casefold()] > 1
        else each
        for each, bullet in found
        if is_filled(each.name)
    ]


def unlabelled(text: str) -> str:
    """Return an option without the `Option 1:` or `A)` before it."""
    label = r"^(\*\*)?(?:(?i:option) \w{1,2}(?:[:.)]| [-–—])|[A-Z][:)])(\*\*)? +"
    return re.sub(label, lambda found: "" if found[2] else found[1] or "", text)


def paths(bullet: str) -> list[str]:
    """Return the paths that a bullet starts with, or gives after a label as in `Schema: db.sql`."""
    bullet = re.sub(r"^\*\*([^*/]+|[^*]+[^*/])\*\*", r"\1", bullet[:500])
    label, _, rest = bullet.partition(": ")
    found = _leading_paths(bullet) or ([] if _URL.match(label) else _leading_paths(rest))
    return [path for path in found if not _URL.match(path) and is_filled(path)]


def _leading_paths(text: str) -> list[str]:
    if link := _LINK.match(text):
        return [_without_lines(unquote(link[1].partition("#")[0]))]
    if run := re.match(r"(?:[`\"“][^`\"”]+[`\"”](?:,? and |, | )?)+", text):
        spans = [_without_lines(span) for span in re.findall(r"[`\"“]([^`\"”]+)[`\"”]", run[0])]
        alone = not NOTE.split(" " + text[run.end() :])[0].strip()
        return [s for s in spans if _is_path(s) or (alone and re.fullmatch(r"[a-z\d_-]+", s))]
    head = NOTE.split(text)[0]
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
