"""This module makes an opinion from the notes on a file, and says what is wrong with it."""

import re
import textwrap
from collections.abc import Callable, Sequence
from typing import TypeVar

from councild.documents.opinion import form, markup, normal
from councild.documents.opinion.loose import items, lines, missed_findings, names, shapes
from councild.documents.opinion.loose.notes import Notes, Statement
from councild.documents.opinion.loose.values import (
    blanks,
    options,
    position,
    remarks,
    scores,
    vetoes,
    words,
)
from councild.model.base import Problem
from councild.model.opinion import Confidence, Opinion, Position, Verdict, Wanted

_T = TypeVar("_T")
_POSITIONS = "`Position: Support`, `Oppose`, `Conditional` or `Needs more information`"
_NO_CONDITION = re.compile(r"\W*(?:no|no conditions|nothing|none[.,] .*|none \w+)\W*", re.I)
_SURENESS = re.compile(r"\b(high|medium|low) confidence\b", re.I)


def _shown(text: str) -> str:
    return f'"{textwrap.shorten(text[:200], 60, placeholder="…")}"'


def _joined(texts: Sequence[str]) -> str:
    paragraphs = (markup.prose(text) for text in texts if not blanks.is_gap(text))
    return markup.prose("\n\n".join(filter(None, paragraphs)))


