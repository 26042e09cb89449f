"""This module makes what a seat is shown of the others' answers, with shorter forms of each."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from councild.council.outcomes.disputes import Dispute
from councild.council.state import Council
from councild.council.threads import recalling
from councild.council.transcript import Answer, Reply, Transcript, names, subject
from councild.model.base import clip, digest
from councild.model.case import Case
from councild.model.opinion import GRAVE, SEVERITIES
from councild.model.session import RESEARCH, Brevity, Exhibit, Page
from councild.model.sources import Source
from councild.model.thread import Thread

_Fields = dict[str, Any]

_WHOLE = (
    "point", "position", "choice", "scores", "verdict", "confidence", "values_split",
    "veto", "veto_finding", "veto_lifted",
    "severity", "file", "line", "quote_check", "reported_by", "endorsed_by",
    "stance", "mechanism", "standing", "earlier", "set_by_a_person",
)  # fmt: skip
# These outlast the rest of the prose.
_NAMING = ("summary", "title", "claim", "open_question", "about", "reason")
_LISTS = ("findings", "observations", "proposals")
_NAME = 160  # Characters.
_ROW = 100  # A list of remarks keeps one for each so many characters that a passage may have.


def shuffled(answers: Sequence[Answer], reader: str, question: str) -> list[Answer]:
    """The others, in an order of the reader's own.

    The council is shuffled once and each reader starts after its own place, so that no two readers
    see the same answer first.
    """
    order = sorted(answers, key=lambda answer: digest(question, answer.name))
    start = next((n for n, answer in enumerate(order) if answer.name == reader), -1)
    return [answer for answer in order[start + 1 :] + order[: start + 1] if answer.name != reader]


def _is_grave(entry: _Fields) -> bool:
    return "title" in entry and entry.get("severity") in GRAVE


def _gravity(entry: _Fields) -> int:
    return SEVERITIES.index(entry.get("severity", "INFO"))


def _brief(value: Any, brevity: Brevity) -> Any:
    """JSON with less prose and shorter lists, from which the least grave entries go first."""
    if isinstance(value, str):
        return brevity.length and clip(value, brevity.length)
    if isinstance(value, list | tuple) and all(isinstance(entry, str) for entry in value):
        kept = [clip(entry, brevity.length) for entry in value[: brevity.length // _ROW]]
        return kept and kept + [f"[… {len(value) - len(kept)} more]"] * (len(kept) < len(value))
    if isinstance(value, list | tuple):
        grave = [entry for entry in value if _is_grave(entry)]
        rest = sorted((entry for entry in value if not _is_grave(entry)), key=_gravity)
        kept = [*grave, *filter(None, (_brief(entry, brevity) for entry in rest[: brevity.count]))]
        more = len(value) - len(kept)
        return [*kept, f"[… {more} more]"] if more else kept
    if not isinstance(value, dict):
        return value
    fields = {}
    for key, said in value.items():
        if key in _WHOLE:
            fields[key] = said
        elif key in _NAMING and brevity.count:
            fields[key] = clip(said, max(brevity.length, _NAME))
        elif less := _brief(said, brevity):
            fields[key] = less
    return fields


def _json(value: object, brevity: Brevity | None = None) -> str:
    return json.dumps(_brief(value, brevity) if brevity else value, ensure_ascii=False)


def _items(answer: Answer) -> Iterator[tuple[str, _Fields]]:
    for kind in _LISTS:
        for item in getattr(answer.opinion, kind):
            if getattr(item, "withdrawn", False):
                continue
            entry = item.model_dump(exclude_defaults=True, exclude={"id", "domains", "original"})
            if kind == "findings" and (checked := answer.checked(item)).status != "none":
                entry |= {"quote_check": checked.status}
            yield kind, {"point": answer.point(item), **entry}


def _fields(answer: Answer, so_far: Transcript | None) -> _Fields:
    """An answer with no trace of its author, and a point for everything that can be challenged.

    What its author has added in the debate `so_far` is part of it, so each seat appears once.
    """
    opinion = answer.opinion
    shown = {"point": answer.point()} if answer.stance else {}
    hidden = {"responses", "original", "not_findings", *_LISTS}
    body = opinion.model_dump(exclude_defaults=True, exclude=hidden)
    if answer.stance and opinion.assumptions:
        body["assumptions"] = [{"point": answer.point(x), "claim": x} for x in opinion.assumptions]
    own = [x for x in so_far.authors if x.name == answer.name] if so_far else [answer]
    for kind, entry in (pair for each in own for pair in _items(each)):
        body.setdefault(kind, []).append(entry)
    if so_far and (latest := so_far.latest(answer)).stage == "revision":
        said = {"summary", "evidence", "would_change"}
        body["latest_reply"] = latest.opinion.model_dump(include=said, exclude_defaults=True)
    if "veto_finding" in body:  # It reads best after the findings.
        body["veto_finding"] = body.pop("veto_finding")
    return shown | body


def _briefly(fields: _Fields, repeated: Collection[str], brevity: Brevity) -> str:
    """`repeated` are the titles of grave findings that an earlier exhibit tells in full."""
    if brevity.once and repeated:
        findings = [
            {key: f[key] for key in f if key in (*_WHOLE, "title")} if f["title"] in repeated else f
            for f in fields.get("findings", ())
        ]
        fields = fields | {"findings": findings}
    return _json(fields, brevity)


def repeats(case: Case, answers: Iterable[Answer]) -> dict[str, set[str]]:
    """By seat: the titles of its grave findings that were merged with an earlier answer's."""
    place = {name: n for n, name in enumerate(names(answers))}
    found: dict[str, set[str]] = {}
    for finding in case.findings:
        told = [x for x in finding.source_findings if x.bridge in place and x.severity in GRAVE]
        first = min((place[x.bridge] for x in told), default=0)
        for source in (x for x in told if place[x.bridge] > first):
            found.setdefault(source.bridge, set()).add(source.title)
    return found


