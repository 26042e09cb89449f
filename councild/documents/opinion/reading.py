"""This module reads a file's text into an opinion, by choosing the typed, exact or loose reader."""

import re
from collections.abc import Mapping
from typing import Any

from councild.documents import text as documents
from councild.documents.opinion import (
    edits,
    entries,
    exact,
    form,
    markup,
    references,
    thinking,
    typed,
    writing,
)
from councild.documents.opinion.loose import lines
from councild.documents.opinion.loose import reading as loose
from councild.documents.opinion.loose.values import blanks, words
from councild.model.base import Problem
from councild.model.opinion import Opinion, Reading, Unread, Wanted

_NAMES = ("seat", "name", "role")
# Front matter that states nothing.
_ABOUT = (*_NAMES, "runtime", "model", "session", "draft", *form.MARK)
_RULE = re.compile(r"^-{3,}[ \t]*$", re.M)


def read(
    text: str,
    options: tuple[str, ...] = (),
    wanted: Wanted | None = None,
    *,
    generated: bool = False,
    cited: references.Cited | None = None,
) -> Reading:
    """Read a councillor file or a model's answer. What is wrong with it is in `problem`.

    Nothing is `wanted` of a reply in debate, the chair's words or a plan.
    `generated` says that councild wrote the file in the exact form, though it may be edited.
    """
    text = markup.printable(text)
    if generated or _is_marked(text):
        return _file(text, options, wanted, generated=True)
    is_research = wanted == "observations"
    text, notes = references.take(text) if is_research else (text, {})
    reading = _less_thinking(text, options, wanted)
    said = references.resolved(reading.opinion, notes, cited or {}, is_research=is_research)
    return reading.but(opinion=said)


def _is_marked(text: str) -> bool:
    return "exact" in text[:1000] and form.MARK.items() <= _split(text)[0].items()


def _less_thinking(text: str, options: tuple[str, ...], wanted: Wanted | None) -> Reading:
    try:
        text = thinking.without(text)
    except Problem as error:
        return Reading(problem=str(error))
    cut = thinking.lone_tag(text)
    if not cut:
        return _file(text, options, wanted)
    answer = _file(cut.answer, options, wanted)
    if answer.kind == "typed" or (cut.plain and (answer.problem or _states(answer.opinion))):
        return answer
    # It may be thinking or a person's own words, so all of it is read, and the doubt is shown.
    whole = _file(text, options, wanted)
    if cut.plain and not cut.answer.strip():
        return whole.but(problem=thinking.CUT_OFF)
    return whole.but(unread=(*whole.unread, Unread(line=cut.line, text=cut.tag)))


def _states(opinion: Opinion) -> bool:
    return opinion.but(analysis="") != Opinion()


def _file(
    text: str, options: tuple[str, ...], wanted: Wanted | None, *, generated: bool = False
) -> Reading:
    if not generated and blanks.is_prompt(text):
        return Reading(problem="It repeats the prompt that it was sent. Give only the answer.")
    front, body, problem = _split(text if generated else _unfenced(text))
    try:
        if generated:
            reading = _generated(body, front, options)
        else:
            reading = _answer(body, front, options, wanted)
    except Problem as error:
        reading = Reading(problem=str(error))
    declared = [front.get(key) for key in _NAMES]
    model = front.get("model")
    return reading.but(
        problem=problem or reading.problem,
        title=next((name for name in declared if name and isinstance(name, str)), reading.title),
        model=model if isinstance(model, str) else reading.model,
        draft=words.is_true(front.get("draft")),
    )


def _generated(body: str, front: Mapping[str, Any], options: tuple[str, ...]) -> Reading:
    rest, listed, unread = entries.take(body)
    reading = edits.apply(exact.File(rest, options), _added(front))
    listed["conditions"] = (*listed.get("conditions", ()), *reading.opinion.conditions)
    return reading.but(opinion=reading.opinion.but(**listed), unread=(*reading.unread, *unread))


