"""This module defines the JSON that a model is asked for, as one pydantic model.

`typed` reads an answer with it, and `render/asked.py` describes it in a prompt.

A field's description is the text that the prompt shows in its place. A field with none is accepted
and never asked for. Only whole values are interpreted, so no word in a string changes its meaning.
"""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from councild.documents.opinion import form, markup
from councild.documents.opinion.loose.values import position, words
from councild.model import opinion, sources
from councild.model.base import Value
from councild.model.opinion import Confidence, Mechanism, Position, Severity, Stance, Verdict

_T = TypeVar("_T")
LINEAGE = ("derived_from", "merged_from", "supersedes")
_Offered = Literal["support", "oppose", "conditional", "need-info"]
_POINT = re.compile(r"(?<![^\W_])[pfcq][0-9a-f]{6}(?![^\W_])", re.I)
_LEVELS = "high | medium | low"


def text(value: object, depth: int = 0) -> str:
    """Return any JSON value as text, with none of its words lost."""
    if depth > 20:
        raise ValueError("must be text, and is nested too deep")
    if isinstance(value, dict):
        return "; ".join(f"{key}: {text(inner, depth + 1)}" for key, inner in value.items())
    if isinstance(value, list):
        return "\n".join(text(inner, depth + 1) for inner in value)
    return "" if value is None or value is False else markup.printable(str(value))


def is_none(value: object) -> bool:
    if isinstance(value, str):
        return words.is_nothing(value) or words.terms(value) in (["no"], ["false"])
    return not value


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if is_none(value) else [value]


def _texts(value: object) -> list[str]:
    return [entry for entry in map(text, listed(value)) if not words.is_nothing(entry)]


def _reason(value: object) -> str:
    """Return why something rare is so, or nothing if it is not."""
    if isinstance(value, dict) and value:
        raise ValueError("must be the reason as a string, or be left out")
    said = text(value)
    if is_none(value) or is_none(said) or words.terms(said) == ["no", "veto"]:
        return ""
    return words.NO_REASON if said.lower() == "true" else said


def _one_line(said: str) -> str:
    return "" if words.is_nothing(said) else " ".join(said.split())


def point(said: str) -> str:
    found = _POINT.search(said)
    return found[0].lower() if found else _one_line(said)


def _points(value: object) -> list[str]:
    return [found.lower() for found in _POINT.findall(text(value))]


def _likelihood(value: object) -> int | None:
    """A number off the scale is no grade, so its finding is not folded away."""
    number = re.fullmatch(r"(\d)(?:\.0)?(?: ?/ ?9)?", text(value).strip())
    return int(number[1]) if number else None


def _line(value: object) -> int | None:
    number = re.match(r"\D{0,6}?(?<!-)(\d{1,9})(?!\d)", text(value))
    return int(number[1]) if number else None


def _position(said: str) -> Position | None:
    ours = (side for side, label in form.POSITIONS.items() if said.lower() in (side, label.lower()))
    side, rest = position.read(said)
    return next(ours, None if rest else side)


def _verdict(said: str) -> Verdict | None:
    verdict, rest = words.verdict(said)
    return None if rest else verdict


def _severity(said: str) -> Severity | None:
    return words.severity(said) if len(words.terms(said)) == 1 else None


def _one_of(allowed: object, read: Callable[[str], object], *, needed: bool) -> BeforeValidator:
    def check(value: object) -> object:
        said = text(value).strip()
        if (found := read(said)) or (not needed and words.is_nothing(said)):
            return found
        raise ValueError(f"must be one of {', '.join(get_args(allowed))}")

    return BeforeValidator(check)


def _minor(read: Callable[[str], object]) -> BeforeValidator:
    """A field that is not worth a repair is left empty when it cannot be read."""
    return BeforeValidator(lambda value: read(text(value)))


def _confidence(value: object) -> Confidence | None:
    # As a number, 1 is a probability; as text, it could be one out of five.
    return words.confidence("1.0" if value == 1 else text(value))[0]


_Text = Annotated[str, BeforeValidator(text)]
_Texts = Annotated[list[str], BeforeValidator(_texts)]
_Line = Annotated[str, BeforeValidator(lambda value: _one_line(text(value)))]
_Lines = Annotated[list[_Line], BeforeValidator(_texts)]
_Point = Annotated[str, BeforeValidator(lambda value: point(text(value)))]
_Points = Annotated[list[str], BeforeValidator(_points)]
_Items = Annotated[list[_T], BeforeValidator(listed)]
_Reason = Annotated[str, BeforeValidator(_reason)]
_Flag = Annotated[bool, BeforeValidator(words.is_true)]
_Confidence = Annotated[Confidence | None, BeforeValidator(_confidence)]


def _asked(description: str, default: object = "") -> Any:
    return Field(default, description=description)


