"""This module checks the launches that the stages want, and turns them into one `Spend`.

They need an export, a request that makes sense, a prompt that fits (`fitting`) and money
(`budget`). `engine/actions.py` then records the spend, and sends the calls.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from councild.council import keys
from councild.council.hearing import Hearing
from councild.council.jobs import budget, fitting
from councild.council.outcomes import report
from councild.council.seats import roster
from councild.council.state import Agenda, Council, Pause
from councild.model.material import Material
from councild.model.plan import Archive, Export, IdentifyCode, Launch, WritePage
from councild.model.report import Question
from councild.model.request import Mode
from councild.model.session import QUESTIONS, Amendment

MOST_QUESTIONS = 3
FULL_PACK = 500_000  # Characters.
_WAIT = "Wait: I will edit CONTEXT.md"


@dataclass(frozen=True)
class _Edit:
    """What ticking a box does to the request."""

    drop: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    mode: Mode | None = None
    keep_diff: bool = True

    def on(self, before: Amendment) -> Amendment:
        return Amendment(
            mode=self.mode or before.mode,
            artifacts=(*(name for name in before.artifacts if name not in self.drop), *self.add),
            diff=before.diff if self.keep_diff else None,
        )


_Choices = dict[str, _Edit | None]


def _room(council: Council) -> int:
    """One pack serves every seat, so the smallest window decides, with space left to answer."""
    seats = (member for seat in council.roster.seats for member in seat.members or (seat,))
    profiles = (council.snapshot.profiles.get(seat.runtime) for seat in seats)
    return min(
        [FULL_PACK, *(fitting.pack_room(council, p, p.window) for p in profiles if p and p.window)]
    )


def _obstacles(council: Council, material: Material) -> Iterator[tuple[str, _Choices]]:
    """Why the council cannot sensibly start, and what each answer would make of the request."""
    request = council.request
    if not request.question and not council.mode.whole_project:
        review = _Edit(mode="review")
        yield "CONTEXT.md asks no question.", {_WAIT: None, "Review the project instead": review}
    for name, near in material.missing.items():
        choices: _Choices = {f"Use {near} for {name}": _Edit((name,), (near,))} if near else {}
        choices[f"Wait: I will put {name} right"] = None
        choices[f"Go ahead without {name}"] = _Edit((name,))
        yield f"The artifact {name} does not exist.", choices
    if not material.empty or material.missing:
        return
    if request.diff or request.artifacts:
        what = f"has changed since {request.diff}" if request.diff else "named may be shown"
        if request.diff and material.partial:
            what = f"that {what} may be shown, such as {material.omitted[0].name}"
        widen = _Edit(request.artifacts, keep_diff=False)
        yield f"Nothing {what}.", {_WAIT: None, "Go ahead with no diff or artifacts": widen}
    elif council.current.amendment is None:
        alone = {_WAIT: None, "Go ahead on the text of CONTEXT.md alone": _Edit()}
        yield "The project has no file to review.", alone


def _question(text: str, choices: _Choices) -> Question:
    idle = tuple(option for option, edit in choices.items() if edit is None)
    return Question(text=text, options=tuple(choices), waiting_options=idle)


def _ask(council: Council, hearing: Hearing, material: Material, agenda: Agenda) -> None:
    asked = list(_obstacles(council, material))[:MOST_QUESTIONS]
    if not asked:
        return
    request, snapshot = council.request, council.snapshot
    ticked = ([choices[o] for o in choices if o in snapshot.ticked] for _, choices in asked)
    if edits := [edits[0] for edits in ticked if len(edits) == 1 and edits[0]]:
        amendment = Amendment(mode=request.mode, artifacts=request.artifacts, diff=request.diff)
        for edit in edits:
            amendment = edit.on(amendment)
        seats = roster.choose(request.but(**dict(amendment)), snapshot)
        agenda.remember(amendment=amendment, roster=seats)
        agenda.actions.append(Archive(QUESTIONS))
        raise Pause("running", "A question was answered.")

    pause = Pause(
        "waiting",
        f"{asked[0][0]} Tick a box in {QUESTIONS}, or mend it and `councild run`.",
        tuple(_question(*each) for each in asked),
    )
    key = keys.questions(council.question, [text for text, _ in asked])
    if (page := council.pages.get(QUESTIONS)) is None:
        shown = report.interim(council, hearing, pause)
        agenda.actions.append(WritePage(council.seal(QUESTIONS, key), "questions", shown))
    elif not page.seal or page.seal.job != key:
        agenda.actions.append(Archive(QUESTIONS))
    raise pause


def _has_answers(council: Council) -> bool:
    """Whether any call on this question has given an answer, or still may."""
    ours = (a.result for a in council.snapshot.attempts if a.question == council.question)
    return bool(council.current.inherited) or any(not (result and result.fault) for result in ours)


def _export(council: Council, hearing: Hearing, agenda: Agenda) -> None:
    request, snapshot, current = council.request, council.snapshot, council.current
    if snapshot.obstacle:
        raise Pause("invalid", snapshot.obstacle)
    is_first = not any(attempt.question == council.question for attempt in snapshot.attempts)
    # One seat that is asked again sees today's code, but the verdict is still on the old.
    is_unseen = current.material.kind == "none" or not (current.concluded or _has_answers(council))
    names_the_code = council.is_about_code and (is_first or is_unseen)
    if names_the_code and snapshot.code_now:
        agenda.remember(reviewed=snapshot.code_now)
    if (material := snapshot.exports.get(council.export)) is None:
        agenda.actions += [IdentifyCode(request.artifacts, request.diff)] * names_the_code
        agenda.actions.append(
            Export(
                key=council.export,
                artifacts=request.artifacts,
                diff=request.diff,
                whole=council.mode.whole_project,
                room=_room(council),
                words=f"{request.question}\n{request.body}",
            )
        )
        raise Pause("running", "Exporting the project and scanning it for secrets.")
    if is_first:
        _ask(council, hearing, material, agenda)
    if any(launch.job.stage == "opinion" for launch in agenda.launches):
        agenda.remember(material=material.for_the_record())


def _fitted(council: Council, agenda: Agenda) -> list[Launch]:
    """A stand-in with a smaller window gets the start of the pack, and that becomes a doubt."""
    pack = council.snapshot.exports.get(council.export, Material())
    code = pack.size - pack.background.size  # To lose only the background is no doubt.
    launches = [fitting.fit(council, launch, pack.size) for launch in agenda.launches]
    cut = dict.fromkeys(council.current.cut_packs, True)
    cut |= {f"{x.job.key} {x.runtime}": (x.job.pack_limit or code) < code for x in launches}
    agenda.remember(cut_packs=tuple(name for name, is_cut in cut.items() if is_cut))
    return launches


def launch(council: Council, hearing: Hearing, agenda: Agenda) -> None:
    if not agenda.launches or agenda.actions or council.snapshot.settling:
        return
    if any(launch.job.sees in ("export", "pack") for launch in agenda.launches):
        _export(council, hearing, agenda)
    if QUESTIONS in council.pages and council.pages[QUESTIONS].ours:
        agenda.actions.append(Archive(QUESTIONS))
    budget.reserve(council, hearing, _fitted(council, agenda), agenda)
