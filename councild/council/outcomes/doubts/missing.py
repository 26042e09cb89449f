"""This module doubts a council that lacked something: a seat, some material or a round."""

from collections.abc import Iterator

from councild.council.hearing import Hearing
from councild.council.outcomes import veto
from councild.council.outcomes.doubts.naming import ask_again, speakers_of
from councild.council.outcomes.doubts.unread import is_unread
from councild.council.state import Council
from councild.council.transcript import EXAMINATION
from councild.model.base import some
from councild.model.case import Case, Doubt
from councild.model.material import CORPUS


def absent(council: Council, hearing: Hearing, case: Case) -> Iterator[Doubt]:
    heard = {member.name for answer in hearing.ballots for member in answer.members}
    objectors = veto.standing(hearing, case)
    for state in hearing.opinions.states:
        seat = state.seat
        if seat.members:  # A role that answered in one bridge has been heard.
            missing = [m.name for m in seat.members if m.veto and m.name not in heard]
            heard.update(missing)
            if state.answer and not state.answer.members:
                continue  # A report from elsewhere fills it.
        else:
            is_missing = seat.veto and not (state.answer or seat.suggested or is_unread(state))
            missing = [seat.name] if is_missing and seat.name not in objectors else []
        for name in missing:
            cause = f": {state.reason.rstrip('.')}" if state.reason else ""
            text = f"{name} holds a veto, and did not answer{cause}."
            yield Doubt(kind="absent", text=text, remedy=ask_again(council, state))


def unseen(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    again = f"`councild rerun {council.snapshot.name} --fresh`"
    for answer in (
        answer for answer in hearing.ballots if council.predates_the_question(answer.page)
    ):
        text = f"{answer.page.path} was written before the question last changed."
        remedy = f"Have its author read the question, and save {answer.page.path} with any change."
        yield Doubt(kind="unseen", text=text, remedy=remedy)
    for answer in speakers_of(hearing):
        if (seal := answer.page.seal) and f"{seal.job} {seal.runtime}" in council.current.cut_packs:
            text = f"{answer.name} got only the start of the pack: no more fits {seal.runtime}."
            remedy = f"Give the seat a runtime with a larger `window`, then {again}."
            yield Doubt(kind="unseen", text=text, remedy=remedy)
    if council.request.diff and council.snapshot.obstacle and not council.current.reviewed:
        text = f"The change since {council.request.diff} could not be found, or not be read."
        remedy = f"Make sure that git has that branch or commit here, then {again}."
        yield Doubt(kind="unseen", text=text, remedy=remedy)
    if garbled := list(council.material.garbled):
        text = f"Seats may have got {some(garbled)} garbled: the encoding is not UTF-8."
        yield Doubt(kind="unseen", text=text, remedy=f"Save it as UTF-8, then {again}.")
    reasons = {file.name: file.reason for file in council.material.omitted}

    def told(names: list[str]) -> str:
        why = f" ({reasons[names[0]]})" if len(names) == 1 and names[0] in reasons else ""
        return f"No seat got {some(names)} whole{why}."

    missed = [name for name in council.material.unseen if name not in garbled]
    if documents := [name for name in missed if name.startswith(CORPUS)]:
        remedy = "Put the part that matters into the corpus as a text of its own, and follow up."
        yield Doubt(kind="unseen", text=told(documents), remedy=remedy)
    if unseen := [name for name in missed if not name.startswith(CORPUS)]:
        where = (
            "on the base branch and merge that in"
            if council.request.diff
            else "or name fewer files"
        )
        remedy = f"Check it yourself, list it in .councilignore {where}, then {again}."
        yield Doubt(kind="unseen", text=told(unseen), remedy=remedy)


def skipped(council: Council, hearing: Hearing) -> Iterator[Doubt]:
    rerun = f"Mend the cause, then `councild rerun {council.snapshot.name}"
    if (failure := hearing.research.failure) is not None:
        text = f"The research failed: {failure.rstrip('.')}."
        yield Doubt(kind="skipped", text=text, remedy=f"{rerun} --fresh`.")
    for name, states in hearing.rounds.items():
        if not any(state.answer for state in states):
            text = f"Nobody answered in the {name}: {states[0].reason.rstrip('.')}."
            flag = "" if name == EXAMINATION else " --debate"
            yield Doubt(kind="skipped", text=text, remedy=f"{rerun}{flag}`.")
