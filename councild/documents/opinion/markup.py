"""This module puts text into Markdown so that it stays text, and takes it out again.

`prose` gives any text a normal form. `block` escapes that form so that it states nothing to our
reader and loads nothing in a viewer, and `unescape` undoes it. Code is left as it is. So a line
of a generated file that `speaks` was either written as a statement or added by a person.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from councild.documents.opinion import form
from councild.documents.opinion.loose import answers, lines
from councild.documents.opinion.loose.values import words

_MARKS = r"[\\`<\[\](){:：=—–|#*_~-]"
# `\_` is taken as typed except at the edge of a word: in `app\__init__.py` it is a path.
_ESCAPED = re.compile(r"\\([\\`<\[\](){:：=—–|#*~-]|(?<!\w\\)_)|`+")
_LIVE = re.compile(
    rf"`+|\\(?={_MARKS}|$)|<(?=[^\s=])|(?<=!)\[|(?<=\]):"
    r"|(?<=\])\((?!https?://[\w./#?&=%+~:@-]*\))"
)
_CONTROL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
    r"(?:(?<=\x1b)\[[0-9;?]*[A-Za-z])?"  # A terminal's colours, which command-line tools print.
)
_EDGE = "*~#:：—–-|[("
_GRADE = "|".join([*words.SEVERITIES, *words.CODES])
_GRADED = re.compile(
    rf"^[\W\d_]{{0,12}}(?:{_GRADE})(?: (?:severity|priority|risk|issue|finding|bug|problem))?"
    r"(?: ?[:：—–(]|\*\*| - )"
    rf"|[\[(]\**(?:{_GRADE})\**[\])]|(?:[—–]| -) ?\**(?:{_GRADE})\**(?: ?[—–:]| - |\.?$)"
    rf"|\b(?:severity|priority)\** ?[:=][ *]*(?:{_GRADE})\b|^\|.*\| ?severity ?\||^\| ?severity",
    re.I,
)
# An editor that wraps a paragraph may bring any of these to the start of a line.
_BURIED = re.compile(
    rf"\s\**(?:veto|position|verdict|choice|status|edit|update|{_GRADE})\**(?=:)", re.I
)
# Where a backslash may silence a line, from the least to the most disfiguring.
_SILENCERS = tuple(map(re.compile, (r"[:：]", r"[(\[]", r"[<\[\](){:：=—–|#*~-]|(?<!\w)_")))
_HEAD = 500  # No statement takes longer to show itself.


def printable(text: str) -> str:
    if text.isprintable():  # As most lines are.
        return text
    return _CONTROL.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def fenced(code: str, language: str) -> str:
    marks = "`" * max(3, _longest_run(code) + 1)
    return f"{marks}{language}\n{code}\n{marks}"


def code_span(code: str) -> str:
    marks = "`" * (_longest_run(code) + 1)
    return f"{marks} {code} {marks}" if "`" in code else f"{marks}{code}{marks}"


def code_in(text: str) -> str:
    """Return the code, if the text is one code span or one fence and nothing else."""
    text = text.strip()
    rows = text.split("\n")
    if (found := lines.fence(rows, 0)) and found[1] >= len(rows) - 1:
        return found[0].text
    return text.strip("`").strip() if lines.spans(text).get(0) == len(text) else ""


def _longest_run(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)


def fence(rows: list[str], at: int) -> tuple[lines.Line, int] | None:
    """Find a fence as `lines.fence` does, but take a row with words after the language for text."""
    return lines.fence(rows, at) if lines.FENCE.fullmatch(rows[at]) else None


def _pieces(text: str) -> Iterator[str | lines.Line]:
    """Yield the rows of a text, with each fence as one piece."""
    rows = [row.rstrip() for row in text.split("\n")]
    at = 0
    while at < len(rows):
        piece, at = fence(rows, at) or (rows[at], at)
        yield piece
        at += 1


def prose(text: str) -> str:
    """Return text with its fences closed, its headings made bold and its blank lines single."""
    kept: list[str] = []
    for piece in _pieces(printable(text).strip()):
        if isinstance(piece, lines.Line):
            # An example of an answer must not be taken for the file's own.
            example = answers.fenced(piece.text, piece.language, closed=True) is not None
            kept.append(fenced(piece.text, "text" if example else piece.language))
        elif (heading := lines.HEADING.match(piece)) and piece[heading.end() :]:
            kept.append(f"**{piece[heading.end() :].strip('*')}**")
        elif piece or kept[-1:] != [""]:
            kept.append(piece)
    return "\n".join(kept)


def without_tables(text: str) -> tuple[str, str]:
    """Return the result of `prose` less its tables, and those tables."""
    kept: list[str] = []
    tables: list[str] = []
    for piece in _pieces(text):
        if isinstance(piece, lines.Line):
            kept.append(fenced(piece.text, piece.language))
        else:
            (tables if piece.lstrip().startswith("|") else kept).append(piece)
    return prose("\n".join(kept)) if tables else text, "\n".join(tables)


def block(text: str) -> str:
    """Return Markdown for the result of `prose`."""
    return "\n".join(
        row(piece) if isinstance(piece, str) else fenced(piece.text, piece.language)
        for piece in _pieces(text)
    )


def row(text: str) -> str:
    """Return Markdown for one line, which may open with a bullet."""
    text = value(text)
    if not speaks(text):
        return text
    start, head = _head(text)
    marks = (mark for silencer in _SILENCERS if (mark := silencer.search(head)))
    tries = (_escaped(text, [start + mark.start()]) for mark in marks)
    return next((silenced for silenced in tries if not speaks(silenced)), text)


def value(text: str) -> str:
    """Return Markdown for what follows a label."""
    text = inline(text)
    if ":" not in text:
        return text
    return _escaped(text, [match.end() for match in _BURIED.finditer(masked(text))])


def speaks(line: str) -> bool:
    """Tell whether a line of Markdown has the shape of a statement, an item or a part of a file."""
    head = _head(line)[1]
    return bool(_SILENCERS[-1].search(head)) and _opens_a_statement(head)


@lru_cache(maxsize=128)  # A line is asked about when it is written, read back and reported.
def _opens_a_statement(head: str) -> bool:
    return bool(
        form.label(head)[0]
        or lines.label(head).name
        or lines.AFTERTHOUGHT.match(head)
        or lines.HEADING.match(head)
        or lines.RULE.fullmatch(head)
        or lines.FENCE.match(head)
        or lines.heads_scores(head)
        or answers.start(head, after_banner=False) is not None
        or _GRADED.search(head)
    )


def is_graded(line: str) -> bool:
    """Tell whether a line sets a severity apart, as a finding does."""
    return bool(_GRADED.search(_head(line)[1]))


def _head(line: str) -> tuple[int, str]:
    """Return where a line's words begin, and those words as far as the first escape."""
    bullet = lines.BULLET.match(line)
    start = bullet.end() if bullet else len(line) - len(line.lstrip())
    head, escaped, _ = masked(line)[start : start + _HEAD].partition("\0")
    return start, f"{head}x" if escaped else head


