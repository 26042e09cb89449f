"""This module cuts a file in the exact form into headings, fences and paragraphs, for `exact`."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from councild.documents.opinion import form, markup
from councild.documents.opinion.loose import answers, lines

_WEIGHTY = ("position", "choice", "verdict", "veto", "status", "severity")


class Piece(NamedTuple):
    # A `statement` is a run of lines whose first speaks. What is `unclosed` would hide the rest.
    kind: Literal["heading", "fence", "statement", "text", "unclosed"]
    line: int
    rows: list[str]
    apart: bool  # A blank line stands before it.

    @property
    def joined(self) -> str:
        """Return it as one line, however an editor wrapped it."""
        return " ".join(row.strip() for row in self.rows)

    @property
    def prose(self) -> str:
        rows = self.rows if self.kind == "fence" else map(markup.unescape, self.rows)
        return "\n" * self.apart + "\n".join(rows)


def cut(body: str) -> Iterator[Piece]:
    """Comments and rules state nothing, and are left out."""
    rows = [row.rstrip() for row in body.split("\n")]
    run: Piece | None = None
    apart = fences = comments = True
    at = count = 0
    while at < len(rows):
        start, row = at, rows[at]
        at += 1
        piece = None
        if row and fences and (fence := markup.fence(rows, start)):
            code, end = fence
            fences = end < len(rows)
            at = end + 1 if fences else at
            answer = answers.fenced(code.text, code.language, closed=True) is not None
            piece = Piece("statement" if answer else "fence", start + 1, rows[start:at], apart)
            piece = piece if fences else piece._replace(kind="unclosed")
        elif "<!--" in row:
            row, opened = _uncommented(row)
            if opened:
                ends = (n for n in range(at, len(rows) if comments else 0) if "-->" in rows[n])
                end = next(ends, 0)
                if comments := bool(end):
                    at, rows[end] = end, rows[end].partition("-->")[2].lstrip()
                else:
                    piece = Piece("unclosed", start + 1, [rows[start]], apart)
        if not piece and (not row or lines.RULE.fullmatch(row)):
            underlined = row and not apart and run and run.kind == "text"
            if run and underlined and lines.label(f"{run.joined}:").name.part:
                run = run._replace(kind="heading", rows=[f"## {run.joined}"])
            apart = True
            continue
        lines.check_count(count := count + 1)
        piece = piece or Piece(_kind(row), start + 1, [row], apart)
        apart = False
        if run and _goes_on(run, piece):
            run.rows.append(row)
            continue
        if run:
            yield run
        run = piece
    if run:
        yield run


def _kind(row: str) -> Literal["heading", "statement", "text"]:
    return "heading" if lines.HEADING.match(row) else "statement" if markup.speaks(row) else "text"


def _goes_on(run: Piece, piece: Piece) -> bool:
    row = piece.rows[0]
    if piece.apart or run.kind not in ("text", "statement") or lines.BULLET.match(row):
        return False
    if piece.kind != "statement" or not row.lstrip()[0].islower():
        return piece.kind == "text"
    # A wrapped sentence may bring "reason:" to the start of a line.
    name = lines.label(row).name
    weighty = name.part in _WEIGHTY or name.field in _WEIGHTY or markup.is_graded(row)
    return not (weighty or lines.AFTERTHOUGHT.match(row) or form.label(row)[0] in form.STATEMENTS)


def _uncommented(row: str) -> tuple[str, bool]:
    """Return the row less its comments, and whether the last of them is still open."""
    seen, kept, at = markup.masked(row), [], 0
    while (start := seen.find("<!--", at)) >= 0:
        kept.append(row[at:start])
        end = row.find("-->", start + 2)
        if end < 0:
            return "".join(kept).rstrip(), True
        at = end + 3
    return ("".join(kept) + row[at:]).rstrip(), False
