"""This module checks the launches that the stages want, and turns them into one `Spend`.

They need an export, a request that makes sense (`questions`), a prompt that fits (`fitting`) and
money (`budget`). `engine/actions.py` then records the spend, and sends the calls.
"""

from councild.council.hearing import Hearing
from councild.council.jobs import budget, fitting, questions
from councild.council.seats import roster
from councild.council.state import Agenda, Council, Pause
from councild.model.material import Material
from councild.model.plan import Archive, Export, Launch
from councild.model.session import QUESTIONS

FULL_PACK = 500_000  # Characters.
_FIRST = ("frame", "research", "opinion")  # The stages for which the material is settled.


def _room(council: Council) -> int:
    """One pack serves every seat, so the smallest window decides, with space left to answer."""
    request, widest = council.request, council.roster
    if not (request.seats or request.members or request.council or council.has_begun):
        widest = roster.choose(request.but(members=council.depth.seats[1]), council.snapshot)
    seats = (member for seat in widest.seats for member in seat.members or (seat,))
    profiles = (council.snapshot.profiles.get(seat.runtime) for seat in seats)
    return min(
        [FULL_PACK, *(fitting.pack_room(council, p, p.window) for p in profiles if p and p.window)]
    )


def _has_answers(council: Council) -> bool:
    """Whether any call on this question has given an answer, or still may."""
    ours = (attempt.result for attempt in council.calls if attempt.stage != "frame")
    return bool(council.current.inherited) or any(not (result and result.fault) for result in ours)


def exporting(council: Council) -> Export:
    request, reviewed, earlier = council.request, council.current.reviewed, council.current.earlier
    asked = [x.question for x in (earlier.questions if earlier else ()) if x.standing == "open"]
    return Export(
        key=council.export,
        request=request,
        whole=council.mode.whole_project,
        html=council.html,
        room=_room(council),
        fresh=reviewed.fresh if reviewed else None,
        words="\n".join((request.question, request.body, *reversed(asked))),
    )


def _export(council: Council, hearing: Hearing, agenda: Agenda) -> None:
    snapshot, current = council.snapshot, council.current
    if snapshot.obstacle:
        raise Pause("invalid", snapshot.obstacle)
    stages = {launch.job.stage for launch in agenda.launches}
    opens = not stages.isdisjoint(_FIRST)
    is_first = opens and not council.calls
    # The reviewed code is recorded at the first launch. To rerun one seat does not change it.
    is_unseen = current.material.kind == "none" or not (current.concluded or _has_answers(council))
    names_the_code = council.is_about_code and opens and (is_first or is_unseen)
    if names_the_code and snapshot.code_now:
        agenda.remember(reviewed=snapshot.code_now)
    if (material := snapshot.exports.get(council.export)) is None:
        if names_the_code and not snapshot.code_now:
            agenda.actions.append(council.identifying)
            if council.identifying.compare:  # The pack depends on what it finds.
                agenda.pause_for_writes()
        agenda.actions.append(exporting(council.after(agenda)))
        raise Pause("running", "Exporting the project and scanning it for secrets.")
    if is_first and (pause := questions.about_material(council, hearing, material, agenda)):
        raise pause
    if not opens and current.material.kind == "none":
        # People read the project itself, so what only the chair was not given raises no doubt.
        given = material.but(unseen=(), garbled=(), withheld=(), partial=False)
        agenda.remember(material=given.for_the_record())
    elif "opinion" in stages:
        agenda.remember(material=material.for_the_record())
        # What only one seat saw, when it was asked again, is still new to the next sitting.
        if current.seen_in != council.export or not _has_answers(council):
            agenda.remember(seen=material.seen, seen_in=council.export)


def _fitted(council: Council, agenda: Agenda) -> list[Launch]:
    """A stand-in with a smaller window gets the start of the pack, and that becomes a doubt."""
    pack = council.snapshot.exports.get(council.export, Material())
    code = pack.size - pack.background.size  # To lose only the background is no doubt.
    launches = [fitting.fit(council, launch, pack.size) for launch in agenda.launches]
    cut = dict.fromkeys(council.current.cut_packs, True)
    # A checker gives up some of the pack to see what its experts made of the whole.
    first = (x for x in launches if x.job.stage == "opinion" and x.job.turn != "check")
    cut |= {f"{x.job.key} {x.runtime}": (x.job.pack_limit or code) < code for x in first}
    agenda.remember(cut_packs=tuple(name for name, is_cut in cut.items() if is_cut))
    return launches


def launch(council: Council, hearing: Hearing, agenda: Agenda) -> None:
    if not agenda.launches or agenda.actions or council.snapshot.settling:
        return
    if any(x.job.sees == "pack" or x.job.stage == "frame" for x in agenda.launches):
        _export(council, hearing, agenda)
    if QUESTIONS in council.pages and council.pages[QUESTIONS].ours:
        agenda.actions.append(Archive(QUESTIONS))
    budget.reserve(council, hearing, _fitted(council, agenda), agenda)
