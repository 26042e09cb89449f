"""From a file's text to what it says: the notes are gathered, then weighed here."""

import re
import textwrap
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from councild.documents import text as documents
from councild.documents.opinion import items, lines, markup, names, options, position, words
from councild.documents.opinion.notes import TOO_MANY, Notes, Statement
from councild.documents.opinion.outline import Outline
from councild.model.base import MAX_FINDINGS, Problem
from councild.model.opinion import Confidence, Opinion, Position, Reading, Verdict

_T = TypeVar("_T")
_POSITIONS = "`Position: Support`, `Oppose`, `Conditional` or `Needs more information`"
_SURENESS = re.compile(r"\b(high|medium|low) confidence\b", re.I)


def read(text: str, options: tuple[str, ...] = ()) -> Reading:
    """Read a councillor file or a model's answer. What is wrong with it is in `problem`."""
    notes = Notes()
    front: dict[str, Any] = {}
    try:
        front, body = documents.split(_unwrapped(markup.printable(text)))
        front = {str(key).lower(): value for key, value in front.items()}
        notes.add_front_matter(front)
        Outline(notes).read(textwrap.dedent(body))
        opinion, problem = _Weighing(notes, options).result()
    except Problem as error:
        opinion, problem = Opinion(), str(error)
    declared = [front.get(key) for key in ("seat", "name", "role")]
    model = front.get("model")
    return Reading(
        opinion=opinion,
        problem=problem,
        title=next((name for name in declared if name and isinstance(name, str)), notes.title),
        model=model if isinstance(model, str) else notes.model,
        draft=words.is_true(front.get("draft")),
    )


def _unwrapped(text: str) -> str:
    """A model's answer less its thinking aloud, and less a fence around the whole."""
    if thinking := re.match(r"\s*<(think|thinking)>", text):
        _, closed, text = text.partition(f"</{thinking[1]}>")
        if not closed:
            raise Problem("It is cut off before the answer begins. Give the whole answer.")
    rows = text.strip().split("\n")
    opening = lines.FENCE.match(rows[0])
    if opening and opening[3].lower() in ("markdown", "md") and rows[-1] == opening[2]:
        return "\n".join(rows[1:-1])
    return text


def _shown(text: str) -> str:
    return f'"{textwrap.shorten(text[:200], 60, placeholder="…")}"'


