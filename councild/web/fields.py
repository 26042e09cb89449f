"""This module lists the opinion form's fields, and turns them into an `Opinion` and back.

A field of a row is named as in `findings.0.title`. One that a kind of council does not ask for is
shown only while it holds something, so that reopening a file drops nothing.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from councild.model.base import Value
from councild.model.opinion import SEVERITIES, Mechanism, Opinion, Position, Stance, Verdict, Wanted
from councild.web.inputs import Typed, lines, rows


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["line", "text", "code", "lines", "pick", "tick", "place"] = "line"
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    is_rare: bool = False
    is_needed: bool = False


def _named(values: Iterable[str]) -> dict[str, str]:
    return {value: value.replace("-", " ").capitalize() for value in values}


_EACH = "one to a line"
_LEVELS = _named(("high", "medium", "low"))
_SEVERITY = _named(SEVERITIES)
_CITED = (
    Field("place", "Place", "place", "such as app/db.py:42"),
    Field("quote", "Quote", "code", "it is checked against the source"),
)
FIELDS = {
    each.name: each
    for each in (
        Field("recommendations", "What you recommend", "lines", _EACH),
        Field("summary", "Your reasons", "text"),
        Field("conditions", "Conditions", "lines", f"if you set any, {_EACH}"),
        Field("change_reason", "Your reply", "text", "to the challenges, or why you moved"),
        Field("confidence", "Confidence", "pick", choices=_LEVELS),
        Field("confidence_reason", "Why this confidence", "text"),
        Field("veto", "Reason for the veto"),
        Field("veto_finding", "The veto is over", "line", "the title of one of your findings"),
        Field("analysis", "Analysis", "text"),
        Field("evidence", "Evidence", "lines", _EACH),
        Field("risks", "Risks", "lines", _EACH),
        Field("assumptions", "Assumptions", "lines", _EACH),
        Field("alternatives", "Alternatives", "lines", _EACH),
        Field("verification", "How to verify", "lines", _EACH),
        Field("would_change", "What would change your mind", "lines", _EACH),
        Field("open_questions", "Open questions", "lines", _EACH),
        Field("position", "Position", "pick", choices=_named(get_args(Position))),
        Field("verdict", "Verdict", "pick", choices=_named(get_args(Verdict))),
        Field("unable", "Why there is no answer"),
        Field("values_split", "The split is one of values", "tick"),
        Field("ungraded", "Findings with no severity", "lines", "each is a doubt while it is here"),
    )
}
ROWS = {
    "findings": (
        Field("severity", "Severity", "pick", choices=_SEVERITY, is_needed=True),
        Field("title", "What is wrong", is_needed=True),
        *_CITED,
        Field("description", "Why it matters", "text"),
        Field("fix", "Fix", "text"),
        Field("test", "Test", "text", is_rare=True),
        Field("domains", "Domains", "lines", _EACH, is_rare=True),
        Field("wont_fix", "Why it will not be fixed", is_rare=True),
        Field("disputed", "I list it, but do not stand behind it", "tick", is_rare=True),
        Field("withdrawn", "I withdraw this finding", "tick", is_rare=True),
    ),
    "proposals": (
        Field("title", "Your idea, in one line", is_needed=True),
        Field("description", "How it works", "text"),
        Field("tradeoffs", "Trade-offs", "text"),
        Field("derived_from", "Derived from", "lines", _EACH, is_rare=True),
        Field("merged_from", "Merged from", "lines", _EACH, is_rare=True),
        Field("supersedes", "Supersedes", "lines", _EACH, is_rare=True),
    ),
    "observations": (
        Field("claim", "One checkable statement", is_needed=True),
        Field("sources", "Sources", "lines", f"a file or an address, {_EACH}"),
        Field("confidence", "Confidence", "pick", choices=_LEVELS),
    ),
    "responses": (
        Field("point", "Point", is_needed=True),
        Field("stance", "Stance", "pick", choices=_named(get_args(Stance)), is_needed=True),
        Field("reason", "Reason", "text"),
        Field("mechanism", "Mechanism", "pick", choices=_named(get_args(Mechanism)), is_rare=True),
        Field("severity", "Severity", "pick", choices=_SEVERITY, is_rare=True),
        *_CITED,
    ),
}
_ABSTAIN = {"position:abstain": "Abstain"}
_NEED_INFO = {"position:need-info": "Needs more information"}
_PLACE = re.compile(r"(.*?)(?::(\d{1,8})(?:[-–:]\d+)?)?", re.S)


def votes(needs: Wanted, options: Sequence[str]) -> dict[str, str]:
    """Return the label of each answer in the field `vote`. An answer is a field and its value."""
    if needs == "position":
        sides = {"support": "Support", "conditional": "Support on conditions", "oppose": "Oppose"}
        return {f"position:{side}": label for side, label in sides.items()} | _NEED_INFO | _ABSTAIN
    if needs == "choice":
        chosen = {f"choice:{option}": option for option in options}
        return chosen | {"": "As my scores say"} | _NEED_INFO | _ABSTAIN
    if needs == "findings":
        verdicts = {f"verdict:{each}": each.capitalize() for each in get_args(Verdict)}
        return {"": "As my findings come to"} | verdicts | _ABSTAIN
    return {"": "I answer below"} | _ABSTAIN


def _shown(each: Field, value: Value) -> str:
    if each.kind == "place":
        file, line = vars(value)["file"], vars(value)["line"]
        return f"{file}:{line}" if line else str(file)
    held = getattr(value, each.name)
    return "\n".join(held) if each.kind == "lines" else "on" if held is True else held or ""


def of(opinion: Opinion, needs: Wanted, options: Sequence[str]) -> dict[str, str]:
    """Return the fields that hold an opinion."""
    typed = {name: _shown(each, opinion) for name, each in FIELDS.items()}
    for name in ("choice", "verdict", "position"):
        if (vote := f"{name}:{getattr(opinion, name)}") in votes(needs, options):
            typed |= {"vote": vote, name: ""}
            break
    typed |= {f"scores.{option}": str(score) for option, score in opinion.scores.items()}
    for kind, table in ROWS.items():
        for number, item in enumerate(getattr(opinion, kind)):
            typed[f"{kind}.{number}.id"] = getattr(item, "id", "")
            typed |= {f"{kind}.{number}.{each.name}": _shown(each, item) for each in table}
    had_veto = bool(opinion.veto or opinion.veto_lifted)
    return typed | {"casts_veto": "on" * bool(opinion.veto), "had_veto": "on" * had_veto}


def _values(
    table: Iterable[Field], typed: Typed, prefix: str, errors: dict[str, str]
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for each in table:
        text = typed.get(name := prefix + each.name, "")
        if not text.strip():
            if each.is_needed:
                errors[name] = "Choose one." if each.choices else "Fill this in, or remove the row."
        elif each.choices and text not in each.choices:
            errors[name] = "Choose one of these."
        elif each.kind == "place" and (place := _PLACE.fullmatch(text.strip())):
            values |= {"file": place[1], "line": place[2]}
        else:
            values[each.name] = {"lines": lines(text), "tick": True}.get(each.kind, text)
    return values


def _veto(typed: Typed, errors: dict[str, str]) -> dict[str, object]:
    """Only the tick casts a veto, so that "none" as its reason casts none. Unticked, it lifts."""
    casts, had, reason = (typed.get(x, "").strip() for x in ("casts_veto", "had_veto", "veto"))
    if casts and not reason:
        errors["veto"] = "A veto needs a reason."
    elif reason and not (casts or had):
        errors["veto"] = "Tick the box to cast this veto, or take the reason out."
    return {} if casts else {"veto": "", "veto_lifted": bool(had)}


def read(typed: Typed, needs: Wanted, options: Sequence[str]) -> tuple[Opinion, dict[str, str]]:
    """Return the opinion in the fields, and what is wrong with any of them, by name."""
    errors: dict[str, str] = {}
    values = _values(FIELDS.values(), typed, "", errors)
    if vote := typed.get("vote"):
        name, _, value = vote.partition(":")
        if vote in votes(needs, options):
            values[name] = value
        else:
            errors["vote"] = "The question has changed since you chose. Choose again."
    given = {x.partition(".")[2]: text for x, text in typed.items() if x.startswith("scores.")}
    scores = {option: score for option, score in given.items() if score}
    if not all(x in options and score in [*"12345"] for x, score in scores.items()):
        errors["scores"] = "The options have changed since you scored them. Look over your scores."
    for kind, table in ROWS.items():
        values[kind] = [
            {"id": typed.get(f"{row}.id", ""), **_values(table, typed, f"{row}.", errors)}
            for row in rows(typed, kind)
            if any(typed.get(f"{row}.{each.name}", "").strip() for each in table)
        ]
    values |= {"scores": scores, **_veto(typed, errors)}
    return Opinion() if errors else Opinion.model_validate(values), errors