def unsigned(
    label: str,
    answer: Answer,
    repeated: Collection[str] = (),
    *,
    so_far: Transcript | None = None,
    spared: bool = False,
) -> Exhibit:
    fields = _fields(answer, so_far)
    return Exhibit(label, _json(fields), partial(_briefly, fields, repeated), spared)


def own(ballot: Answer) -> Exhibit:
    """As much of a seat's own answer as keeps it from saying the same again."""
    opinion = ballot.opinion
    fields = opinion.model_dump(
        include={"position", "choice", "verdict", "veto"}, exclude_defaults=True
    )
    fields |= {"raised": [{"point": ballot.point(x), "about": subject(x)} for x in ballot.items]}
    fields |= {"recommendations": opinion.recommendations}
    return listed("Your own answer, in brief", {key: x for key, x in fields.items() if x})


def listed(label: str, value: object, *, spared: bool = False) -> Exhibit:
    return Exhibit(label, _json(value), partial(_json, value), spared)


def file(
    label: str, page: Page, repeated: Collection[str] = (), *, spared: bool = False
) -> Exhibit:
    """A councillor's file as it was written or, in brief, what was read from it."""
    opinion = page.reading.opinion
    standing = tuple(f.but(original="") for f in opinion.findings if not f.withdrawn)
    fields = opinion.but(findings=standing).model_dump(exclude_defaults=True, exclude={"original"})
    return Exhibit(label, page.text, partial(_briefly, fields, repeated), spared)


def prose(label: str, text: str, *, whole: int = 0, spared: bool = False) -> Exhibit:
    """Text that is cut from its end, though never within its first `whole` characters."""

    def briefly(brevity: Brevity) -> str:
        return clip(text, whole + brevity.length) if whole or brevity.length else ""

    return Exhibit(label, text, briefly, spared)


def earlier_claims(thread: Thread, words: str) -> list[Exhibit]:
    items, left_out = recalling.relevant(thread, words)
    label = "What earlier sittings found, and left open"
    label += f" ({left_out} less relevant items are left out)" if left_out else ""
    return [listed(label, items)] if items else []


def material(council: Council) -> tuple[Exhibit, ...]:
    """What every call is shown beside the request and the pack."""
    shown = [prose(note.label, note.text) for note in council.snapshot.background]
    if research := council.pages.get(RESEARCH):
        shown.append(prose("Research gathered for this council", research.text))
    if thread := council.current.earlier:
        shown += earlier_claims(thread, council.request.body)
    if (reviewed := council.current.reviewed) and reviewed.fresh:
        runs = {name: [f"{a}-{b}" for a, b in each[:20]] for name, each in reviewed.fresh.items()}
        shown.append(listed("Lines that are new since the last review of this code", runs))
    if clarified := council.current.clarified:
        said = "\n".join(f"{question} {answer}" for question, answer in clarified.items())
        shown.insert(0, Exhibit("What the asker added, when asked", said))
    return tuple(replace(exhibit, shared=True) for exhibit in shown)


def anonymous(
    case: Case, answers: Sequence[Answer], so_far: Transcript | None = None
) -> tuple[Exhibit, ...]:
    again = repeats(case, answers)
    return tuple(
        unsigned(f"Answer {n}", answer, again.get(answer.name, ()), so_far=so_far)
        for n, answer in enumerate(answers, 1)
    )


def _excerpt(label: str, text: str, *, grave: bool) -> Exhibit:
    """Half of the code would mislead, so it is there or it is not."""
    return Exhibit(label, text, lambda brevity: text * (len(text) <= brevity.length), grave)


