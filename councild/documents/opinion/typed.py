"""This module reads an answer that is one JSON object in our contract.

What is wrong with it goes back to the model as the repair, so a problem names the key and what is
allowed. JSON with other names for things is left to the loose reader.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from councild.documents.opinion import contract, markup, normal
from councild.documents.opinion.loose import answers, lines
from councild.documents.opinion.loose import reading as loose
from councild.documents.opinion.loose.values import locations, words
from councild.documents.opinion.loose.values import options as loose_options
from councild.model.opinion import URL, Opinion, Reading

_OPENING = re.compile(r'\{\s*"')
_ENDING = re.compile(r"[ \t]*(?:```)?[ \t]*(?:\n|$)")
_SCORE = re.compile(r"([1-5])(?:\.0)?(?: ?(?:/|out of) ?5)?")
_MAX_OBJECTS = 50  # Each failure to decode costs time in proportion to the text.
_PREAMBLE = 500  # More prose than this around the object is kept as analysis.
_PROSE = ("", "summary", "analysis", "question")
_STATED = {"position", "choice", "scores", "verdict", "veto", "recommendations", *contract.ITEMS}
_UNFILLED = "It repeats the form that it was shown. Replace each value with your own."


class Found(NamedTuple):
    start: int
    end: int
    data: dict[str, Any] | None  # None if it is cut off or invalid.


def objects(text: str) -> list[Found]:
    """Return the first outermost JSON objects in a text."""

    def scan() -> Iterator[Found]:
        end = 0
        while opening := _OPENING.search(text, end):
            try:
                data, end = answers.DECODER.raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                data, end = None, opening.end()
            yield Found(opening.start(), end, data)

    return list(islice(scan(), _MAX_OBJECTS))


def read(text: str, options: tuple[str, ...]) -> Reading | None:
    """Return the reading, if the text is an answer in our contract and states nothing beside it."""
    found = objects(text)
    if len(found) == _MAX_OBJECTS:
        return None
    ours, around, at = [], [], 0
    for start, end, data in found:
        if data is None or answers.failure(data):
            return None
        if answer := _in_contract(data):
            if not _stands_alone(text, start, end):
                return None
            ours.append(answer)
            around.append(text[at:start])
            at = end
        elif answers.leading(text[start:end])[0]:
            return None
    prose = _prose("\n".join([*around, text[at:]])) if ours else None
    if prose is None:
        return None
    readings = [_reading(answer, options) for answer in ours]
    filled = [reading for reading in readings if reading.problem != _UNFILLED] or readings
    if any(reading != filled[0] for reading in filled):
        problem = "It holds several JSON answers that differ. Give one JSON object."
        return Reading(kind="typed", problem=problem)
    opinion = filled[0].opinion
    if len(prose) > _PREAMBLE:
        opinion = opinion.but(analysis=markup.prose(f"{opinion.analysis}\n\n{prose}"))
    return filled[0].but(opinion=opinion)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Tell whether an object has its lines to itself, but for a banner. Any other is quoted."""
    before = text[text.rfind("\n", 0, start) + 1 : start].strip()
    opens = before in ("", "```", "```json") or (before[-1] in ":.!" and before[0] != ">")
    return opens and bool(_ENDING.match(text, end))


def _prose(around: str) -> str | None:
    """Return the text around an answer less its fences, or None if it is a document of its own."""
    kept, headed = [], False
    for row in filter(str.strip, around.split("\n")):
        if fence := lines.FENCE.match(row):
            if fence[3].lower() not in ("", "json", "jsonc", "json5"):
                return None
        elif lines.HEADING.match(row):
            headed = True
            if markup.is_graded(row) or lines.label(row).value:
                return None
        elif _states(row):
            return None
        else:
            kept.append(row)
    return None if headed and kept else "\n".join(kept)


