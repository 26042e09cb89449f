"""Putting text into Markdown so that it stays text, and taking it out again.

`prose` gives any text a normal form. `block` escapes that form so that it states nothing to our
reader and loads nothing in a viewer, and `unescape` undoes it. Code is left as it is.
"""

import re
from collections.abc import Iterator

from councild.documents.opinion.loose import answers, lines

_MARKS = r"[\\`<\[\](){:：=—–|#*_~-]"
# `\_` is taken as typed except at the edge of a word: in `app\__init__.py` it is a path.
_ESCAPED = re.compile(r"\\([\\`<\[\](){:：=—–|#*~-]|(?<!\w\\)_)|`+")
_LIVE = re.compile(
    rf"`+|\\(?={_MARKS}|$)|<(?=[^\s=])|(?<=!)\[|(?<=\]):"
    r"|(?<=\])\((?!https?://[\w./#?&=%+~:@-]*\))"
)
_CONTROL = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]"  # A terminal's colours, which command-line tools print.
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_EDGE = "*~#:：—–-|[("


def printable(text: str) -> str:
    return _CONTROL.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def fenced(code: str, language: str) -> str:
    marks = "`" * max(3, _longest_run(code) + 1)
    return f"{marks}{language}\n{code}\n{marks}"


def code_span(code: str) -> str:
    marks = "`" * (_longest_run(code) + 1)
    return f"{marks} {code} {marks}" if "`" in code else f"{marks}{code}{marks}"


def code_in(text: str) -> str:
    """The code, if the text is one code span or one fence and nothing else."""
    text = text.strip()
    rows = text.split("\n")
    if (found := lines.fence(rows, 0)) and found[1] >= len(rows) - 1:
        return found[0].text
    return text.strip("`").strip() if lines.spans(text).get(0) == len(text) else ""


def _longest_run(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)


def _pieces(text: str) -> Iterator[str | lines.Line]:
    """The rows of a text, with each fence as one piece."""
    rows = [row.rstrip() for row in text.split("\n")]
    at = 0
    while at < len(rows):
        piece, at = lines.fence(rows, at) or (rows[at], at)
        yield piece
        at += 1


def prose(text: str) -> str:
    """Text with its fences closed, its headings made bold and its blank lines single."""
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
    """The result of `prose` less its tables, and those tables."""
    kept: list[str] = []
    tables: list[str] = []
    for piece in _pieces(text):
        if isinstance(piece, lines.Line):
            kept.append(fenced(piece.text, piece.language))
        else:
            (tables if piece.lstrip().startswith("|") else kept).append(piece)
    return prose("\n".join(kept)) if tables else text, "\n".join(tables)


def block(text: str) -> str:
    """Markdown for the result of `prose`."""
    return "\n".join(
        row(piece) if isinstance(piece, str) else fenced(piece.text, piece.language)
        for piece in _pieces(text)
    )


def row(text: str) -> str:
    """Markdown for one line that stands alone or after a bullet."""
    text = inline(text)
    if lines.heads_scores(text):
        text = text.replace("|", "\\|", 1)
    if later := lines.AFTERTHOUGHT.match(text):
        text = f"{text[: later.start(1)]}\\{text[later.start(1) :]}"
    if (found := lines.label(text)).name:
        text = f"{text[: found.mark]}\\{text[found.mark :]}"
    opens = lines.HEADING.match(text) or lines.RULE.fullmatch(text) or lines.FENCE.match(text)
    if opens or lines.label(text).name or answers.start(text, after_banner=False) is not None:
        at = re.search(_MARKS, text)
        if at and at[0] not in "\\`":
            text = f"{text[: at.start()]}\\{text[at.start() :]}"
    return text


def phrase(text: str) -> str:
    """Markdown for a title or a label's value, whose edges the reader would trim."""
    text = inline(text)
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
    """A scanned line as text for an opinion."""
    if line.kind in ("fence", "json"):
        return fenced(line.text, line.language)
    text = unescape(line.text)
    return f"**{text.strip('*')}**" if line.kind == "heading" and text else text
