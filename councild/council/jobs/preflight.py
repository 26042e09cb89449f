"""What comes between wanting a launch and making it: an export, a sensible scope, a fit, money."""

from collections.abc import Iterator
from dataclasses import dataclass

from councild.council.jobs import budget, fitting
from councild.council.outcomes import report
from councild.council.sitting import Pause, Sitting
from councild.model.material import Material
from councild.model.plan import Archive, Export, IdentifyCode, WritePage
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


def _room(s: Sitting) -> int:
    """One pack serves every seat, so the smallest window decides, with space left to answer."""
    seats = (member for seat in s.roster.seats for member in seat.members or (seat,))
    profiles = (s.snapshot.profiles.get(seat.runtime) for seat in seats)
    return min(
        [FULL_PACK, *(fitting.pack_room(s, p, p.window) for p in profiles if p and p.window)]
    )


def _doubts(s: Sitting, material: Material) -> Iterator[tuple[str, _Choices]]:
    """Why the council cannot sensibly start, and what each answer would make of the request."""
    request = s.request
    if not request.question and not s.mode.whole_project:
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
    elif s.current.amendment is None:
        alone = {_WAIT: None, "Go ahead on the text of CONTEXT.md alone": _Edit()}
        yield "The project has no file to review.", alone


def _ask(s: Sitting, material: Material) -> None:
    doubts = list(_doubts(s, material))[:MOST_QUESTIONS]
    if not doubts:
        return
    ticked = ([choices[o] for o in choices if o in s.snapshot.ticked] for _, choices in doubts)
    if edits := [edits[0] for edits in ticked if len(edits) == 1 and edits[0]]:
        request = s.request
        amendment = Amendment(mode=request.mode, artifacts=request.artifacts, diff=request.diff)
        for edit in edits:
            amendment = edit.on(amendment)
        s.remember(amendment=amendment, roster=None)
        s.actions.append(Archive(QUESTIONS))
        raise Pause("running", "A question was answered.")
    s.questions = tuple(
        Question(text=text, options=tuple(c), waiting_options=tuple(o for o in c if not c[o]))
        for text, c in doubts
    )
    pause = Pause(
        "waiting", f"{doubts[0][0]} Tick a box in {QUESTIONS}, or mend it and `councild run`."
    )
    key, page = s.key([text for text, _ in doubts]), s.pages.get(QUESTIONS)
    if page is None:
        asking = report.build(s, pause.status, pause.reason)
        s.actions.append(WritePage(s.seal(QUESTIONS, key), "questions", asking))
    elif not page.seal or page.seal.job != key:
        s.actions.append(Archive(QUESTIONS))
    raise pause


def _has_answers(s: Sitting) -> bool:
    """Whether any call on this question has given an answer, or still may."""
    ours = (a.result for a in s.snapshot.attempts if a.question == s.question_key)
    return bool(s.current.inherited) or any(not (result and result.fault) for result in ours)


def _export(s: Sitting) -> None:
    request, material = s.request, s.snapshot.exports.get(s.export)
    if s.snapshot.obstacle:
        raise Pause("invalid", s.snapshot.obstacle)
    is_first = not any(attempt.question == s.question_key for attempt in s.snapshot.attempts)
    # One seat that is asked again sees today's code, but the verdict is still on the old.
    is_unseen = s.current.material.kind == "none" or not (s.current.concluded or _has_answers(s))
    names_the_code = s.is_about_code and (is_first or is_unseen)
    if names_the_code and s.snapshot.code_now:
        s.remember(reviewed=s.snapshot.code_now)
    if material is None:
        s.actions += [IdentifyCode(request.artifacts, request.diff)] * names_the_code
        s.actions.append(
            Export(
                key=s.export,
                artifacts=request.artifacts,
                diff=request.diff,
                whole=s.mode.whole_project,
                room=_room(s),
            )
        )
        raise Pause("running", "Exporting the project and scanning it for secrets.")
    if is_first:
        _ask(s, material)
    if any(launch.job.stage == "opinion" for launch in s.launches):
        s.remember(material=material)


def _fit(s: Sitting) -> None:
    """A stand-in with a smaller window gets the start of the pack, and that becomes a doubt."""
    pack = s.snapshot.exports.get(s.export, Material()).size
    s.launches = [fitting.fit(s, launch, pack) for launch in s.launches]
    cut = dict.fromkeys(s.current.cut_packs, True)
    cut |= {f"{x.job.key} {x.runtime}": x.job.pack_limit is not None for x in s.launches}
    s.remember(cut_packs=tuple(name for name, is_cut in cut.items() if is_cut))


def launch(s: Sitting) -> None:
    """Turn the launches that the stages want into one recorded spend."""
    if not s.launches or s.actions or s.snapshot.settling:
        return
    if any(launch.job.sees in ("export", "pack") for launch in s.launches):
        _export(s)
    if QUESTIONS in s.pages and s.pages[QUESTIONS].ours:
        s.actions.append(Archive(QUESTIONS))
    _fit(s)
    if spend := budget.reserve(s):
        s.actions.append(spend)