class _Weighing:
    """Turns notes into an opinion. Words that state nothing are kept as prose."""

    def __init__(self, notes: Notes, options: Sequence[str]) -> None:
        self.notes, self.options = notes, options
        self.reasons: list[str] = []
        self.conflicts: list[str] = []  # These always make the file untrustworthy.
        self.doubts: list[str] = []  # These do only if it offers nothing else.

    def result(self) -> tuple[Opinion, str]:
        for broken in self.notes.broken:
            if broken.fatal:
                raise Problem(_broken(broken.cause))
        texts = self.notes.texts
        texts["recommendations"][:0] = [s.text for s in self._said("recommendation")]
        choice = self._choice()
        opinion = Opinion(
            choice=choice,
            position=self._position(),
            verdict=self._verdict(),
            scores=self._scores(),
            confidence=self._confidence(),
            veto=self._veto(),
            values_split=any(words.is_true(s.text) for s in self._said("values_split")),
        )
        texts["summary"][:0] = dict.fromkeys(self.reasons)
        opinion = self._with_items(opinion).but(
            **{part: items.listed(texts[part]) for part in names.LISTS},
            **{
                part: markup.prose("\n\n".join(filter(None, map(markup.prose, texts[part]))))
                for part in ("summary", "analysis", "confidence_reason", "change_reason")
            },
        )
        if self._is_clean(opinion):
            opinion = opinion.but(verdict="PASS")
        return opinion, self._problem(opinion)

    def _said(self, *parts: str) -> list[Statement]:
        return [
            s for s in self.notes.statements if s.part in parts and not words.is_nothing(s.text)
        ]

    def _agreed(self, what: str, readings: Sequence[tuple[Statement, _T | None]]) -> _T | None:
        """What the statements of the highest rank say. Of revisions, the last one stands."""
        if not readings:
            return None
        rank = max(statement.rank for statement, _ in readings)
        standing = [pair for pair in readings if pair[0].rank == rank]
        first, value = standing[-1] if rank == names.REVISED else standing[0]
        for other, differing in standing:
            if differing != value and rank != names.REVISED:
                both = f"{_shown(first.text)} and {_shown(other.text)}"
                advice = f"Remove one, or label the later one `Revised {what}:`."
                unread = value is None or differing is None
                complaints = self.doubts if unread else self.conflicts
                complaints.append(f"It states its {what} twice, as {both}. {advice}")
                return None
        return value

    def _position(self) -> Position | None:
        readings: list[tuple[Statement, Position | None]] = []
        unread = []
        for statement in self._said("position", "assessment", "recommendation", "verdict", "echo"):
            side, reason = position.read(statement.text)
            if statement.part == "verdict":
                statement = statement._replace(rank=names.SUPERSEDED)
            elif statement.part in ("position", "assessment"):
                self.reasons.append("" if words.is_blank(reason) else reason)
            firm = statement.part == "position" or statement.rank == names.REVISED
            if side or (firm and statement.part != "echo" and not words.is_blank(statement.text)):
                readings.append((statement, side))
            if not side and statement.part in ("position", "assessment"):
                unread.append(statement.text)
        side = self._agreed("position", readings)
        if unread and not side:
            wanted = f"`Choice:` and one of {', '.join(self.options)}"
            self.doubts.append(
                f"Its position, {_shown(unread[-1])}, is unclear. "
                f"Write {wanted if self.options else _POSITIONS}."
            )
        return side

    def _choice(self) -> str:
        readings: list[tuple[Statement, str | None]] = []
        for statement in self._said("position", "assessment", "recommendation"):
            ours = statement.text in position.LABELS.values()
            if not ours and (option := options.named(statement.text, self.options)):
                readings.append((statement, option))
        for statement in self.notes.statements:
            if statement.part != "choice":
                continue
            option = options.named(statement.text, self.options)
            if not option and words.is_blank(statement.text):
                continue
            if words.terms(option) != words.terms(statement.text):
                self.reasons.append(statement.text)
            if self.options:
                readings.append((statement, option or None))
            if self.options and not option:
                self.doubts.append(
                    f"Its choice, {_shown(statement.text)}, is unclear. "
                    f"Name one of {', '.join(self.options)}."
                )
        return self._agreed("choice", readings) or ""

    def _verdict(self) -> Verdict | None:
        readings: list[tuple[Statement, Verdict | None]] = []
        for statement in self._said("verdict"):
            verdict, reason = words.verdict(statement.text)
            if verdict or not words.is_blank(reason):
                self.reasons.append(reason)
            if verdict:
                readings.append((statement, verdict))
            elif not words.found_nothing(reason):
                self.notes.unread_findings = True
                self.doubts.append(
                    f"Its verdict, {_shown(reason)}, is unclear. Write PASS, CONCERNS or FAIL."
                )
        return self._agreed("verdict", readings)

    def _scores(self) -> dict[str, int]:
        scores: dict[str, int] = {}
        for line in self.notes.texts["scores"]:
            found = options.scores(line, self.options)
            if not found or len(words.terms(line)) > sum(len(words.terms(o)) + 2 for o, _ in found):
                self.notes.texts["analysis"].append(line)
            for option, score in found:
                if score is None or scores.setdefault(option, score) != score:
                    self.conflicts.append(f"Give {option} one whole score from 1 to 5.")
        return {option: scores[option] for option in self.options if option in scores}

    def _confidence(self) -> Confidence | None:
        said = self._said("confidence")
        rank = max((statement.rank for statement in said), default=names.PLAIN)
        readings = [words.confidence(s.text) for s in said if s.rank == rank]
        reasons = [reason for _, reason in readings if not words.is_blank(reason)]
        self.notes.texts["confidence_reason"][:0] = reasons
        levels = {level for level, _ in readings if level}
        for statement in [] if said else self._said("position", "verdict"):
            if match := _SURENESS.search(statement.text, 0, 60):
                return words.confidence(match[1])[0]
        return levels.pop() if len(levels) == 1 else None

    def _veto(self) -> str:
        standing: list[str] = []
        for statement in self.notes.statements:
            if statement.part != "veto":
                continue
            if words.is_veto(reason := words.one_line(statement.text)):
                standing.append("No reason given." if words.is_true(reason) else reason)
            elif re.search("lift|withdraw|retract|rescind", reason, re.I):
                standing.clear()
        return " ".join(dict.fromkeys(standing))

    def _with_items(self, opinion: Opinion) -> Opinion:
        rated = [e for e in self.notes.entries if e.kind in ("findings", "disputed", "withdrawn")]
        findings, unread = items.findings(rated)
        if len(findings) > MAX_FINDINGS:
            raise Problem(TOO_MANY)
        self.notes.texts["analysis"] += [entry.as_prose() for entry in unread]
        ids: set[str] = set()
        opinion = opinion.but(
            findings=items.numbered(findings, "F", ids),
            proposals=items.numbered(self._built("proposals", items.proposal), "P", ids),
            observations=items.numbered(self._built("observations", items.observation), "O", ids),
            responses=tuple(self._built("responses", items.response)),
        )
        warned = opinion.verdict in ("CONCERNS", "FAIL")
        decided = warned or opinion.position or opinion.choice or opinion.observations
        for entry in unread:
            self.notes.unread_findings |= not entry.withdrawn
            meant = entry.recap or entry.id or entry.fields.keys() & {"severity", "location"}
            if meant and not decided and not entry.withdrawn:
                self.conflicts.append(
                    f"The finding {_shown(entry.line('title') or entry.id)} needs a title and a "
                    "severity: CRITICAL, HIGH, MEDIUM, LOW or INFO."
                )
        return opinion

    def _built(self, kind: str, build: Callable[[items.Entry], _T | None]) -> list[_T]:
        built = []
        for entry in self.notes.entries:
            if entry.kind == kind and (item := build(entry)):
                built.append(item)
            elif entry.kind == kind:
                self.notes.texts["analysis"].append(entry.as_prose())
        return built

    def _is_clean(self, opinion: Opinion) -> bool:
        """Whether this is a review that says it found nothing, and nothing says otherwise."""
        verdicts = [s.text for s in self.notes.statements if s.part == "verdict" and s.text]
        if not (self.notes.found_nothing or words.found_nothing(opinion.summary)):
            return False
        return not (
            opinion.verdict
            or self.conflicts
            or self.notes.unread_findings
            or (self.notes.broken and not self.notes.answered)
            or any(text == words.NOT_STATED for text in verdicts)
            or any(not finding.withdrawn for finding in opinion.findings)
            or opinion.position not in (None, "support")
            or opinion.veto
            or opinion.proposals
            or opinion.observations
            or opinion.responses
        )

    def _problem(self, opinion: Opinion) -> str:
        if self.conflicts:
            return self.conflicts[0]
        offered = (opinion.findings, opinion.proposals, opinion.observations, opinion.responses)
        if any(offered) or opinion.position or opinion.verdict or opinion.choice or opinion.scores:
            return ""
        if self.notes.broken and not self.notes.answered:
            return _broken(self.notes.broken[0].cause)
        return self.doubts[0] if self.doubts and not opinion.recommendations else ""


def _broken(cause: str) -> str:
    return f"Its JSON is cut off or invalid ({cause}). Give one complete JSON object."