def _states(row: str) -> bool:
    if "<!--" in row or lines.BULLET.match(row) or row.lstrip()[0] in "|]" or row.strip() == "[":
        return True
    if not markup.speaks(row):
        return False
    label = lines.label(row)
    is_statement = label.value and (label.name.part not in _PROSE or label.name.field == "severity")
    return bool(is_statement or markup.is_graded(row) or lines.AFTERTHOUGHT.match(row))


def _keyed(data: dict[str, Any]) -> dict[str, Any]:
    """Spell `Open Questions` and `openQuestions` as `open_questions`, unless both are there."""
    keyed: dict[str, Any] = {}
    for key, value in data.items():
        spelt = "_".join(words.terms(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key)))
        keyed[key if spelt in data or spelt in keyed else spelt] = value
    return keyed


def _in_contract(data: dict[str, Any]) -> dict[str, Any] | None:
    """Return the object under our names, if it is ours."""
    data = _keyed(data)
    if len(data) == 1 and isinstance(inner := data.get("answer", data.get("opinion")), dict):
        data = _keyed(inner)
    others = data.keys() - contract.Answer.model_fields.keys()
    if others == data.keys() or answers.failure(data) or _is_unfinished(data):
        return None
    if any(lines.label(f"{key}:").name.part not in _PROSE for key in others):
        return None
    if not data.keys() & _STATED and any(_holds_items(data[key]) for key in others):
        return None
    for kind in contract.ITEMS.keys() & data.keys():
        given = contract.listed(data[kind])
        normal.check_count(len(given))
        items = [_keyed(item) if isinstance(item, dict) else item for item in given]
        if any(isinstance(item, dict) and _is_foreign(kind, item) for item in items):
            return None
        data[kind] = None if data[kind] is None else items
    return data


def _is_unfinished(data: dict[str, Any]) -> bool:
    """Tell whether it is another tool's report of a run that did not end."""
    return "status" in data and bool(loose.read("", {"status": data["status"]}, (), None).problem)


def _is_foreign(kind: str, item: dict[str, Any]) -> bool:
    """Tell whether an item gives its name, grade or standing under a key that is not ours."""
    others = item.keys() - contract.ITEMS[kind].model_fields.keys()
    meant = {lines.label(f"{key}:").name.field for key in others}
    lacks = {"title" if key == "claim" else key for key in contract.NEEDS[kind] if key not in item}
    return bool(meant & {"status", *lacks} or ("title" in lacks and "description" in meant))


def _holds_items(value: object, depth: int = 0) -> bool:
    """Tell whether it holds objects or sentences in a list, and not a remark or some names."""
    if isinstance(value, dict):
        inner = (_holds_items(each, depth + 1) for each in value.values())
        return depth > 8 or "severity" in _keyed(value) or any(inner)
    return isinstance(value, list) and any(
        isinstance(each, dict | list) or " " in str(each) for each in value if each
    )


def _reading(data: dict[str, Any], options: tuple[str, ...]) -> Reading:
    try:
        opinion, problems = _Check(options).result(data)
    except ValueError:
        return Reading(kind="typed", problem="Its JSON is nested too deep. Use the keys shown.")
    model = data.get("model")
    problem = " ".join(list(dict.fromkeys(problems))[:5])
    return Reading(
        kind="typed",
        opinion=opinion,
        problem=problem,
        model=model if isinstance(model, str) else "",
    )


