"""This module names, for a doubt of any kind, the seat, the file and the words that it is about."""

from councild.council.hearing import Hearing
from councild.council.state import Council, SeatState
from councild.council.transcript import Answer
from councild.model.request import FILE


def short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 200 else f"{line[:200]}…"


def speakers_of(hearing: Hearing) -> list[Answer]:
    """What code computed for a bridge is no statement, so its members speak for it."""
    return [
        speaker
        for answer in hearing.ballots
        for speaker in (
            answer.members if answer.members and answer.page.ours else (answer, *answer.members)
        )
    ]


def read_from(hearing: Hearing, answer: Answer) -> str:
    """The path of its file, or of the transcription that stands in for that."""
    page = answer.page
    is_transcribed = page.reading.kind == "transcribed"
    return hearing.transcriptions.states[page.path].path if is_transcribed else page.path


def ask_again(council: Council, state: SeatState) -> str:
    if state.seat.runtime == FILE:
        return f"Have {state.path} finished: `Position: Abstain` is an answer too."
    return f"`councild rerun {council.snapshot.name}` asks it again, once the cause is mended."
