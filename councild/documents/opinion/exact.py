"""This module reads the exact form: the Markdown that `writing` makes, and that people may type.

Text is never searched for meaning. What does not fit the form is set aside as an `Edit`, for
`edits` to apply.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from councild.documents.opinion import form, markup, normal, pieces
from councild.documents.opinion.loose import lines
from councild.documents.opinion.loose import reading as loose
from councild.documents.opinion.loose.values import locations, position, words
from councild.documents.opinion.pieces import Piece
from councild.model import sources
from councild.model.opinion import Opinion, Unread, Verdict

_SECTIONS = {heading.lower(): name for name, heading in form.HEADINGS.items()}
_SECTIONS["evidence"] = "evidence"
_NAMED = re.compile(rf"({form.ID}) —(?: |$)")
_SCORE = re.compile(r"(.*): ([1-5])(?:/5)?")
_VOTES: dict[str, dict[str, str | None]] = {
    "position": {label.lower(): side for side, label in form.POSITIONS.items()},
    "verdict": {words.NOT_STATED.lower(): None, **{v.lower(): v for v in get_args(Verdict)}},
}
_LONG = ("fix", "test", "trade-offs", "quote", "original")


class Edit(NamedTuple):
    """An edit holds the pieces of a file that are not in the form."""

    pieces: list[Piece]
    section: str  # The section whose kind of entry they should be, if any.


@dataclass
class _Item:
    kind: str
    values: dict[str, Any]
    texts: defaultdict[str, list[Piece]] = field(default_factory=lambda: defaultdict(list))
    filling: str = "description"  # The long field that the next paragraph belongs to.


class File:
    """This holds what one file says in the exact form, and what else is in it."""

    def __init__(self, body: str, options: tuple[str, ...]) -> None:
        self.options = options
        self.title = ""
        self.votes: dict[str, Piece] = {}
        self.vetoes: list[tuple[int, str]] = []  # By line: a reason, or nothing for a lifting.
        self.edits: list[Edit] = []
        self.unread: list[Unread] = []
        self._values: dict[str, Any] = {"scores": {}}
        self._texts: defaultdict[str, list[str]] = defaultdict(list)
        self._items: defaultdict[str, list[_Item]] = defaultdict(list)
        self._section = ""
        self._item: _Item | None = None
        self._foreign = 0  # The level of the heading that opened the last edit, while it lasts.
        self._last: Piece | None = None
        for piece in pieces.cut(body):
            self._add(piece)
            self._last = piece

    @property
    def question(self) -> str:
        return "\n".join(self._texts["question"])

    def opinion(self) -> Opinion:
        """Its vetoes are not in it yet, since an edit may come between them."""
        texts = self._texts
        return Opinion.model_validate(
            self._values
            | {name: "\n".join(texts[name]) for name in form.PROSE}
            | {name: texts[name] for name in form.LISTS}
            | {kind: [_built(item) for item in items] for kind, items in self._items.items()}
        )

    def _add(self, piece: Piece) -> None:
        key, value = form.label(piece.joined) if piece.kind == "statement" else ("", "")
        if piece.kind == "unclosed":
            self._doubt(piece)
        elif piece.kind == "heading":
            self._heading(piece)
        elif self._foreign and key not in ("veto over", "unable to answer"):
            self.edits[-1].pieces.append(piece)
        elif key in form.STATEMENTS and value:
            self._statement(piece, key, value)
        elif self._item and key in form.FIELDS[self._item.kind]:
            self._field(self._item, piece, key, value)
        elif self._entry(piece):
            pass
        elif piece.kind == "statement":
            self._set_aside(piece, "findings" if markup.is_graded(piece.rows[0]) else "")
            label = lines.label(piece.joined)
            self._foreign = 7 if label.name.part and not label.value else 0
        else:
            self._text(piece)

    def _doubt(self, piece: Piece) -> None:
        self.unread.append(Unread(line=piece.line, text=piece.joined))

    def _set_aside(self, piece: Piece, section: str = "") -> None:
        self.edits.append(Edit([piece], section))
        normal.check_count(len(self.edits))

    def _heading(self, piece: Piece) -> None:
        marks, text = re.split(r"(?<=#)(?!#)", piece.joined, maxsplit=1)
        level, text = len(marks), text.strip()
        if 0 < self._foreign < level and not _NAMED.match(text):
            self.edits[-1].pieces.append(piece)
            return
        self._foreign, self._item = 0, None
        if level == 1 and not self.title and not self._section:
            self.title = markup.unescape(text)
        elif level == 2 and text.lower() in _SECTIONS:
            self._section = _SECTIONS[text.lower()]
        elif level > 1 and (item := _headed(text, self._section if level == 3 else "")):
            self._open(item)
        else:
            within = level > 2 and self._section in form.FIELDS
            self._set_aside(piece, self._section if within else "")
            self._foreign = max(level, 2)

    def _open(self, item: _Item) -> None:
        self._item = item
        self._items[item.kind].append(item)
        normal.check_count(len(self._items[item.kind]))

    def _statement(self, piece: Piece, key: str, value: str) -> None:
        said, spelt = markup.unescape(value), value.lower().rstrip(".")
        if key == "veto over":
            self._values["veto_finding"] = said
        elif key == "unable to answer":
            self._values["unable"] = said
        elif key == "veto" and words.terms(value) == [form.LIFTED] and value[0] != "~":
            self.vetoes.append((piece.line, ""))
        elif key == "veto reason" or (key == "veto" and casts_veto(value)):
            self.vetoes.append((piece.line, said))
            normal.check_count(len(self.vetoes))
        elif key == "choice" and key not in self.votes and (option := self._option(said)):
            self.votes[key], self._values[key] = piece, option
        elif spelt in _VOTES.get(key, ()) and key not in self.votes:
            self.votes[key], self._values[key] = piece, _VOTES[key][spelt]
        else:
            self._set_aside(piece)

    def _option(self, said: str) -> str:
        return normal.option(said, self.options) if self.options else said

    def _field(self, item: _Item, piece: Piece, key: str, value: str) -> None:
        if key == "quote" and (named := item.values.get("sources")):
            named[:] = sources.paired([*named, sources.QUOTE + markup.unescape(value)])
        elif key in _LONG:
            item.texts[key] += [piece._replace(rows=[value], kind="text")] if value else []
            item.filling = "description" if value else key
        elif key == "source":
            item.values.setdefault("sources", []).append(markup.unescape(value))
        elif (values := _short_field(key, value)) is not None:
            item.values |= values
        else:
            self._doubt(piece)

    def _entry(self, piece: Piece) -> bool:
        """Take a score or an observation, whose own words may look like a label."""
        bullet = lines.BULLET.match(piece.rows[0])
        if not bullet or self._section not in ("scores", "observations"):
            return False
        text = piece.joined[len(bullet[0].lstrip()) :]
        if self._section == "observations":
            named = _NAMED.match(text)
            if bullet[0][0].isspace() or (piece.kind == "statement" and not named):
                return False
            self._open(_Item("observations", _named(text, "claim")))
            return True
        score = _SCORE.fullmatch(markup.unescape(text))
        option = self._option(score[1]) if score else ""
        if not score or not option:
            return False
        if self._values["scores"].setdefault(option, int(score[2])) != int(score[2]):
            self._doubt(piece)
        return True

    def _text(self, piece: Piece) -> None:
        section, item, last = self._section, self._item, self._last
        opens = bool(last and last.kind == "heading")
        voted = last and form.label(last.rows[0])[0] in form.STATEMENTS
        if voted and "position" in self.votes and position.is_condition(piece.joined):
            self._condition(piece)
        elif item and item.kind != "observations":
            item.texts[item.filling].append(piece)
        elif section in (*form.FIELDS, "scores"):
            self._set_aside(piece, section)
        elif section in (*form.LISTS, "unread"):
            bullet = lines.BULLET.match(piece.joined)
            text = markup.unescape(piece.joined[bullet.end() if bullet else 0 :])
            if section == "unread":
                self.unread.append(Unread(line=piece.line, text=text))
            else:
                self._texts[section].append(text)
        elif section == "confidence" and opens:
            level, reason = words.confidence(piece.joined)
            self._values["confidence"] = level
            if level:
                self._texts["confidence_reason"].append(reason)
            elif reason != words.NOT_STATED:
                self._doubt(piece)
        elif section == "values_split" and opens:
            self._values[section] = words.is_true(piece.joined)
        elif section == "original" and opens:
            self._values[section] = _code([piece])
        else:
            name = {"assessment": "summary", "confidence": "confidence_reason"}.get(
                section, section
            )
            self._texts[name if name in (*form.PROSE, "question") else "analysis"] += [piece.prose]

    def _condition(self, piece: Piece) -> None:
        """A paragraph such as "Only if…" belongs to the position above it."""
        vote = self.votes.pop("position")
        del self._values["position"]
        self._set_aside(vote._replace(rows=[f"{vote.joined.rstrip('.')}. {piece.joined}"]))


def casts_veto(value: str) -> bool:
    """Tell whether `Veto: value` plainly casts one, to a person and to the loose reader alike."""
    reading = loose.read(f"Veto: {value[: words.LONGEST]}", {}, (), None)
    plain = not (reading.unread or reading.problem or words.terms(value) == [form.LIFTED])
    return plain and bool(reading.opinion.veto)


def _named(text: str, key: str) -> dict[str, Any]:
    named = _NAMED.match(text)
    rest = text[named.end() if named else 0 :]
    return {"id": named[1] if named else "", key: markup.unescape(rest)}


def _headed(text: str, section: str) -> _Item | None:
    """Return the item that a heading opens. A finding may stand under any section."""
    if section == "responses":
        point, dash, stance = text.rpartition("—")
        if dash and (known := words.stance(stance)):
            return _Item(section, {"point": markup.unescape(point.strip()), "stance": known})
    named = _NAMED.match(text)
    if not (section == "proposals" and named) and (finding := _finding(text)):
        return _Item("findings", finding)
    if section == "proposals" and (named or not markup.is_graded(text)):
        return _Item(section, _named(text, "title"))
    return None


def _finding(heading: str) -> dict[str, Any] | None:
    struck = heading.startswith("~~") and heading.endswith("~~")
    heading = heading[2:-2] if struck else heading
    kept, at = [], 0
    opens = heading.find(":")
    for mark in markup.withdrawals(heading):
        # Within a title the word may be an adjective: "Uses a (fixed) seed".
        if mark.start() < opens or mark.end() == len(heading) or mark[1][:5].isupper():
            kept.append(heading[at : mark.start()].rstrip())
            at = mark.end()
    heading = ("".join(kept) + heading[at:]).strip()
    named = _NAMED.match(heading)
    grade, colon, title = heading[named.end() if named else 0 :].partition(":")
    whole = colon and len(words.terms(words.regraded(grade))) == 1
    severity, title = words.severity(grade) if whole else None, title.strip()
    if not severity or "**" in grade or title.startswith("~~") or not (title or named):
        return None
    return {
        "id": named[1] if named else "",
        "severity": severity,
        "title": markup.unescape(title),
        "withdrawn": struck or bool(kept),
    }


def _short_field(key: str, value: str) -> dict[str, Any] | None:
    """Return the values that a field of one line gives, or None if it cannot be read."""
    read: object
    match key:
        case "location":
            return dict(zip(("file", "line"), locations.read(value), strict=True))
        case "status" if words.is_gone(value):
            return {"withdrawn": True}
        case "status" if words.wont_fix(value):
            return {"wont_fix": words.wont_fix(markup.unescape(value))}
        case "status":
            return {"disputed": {"disputed": True}, "open": {}}.get(" ".join(words.terms(value)))
        case "file":
            read = markup.code_in(value) or value
        case "line":
            read = re.fullmatch(r"\d{1,9}", value) and int(value)
        case "severity":
            read = words.severity(value)
        case "mechanism":
            read = words.mechanism(value)
        case "confidence":
            read = words.confidence(value)[0]
        case _:
            read = markup.unescape(value).split(",")
    return {key.replace(" ", "_"): read} if read else None


def _code(given: list[Piece]) -> str:
    """Return a quote: its code span or fence if it has one. Words after that are a remark."""
    if given and given[0].kind == "fence":
        return markup.code_in("\n".join(given[0].rows))
    text = given[0].joined if given else ""
    end = lines.spans(text).get(0)
    return markup.code_in(text[:end]) if end else text


def _built(item: _Item) -> dict[str, Any]:
    values, texts = dict(item.values), item.texts
    for key in ("quote", "original"):
        values[key] = _code(texts[key])
        texts["description"] += texts[key][1:]
    for key in ("description", "fix", "test", "trade-offs"):
        values[key.replace("-", "")] = "\n".join(piece.prose for piece in texts[key])
    return values | {"reason": values["description"]}