class Assembler:
    """This turns notes into an opinion. Words that state nothing are kept as prose."""

    def __init__(self, notes: Notes, options: Sequence[str], wanted: Wanted | None) -> None:
        self.notes, self.options, self.wanted = notes, options, wanted
        self.voting = wanted not in ("findings", "proposals", "observations")
        self.reasons: list[str] = []
        self.conflicts: list[str] = []  # These always make the file untrustworthy.
        self.doubts: list[str] = []  # These do only if it offers nothing else.

    def result(self) -> tuple[Opinion, str]:
        for broken in self.notes.broken:
            if broken.fatal:
                raise Problem(_broken(broken.cause))
        texts = self.notes.texts
        texts["recommendations"][:0] = [s.text for s in self._said("recommendation")]
        choice, side, verdict = self._choice(), self._position(), self._verdict()
        scored, conditions = self._scores(choice), self._conditions(choice)
        opinion = Opinion(
            choice=self._borne_out(choice, scored),
            position="conditional" if conditions and side == "support" else side,
            verdict="CONCERNS" if conditions and verdict == "PASS" else verdict,
            conditions=conditions,
            scores=scored,
            confidence=self._confidence(),
            values_split=any(words.is_true(s.text) for s in self._said("values_split")),
        )
        texts["summary"][:0] = dict.fromkeys(self.reasons)
        opinion = self._with_texts(self.with_items(self.with_veto(opinion)))
        if self._is_clean(opinion):
            if doubt := self._doubt_of_a_pass(opinion):
                self.doubts.append(f"It has no findings, but {doubt}, or write `Verdict: PASS`.")
            else:
                opinion, self.notes.pass_is_implied = opinion.but(verdict="PASS"), True
        return opinion, self._problem(opinion)

    def _doubt_of_a_pass(self, opinion: Opinion) -> str:
        if any(map(remarks.did_not_review, (opinion.summary, opinion.analysis))):
            return "says that it could not review the material. Give it access"
        if any(map(blanks.is_gap, self.notes.texts["summary"])):
            return "its summary is still the form's. Fill it in"
        return ""

    def _with_texts(self, opinion: Opinion) -> Opinion:
        texts = self.notes.texts
        advice = texts["recommendations"]
        texts["recommendations"] = [text for text in advice if not remarks.is_undecided(text)]
        summary, tables = markup.without_tables(_joined(texts["summary"]))
        return opinion.but(
            **{part: items.listed(texts[part]) for part in form.LISTS},
            summary=summary,
            analysis=_joined([*texts["analysis"], tables]),
            confidence_reason=_joined(texts["confidence_reason"]),
            change_reason=_joined(texts["change_reason"]),
        )

    def _stands(
        self, what: str, differs: Callable[[str], bool], hints: Callable[[str], bool] | None = None
    ) -> bool:
        """Tell whether no `Edit:` or `Update:` takes back what was stated.

        A mere hint of that counts only in a correction, and not beside a revised statement.
        """
        revised = any(s.rank == names.REVISED for s in self._said(*names.VOTES))
        for text, corrects in self.notes.afterthoughts[-50:]:
            hinted = position.retracts(text) or (corrects and hints and hints(text))
            if differs(text) or (hinted and not revised):
                self.conflicts.append(
                    f"It states its {what}, then adds {_shown(text.strip('* '))}. "
                    f"Change the {what} itself, or write `Revised {what}:`."
                )
                return False
        return True

    def _conditions(self, choice: str) -> tuple[str, ...]:
        listed = items.listed(self.notes.texts["conditions"])
        conditions = [text for text in listed if not _NO_CONDITION.fullmatch(text)]
        if conditions:  # The record lists only those of the side that won.
            self.notes.texts["summary"].append(f"Conditions: {'; '.join(conditions)}")
        said = (statement.text for statement in self._said("choice") if choice)
        chosen = (text for text in said if options.named(text, self.options) == choice)
        provisos = (text for text in chosen if text != choice and position.has_proviso(text))
        return (*items.listed(provisos), *conditions)

    def _borne_out(self, choice: str, scored: dict[str, int]) -> str:
        if conflict := normal.outscored(choice, scored):
            self.conflicts.append(conflict)
        return "" if conflict else choice

    def _said(self, *parts: str) -> list[Statement]:
        return [
            s
            for s in self.notes.statements
            if s.part in parts and s.rank != names.FORMER and not words.is_nothing(s.text)
        ]

    def _agreed(self, what: str, readings: Sequence[tuple[Statement, _T | None]]) -> _T | None:
        """Return what the statements of the highest rank say. Of revisions, the last one stands."""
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
                if unread:
                    self.notes.unread.add((first if value is None else other).line)
                complaints = self.doubts if unread else self.conflicts
                complaints.append(f"It states its {what} twice, as {both}. {advice}")
                return None
        return value

    def _position(self) -> Position | None:
        readings: list[tuple[Statement, Position | None]] = []
        unread = []
        for statement in self._said(*names.VOTES, "echo"):
            side, reason = position.read(statement.text)
            if statement.part == "choice" and not self._abstains(statement):
                continue
            if statement.part == "verdict":
                statement = statement._replace(rank=names.SUPERSEDED)
            elif statement.part in ("position", "assessment"):
                self.reasons.append("" if words.is_blank(reason) else reason)
            firm = statement.part == "position" or statement.rank == names.REVISED
            firm &= self.voting or statement.part == "position"
            if side or (firm and statement.part != "echo" and not words.is_blank(statement.text)):
                readings.append((statement, side))
            if not side and statement.part in ("position", "assessment"):
                unread.append(statement)
        side = self._agreed("position", readings)
        if not side and self.wanted in ("findings", "choice"):
            self.notes.unread.update(s.line for s in unread if self._may_be_a_vote(s))
        if unread and not side and self.voting:
            wanted = f"`Choice:` and one of {', '.join(self.options)}"
            self.doubts.append(
                f"Its position, {_shown(unread[-1].text)}, is unclear. "
                f"Write {wanted if self.options else _POSITIONS}."
            )
        if side and not self._stands("position", lambda text: position.differs(text, side)):
            return None
        return side

    def _abstains(self, choice: Statement) -> bool:
        named = options.named(choice.text, self.options)
        return not named and position.read(choice.text)[0] == "abstain"

    def _may_be_a_vote(self, statement: Statement) -> bool:
        """Tell whether an unclear `Position:` is the file's only vote or verdict."""
        if statement.part != "position" or words.is_blank(statement.text):
            return False
        return not (self._said("choice", "verdict") or options.named(statement.text, self.options))

    def _choice(self) -> str:
        readings: list[tuple[Statement, str | None]] = []
        for statement in self._said("position", "assessment", "recommendation"):
            ours = statement.text in form.POSITIONS.values()
            if not ours and (option := options.named(statement.text, self.options)):
                readings.append((statement, option))
        for statement in self.notes.statements:
            if statement.part != "choice" or statement.rank == names.FORMER:
                continue
            option = options.named(statement.text, self.options)
            if not option and (words.is_blank(statement.text) or self._abstains(statement)):
                continue
            if words.terms(option) != words.terms(statement.text):
                self.reasons.append(statement.text)
            if self.options:
                readings.append((statement, option or None))
            if self.options and not option:
                self.notes.unread.add(statement.line)
                self.doubts.append(
                    f"Its choice, {_shown(statement.text)}, is unclear. "
                    f"Name one of {', '.join(self.options)}."
                )
        choice = self._agreed("choice", readings) or ""
        stands = choice and self._stands(
            "choice",
            lambda text: options.named(text, self.options) not in ("", choice),
            lambda text: options.has_another(text, choice, self.options),
        )
        return choice if stands else ""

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
                if self.wanted == "findings" and not position.read(reason)[0]:
                    self.notes.unread.add(statement.line)
                self.doubts.append(
                    f"Its verdict, {_shown(reason)}, is unclear. Write PASS, CONCERNS or FAIL."
                )
        verdict = self._agreed("verdict", readings)
        if verdict == "PASS" and self.wanted == "findings":
            closing = self._said("assessment", "recommendation")
            self.notes.unread.update(s.line for s in closing if missed_findings.is_against(s.text))
        stands = verdict and self._stands(
            "verdict",
            lambda text: words.verdict(text)[0] not in (None, verdict),
            missed_findings.is_against if verdict == "PASS" else None,
        )
        return verdict if stands else None

    def _scores(self, choice: str) -> dict[str, int]:
        given: dict[str, int] = {}
        rows = self.notes.texts["scores"]
        if self.options and any(scores.is_reversed(row, self.options) for row in rows):
            self.conflicts.append("Its scores run the other way. Give 5 to the best.")
            return given
        is_explained = False
        for found, prose in scores.read(rows, self.options):
            is_explained |= bool(prose.strip() and not found and not given)
            self.notes.texts["analysis"].append(prose)
            for option, score in found:
                if score is None or given.setdefault(option, score) != score:
                    self.conflicts.append(f"Give {option} one whole score from 1 to 5.")
        # The words above them may say that 1 is first, which only a choice would show.
        if is_explained and not choice and scores.may_be_ranks(given):
            self.conflicts.append("Its scores may be ranks. Add `Choice:`, and give 5 to the best.")
            return {}
        return {option: given[option] for option in self.options if option in given}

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

    def with_veto(self, opinion: Opinion) -> Opinion:
        reasons: list[str] = []
        lifted = False
        for statement in (s for s in self.notes.statements if s.part == "veto"):
            meaning, reason = vetoes.read(statement.text), words.one_line(statement.text)
            if meaning == "lifted":
                reasons, lifted = [], True
            elif meaning == "cast" or (meaning == "unclear" and self.notes.generated):
                reasons.append(words.NO_REASON if words.is_true(reason) else reason)
            elif meaning == "unclear":
                self.notes.unread.add(statement.line)
        over = [s.text for s in self._said("veto_finding") if not words.is_blank(s.text)]
        if not reasons and not lifted:
            if any(vetoes.is_cast_with(s.text) for s in self._said("position")):
                reasons = ["Cast with its position."]
            elif over:
                reasons = [words.NO_REASON]
        return opinion.but(
            veto=" ".join(dict.fromkeys(reasons)),
            # A veto over several findings does not fall with any one of them.
            veto_finding=words.one_line(over[0]).strip("*`") if reasons and len(over) == 1 else "",
            veto_lifted=lifted and not reasons,
        )

    def with_items(self, opinion: Opinion) -> Opinion:
        rated = [e for e in self.notes.entries if e.kind in ("findings", "disputed", "withdrawn")]
        if any(entry.unfilled for entry in rated):
            self.notes.unread_findings = True
            self.doubts.append("Its finding is a form that was not filled in. Fill it in.")
        self.notes.texts["analysis"] += [entry.as_prose() for entry in rated if entry.denies]
        listed = [entry for entry in rated if not entry.unfilled and not entry.denies]
        findings, unread = items.findings(listed)
        self._account(listed, unread)
        normal.check_count(len(findings))
        for entry in unread:
            line, prose = items.ungraded(entry), entry.as_prose()
            self.notes.texts["ungraded"].append(line)
            self.notes.texts["analysis"].append("" if words.one_line(prose) == line else prose)
        ids: set[str] = set()
        opinion = opinion.but(
            findings=normal.numbered(findings, "F", ids),
            proposals=normal.numbered(self._built("proposals", items.proposal), "P", ids),
            observations=normal.numbered(self._built("observations", items.observation), "O", ids),
            responses=tuple(self._built("responses", items.response)),
        )
        warned = opinion.verdict in ("CONCERNS", "FAIL")
        decided = warned or opinion.position or opinion.choice or opinion.observations
        other = self.wanted in ("observations", "proposals")
        for entry in unread:
            self.notes.unread_findings |= not entry.withdrawn
            meant = entry.recap or entry.id or entry.fields.keys() & {"severity", "location"}
            listed_as = words.severity(entry.line("severity")) and items.ungraded(entry)
            if meant and not (listed_as or decided or other or entry.withdrawn):
                self.conflicts.append(
                    f"The finding {_shown(entry.line('title') or entry.id)} needs a title and a "
                    "severity: CRITICAL, HIGH, MEDIUM, LOW or INFO."
                )
        return opinion

    def _account(self, listed: Sequence[items.Entry], unread: Sequence[items.Entry]) -> None:
        dropped = {entry for entry in unread if not entry.withdrawn and not items.ungraded(entry)}
        for entry in listed:
            entry.kept = entry not in dropped
            marked = words.may_be_gone(entry.line("title"), entry.line("status"))
            doubted = entry.doubted or (marked and not entry.withdrawn)
            if doubted and self.wanted == "findings" and not self.notes.generated:
                self.notes.unread.add(entry.number)

    def _built(self, kind: str, build: Callable[[items.Entry], _T | None]) -> list[_T]:
        built = []
        for entry in self.notes.entries:
            if entry.kind == kind and (item := build(entry)):
                built.append(item)
            elif entry.kind == kind:
                self.notes.texts["analysis"].append(entry.as_prose())
        return built

    def _is_clean(self, opinion: Opinion) -> bool:
        """Tell whether this is a review that says it found nothing, and nothing says otherwise."""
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
            or opinion.ungraded
            or opinion.conditions
            or self.notes.failure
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
        if self.wanted == "observations" and opinion.ungraded:
            return ""  # Research may head its observations Findings.
        doubts = [self.notes.failure] if self.notes.failure else self.doubts
        if quoted := self._quoted_statement():
            advice = "which states nothing. If it is your own, remove the `>` before it."
            doubts = [f"Its only {quoted} is inside a block quote, {advice}", *doubts]
        return doubts[0] if doubts and not opinion.recommendations else ""

    def _quoted_statement(self) -> str:
        asked = ("position", "choice", "verdict") if self.voting else ("verdict",)
        for each in [] if self.notes.generated else self.notes.placed:
            if each.line.kind == "text" and each.line.text.lstrip().startswith(">"):
                label = lines.label(shapes.of(each.line.text).text)
                if (part := label.name.part or each.part) in asked:
                    return part
        return ""


def _broken(cause: str) -> str:
    return f"Its JSON is cut off or invalid ({cause}). Give one complete JSON object."