def _unfenced(text: str) -> str:
    """Return a model's answer less a fence around the whole, on the lines where it stood."""
    rows = text.strip().split("\n")
    opening = lines.FENCE.match(rows[0])
    if opening and opening[3].lower() in ("markdown", "md") and rows[-1] == opening[2]:
        return "\n" * (text.count("\n", 0, text.index(rows[0])) + 1) + "\n".join(rows[1:-1])
    return text


def _split(text: str) -> tuple[dict[str, Any], str, str]:
    """Return the front matter, the body on its own line numbers, and any fault in the first."""
    try:
        front, body = documents.split(text)
    except Problem as error:
        rules = [rule.end() for rule, _ in zip(_RULE.finditer(text), range(2), strict=False)]
        end = rules[-1] if rules else 0
        # No statement is lost with the block, which may reach far if it was never closed.
        rows = (row if _is_stated(row) else "" for row in text[:end].split("\n"))
        block = text[:end] if "\n#" in text[:end] else "\n".join(rows)
        return {}, block + text[end:], str(error)
    above = text.count("\n") - body.count("\n")
    return {str(key).lower(): value for key, value in front.items()}, "\n" * above + body, ""


def _added(front: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in front.items() if key not in _ABOUT}


def _is_stated(row: str) -> bool:
    return bool(lines.label(row).name.part) or markup.is_graded(row)


def _answer(
    body: str, front: Mapping[str, Any], options: tuple[str, ...], wanted: Wanted | None
) -> Reading:
    """Read a text that councild did not seal."""
    bare = not any(key in ("status", "error") or _is_stated(f"{key}:") for key in front)
    if bare and (reading := typed.read(body, options)):
        return reading
    tolerant = loose.read(body, front, options, wanted)
    try:
        file = exact.File(body, options)
    except Problem:
        return tolerant
    if file.edits[20:] or not all(map(_is_in_manual, file.edits)):
        return tolerant
    strict = edits.apply(file, _added(front))
    if _knows_more(strict.opinion, tolerant.opinion) or (
        bare and _is_as_written(body, file, strict)
    ):
        return strict
    # The loose reader also knows what only people do, such as leaving a form unfilled.
    whole = not (tolerant.problem or tolerant.unread or strict.problem or strict.unread)
    if whole and _states(tolerant.opinion) and _gist(strict.opinion) == _gist(tolerant.opinion):
        return tolerant.but(kind="exact")
    return tolerant


def _is_in_manual(edit: exact.Edit) -> bool:
    """Tell whether it is a plain label with a value in a person's words, or "No issues found."."""
    text = edit.pieces[0].joined
    key = text.partition(":")[0].strip("*").lower()
    labelled = key in (*form.STATEMENTS, "confidence", "recommendation")
    return labelled or words.found_nothing(text) or edit.section == "scores"


def _knows_more(opinion: Opinion, tolerant: Opinion) -> bool:
    """Tell whether it uses a part of the form that the loose reader did not take."""
    quoted = opinion.original or any(finding.original for finding in opinion.findings)
    has_rare_field = opinion.veto_finding or opinion.unable or opinion.not_findings
    lifts = opinion.veto_lifted and not tolerant.veto_lifted
    abstains = opinion.position == "abstain" != tolerant.position
    return bool(quoted or has_rare_field or lifts or abstains)


def _is_as_written(body: str, file: exact.File, reading: Reading) -> bool:
    """Tell whether it is letter for letter what `render` makes, as an unsealed file may be."""
    if not file.title or file.edits or (not file.options and reading.opinion.choice):
        return False
    unread = [each.text for each in reading.unread]
    again = writing.render(reading.opinion, title=file.title, question=file.question, unread=unread)
    return bool(reading.opinion.findings or file.votes or unread) and again.strip() == body.strip()


def _gist(opinion: Opinion) -> tuple[object, ...]:
    return (
        (opinion.position, opinion.choice, opinion.scores, opinion.veto, opinion.ungraded),
        [(item.severity, item.title, item.withdrawn) for item in opinion.findings],
        [item.title for item in opinion.proposals],
        [item.claim for item in opinion.observations],
        [(item.point, item.stance) for item in opinion.responses],
    )