class _Check:
    """This validates one answer. What is sound in it is kept, so a veto outlives a bad score."""

    def __init__(self, options: tuple[str, ...]) -> None:
        self.options = options
        self.problems: list[str] = []
        self.echoed = False

    def result(self, data: dict[str, Any]) -> tuple[Opinion, list[str]]:
        fields = dict(data)
        for kind in contract.ITEMS:
            fields[kind] = [self._item(kind, item) for item in data.get(kind) or ()]
        remarks = list(self._remarks(data))
        answer = self._validated(fields)
        opinion = Opinion.model_validate(
            answer.model_dump(exclude={"scores"})
            | {
                "choice": self._choice(answer.choice),
                "scores": self._scores(answer.scores),
                "analysis": "\n\n".join([answer.analysis, *remarks]),
            }
        )
        opinion = normal.opinion(self._completed(opinion))
        self.problems += filter(None, [normal.outscored(opinion.choice, opinion.scores)])
        self.echoed |= contract.Answer.is_echo("summary", data.get("summary"))
        if self.echoed and opinion == Opinion():
            return opinion, [_UNFILLED]
        if data.get("findings") == [] and not self.problems and _is_clean(opinion):
            opinion = opinion.but(verdict="PASS")
        return opinion, self.problems

    def _remarks(self, data: dict[str, Any]) -> Iterator[str]:
        for key, value in data.items():
            if key in contract.Answer.model_fields:
                continue
            if _holds_items(value):
                self.problems.append(
                    f"`{key[:40]}` is not one of the keys that were shown. "
                    "Move what it holds to one of them, such as `findings` or `risks`."
                )
            elif isinstance(value, str | dict) and " " in (said := contract.text(value)):
                yield f"{key}: {said}"

    def _item(self, kind: str, item: object) -> object:
        """Return an item with its other keys folded into ours, or None if it is only the form."""
        model, name = contract.ITEMS[kind], contract.NEEDS[kind][-1]
        if not isinstance(item, dict):
            item = {name: None if contract.is_none(item) else item}
        said: dict[str, Any] = {k: v for k, v in item.items() if not model.is_echo(k, v)}
        if model.is_echo(name, item.get(name)) and not said.keys() & {"description", "reason"}:
            self.echoed = True
            return None
        if not any(said.values()):
            return None
        prose = {"responses": "reason", "observations": "sources"}.get(kind, "description")
        others = [key for key in said if key not in model.model_fields]
        for key in sorted(others, key=lambda key: key == "quote"):  # It follows its source.
            value, meant = contract.text(said[key]), lines.label(f"{key}:").name.field
            if meant == "location" and isinstance(said[key], dict):
                said = said[key] | said
                continue
            if meant == "evidence" and markup.code_in(value):
                meant, value = "quote", markup.code_in(value)
            meant = {"location": "file", "description": prose}.get(meant, meant)
            if meant in model.model_fields and not said.get(meant):
                is_whole = isinstance(said[key], list) or meant == "sources"
                said[meant] = said[key] if is_whole else value
            elif value:
                said[prose] = [*contract.listed(said.get(prose)), f"{key}: {value}"]
        if kind == "responses":
            said.setdefault("point", item.get("id"))
        elif not said.get(name):
            first = re.split(r"(?<=[.!?])\s|\n", contract.text(said.get("description")).strip())[0]
            said[name] = first[:200]
        return said

    def _validated(self, fields: dict[str, Any]) -> contract.Answer:
        for kind, model in contract.ITEMS.items():
            sound = []
            for at, item in enumerate(fields[kind]):
                if item is None:
                    continue
                name, before = contract.NEEDS[kind][-1], len(self.problems)
                try:
                    checked = model.model_validate(item)
                    if not normal.line(getattr(checked, name)):
                        self.problems.append(f"`{kind}[{at}].{name}` is missing. Give it.")
                except ValidationError as error:
                    self._note(error, f"{kind}[{at}].", f" of {_shown(item[name])}")
                if len(self.problems) == before:
                    sound.append(checked)
                elif kind == "findings":
                    fields["ungraded"] = [*contract.listed(fields.get("ungraded")), item[name]]
            fields[kind] = [item.model_dump() for item in sound]
        try:
            return contract.Answer.model_validate(fields)
        except ValidationError as error:
            self._note(error)
            bad = {each["loc"][0] for each in error.errors()}
            return contract.Answer.model_validate({k: v for k, v in fields.items() if k not in bad})

    def _note(self, error: ValidationError, within: str = "", whose: str = "") -> None:
        for each in error.errors():
            key, rule = ".".join(map(str, each["loc"])), each["msg"].removeprefix("Value error, ")
            given = f"is {_shown(each['input'])}" if each["input"] else "is missing"
            self.problems.append(f"`{within}{key}`{whose} {given}, and {rule}.")

    def _option(self, said: str, key: str) -> str:
        if option := normal.option(said, self.options) or _by_part(said, self.options):
            return option
        if key != "choice" or not words.is_nothing(said):
            listed = ", ".join(json.dumps(each, ensure_ascii=False) for each in self.options)
            self.problems.append(f"`{key}` names {_shown(said)}, and must name one of {listed}.")
        return ""

    def _choice(self, said: str) -> str:
        return self._option(said, "choice") if self.options and said else ""

    def _scores(self, given: object) -> dict[str, int]:
        if not self.options or contract.is_none(given):
            return {}
        scores: dict[str, int] = {}
        pairs = list(given.items()) if isinstance(given, dict) else _pairs(given)
        normal.check_count(len(pairs))
        for name, value in pairs:
            said = contract.text(value.get("score", value) if isinstance(value, dict) else value)
            if words.is_nothing(said) or contract.Answer.is_echo("scores", said):
                continue
            option, score = self._option(name, "scores"), _SCORE.fullmatch(said.strip())
            if option and (not score or scores.setdefault(option, int(score[1])) != int(score[1])):
                self.problems.append(f"In `scores`, give {option} one whole score from 1 to 5.")
        return {option: scores[option] for option in self.options if option in scores}

    def _completed(self, opinion: Opinion) -> Opinion:
        is_conditional = opinion.position == "support" and opinion.conditions
        return opinion.but(
            position="conditional" if is_conditional else opinion.position,
            findings=tuple(item.but(**_place(item.file, item.line)) for item in opinion.findings),
            observations=tuple(
                item.but(sources=item.sources or tuple(URL.findall(item.claim)))
                for item in opinion.observations
            ),
            responses=tuple(
                item.but(point=contract.point(item.point), **_place(item.file, item.line))
                for item in opinion.responses
            ),
        )


