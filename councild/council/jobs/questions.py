"""This module asks a person before the council starts, with boxes to tick in QUESTIONS.md.

It asks about a request that cannot be carried out, and puts the chair's questions on a vague one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from councild.council import keys
from councild.council.hearing import Hearing
from councild.council.outcomes import report
from councild.council.seats import roster
from councild.council.seats.frames import MOST_QUESTIONS
from councild.council.state import Agenda, Council, Pause
from councild.model.base import count, some
from councild.model.material import Material
from councild.model.opinion import Clarification
from councild.model.plan import Archive, WritePage
from councild.model.report import Question
from councild.model.request import Mode
from councild.model.session import QUESTIONS, Amendment

_NAMED = 10  # Documents whose trouble a question tells.
_WAIT = "Wait: I will edit CONTEXT.md"


@dataclass(frozen=True)
class _Edit:
    """What ticking a box does to the request."""

    drop: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    mode: Mode | None = None
    keep_diff: bool = True
    without: tuple[str, ...] = ()  # Documents that give no text.

    def on(self, before: Amendment) -> Amendment:
        return Amendment(
            mode=self.mode or before.mode,
            artifacts=(*(name for name in before.artifacts if name not in self.drop), *self.add),
            diff=before.diff if self.keep_diff else None,
        )


_Choices = dict[str, _Edit | None]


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
    unread = [name for name in material.unreadable if name not in council.current.done_without]
    if unread:
        told = [f"{name} cannot be read: {material.unreadable[name]}." for name in unread[:_NAMED]]
        more = [f"Nor can {count(len(unread) - _NAMED, 'more document')}."] * bool(unread[_NAMED:])
        # With no artifact left, a review would be of the whole project.
        is_all = council.mode.whole_project and not {*request.artifacts} - {*unread}
        go_on = _Edit(drop=() if is_all else tuple(unread), without=tuple(unread))
        them = some(unread)
        yield (
            " ".join(told + more),
            {f"Wait: I will put {them} right": None, f"Go ahead without {them}": go_on},
        )
    if not material.empty or material.missing or unread:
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


def _put(council: Council, hearing: Hearing, pause: Pause, agenda: Agenda) -> Pause:
    key = keys.questions(council.question, [question.text for question in pause.questions])
    if (page := council.pages.get(QUESTIONS)) is None:
        shown = report.interim(council, hearing, pause)
        agenda.actions.append(WritePage(council.seal(QUESTIONS, key), "questions", shown))
    elif not page.seal or page.seal.job != key:
        agenda.actions.append(Archive(QUESTIONS))
    return pause


def _answered(agenda: Agenda) -> Pause:
    agenda.actions.append(Archive(QUESTIONS))
    return Pause("running", "A question was answered.")


def about_material(
    council: Council, hearing: Hearing, material: Material, agenda: Agenda
) -> Pause | None:
    asked = list(_obstacles(council, material))[:MOST_QUESTIONS]
    if not asked:
        return None
    request, snapshot = council.request, council.snapshot
    ticked = ([choices[o] for o in choices if o in snapshot.ticked] for _, choices in asked)
    if edits := [edits[0] for edits in ticked if len(edits) == 1 and edits[0]]:
        amendment = Amendment(mode=request.mode, artifacts=request.artifacts, diff=request.diff)
        for edit in edits:
            amendment = edit.on(amendment)
        seats = roster.choose(request.but(**dict(amendment)), snapshot)
        without = (*council.current.done_without, *(x for edit in edits for x in edit.without))
        agenda.remember(amendment=amendment, roster=seats, done_without=without)
        return _answered(agenda)
    reason = f"{asked[0][0]} Tick a box in {QUESTIONS}, or mend it and `councild run`."
    questions = tuple(_question(*each) for each in asked)
    return _put(council, hearing, Pause("waiting", reason, questions), agenda)


def _label(option: str) -> str:
    return option.partition(":")[0]


def to_clarify(
    council: Council, hearing: Hearing, asked: Sequence[Clarification], agenda: Agenda
) -> Pause:
    """Each question needs a tick. Its options bear its number, since two may offer the same."""
    questions, answers, unanswered = [], {}, []
    labels = set(map(_label, council.snapshot.ticked))
    for number, each in enumerate(asked, 1):
        said = (*each.choices, "Leave this to the council")
        options = {f"{number}{letter}: {x}": x for letter, x in zip("abcdef", said, strict=False)}
        questions.append(Question(text=each.question, options=tuple(options)))
        if ticked := [options[option] for option in options if _label(option) in labels]:
            answers[each.question] = "; ".join(ticked)
        else:
            unanswered.append(each.question)
    if not unanswered:
        agenda.remember(clarified=answers)
        return _answered(agenda)
    reason = (
        f"The chair asks: {unanswered[0]} Tick a box under each question in {QUESTIONS}, "
        "or say more in CONTEXT.md."
    )
    return _put(council, hearing, Pause("waiting", reason, tuple(questions)), agenda)
