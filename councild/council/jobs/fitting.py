"""This module fits a launch to the window of its runtime, with room left for the answer.

Each exhibit knows its own shorter forms, and this module picks the fullest that fit. Sizes are in
bytes of UTF-8, since a script that takes more bytes a letter takes more tokens too.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace

from councild.council.state import Council
from councild.model.base import utf8_size
from councild.model.call import Profile
from councild.model.plan import Job, Launch
from councild.model.session import Brevity, Exhibit

BYTES_PER_TOKEN = 3  # Denser than prose, as code and JSON are.
ANSWER_TOKENS = 8192  # Or a quarter of a small window.
AGENT_TOKENS = 15_000  # An agent CLI's own system prompt and tool descriptions.
INSTRUCTIONS = 5500  # Our own words, the form of the answer, and the descriptions of tools.
LEAST_PACK = 1000
_BESIDE_THE_PACK = 30_000  # For the role, notes and research; or an eighth of a small room.
_FRAME = 40  # Around an exhibit's label and text.

_PACK_FIRST = ("research", "opinion")
_ALL = 10**9
_LENGTHS = [int(100 * 1.2**step) for step in range(55, -1, -1)]
_COUNTS = [*(int(10 * 1.25**step) for step in range(30, 0, -1)), *range(10, -1, -1)]
# For most exhibits, and for those that are spared. Prose goes before any point does.
_STEPS = (
    *((Brevity(length, _ALL), None) for length in _LENGTHS),
    *((Brevity(100, _ALL), Brevity(length, _ALL)) for length in _LENGTHS),
    *((Brevity(length, _ALL), Brevity(100, _ALL)) for length in (80, 60, 40)),
    *((Brevity(0, count), Brevity(100, count)) for count in _COUNTS),
)


def _bytes(*texts: str) -> int:
    return sum(map(utf8_size, texts))


def _size(exhibits: Iterable[Exhibit]) -> int:
    return sum(_FRAME + _bytes(exhibit.label, exhibit.text) for exhibit in exhibits)


def _room(council: Council, profile: Profile, window: int) -> int:
    """What is left beside the answer, the instructions and the request."""
    tokens = window - min(window // 4, ANSWER_TOKENS)
    tokens -= min(window // 3, AGENT_TOKENS) if profile.is_agent else 0
    asked = _bytes(council.request.body, council.request.leading, *council.roster.scope.options * 2)
    return tokens * BYTES_PER_TOKEN - INSTRUCTIONS - asked


def pack_room(council: Council, profile: Profile, window: int) -> int:
    room = _room(council, profile, window)
    return max(LEAST_PACK, room - min(room // 8, _BESIDE_THE_PACK))


def _own(job: Job, repair: str) -> int:
    return _bytes(job.seat.title, job.seat.role, job.note, repair)


def _at(step: int, exhibits: Sequence[Exhibit], *, once: bool = True) -> list[Exhibit]:
    shown = []
    for exhibit in exhibits:
        brevity = _STEPS[step][exhibit.spared]
        brevity = brevity and replace(brevity, once=once)
        text = exhibit.briefly(brevity) if exhibit.briefly and brevity else exhibit.text
        if len(text) >= len(exhibit.text):
            shown.append(exhibit)
        elif text:
            shown.append(Exhibit(f"{exhibit.label} (shortened)", text, shared=exhibit.shared))
    return shown


def refusal(council: Council, launch: Launch) -> str:
    """Why even the shortest form of a launch would not fit, or nothing."""
    job, profile = launch.job, council.snapshot.profiles[launch.runtime]
    if not profile.window:
        return ""
    room = _room(council, profile, profile.window) - _own(job, launch.repair)
    room -= LEAST_PACK if job.sees == "pack" and job.stage in _PACK_FIRST else 0
    exhibits = job.shows()
    if _size(exhibits) <= room or (over := _size(_at(-1, exhibits)) - room) <= 0:
        return ""
    whole = {"transcription": "the councillor's file", "implement": "the plan"}
    return (
        f"the request and {whole.get(job.stage, 'any positions, vetoes and grave findings')} are "
        f"about {over // BYTES_PER_TOKEN + 1:,} tokens too long for its window of "
        f"{profile.window:,}, so nothing was sent. Use a model with a larger window, or raise "
        f"`runtimes.{profile.name}.window` if the model has more"
    )


def fit(council: Council, launch: Launch, pack: int) -> Launch:
    """The launch with the exhibits that will be sent. `pack` is the size of the whole pack."""
    job, profile = launch.job, council.snapshot.profiles[launch.runtime]
    job = replace(job, exhibits=job.shows())
    if not profile.window:
        return replace(launch, job=job)
    whole, room = job.exhibits, _room(council, profile, profile.window) - _own(job, launch.repair)
    if job.sees == "pack":
        # Round 1 judges the code, so that comes first. Later, what was said may take half.
        beside = _size(_at(-1, whole))
        if job.stage not in _PACK_FIRST or job.turn == "check":
            beside = max(beside, min(_size(whole), room // 2))
        if pack > room - beside:
            job = replace(job, pack_limit=room - beside)
        room -= pack if job.pack_limit is None else job.pack_limit
    if _size(whole) > room:
        once = _size(_at(-1, whole, once=False)) > room
        steps = range(len(_STEPS) - 1)
        step = bisect_left(steps, True, key=lambda n: _size(_at(n, whole, once=once)) <= room)
        shown, brevity = tuple(_at(step, whole, once=once)), replace(_STEPS[step][0], once=once)
        job = replace(job, exhibits=shown, left_out=len(whole) - len(shown), shortened=brevity)
    return replace(launch, job=job)