class Part(BaseModel):
    model_config = ConfigDict(defer_build=True, validate_default=True)

    @classmethod
    def is_echo(cls, key: str, value: object) -> bool:
        """Tell whether a value is only what the prompt showed in its place."""
        field = cls.model_fields.get(key)
        shown = field.description if field else None
        return isinstance(value, str) and value.strip() in (shown, "...", "…")

    @model_validator(mode="before")
    @classmethod
    def _less_echoes(cls, data: object) -> object:
        if not isinstance(data, dict):
            raise ValueError("must be an object with the keys that were shown")
        return {
            key: [v for v in value if not cls.is_echo(key, v)] if isinstance(value, list) else value
            for key, value in data.items()
            if not cls.is_echo(key, value)
        }


class _Cited(Part):
    file: _Text = _asked("path in the project")
    line: Annotated[int | None, BeforeValidator(_line)] = _asked("its number")
    quote: _Text = _asked("the exact text of that line")


class _Graded(Part):
    severity: Annotated[Severity, _one_of(Severity, _severity, needed=True)] = _asked(
        " | ".join(get_args(Severity))
    )
    title: _Text = _asked("the defect, in one line")


class Finding(_Cited, _Graded):
    description: _Text = _asked("what goes wrong, and when")
    fix: _Text = _asked("what to change")
    test: _Text = _asked("a test that would catch it")
    original: _Text = _asked("the exact words of the original file that give it")
    id: _Text = ""
    domains: _Texts = []
    withdrawn: _Flag = False
    disputed: _Flag = False


class Proposal(Part):
    title: _Text = _asked("...")
    description: _Text = _asked("...")
    tradeoffs: _Text = _asked("what it costs")
    derived_from: _Texts = _asked("point ids")
    merged_from: _Texts = _asked("point ids")
    supersedes: _Texts = _asked("point ids")
    id: _Text = ""


def _source(value: object) -> object:
    """A source that was given as an object, as the one line that was asked for."""
    if not isinstance(value, dict):
        return value
    said = {str(key).lower(): text(inner) for key, inner in value.items() if inner}
    quote, line, page = (said.pop(key, "") for key in ("quote", "line", "page"))
    first = sorted(said.values(), key=lambda each: not any(sources.files(each)))
    name = ", ".join(first) + f":{line}" * bool(line) + f", p. {page}" * bool(page)
    return sources.joined(name, quote.strip('"“”'))


def _sources(value: object) -> list[str]:
    return list(sources.paired(_texts([_source(each) for each in listed(value)])))


class Observation(Part):
    claim: _Text = _asked("one checkable statement")
    sources: Annotated[list[str], BeforeValidator(_sources)] = _asked(
        "a file with its page or line, or an address: “a few words copied exactly from it”"
    )
    confidence: _Confidence = _asked(_LEVELS)
    id: _Text = ""


class _Stand(Part):
    point: _Text = _asked("the id shown for the point")
    stance: Annotated[Stance, _one_of(Stance, words.stance, needed=True)] = _asked(
        " | ".join(get_args(Stance))
    )
    mechanism: Annotated[Mechanism | None, _minor(words.mechanism)] = _asked(
        " | ".join(get_args(Mechanism))
    )
    reason: _Text = _asked("the assumption, explanation or case itself")
    severity: Annotated[Severity | None, _minor(_severity)] = _asked("only with downgrade")


class Response(_Cited, _Stand):
    pass


class Grading(Part):
    point: _Point = _asked("the id shown for the item")
    about: _Line = ""
    likelihood: Annotated[int | None, BeforeValidator(_likelihood)] = _asked("0 to 9")
    same_as: _Points = _asked("ids of items that are this very thing")
    differs_from: _Points = _asked("ids that were grouped with it, and are something else")
    contradicts: _Points = _asked("ids of items that cannot be true if this one is")
    path: _Line = _asked("how the code comes to fail, or the line that prevents it")
    supports: _Points = _asked("ids of earlier claims for which it is new evidence")
    replaces: _Points = _asked("ids of earlier claims that it refutes, retracts or updates")
    answers: _Points = _asked("ids of questions that it settles")
    why: _Line = _asked("only with replaces: why the earlier claim no longer holds")


class Fix(Part):
    point: _Point = _asked("the id of an earlier finding")
    about: _Line = ""
    file: _Line = _asked("path in the project")
    line: Annotated[int | None, BeforeValidator(_line)] = _asked("its number")
    quote: _Line = _asked("the exact text of a line of today's code that mends it")
    reason: _Line = _asked("how it mends it")


class Risk(Part):
    risk: _Line = _asked("what could go wrong")
    severity: Annotated[Severity | None, _minor(_severity)] = _asked("HIGH | MEDIUM | LOW")
    mitigation: _Line = _asked("what to do about it")
    raised_by: _Lines = _asked("a seat's name")


