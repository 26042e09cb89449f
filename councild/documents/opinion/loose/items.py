"""This module makes findings, proposals, observations and responses from their written fields."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from councild.documents.opinion import form, markup, normal
from councild.documents.opinion.loose.values import blanks, locations, remarks, words
from councild.model.opinion import (
    SEVERITIES,
    URL,
    Citation,
    Finding,
    Observation,
    Proposal,
    Response,
)
from councild.model.sources import QUOTE, paired

POINT = re.compile(r"(?<![^\W_])p[0-9a-f]{6}(?![^\W_])", re.I)


@dataclass(eq=False)
class Entry:
    """An entry is one item as it was written, in Markdown or JSON."""

    kind: str  # One of `names.ITEMS`.
    origin: int  # The section or list that holds it. Within one, no two entries are the same item.
    recap: bool = False  # It may repeat an item under other words, as a table or JSON does.
    fields: dict[str, list[str]] = field(default_factory=dict)
    aside: bool = False  # It stands beside findings, but nothing lists it as one.
    gapped: bool = False  # Some of a form's own words were left in it.
    number: int = 0  # The line that opens it.
    literal: bool = False  # We wrote it, so its words are no sign of anything.
    kept: bool = False  # The opinion holds it, as a finding or as an ungraded one.
    doubted: bool = False  # It repeats a finding, with a lower severity.
    graded: bool = False  # It gave its own severity, and did not take its group's.

    def add(self, key: str, text: str) -> None:
        heading = key == "title" and self.kind != "observations"
        if blanks.is_gap(text) or (heading and blanks.is_title(text)):
            self.gapped = True
        elif self.kind == "observations" and "sources" in self.fields and _quotes(key, text):
            self.fields["sources"].append(QUOTE + text.lstrip("> "))
        else:
            self.fields.setdefault(key, []).append(text)

    def text(self, key: str) -> str:
        return "\n".join(self.fields.get(key, ()))

    def line(self, key: str) -> str:
        return words.one_line(self.text(key))

    def prose(self, key: str) -> str:
        return markup.prose(self.text(key))

    def names(self, key: str) -> tuple[str, ...]:
        return listed(re.split(r"[,\n]", self.text(key).replace("`", "")))

    @property
    def id(self) -> str:
        return self.line("id") if re.fullmatch(form.ID, self.line("id")) else ""

    @property
    def withdrawn(self) -> bool:
        return (
            self.kind == "withdrawn"
            or words.is_true(self.line("withdrawn"))
            or words.is_gone(self.line("status"))
            or bool(words.WITHDRAWN.search(self.line("title")))
        )

    @property
    def unfilled(self) -> bool:
        """Tell whether it is a form that nobody filled in."""
        said = self.fields.keys() - {"id", "severity", "line"}
        return self.gapped and all(words.is_blank(self.text(key)) for key in said)

    @property
    def denies(self) -> bool:
        """Tell whether it only says that there is no finding."""
        title, description = self.line("title"), self.line("description")
        if self.literal or self.text("location") or self.text("quote") or self.text("fix"):
            return False
        first, _, rest = (title or description).partition(". ")
        first = re.sub(r"^\[none\]", "", first, flags=re.I)
        if remarks.is_no_finding(first) and not (
            words.HEDGE.search(rest) or locations.mentioned(rest)
        ):
            return True
        if words.severity(self.line("severity")):
            return False
        return remarks.is_all_well(description or title.partition(":")[2])

    def as_prose(self) -> str:
        """Return all that it says, for an entry that cannot be read as an item."""
        return "\n\n".join(self.prose(key) for key in self.fields)


def _quotes(key: str, text: str) -> bool:
    return bool(text.strip("> ")) and (key == "quote" or text.lstrip().startswith(">"))


def listed(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(line for line in map(words.one_line, texts) if not words.is_blank(line))


def _title(entry: Entry) -> str:
    title, count = entry.line("title"), 1
    while count and entry.kind not in ("proposals", "observations"):
        title, count = words.WITHDRAWN.subn("", title[: words.LONGEST])
        title = words.one_line(title)
    if not title:
        sentence = re.split(r"(?<=[.!?])\s|\n", entry.prose("description"), maxsplit=1)[0]
        title = words.one_line(re.sub(r"[()\[\]]", "", sentence[:200]))
    return "" if words.is_blank(title) or blanks.is_title(title) else title


def _citation(entry: Entry) -> tuple[Citation, str]:
    """Return where an entry points, and its description with any evidence that is not a quote."""
    description, evidence = entry.prose("description"), entry.prose("evidence")
    place = locations.mentioned(evidence.partition("\n")[0])
    beside = re.sub(rf"^`?{re.escape(place)}`?[\s:—–-]*", "", evidence) if place else evidence
    quote = entry.text("quote") or markup.code_in(beside)
    if beside and (not quote or quote != markup.code_in(beside)):
        description = markup.prose(f"{description}\n\n{evidence}")
    file, line = locations.read(entry.text("location").strip().partition("\n")[0])
    if number := re.match(r"\D{0,6}?(?<!-)(\d{1,9})(?!\d)", entry.line("line")):
        line = int(number[1]) or line
    if not file and not line:
        file, line = locations.read(place)
    return Citation(file=file, line=line, quote=normal.quote(quote)), description


def finding(entry: Entry) -> Finding | None:
    severity, title = words.severity(entry.line("severity")), _title(entry)
    if not entry.text("severity"):
        severity = words.adjective(title)
    cited, description = _citation(entry)
    if not severity or not title or remarks.is_no_finding(title):
        return None
    # One word under `Critical` is "none" in another language as likely as it is a finding.
    alone = entry.fields.keys() == {"severity", "title"} and len(words.terms(title)) == 1
    if alone and not entry.graded and len(title) < 9 and severity in ("CRITICAL", "HIGH"):
        return None
    file, line = cited.file, cited.line
    if not file and not line:
        file, line = locations.read(
            locations.mentioned(f"{title}\n{description}", rooted=not entry.literal)
        )
    return Finding(
        id=entry.id,
        severity=severity,
        title=title,
        description=description,
        file=file,
        line=line,
        quote=cited.quote,
        fix=entry.prose("fix"),
        test=entry.prose("test"),
        domains=entry.names("domains"),
        withdrawn=entry.withdrawn,
        disputed=entry.kind == "disputed" or words.bare(entry.line("status")).lower() == "disputed",
        wont_fix=words.wont_fix(entry.line("status")),
    )


def ungraded(entry: Entry) -> str:
    """Return one line for an entry that is listed as a finding and cannot be read as one."""
    title, place = _title(entry), entry.line("location")
    if entry.withdrawn or not title or (entry.aside and not entry.id and not place):
        return ""
    return f"{title} ({place})" if place not in title else title


def findings(entries: Sequence[Entry]) -> tuple[list[Finding], list[Entry]]:
    """Return each finding once, however often it is repeated, and the unreadable entries."""
    found: list[Finding] = []
    sources: list[list[Entry]] = []
    known: dict[str, list[int]] = {}
    unread = []
    for entry in entries:
        new = finding(entry)
        keys = [key for key in (entry.id, " ".join(words.terms(_title(entry)))) if key]
        same = (
            at
            for key in keys
            for at in known.get(key, ())[:20]
            if _repeats(entry, new, sources[at], found[at], by_id=key == entry.id)
        )
        if (at := next(same, None)) is not None:
            found[at] = _merged(found[at], new, entry)
            sources[at].append(entry)
        elif new:
            for key in keys:
                known.setdefault(key, []).append(len(found))
            found.append(new)
            sources.append([entry])
        else:
            unread.append(entry)
    return found, unread


def _repeats(
    entry: Entry, new: Finding | None, earlier: list[Entry], old: Finding, *, by_id: bool
) -> bool:
    if any(other.origin == entry.origin for other in earlier):
        return False
    if by_id:
        return entry.recap or earlier[0].recap or entry.kind != "findings"
    if not new or not new.file or not old.file:
        return True
    return new.file == old.file and (new.line == old.line or not new.line or not old.line)


def _merged(old: Finding, new: Finding | None, entry: Entry) -> Finding:
    missing = {key: value for key, value in new or () if not getattr(old, key)}
    if not new and entry.kind != "findings":  # A remark on why it is disputed or withdrawn.
        said = (old.description, entry.text("title"), entry.text("description"))
        missing["description"] = markup.prose("\n\n".join(said))
    severity = words.severity(entry.line("severity")) or old.severity
    if entry.kind == "findings" and SEVERITIES.index(severity) > SEVERITIES.index(old.severity):
        severity, entry.doubted = old.severity, True
    withdrawn = old.withdrawn or entry.withdrawn
    return old.but(**missing).but(severity=severity, withdrawn=withdrawn, disputed=old.disputed)


def _is_taken_back(entry: Entry) -> bool:
    """In a title, a mark such as "(fixed)" may describe the idea, and does not take it back."""
    marked = re.search(r"[(\[](?:withdrawn|retracted)[)\]]$", entry.line("title"), re.I)
    return not entry.literal and bool(marked or words.is_gone(entry.line("status")))


def proposal(entry: Entry) -> Proposal | None:
    if not (title := _title(entry)) or _is_taken_back(entry):
        return None
    return Proposal(
        id=entry.id,
        title=title,
        description=entry.prose("description"),
        tradeoffs=entry.prose("tradeoffs"),
        derived_from=entry.names("derived_from"),
        merged_from=entry.names("merged_from"),
        supersedes=entry.names("supersedes"),
    )


def observation(entry: Entry) -> Observation | None:
    claim = words.one_line(f"{entry.text('title')} {entry.text('description')}")
    if words.is_blank(claim):
        return None
    given = [*entry.fields.get("sources", ()), entry.text("evidence")]
    quoted = [QUOTE + entry.text("quote")] if any(given) and entry.text("quote") else []
    sources = paired(listed([*given, *quoted]))
    return Observation(
        id=entry.id,
        claim=claim,
        sources=sources or listed(URL.findall(claim)),
        confidence=words.confidence(entry.line("confidence"))[0],
    )


def response(entry: Entry) -> Response | None:
    target = entry.line("point") or entry.line("id")
    match = POINT.search(target)
    point = match[0].lower() if match else "-".join(re.findall(r"[^\W_]+", target))[:80].strip("-")
    stance = words.stance(entry.line("stance"))
    if not point or not stance:
        return None
    cited, reason = _citation(entry)
    return Response(
        point=point,
        stance=stance,
        mechanism=words.mechanism(entry.line("mechanism")),
        severity=words.severity(entry.line("severity")),
        reason=reason,
        **dict(cited),
    )
