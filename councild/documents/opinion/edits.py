"""This module applies what a person added to a file in the exact form.

The loose reader sees only the added lines and the votes, so no other field can change its meaning.
Each edit takes effect, or is reported.
"""

from collections.abc import Mapping
from typing import Any

from councild.documents.opinion import contract, form, markup, normal
from councild.documents.opinion.exact import Edit, File
from councild.documents.opinion.loose import lines
from councild.documents.opinion.loose import reading as loose
from councild.documents.opinion.loose.values import words
from councild.model.opinion import Opinion, Reading, Unread

_VOTES = ("position", "choice", "verdict")
_ADDED = (*form.LISTS, *form.FIELDS, "conditions")
_REPLACED = ("confidence", "values_split", "veto_finding", "unable")


def apply(file: File, front: Mapping[str, Any]) -> Reading:
    """Return the file's reading. `front` holds the keys that a person added to its front matter."""
    opinion, vetoes, unread = file.opinion(), list(file.vetoes), list(file.unread)
    parts = [(0, _loose("", front, file))] if front else []
    unread += [each for _, reading in parts for each in reading.unread]
    for edit in file.edits:
        reading, first = _loose(_text(edit), {}, file), edit.pieces[0].line
        parts.append((first, reading))
        start = first - 1 - bool(edit.section)
        unread += [each.but(line=max(first, start + each.line)) for each in reading.unread]
        if not reading.unread and not reading.problem and _is_lost(edit, reading.opinion):
            unread.append(_unread(edit))
    problems = [reading.problem for _, reading in parts]
    for line, reading in parts:
        vetoes += [(line, "")] * reading.opinion.veto_lifted
        vetoes += [(line, reading.opinion.veto)] * bool(reading.opinion.veto)
    if parts:
        opinion = _with(opinion, [reading.opinion for _, reading in parts])
        # A revision or an afterthought has its meaning only beside the vote that it follows.
        votes = [_vote(key, piece.joined) for key, piece in file.votes.items()]
        others = [_text(edit) for edit in file.edits if edit.section in ("", "findings")]
        together = _loose("\n\n# Next\n\n".join(["# Votes", *votes, *others]), front, file)
        opinion = opinion.but(**_given(together.opinion, _VOTES))
        problems.insert(0, together.problem)
    opinion = normal.opinion(_vetoed(opinion, vetoes))
    if "verdict" not in file.votes and _found_nothing(opinion):
        opinion = opinion.but(verdict="PASS")
    return Reading(
        opinion=opinion,
        kind="exact",
        unread=tuple(sorted(unread, key=lambda each: each.line)),
        problem=next(filter(None, problems), normal.outscored(opinion.choice, opinion.scores)),
        title=file.title,
    )


def _loose(text: str, front: Mapping[str, Any], file: File) -> Reading:
    return loose.read(text, front, file.options, None)


def _vote(key: str, line: str) -> str:
    return f"{key.capitalize()}: {form.label(line)[1]}"


def _text(edit: Edit) -> str:
    """Return the edit with its lines as far apart as in the file, under its section's heading."""
    rows = [f"## {form.HEADINGS[edit.section]}"] if edit.section else []
    first = edit.pieces[0].line - len(rows)
    for piece in edit.pieces:
        rows += [""] * (piece.line - first - len(rows)) + piece.rows
    return "\n".join(rows).lstrip(" \t")


def _unread(edit: Edit) -> Unread:
    return Unread(line=edit.pieces[0].line, text=edit.pieces[0].joined[:200])


def _is_lost(edit: Edit, said: Opinion) -> bool:
    """Tell whether it has the shape of a statement or an item, and was read as neither."""
    first = edit.pieces[0]
    label = lines.label(first.joined)
    if label.name.part == "veto":
        return not (said.veto or said.veto_lifted or contract.is_none(label.value))
    if said.but(analysis="") != Opinion():
        return False
    placed = any(form.label(piece.joined)[0] in form.FIELDS["findings"] for piece in edit.pieces)
    if edit.section or placed or markup.is_graded(first.joined):
        return True
    remark = first.kind == "heading" or lines.AFTERTHOUGHT.match(first.joined)
    return bool(said.analysis) and not remark and label.name.part != "analysis"


def _given(opinion: Opinion, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(opinion, name) for name in names if getattr(opinion, name)}


def _with(opinion: Opinion, added: list[Opinion]) -> Opinion:
    every = [opinion, *added]
    changes: dict[str, Any] = {
        "scores": {option: score for each in every for option, score in each.scores.items()},
        **{name: "\n\n".join(getattr(each, name) for each in every) for name in form.PROSE},
        **{name: tuple(item for each in every for item in getattr(each, name)) for name in _ADDED},
    }
    normal.check_count(max(len(changes[kind]) for kind in form.FIELDS))
    for each in added:
        changes |= _given(each, _REPLACED)
    return opinion.but(**changes)


def _vetoed(opinion: Opinion, vetoes: list[tuple[int, str]]) -> Opinion:
    """A lifting ends the vetoes above it, and none below."""
    standing: dict[str, None] = {}
    for _, reason in sorted(vetoes, key=lambda veto: veto[0]):
        if reason:
            standing[reason] = None
        else:
            standing.clear()
    return opinion.but(veto=" ".join(standing), veto_lifted=not all(r for _, r in vetoes))


def _found_nothing(opinion: Opinion) -> bool:
    """Tell whether a person left only "No issues found.": the writer puts a verdict beside that."""
    rest = opinion.but(summary="", analysis="", confidence=None, confidence_reason="")
    return words.found_nothing(opinion.summary) and rest == Opinion()
