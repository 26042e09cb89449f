"""This module chooses who sits on the council, on which runtime, and who chairs it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, zip_longest

from councild.council import keys, modes
from councild.council.seats import family, scope
from councild.model.base import RESERVED, slug
from councild.model.call import Profile
from councild.model.request import CLERK, FILE, Persona, Request, Roster, Scope, Seat, SeatRequest
from councild.model.session import Snapshot

_BY_STYLE = {
    "adversarial": ("devils-advocate", "red-team"),
    "implementation": ("backend", "testing"),
    "executive": ("business", "product"),
    "red-team": ("red-team", "security"),
}
_GENERAL = ("architecture", "product", "operations", "devils-advocate", "research", "business")
_BY_ARTIFACT = {
    "code": ("architecture", "security", "testing", "maintainability", "performance"),
    "financial": ("finance", "business", "legal"),
    "marketing": ("product", "business", "ux"),
    "creative": ("ux", "product", "documentation"),
    "research": ("research", "verifier", "devils-advocate"),
}

_Engine = tuple[str, str | None]  # A runtime and a model.


def family_of(profile: Profile | None, model: str | None) -> str | None:
    if profile and profile.family and model in (None, profile.models[0]):
        return profile.family
    return (family.family_of(model) if model else None) or (profile.family if profile else None)


def seat_for(wish: SeatRequest, personas: Mapping[str, Persona]) -> Seat:
    """An unknown name becomes a general seat with that role."""
    persona = scope.persona_for(wish.name, personas)
    lens = f"{persona.lens} Look closely at: {'; '.join(persona.focus)}." if persona else ""
    return Seat(
        name=slug(wish.name),
        title=persona.title if persona and persona.name == wish.name else wish.name,
        role=f"{wish.role} {lens}".strip(),
        domain=persona.name if persona else "",
        weight=wish.weight,
        veto=bool(persona and persona.veto) if wish.veto is None else wish.veto,
        required=wish.required,
    )


def _experts(request: Request, found: Scope, personas: Mapping[str, Persona]) -> list[str]:
    """Every persona that may be seated, the most wanted first."""
    ranked = (
        *_BY_STYLE.get(request.style, ()),
        *found.domains,
        *_BY_ARTIFACT.get(found.artifact_type, ()),
        *_GENERAL,
        *personas,
    )
    usable = (name for name in ranked if name in personas or name in request.domains)
    # A seat's file is its name, and RESEARCH.md is taken.
    return list(dict.fromkeys(personas[n].title if slug(n) in RESERVED else n for n in usable))


def _usable(request: Request, profiles: Mapping[str, Profile]) -> list[Profile]:
    if request.runtime:
        return [profiles[request.runtime]] if request.runtime in profiles else []
    ready = [profile for profile in profiles.values() if not profile.unavailable]
    if request.single_model or request.fallback:
        return (ready or list(profiles.values()))[:1]
    # Falling back on the one runtime that works would be a single-model council nobody chose.
    return ready if len(ready) > 1 else list(profiles.values())


def _engines(request: Request, usable: Sequence[Profile]) -> Iterator[_Engine]:
    """Runtimes and their models without end, taking the families in turn."""
    by_family: dict[str, list[_Engine]] = {}
    for profile in usable:
        for model in profile.models[: 1 if request.single_model else None]:
            name = family_of(profile, model) or profile.name
            by_family.setdefault(name, []).append((profile.name, model))
    turns = [engine for turn in zip_longest(*by_family.values()) for engine in turn if engine]
    return cycle(turns or [(FILE, None)])


def _wishes(request: Request, found: Scope, personas: Mapping[str, Persona]) -> list[SeatRequest]:
    depth = modes.DEPTHS[request.depth]
    fewest, most = depth.seats
    size = request.members or len(request.seats) or min(max(len(found.domains), fewest), most)
    taken = {seat_for(wish, personas).domain or slug(wish.name) for wish in request.seats}
    ranked = dict.fromkeys((*depth.always_seated, *_experts(request, found, personas)))
    others = [SeatRequest(name=name) for name in ranked if name not in taken]
    return [*request.seats, *others][:size]


def _plain(
    request: Request, found: Scope, snapshot: Snapshot, usable: list[Profile], *, launching: bool
) -> list[Seat]:
    engines = _engines(request, usable)
    seats = []
    for wish in _wishes(request, found, snapshot.personas):
        if wish.runtime is None:
            runtime, model = next(engines)
        elif profile := snapshot.profiles.get(wish.runtime):
            runtime, model = profile.name, profile.models[0]
        else:
            runtime, model = wish.runtime, None
        for_a_person = launching or FILE in (wish.runtime, request.runtime)
        suggested = runtime == FILE and not (wish in request.seats and for_a_person)
        seat = seat_for(wish, snapshot.personas)
        seats.append(seat.but(runtime=runtime, model=model, suggested=suggested))
    return seats


def _bridge(wish: SeatRequest, profile: Profile, panel: list[Seat], snapshot: Snapshot) -> Seat:
    setting = (
        snapshot.bridge_settings.get(profile.name)
        or snapshot.bridge_settings.get(profile.kind)
        or snapshot.bridge_settings.get("*")
    )
    models = setting.models if setting and setting.models else profile.models
    if len(models) > 1:
        role = "A general reviewer. Cover every domain of the request."
        unique = {slug(str(model)): model for model in models}
        members = [Seat(name=n, title=str(m), role=role, model=m) for n, m in unique.items()]
    else:
        members = [seat.but(model=models[0]) for seat in panel]
    effort = setting.effort if setting else None
    name = slug(wish.name)
    return Seat(
        name=f"{name}-bridge" if name in RESERVED else name,
        title=wish.name,
        runtime=profile.name,
        model=models[0] if len(models) == 1 else None,
        weight=wish.weight,
        veto=True,  # It passes on only the vetoes of members who hold one.
        required=wish.required,
        members=tuple(seat.but(runtime=profile.name, effort=effort) for seat in members),
    )


def _deep(request: Request, found: Scope, snapshot: Snapshot) -> list[Seat]:
    """A seat that names a runtime is a bridge; a bare persona sits inside every bridge."""
    profiles, personas, depth = snapshot.profiles, snapshot.personas, modes.DEPTHS[request.depth]
    people = [wish for wish in request.seats if wish.runtime == FILE]
    named = [wish for wish in request.seats if (wish.runtime or wish.name) in profiles]
    experts = [wish for wish in request.seats if wish not in (*people, *named)] or [
        SeatRequest(name=name)
        for name in _experts(request, found, personas)
        if name not in depth.checkers
    ][: request.members or depth.experts]
    wishes = (*experts, *(SeatRequest(name=name) for name in depth.checkers))
    panel = list({seat.name: seat for seat in (seat_for(w, personas) for w in wishes)}.values())
    off = {name for name, setting in snapshot.bridge_settings.items() if not setting.enabled}
    allowed = [profile for profile in profiles.values() if not off & {profile.name, profile.kind}]
    if request.runtime or request.single_model or request.fallback:
        allowed = _usable(request, {profile.name: profile for profile in allowed})
    bridges = named or [SeatRequest(name=p.name, required=request.fallback) for p in allowed]
    return [
        *(_bridge(wish, profiles[wish.runtime or wish.name], panel, snapshot) for wish in bridges),
        *(seat_for(wish, personas) for wish in people),
    ]


def choose(request: Request, snapshot: Snapshot, *, launching: bool = True) -> Roster:
    """Without `launching`, as for a council that sat elsewhere, its files are all that counts."""
    found = scope.derive(request, snapshot.personas)
    usable = _usable(request, snapshot.profiles) if launching else []
    if request.council == "deep" and usable:
        seats = _deep(request, found, snapshot)
    else:
        seats = _plain(request, found, snapshot, usable, launching=launching)
    ready = (
        profile.name
        for profile in (*usable, *snapshot.profiles.values())
        if not profile.unavailable
    )
    return Roster(
        seats=tuple(seats),
        chair=request.chair or next(ready, CLERK),
        scope=found,
        key=keys.roster(request),
    )