def _pairs(scores: object) -> list[tuple[str, Any]]:
    """Return scores that were given as a list, of objects or of texts such as `Redis: 4`."""
    pairs = []
    for entry in contract.listed(scores):
        if isinstance(entry, dict) and "score" in (keyed := _keyed(entry)):
            name = next((keyed[k] for k in ("option", "name", "choice") if k in keyed), "")
            pairs.append((contract.text(name), keyed["score"]))
        else:
            name, _, score = contract.text(entry).rpartition(":")
            pairs.append((name, score))
    return pairs


def _by_part(said: str, options: tuple[str, ...]) -> str:
    """Return the option that a letter, a number or a part of its name can only mean."""
    option = loose_options.named(said, options)
    signs = [set(re.findall(r"\w[#+]+", text.casefold())) for text in (said, option)]
    terms = set(words.terms(said))
    rivals = (other for other in options if other != option and terms <= set(words.terms(other)))
    return option if signs[0] == signs[1] and not any(rivals) else ""


def _place(file: str, line: int | None) -> dict[str, object]:
    path, number = locations.read(file)
    if " " in file.strip() and not number and path:
        path = file  # What follows the space is part of the name, and no remark.
    return {"file": path, "line": line or number}


def _is_clean(opinion: Opinion) -> bool:
    """Tell whether nothing else in the answer stands against the pass that no findings imply."""
    objections = (opinion.verdict, opinion.veto, opinion.unable, opinion.ungraded)
    others = (opinion.proposals, opinion.observations, opinion.responses)
    return opinion.position in (None, "support") and not any(objections + others)


def _shown(value: object) -> str:
    return json.dumps(normal.line(str(value))[:60], ensure_ascii=False)
