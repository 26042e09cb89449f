"""This module words the report's warnings: what a reader should know, though it changes nothing."""

from collections.abc import Iterator

from councild.council.hearing import Hearing
from councild.council.jobs import budget, fidelity
from councild.council.outcomes import veto
from councild.council.state import Council
from councild.council.transcript import names
from councild.model.base import some
from councild.model.case import Case
from councild.model.material import IMAGE, Material
from councild.model.opinion import GRAVE
from councild.model.report import Report
from councild.model.session import CONTEXT


def warnings(council: Council, hearing: Hearing, report: Report) -> Iterator[str]:
    if report.single_model and hearing.opinions.quorum.met:
        model = next(iter(report.models_used), report.runtimes_used[0])
        yield f"Single-model council: every opinion is from {model}. Agreement proves little."
    profiles = council.snapshot.profiles
    if any(v.runtime in profiles and profiles[v.runtime].is_small for v in hearing.ballots):
        yield "Small-model council: an embedded model took part. Check what it says."
    for seat in report.seats:
        if seat.older_than_question:
            yield f"{seat.file} is older than the question: it was written before the last change."
        if seat.fallback_from:
            yield f"{seat.name} fell back from {seat.fallback_from} to {seat.runtime}."
        if seat.degraded:
            yield f"The bridge {seat.name} is degraded: only one of its members answered."
        if seat.bridge_status == "HALTED":
            yield f"The bridge {seat.name} needs a person, and was skipped."
    yield from _unheeded(council, hearing, report)
    yield from budget.assumptions(council)
    yield from _images(council)
    if council.current.material.partial and not any(
        doubt.kind == "unseen" for doubt in report.doubts
    ):
        yield _left_out(council.current.material)
    if (earlier := council.current.earlier) and not earlier.is_trusted:
        yield (
            f"The change under review brought {council.request.follows}, so it clears nothing: "
            "its open findings are carried on, and all of the change was reviewed."
        )
    if council.request.fallback:
        yield "Fallback mode: there is one bridge, in place of a council of councils."


def _images(council: Council) -> Iterator[str]:
    material, marker = council.current.material, f"[REDACTED:{IMAGE}]"
    texts = {CONTEXT: council.request.body + council.request.leading}
    texts |= {path: page.text for path, page in council.pages.items() if not page.ours}
    places = [path for path, text in texts.items() if marker in text]
    if material.kind != "none" and (found := material.redactions.get(IMAGE)):
        places.append(f"the project ({found})")
    if places:
        yield f"Embedded images are left out of prompts: those in {some(places)}."


def _left_out(material: Material) -> str:
    missed = some([each.name for each in material.omitted])
    return f"Partial coverage: the pack does not hold everything ({missed}). See TRANSPARENCY.md."


def _unheeded(council: Council, hearing: Hearing, case: Case) -> Iterator[str]:
    """What a seat said that the rules gave no effect, and that a reader should still know."""
    for answer in hearing.ballots:
        opinion, file = answer.opinion, answer.page.path
        if opinion.verdict == "PASS" and any(
            answer.name in finding.confirmed_by
            and finding.severity in GRAVE
            and finding.raised_in == answer.round
            for finding in case.findings
        ):
            yield f"{answer.name} says PASS, but its own critical or high finding overrules that."
        for each in (x for x in (answer, *answer.members) if x.opinion.veto and not x.seat.veto):
            yield f"{each.name} holds no veto, but objects: {each.opinion.veto}"
        if opinion.veto and veto.has_fallen(answer, case):
            yield f"The veto by {answer.name} fell with the finding that it named."
        if hearing.debate and answer.name in hearing.debate.unwritten:
            yield f"{answer.name} moved to {answer.stance} in debate, which {file} does not show."
    for name, files in hearing.debate.undermined.items() if hearing.debate else ():
        again = f"`councild rerun {council.snapshot.name} --seat {name} --note TEXT` asks it again"
        yield f"{name} changed its vote after reading {some(files)}, which has changed. {again}."
    for name in (name for name in names(hearing.ballots) if name in hearing.opinions.vetoes):
        yield f"The veto by {name} stands until its file says `Veto: lifted`."
    for file, state in hearing.transcriptions.states.items():
        if state.answer:
            by = state.answer.model or state.answer.runtime
            yield f"{file} counts as {by} transcribed it in {state.path}, which you may edit."
            for title in fidelity.set_aside(
                council.snapshot.pages[file].reading, state.answer.opinion
            ):
                yield f"{state.path} holds that this is no finding: {title[:200]}"
        elif state.reason and not state.active:
            yield f"{file} could not be transcribed: {state.reason}"
