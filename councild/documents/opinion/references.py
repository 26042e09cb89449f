"""This module gives observations their whole sources, from notes, links and a provider's citations.

A marker such as `[2]` is read only if something defines it. Any other stays as it was written.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from councild.documents.opinion import markup, normal
from councild.documents.opinion.loose import lines
from councild.model import sources
from councild.model.base import letters
from councild.model.opinion import URL, Observation, Opinion

Notes = dict[str, str]  # By marker, such as `2`.
Cited = Mapping[str, Sequence[str]]  # As in `Result`.

_NOTE = re.compile(r"\s*(?:[-*+] +)?\\?\[(?:\^?(\d{1,4})\\?\]:?|\^?([^\[\]]{1,40})\]:)\s+(\S.*)")
_GOES_ON = re.compile(r"\s+\S|https?://")
_NUMBERED = re.compile(r" {0,3}(\d{1,4})\\?[.)]\s+(\S.*)")
_LINK = re.compile(
    r"\[((?:[^\[\]]|\[\w+\]){1,300})\]\("
    r"<?((?:[^\s()<>]|\([^\s()]*\))+)>?(?: \"[^\"]*\")?\)"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒", "0123456789,")
_MARKER = re.compile(
    r"(?=[ \[【<⁰¹²³⁴⁵⁶⁷⁸⁹˒\d])(?:"  # Only to pass quickly over the letters of a long text.
    r"(?P<space> ?)\[(?P<words>[^\[\]\d^][^\[\]]{0,300})\]\[(?P<label>[^\[\]]{1,40})\]"
    r"| ?(?:\[\^?([^\[\]]{1,40})\]|【(\d{1,4})[^【】]{0,40}】|<sup>\[?([\d, –-]{1,40})\]?</sup>"
    r"|(?:(?<=[^\W\d]{4})|(?<=[.,;”\")%]))([⁰¹²³⁴⁵⁶⁷⁸⁹˒]{1,9})"
    # A superscript that an export has flattened, after the end of a sentence.
    r"|(?:(?<=[^\d\s.]{2}\.)|(?<=\b[12]\d{3}\.)(?=\d+$))(?<! )(\d{1,3}(?:,\d{1,3})*)(?=$| [A-Z]))"
    r")"
)
_ASIDE = re.compile(r" ?(?<!\])\((?:see |per )?((?:[^()]|\((?:[^()]|\([^()]*\))*\)){3,600})\)")
_LABELLED = re.compile(r"(?i)(?<=[.;,—–-]) +[*_]*sources?[*_]*:[*_]* (?=\S)")
_LIKE_A_WORK = re.compile(r"https?://|\b[12]\d{3}\b|\w\.[a-z]{2,4}\b")
_LONGEST = 2000  # Characters of a note that runs over lines, or of a claim with code in it.
_SHORTEST_PASSAGE = 20  # Letters.


def _list_of_works(rows: Sequence[str]) -> dict[int, re.Match[str]]:
    """By row: the last numbered list, if it names works and the text above it refers to them."""
    listed = {n: found for n, row in enumerate(rows) if (found := _NUMBERED.fullmatch(row))}
    start = max((n for n, found in listed.items() if found[1] == "1"), default=len(rows))
    works: dict[int, re.Match[str]] = {}
    for n in range(start, len(rows)):
        if n in listed:
            works[n] = listed[n]
        elif rows[n][:1].strip() and not rows[n - 1].strip():
            break
    title = next((row for row in reversed(rows[:start]) if row.strip()), "")
    part = lines.label(title.strip("#*_: ") + ":").name.part
    are_works = 2 * sum(bool(_LIKE_A_WORK.search(x[2])) for x in works.values()) > len(works)
    if not works or not (part == "evidence" or (are_works and not part)):
        return {}
    notes = {found[1]: found[2] for found in works.values()}
    above = (markup.unescape(row).rstrip() for row in rows[:start])
    return works if any(_meant(x, notes) for row in above for x in _MARKER.finditer(row)) else {}


def take(text: str) -> tuple[str, Notes]:
    """The text with blank lines where its notes and their heading stood, and those notes."""
    rows, notes = text.split("\n"), Notes()
    works, label = _list_of_works(rows), ""
    for n, row in enumerate(rows):
        if found := works.get(n) or _NOTE.fullmatch(row):
            label = (found[1] or found[2]).casefold()
            notes[label], rows[n] = found[found.lastindex or 0], ""
            above = next((m for m in range(n - 1, max(n - 4, -1), -1) if rows[m].strip()), n)
            if n in works and (lines.HEADING.match(rows[above]) or len(rows[above].split()) < 4):
                rows[above] = ""
        elif label and len(notes[label]) < _LONGEST and _GOES_ON.match(row):
            notes[label], rows[n] = f"{notes[label].strip()} {row.strip()}", ""
        else:
            label = ""
    return "\n".join(rows), {label: markup.unescape(x.strip()) for label, x in notes.items()}


def _meant(marker: re.Match[str], notes: Notes) -> list[str]:
    said = (marker[marker.lastindex or 0] or "").translate(_RAISED).casefold()
    labels: list[str] = []
    for part in re.split(r" ?[,;] ?", said):
        run = re.fullmatch(r"(\d{1,3}) ?[–-] ?(\d{1,3})", part)
        labels += [str(n) for n in range(int(run[1]), int(run[2]) + 1)] if run else [part]
    return [notes[x] for x in labels] if all(label in notes for label in labels) else []


def _unlinked(source: str) -> str:
    def plain(link: re.Match[str]) -> str:
        words, target = link[1].replace("\\", ""), link[2]
        is_named = " " in words and URL.match(target)
        return f"{words}, {target}" if is_named else target

    name, quote = sources.split(source)
    plainer = re.sub(r"<(https?://[^\s<>]+)>", r"\1", _LINK.sub(plain, name))
    return source if plainer == name else sources.joined(plainer, quote)


def _whole(source: str, notes: Notes) -> list[str]:
    """A source that is only markers, or a number, stands for their notes."""
    name, quote = sources.split(source)
    markers = list(_MARKER.finditer(f"[{name}]" if name.isdecimal() else name))
    if not markers or (letters(_MARKER.sub("", name)) and not name.isdecimal()):
        works = _meant(markers[0], notes) if markers and not markers[0].start() else []
        if len(works) != 1 or URL.search(name):
            return [source]
        return [sources.joined(f"{name[markers[0].end() :].strip(' :')}, {works[0]}", quote)]
    works = [work for each in markers for work in _meant(each, notes) or [each[0].strip()]]
    if len(works) == 1 and quote:
        return [sources.joined(sources.split(works[0])[0], quote)]
    return works


def _apart(source: str) -> list[str]:
    """Several files or addresses on one line are several sources."""
    parts = re.split(r"[;,] (?:and )?| and ", source)
    files = [next(sources.files(part), None) for part in parts]
    named = [
        bool(URL.match(part) or (x and " " not in x.file and sources.is_surely_a_file(x)))
        for part, x in zip(parts, files, strict=True)
    ]
    return parts if all(named) and not sources.split(source)[1] else [source]


def _is_a_source(text: str) -> bool:
    name = sources.split(text)[0]
    file = next(sources.files(name), None)
    is_file = file and " " not in file.file and sources.is_surely_a_file(file)
    return bool(is_file or not letters(_LINK.sub("", name)))


def _by_the_provider(item: Observation, cited: Cited) -> Iterator[str]:
    said = letters(item.claim)
    for passage, addresses in cited.items():
        words = letters(passage)
        is_long = min(len(words), len(said)) >= _SHORTEST_PASSAGE
        if is_long and (words in said or said in words):
            yield from addresses


def _sourced(item: Observation, notes: Notes, cited: Cited) -> Observation:
    claim, *given = _LABELLED.split(item.claim)
    given += item.sources

    def aside(found: re.Match[str]) -> str:
        if not (letters(found[1]) and _is_a_source(found[1])):
            return found[0]
        links = [link[0] for link in _LINK.finditer(found[1])]
        given.extend(links or [found[1]])
        return ""

    def link(found: re.Match[str]) -> str:
        given.append(found[0])
        return found[1] if re.search(r"[^\W\d]", found[1]) else ""

    def marker(found: re.Match[str]) -> str:
        is_code = found.string.count("`", max(0, found.start() - _LONGEST), found.start()) % 2
        works = [] if is_code else _meant(found, notes)
        given.extend(works)
        return (found["space"] or "") + (found["words"] or "") if works else found[0]

    claim = _MARKER.sub(marker, _LINK.sub(link, _ASIDE.sub(aside, claim)))
    works = dict.fromkeys(work for each in dict.fromkeys(given) for work in _whole(each, notes))
    whole = [source for work in works for source in _apart(_unlinked(work))]
    known = {sources.document(sources.split(each)[0]) for each in whole}
    whole += [x for x in _by_the_provider(item, cited) if sources.document(x) not in known]
    titled = {each.rpartition(", ")[2] for each in whole if ", " in each}
    kept = (each for each in whole if not (each in titled and URL.match(each)))
    return item.but(
        claim=claim if letters(claim) else item.claim, sources=tuple(dict.fromkeys(kept))
    )


def resolved(opinion: Opinion, notes: Notes, cited: Cited, *, is_research: bool) -> Opinion:
    """The answer's own notes go before the provider's. They are all kept, as its evidence."""
    items = opinion.observations
    if is_research and not items:
        items = tuple(Observation(claim=line) for line in opinion.ungraded)
    if not (items or notes):
        return opinion
    listed = {x.strip("[]"): each[0] for x, each in cited.items() if re.fullmatch(r"\[\d+\]", x)}
    known = listed | take("\n".join(opinion.evidence))[1] | notes
    found = tuple(_sourced(item, known, cited) for item in items)
    if found != items:
        ungraded = opinion.ungraded if opinion.observations else ()
        opinion = opinion.but(observations=found, ungraded=ungraded)
    elif not notes:
        return opinion
    evidence = (*opinion.evidence, *(f"[{x}] {_unlinked(note)}" for x, note in notes.items()))
    return normal.opinion(opinion.but(evidence=evidence))