def masked(text: str) -> str:
    """Return text of the same length, with each escape as NULs and each code span as letters."""
    if "\\" not in text and "`" not in text:
        return text
    code = lines.spans(text)
    kept, at = [], 0
    while match := _ESCAPED.search(text, at):
        end = code.get(match.start(), match.end())
        kept += [text[at : match.start()], ("\0" if match[1] else "x") * (end - match.start())]
        at = end
    return "".join(kept) + text[at:]


def _escaped(text: str, places: list[int]) -> str:
    return "\\".join(text[start:end] for start, end in pairwise([0, *places, len(text)]))


def title(text: str) -> str:
    """Return Markdown for a finding's title, in which no bracket takes the finding back."""
    text = phrase(text)
    if not withdrawals(text):
        return text
    return _escaped(text, [match.start() for match in re.finditer(r"[(\[]", masked(text))])


def withdrawals(heading: str) -> list[re.Match[str]]:
    """Return the marks such as `(FIXED)` that are neither escaped nor code."""
    groups = re.finditer(r"[(\[]([^()\[\]]*)[)\]]", masked(heading))
    return [group for group in groups if words.is_gone(group[1])]


def phrase(text: str) -> str:
    """Return Markdown for a title or a label's value, whose edges the reader would trim."""
    text = value(text)
    if len(text) > 1 and text[-1] in "*~#":
        text = f"{text[:-1]}\\{text[-1]}"
    return f"\\{text}" if text and text[0] in _EDGE else text


def inline(text: str) -> str:
    # A table cuts a code span at a bar, which would set free what the span holds.
    cut = "|" in text and ("<" in text or "](" in text)
    code = {} if cut else lines.spans(text)
    kept, at = [], 0
    while match := _LIVE.search(text, at):
        end = code.get(match.start())
        live = text[match.start() : end] if end else "".join(f"\\{c}" for c in match[0])
        kept += [text[at : match.start()], live]
        at = end or match.end()
    return "".join(kept) + text[at:]


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    code = lines.spans(text)
    kept, at = [], 0
    while match := _ESCAPED.search(text, at):
        end = code.get(match.start(), match.end())
        kept += [text[at : match.start()], match[1] or text[match.start() : end]]
        at = end
    return "".join(kept) + text[at:]


def source(line: lines.Line) -> str:
    """Return a scanned line as text for an opinion."""
    if line.kind in ("fence", "json"):
        return fenced(line.text, line.language)
    text = unescape(line.text)
    return f"**{text.strip('*')}**" if line.kind == "heading" and text else text
