"""This module finds the lines that a loose reading left over, and that may have said something.

Nothing here changes the opinion. It goes by the shape of a line and by where the line stands, so
that it works in any language, and it only ever raises a doubt.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from councild.documents.opinion.loose import answers, lines, names, shapes
from councild.documents.opinion.loose.missed_findings import Review
from councild.documents.opinion.loose.notes import Notes, Placed
from councild.documents.opinion.loose.shapes import Shape
from councild.documents.opinion.loose.values import options, vetoes, words
from councild.model.opinion import Opinion, Wanted

_ENOUGH = 200  # More unread lines would tell nobody anything.
_CONDITIONS = re.compile(r"[\W\d]*(?:(?:my|our) )?conditions\b", re.I)
_VETO_KEY = re.compile(r"""\bveto["']?\s*:\s*["']?([^"\n,}]*)""", re.I)


def unread(
    notes: Notes, opinion: Opinion, offered: Sequence[str], wanted: Wanted | None
) -> set[int]:
    """Return the lines, by number, that may hold a finding, vote or veto that was not read."""
    # In a file that we generated, the sections that we wrote hold only what a typed answer said.
    placed = [
        each
        for each in notes.placed
        if each.part != "question" and not (notes.generated and each.part)
    ]
    found = [_hidden(placed), _stray_votes(notes, placed, opinion, offered, wanted)]
    if opinion.position == "support" or opinion.verdict == "PASS" or opinion.choice:
        found.append(_stray_conditions(placed))
    if wanted == "findings":
        review = Review(notes, placed, opinion)
        found += [review.items(), review.data(), review.prose()]
    return {number for each in found for number in itertools.islice(each, _ENOUGH)}


def _hidden(placed: Sequence[Placed]) -> Iterator[int]:
    """Yield fences that were never closed, or only by a later one's end, over more than code."""
    for line in (each.line for each in placed if each.line.kind == "fence"):
        rows = line.text.split("\n")
        runs_on = not line.closed or any(re.match(r"\s*```\w", row) for row in rows)
        if runs_on and any(_speaks(row) or shapes.severity(shapes.of(row)) for row in rows[:1000]):
            yield line.number


def _stray_conditions(placed: Sequence[Placed]) -> Iterator[int]:
    """Yield headings and captions such as `Conditions that must be met`, which name no part."""
    for each in placed:
        line = each.line
        if line.kind not in ("heading", "text") or each.borrowed:
            continue
        titles = line.kind == "heading" or line.text.rstrip("*").endswith(":")
        if titles and each.part in ("", *names.VOTES) and _CONDITIONS.match(line.text):
            yield line.number


def _speaks(row: str) -> bool:
    return lines.label(row).name.part in (*names.VOTES, "veto") or row.startswith("## ")


def _stray_votes(
    notes: Notes,
    placed: Sequence[Placed],
    opinion: Opinion,
    offered: Sequence[str],
    wanted: Wanted | None,
) -> Iterator[int]:
    """Yield vetoes and scores that stand where, or in a form that, the reader takes none."""
    statement_lines = {statement.line for statement in notes.statements}
    unscored = set(offered) - opinion.scores.keys() if wanted == "choice" else set()
    for each in placed:
        line = each.line
        if line.kind in ("fence", "json"):
            unheard = isinstance(line.data, answers.Broken) or each.borrowed
            cast = (vetoes.read(value) != "none" for value in _VETO_KEY.findall(line.text))
            if unheard and not opinion.veto and any(cast):
                yield line.number
        elif not opinion.veto and "veto" in line.text.lower() and each.part != "veto":
            if _may_veto(
                shapes.of(line.text, line.level), is_statement=line.number in statement_lines
            ):
                yield line.number
        elif unscored and not each.borrowed and _may_score(each, offered, unscored):
            yield line.number


def _may_veto(shape: Shape, *, is_statement: bool) -> bool:
    if vetoes.is_declared(shape.text):
        return True
    key, *rest = shape.parts or [""]
    terms = words.terms(key)
    if is_statement or not {"veto", "vetoed"} & set(terms) or {"no", "not"} & set(terms):
        return False
    if "\\:" in shape.text[:40] or (len(terms) > 3 and not key.startswith("VETO")):
        return False
    if not rest:
        return len(terms) > 1 or shape.quoted or not lines.label(shape.text).name
    return vetoes.read(rest[0]) != "none"


def _may_score(each: Placed, offered: Sequence[str], unscored: set[str]) -> bool:
    shape = shapes.of(each.line.text, each.line.level)
    if each.part == "scores":
        key, *rest = shape.parts or [""]
        return options.named(key, offered) in unscored and bool(rest)
    return "/5" in shape.text and any(o in unscored for o, _ in options.scores(shape.text, offered))