class OptionCase(Part):
    option: _Line = _asked("its name")
    case_for: _Line = _asked("the best case made for it")
    case_against: _Line = _asked("the best case made against it")


class Specialist(Part):
    name: _Line = _asked("one to three words")
    role: _Line = _asked("the field that they cover, in one sentence")


class Clarification(Part):
    question: _Line = _asked("...")
    choices: _Lines = _asked("two to four short answers, the likeliest first")


def _entries(model: type[Part]) -> BeforeValidator:
    """An entry is named by its first field. One that has no name is left out."""
    name = next(iter(model.model_fields))

    def named(value: object) -> list[Any]:
        given = (each if isinstance(each, dict) else {name: each} for each in listed(value))
        return [x for x in given if text(x.get(name)).strip() and not model.is_echo(name, x[name])]

    return BeforeValidator(named)


class Answer(Part):
    headline: _Line = _asked("under twenty words")
    summary: _Text = _asked("your answer, in one or two sentences")
    analysis: _Text = _asked("your reasoning, in a few short paragraphs")
    position: Annotated[
        Position | None,
        _one_of(_Offered, _position, needed=False),
        WithJsonSchema({"enum": list(get_args(_Offered))}),
    ] = _asked(" | ".join(get_args(_Offered)))
    choice: _Text = _asked("one of the options, spelt as given")
    scores: Annotated[
        Any, WithJsonSchema({"type": "object", "additionalProperties": {"type": "integer"}})
    ] = _asked("1 (worst) to 5 (best)", None)
    verdict: Annotated[Verdict | None, _one_of(Verdict, _verdict, needed=False)] = _asked(
        "PASS if it may go ahead as it is, even with medium or low findings"
        " | CONCERNS if something should be mended first | FAIL if it must not go ahead"
    )
    conditions: _Lines = _asked("something without which your answer would be another")
    findings: _Items[Finding] = _asked("")
    ungraded: _Texts = _asked("a finding to which its author gave no severity")
    proposals: _Items[Proposal] = _asked("")
    observations: _Items[Observation] = _asked("")
    responses: _Items[Response] = _asked("")
    evidence: _Texts = _asked("a file, measurement or address that you really used")
    assumptions: _Texts = _asked("...")
    risks: _Texts = _asked("...")
    recommendations: _Texts = _asked("a concrete step")
    alternatives: _Texts = _asked("...")
    verification: _Texts = _asked("how to tell that it worked")
    would_change: _Texts = _asked("what would change the answer")
    open_questions: _Texts = _asked("...")
    confidence: _Confidence = _asked(_LEVELS)
    confidence_reason: _Text = _asked("...")
    change_reason: _Text = _asked("what changed your mind; leave it out if nothing did")
    values_split: _Flag = _asked("true if you differ on what matters, and not on the facts")
    veto: _Reason = _asked("only for a critical risk that must stop this; otherwise leave it out")
    veto_finding: _Reason = _asked("the title of your own finding on which the veto rests, if any")
    veto_lifted: _Flag = _asked("true to lift the veto that you cast earlier")
    unable: _Reason = _asked("only if you could not see the material or cannot answer: why")
    original: _Text = _asked(
        "the exact words of the original file that give its position, choice, verdict or veto"
    )
    not_findings: _Texts = _asked("the exact words of a line that only looks like a finding")
    gradings: Annotated[list[Grading], _entries(Grading)] = _asked("")
    fixes: Annotated[list[Fix], _entries(Fix)] = _asked("")
    option_cases: Annotated[list[OptionCase], _entries(OptionCase)] = _asked("")
    risk_register: Annotated[list[Risk], _entries(Risk)] = _asked("")
    restated: _Line = _asked("the question, in one neutral sentence")
    answer_kind: _Line = _asked("yes-no | choice | open")
    candidates: _Lines = _asked("only for a choice: an option's name")
    specialists: Annotated[list[Specialist], _entries(Specialist)] = _asked("")
    clarifications: Annotated[list[Clarification], _entries(Clarification)] = _asked("")


ITEMS: dict[str, type[Part]] = {
    "findings": Finding,
    "proposals": Proposal,
    "observations": Observation,
    "responses": Response,
}
ENTRIES: dict[type[Value], type[Part]] = {
    opinion.Grading: Grading,
    opinion.Fix: Fix,
    opinion.Risk: Risk,
    opinion.OptionCase: OptionCase,
    opinion.Specialist: Specialist,
    opinion.Clarification: Clarification,
}
# What an item cannot do without. The last of them is its name.
NEEDS = {
    "findings": ("severity", "title"),
    "proposals": ("title",),
    "observations": ("claim",),
    "responses": ("stance", "point"),
}