def source(answers: Iterable[Answer]) -> tuple[Exhibit, ...]:
    """The lines around each finding, which the pack may not hold."""
    cited = [pair for answer in answers for pair in answer.evidence.items() if pair[1].excerpt]
    cited = [pair for pair in cited if not isinstance(pair[0], Source)]  # It has its quote.
    cited.sort(key=lambda pair: getattr(pair[0], "severity", None) not in GRAVE)
    shown: dict[str, Exhibit] = {}
    covered: set[tuple[str, int | None]] = set()
    for said, found in cited:
        if (found.file, found.line) not in covered:
            first, text = found.excerpt_line or 1, found.excerpt.lstrip()
            blank = found.excerpt.count("\n") - text.count("\n")  # A prompt leaves these lines out.
            label = f"{found.file}, from line {first + blank}"
            covered |= {(found.file, first + n) for n in range(found.excerpt.count("\n") + 1)}
            is_grave = getattr(said, "severity", None) in GRAVE
            shown[label] = _excerpt(label, found.excerpt, grave=is_grave)
    return tuple(shown[label] for label in sorted(shown))


def _said(reply: Reply) -> _Fields:
    fields = reply.response.model_dump(exclude_defaults=True, exclude={"point"})
    checked = reply.answer.checked(reply.response).status
    return fields | ({"quote_check": checked} if checked != "none" else {})


def in_dispute(seat: str, disputes: Iterable[Dispute]) -> tuple[Exhibit, ...]:
    """The named points that this seat holds or has challenged, with what was said on each."""
    held, challenged = [], []
    for each in (x for x in disputes if seat in x.seats and x.holders and not x.is_vote):
        point = each.holders.get(seat) or next(iter(each.holders.values()))
        entry: _Fields = {"point": point, "about": each.subject}
        if seat in each.holders:
            held.append(entry | {"challenges": [_said(reply) for reply in each.objections]})
        elif each.defences:
            own = [_said(reply) for reply in each.objections if reply.answer.name == seat]
            challenged.append(entry | {"you_said": own, "defence": [*map(_said, each.defences)]})
    lists = {"Challenges to your answer": held, "Answers to your challenges": challenged}
    return tuple(listed(label, said, spared=True) for label, said in lists.items() if said)


def replies(transcript: Transcript) -> Iterator[Exhibit]:
    """The debate for the chair, with each point under its subject and its author's name."""
    about = {
        point: (author.name, subject(claim) if claim else author.stance)
        for author, claim, point in transcript.points()
    }
    for reply in transcript.debate:
        fields = reply.opinion.model_dump(exclude_defaults=True, exclude={"responses", "gradings"})
        if reply.stage == "revision":  # The ballot has these as they now stand.
            fields = {
                key: x for key, x in fields.items() if key not in ("assumptions", "conditions")
            }
        for response in reply.opinion.responses:
            seat, title = about.get(response.point, ("", "a point that was since given up"))
            said = {"about": title, "raised_by": seat} | _said(Reply(reply, response))
            fields.setdefault("responses", []).append(said)
        yield listed(f"{reply.name}, in {reply.round}", fields)


def standing(case: Case) -> Exhibit:
    """The case as code has computed it."""
    lines = [f"{case.headline}. {case.grounds}"]
    lines += [f"{stance}: {', '.join(seats)}" for stance, seats in case.tally.items()]
    lines += [f"Since the last sitting: {case.progress}."] * bool(case.progress)
    lines += [f"Condition, set by {each.seats[0]}: {each.text}" for each in case.conditions]
    lines += [f"Doubt: {doubt.text} Remedy: {doubt.remedy}" for doubt in case.doubts]
    rest: list[str] = []
    for finding in (*case.findings, *case.withdrawn_findings):
        notes = [finding.state, f"by {', '.join(finding.confirmed_by)}"]
        notes += [f"{finding.standing} in this thread"] * bool(case.progress)
        notes += [f"quote {finding.evidence_status}"] * (finding.evidence_status != "none")
        notes += ["agreed only on shared context: scrutinise it"] * finding.shared_cli_path
        notes += [f"likelihood {finding.likelihood} of 9"] * (finding.likelihood is not None)
        notes += ["less likely: do not lead with it"] * (not finding.leading)
        line = f"{finding.id} {finding.severity} {finding.title} ({'; '.join(notes)})"
        (lines if finding.severity in GRAVE else rest).append(line)
    rest += [f"{p.id} {p.state}: {p.title} (by {', '.join(p.authors)})" for p in case.proposals]
    seen = (o for o in (*case.observations, *case.superseded_observations) if o.rechecked)
    for o in seen:
        checks = "; ".join(f"{x.source} ({x.status})" for x in o.source_checks[:5]) or "none"
        rest.append(
            f"{o.key} ({o.standing}, {o.confidence} confidence) {o.claim} Sources: {checks}"
        )
    for each in (*case.fixed_findings, *case.dismissed_findings):
        rest.append(f"{each.severity} {each.title} ({each.standing}: {each.standing_note})")

    def briefly(brevity: Brevity) -> str:
        kept = [clip(line, max(brevity.length, 2 * _NAME)) for line in rest[: 5 * brevity.count]]
        more = len(rest) - len(kept)
        return "\n".join([*lines, *kept, *[f"[… {more} more]"] * bool(more)])

    label = "The standing of the case, computed by code"
    return Exhibit(label, "\n".join([*lines, *rest]), briefly, spared=True)
