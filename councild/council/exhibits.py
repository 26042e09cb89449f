"""What a seat is shown of the others' answers."""

import json
from collections.abc import Iterable, Sequence

from councild.council.transcript import Transcript, Voice, subject
from councild.model.base import digest
from councild.model.report import Case
from councild.model.session import Exhibit


def shuffled(voices: Sequence[Voice], reader: str, question: str) -> list[Voice]:
    """The others, in an order of the reader's own.

    The council is shuffled once and each reader starts after its own place, so that no two readers
    see the same answer first.
    """
    order = sorted(voices, key=lambda voice: digest(question, voice.name))
    start = next((n for n, voice in enumerate(order) if voice.name == reader), -1)
    return [voice for voice in order[start + 1 :] + order[: start + 1] if voice.name != reader]


def answer(voice: Voice) -> str:
    """An answer with no trace of its author, and a point for everything that can be challenged."""
    opinion = voice.opinion
    shown = {"point": voice.point()} if voice.stance else {}
    lists = {"findings", "proposals", "observations"}
    body = opinion.model_dump(
        exclude_defaults=True, exclude={"responses", "original", "not_findings", *lists}
    )
    for kind in sorted(lists):
        for item in getattr(opinion, kind):
            if getattr(item, "withdrawn", False):
                continue
            entry = item.model_dump(exclude_defaults=True, exclude={"id", "domains", "original"})
            if kind == "findings" and (checked := voice.checked(item)).status != "none":
                entry |= {"quote_check": checked.status}
            body.setdefault(kind, []).append({"point": voice.point(item), **entry})
    if "veto_finding" in body:  # It reads best after the findings.
        body["veto_finding"] = body.pop("veto_finding")
    return json.dumps(shown | body, ensure_ascii=False)


def anonymous(voices: Iterable[Voice]) -> tuple[Exhibit, ...]:
    return tuple(Exhibit(f"Answer {n}", answer(voice)) for n, voice in enumerate(voices, 1))


def source(voices: Iterable[Voice]) -> tuple[Exhibit, ...]:
    """The lines around each finding, which is all of the pack that a debate needs."""
    excerpts = {
        f"{checked.file}, from line {checked.excerpt_line}": checked.excerpt
        for voice in voices
        for checked in voice.evidence.values()
        if checked.excerpt
    }
    return tuple(Exhibit(label, text) for label, text in sorted(excerpts.items()))


def objections(transcript: Transcript, seat: str) -> tuple[Exhibit, ...]:
    """What has been said against one seat's points."""
    said = [
        {
            "point": voice.point(item),
            "about": subject(item) if item else voice.stance,
            **reply.response.model_dump(exclude_defaults=True, exclude={"point"}),
        }
        for voice, item, reply in transcript.challenges()
        if voice.name == seat and reply.voice.name != seat and reply.objects
    ]
    text = json.dumps(said, ensure_ascii=False)
    return (Exhibit("Challenges to your answer", text),) if said else ()


def standing(case: Case) -> Exhibit:
    """The case as code has computed it."""
    lines = [f"{case.headline}. {case.grounds}"]
    lines += [f"{stance}: {', '.join(seats)}" for stance, seats in case.tally.items()]
    lines += [f"Doubt: {doubt.text} Remedy: {doubt.remedy}" for doubt in case.doubts]
    for finding in (*case.findings, *case.withdrawn_findings):
        notes = [finding.state, f"by {', '.join(finding.confirmed_by)}"]
        notes += [f"quote {finding.evidence_status}"] * (finding.evidence_status != "none")
        notes += ["agreed only on shared context: scrutinise it"] * finding.shared_cli_path
        lines.append(f"{finding.id} {finding.severity} {finding.title} ({'; '.join(notes)})")
    lines += [f"{p.id} {p.state}: {p.title} (by {', '.join(p.authors)})" for p in case.proposals]
    lines += [f"{o.id} ({o.confidence} confidence) {o.claim}" for o in case.observations]
    return Exhibit("The standing of the case, computed by code", "\n".join(lines))
