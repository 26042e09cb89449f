"""This module chooses who sits on the council, on which runtime, and who chairs it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice, zip_longest

from councild.council import keys, modes
from councild.council.seats import family, frames, naming, scope
from councild.model.base import RESERVED, slug
from councild.model.call import Profile
from councild.model.opinion import Opinion
from councild.model.request import CLERK, FILE, Persona, Request, Roster, Scope, Seat, SeatRequest
from councild.model.session import FRAME, Snapshot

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


def _experts(
    request: Request, found: Scope, personas: Mapping[str, Persona], frame: Opinion | None
) -> list[SeatRequest]:
    """Everyone who may be seated, the most wanted first."""
    framed = {_field(wish.name, personas): wish for wish in frames.specialists(frame)}
    stated = {_field(name, personas): name for name in request.domains}
    ranked = (
        *_BY_STYLE.get(request.style, ()),
        *stated,
        *framed,
        *found.domains,
        *_BY_ARTIFACT.get(found.artifact_type, ()),
        *_GENERAL,
        *personas,
    )
    wishes = []
    for name in dict.fromkeys(ranked):
        if name in personas:  # A seat's file is its name, and RESEARCH.md is taken.
            title = personas[name].title if name in RESERVED else name
            wishes.append(SeatRequest(name=title, role=framed[name].role if name in framed else ""))
        elif name in framed or (name in stated and frames.can_name_a_seat(stated[name])):
            wishes.append(framed.get(name) or SeatRequest(name=stated[name]))
    return wishes


def _field(name: str, personas: Mapping[str, Persona]) -> str:
    persona = scope.persona_for(name, personas)
    return persona.name if persona else slug(name)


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


def _wishes(
    request: Request, found: Scope, personas: Mapping[str, Persona], frame: Opinion | None
) -> list[SeatRequest]:
    depth = modes.DEPTHS[request.depth]
    fewest, most = depth.seats
    size = request.members or len(request.seats) or min(max(len(found.domains), fewest), most)
    always = (SeatRequest(name=name) for name in depth.always_seated)
    wishes = list(request.seats)
    taken = {_field(wish.name, personas) for wish in wishes}
    for wish in (*always, *_experts(request, found, personas, frame)):
        if (field := _field(wish.name, personas)) not in taken and len(wishes) < size:
            taken.add(field)
            wishes.append(wish)
    return wishes[:size]


def _framed_seat(wish: SeatRequest, personas: Mapping[str, Persona]) -> Seat:
    """A specialist that a model asked for stands for a domain, though no persona may."""
    seat = seat_for(wish, personas)
    return seat.but(domain=seat.domain or seat.name)


def _plain(
    request: Request,
    found: Scope,
    snapshot: Snapshot,
    usable: list[Profile],
    frame: Opinion | None,
    *,
    launching: bool,
) -> list[Seat]:
    engines = _engines(request, usable)
    seats = []
    for wish in _wishes(request, found, snapshot.personas, frame):
        if wish.runtime is None:
            runtime, model = next(engines)
        elif profile := snapshot.profiles.get(wish.runtime):
            runtime, model = profile.name, profile.models[0]
        else:
            runtime, model = wish.runtime, None
        for_a_person = launching or FILE in (wish.runtime, request.runtime)
        suggested = runtime == FILE and not (wish in request.seats and for_a_person)
        is_framed = frame and wish not in request.seats
        seat = (_framed_seat if is_framed else seat_for)(wish, snapshot.personas)
        seats.append(seat.but(runtime=runtime, model=model, suggested=suggested))
    return seats


def _bridge_name(wish: SeatRequest, snapshot: Snapshot) -> str:
    name = slug(wish.name)
    is_device = naming.portable(f"{name}.md", snapshot.pages) != f"{name}.md"  # It names a folder.
    return f"{name}-bridge" if name in RESERVED or is_device else name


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
    return Seat(
        name=_bridge_name(wish, snapshot),
        title=wish.name,
        runtime=profile.name,
        model=models[0] if len(models) == 1 else None,
        weight=wish.weight,
        veto=True,  # It passes on only the vetoes of members who hold one.
        required=wish.required,
        members=tuple(seat.but(runtime=profile.name, effort=effort) for seat in members),
    )


def _is_expert(wish: SeatRequest, snapshot: Snapshot) -> bool:
    """A seat that names a runtime is a bridge; a bare persona sits inside every bridge."""
    return wish.runtime != FILE and (wish.runtime or wish.name) not in snapshot.profiles


def framers(request: Request, chosen: Roster, snapshot: Snapshot) -> dict[str, Seat]:
    """By path: who makes the chair's frame, and each bridge's but for one on the same runtime.

    A bridge makes none if the request names the experts, or if its members are its models.
    """
    launched = [seat for seat in chosen.seats if seat.runtime != FILE]
    if not (launched and modes.DEPTHS[request.depth].challenges):
        return {}
    found, runtime = {}, None
    if not request.seats:
        runtime = launched[0].runtime if chosen.chair in (CLERK, FILE) else chosen.chair
        found[FRAME] = Seat(name="chair", title="Chair", runtime=runtime)
    if any(_is_expert(wish, snapshot) for wish in request.seats):
        return found
    return found | {
        frames.path(x.name): Seat(name=x.name, title="Chair", runtime=x.runtime, model=x.model)
        for x in launched
        if x.runtime != runtime and any(member.domain for member in x.members)
    }


def _panel(request: Request, snapshot: Snapshot, frame: Opinion | None) -> list[Seat]:
    personas, depth = snapshot.personas, modes.DEPTHS[request.depth]
    experts = [seat_for(wish, personas) for wish in request.seats if _is_expert(wish, snapshot)]
    if not experts:
        ranked = _experts(request, scope.derive(request, personas, frame), personas, frame)
        wishes = [wish for wish in ranked if wish.name not in depth.checkers]
        experts = [_framed_seat(x, personas) for x in wishes[: request.members or depth.experts]]
    checkers = (seat_for(SeatRequest(name=name), personas) for name in depth.checkers)
    return list({seat.name: seat for seat in (*experts, *checkers)}.values())


def _deep(request: Request, snapshot: Snapshot, given: Mapping[str, Opinion]) -> list[Seat]:
    profiles = snapshot.profiles
    people = [wish for wish in request.seats if wish.runtime == FILE]
    named = [wish for wish in request.seats if (wish.runtime or wish.name) in profiles]
    off = {name for name, setting in snapshot.bridge_settings.items() if not setting.enabled}
    allowed = [profile for profile in profiles.values() if not off & {profile.name, profile.kind}]
    if request.runtime or request.single_model or request.fallback:
        allowed = _usable(request, {profile.name: profile for profile in allowed})
    bridges = []
    for wish in named or [SeatRequest(name=p.name, required=request.fallback) for p in allowed]:
        frame = given.get(frames.path(_bridge_name(wish, snapshot))) or given.get(FRAME)
        panel = _panel(request, snapshot, frame)
        bridges.append(_bridge(wish, profiles[wish.runtime or wish.name], panel, snapshot))
    return [*bridges, *(seat_for(wish, snapshot.personas) for wish in people)]


def frames_in(snapshot: Snapshot) -> dict[str, Opinion]:
    """By path: the chair's frame, and each bridge's."""
    paths = [path for path in snapshot.pages if path == FRAME or path.startswith(frames.FOLDER)]
    questions = keys.possible_questions(snapshot.request) if paths else ()
    read = {path: frames.read(snapshot.pages, path, questions) for path in paths}
    return {path: frame for path, frame in read.items() if frame}


def _as_seated(wish: SeatRequest, snapshot: Snapshot) -> SeatRequest:
    """A seat that has answered under the words as they stand is not seated a second time."""
    page = wish.literal and snapshot.pages.get(f"{slug(wish.literal.name)}.md")
    if not (wish.literal and page):
        return wish
    return wish.literal if page.seal else wish.but(name=wish.literal.name)


def choose(request: Request, snapshot: Snapshot, *, launching: bool = True) -> Roster:
    """Without `launching`, as for a council that sat elsewhere, its files are all that counts."""
    request = request.but(seats=tuple(_as_seated(wish, snapshot) for wish in request.seats))
    given = frames_in(snapshot)
    found = scope.derive(request, snapshot.personas, given.get(FRAME))
    usable = _usable(request, snapshot.profiles) if launching else []
    if request.council == "deep" and usable:
        seats = _deep(request, snapshot, given)
    else:
        seats = _plain(request, found, snapshot, usable, given.get(FRAME), launching=launching)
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
        framed=keys.framing(given.values()),
    )


def next_seat(wish: SeatRequest, request: Request, seated: int, snapshot: Snapshot) -> Seat:
    """One more seat, on the runtime whose turn it is."""
    engines = _engines(request, _usable(request, snapshot.profiles))
    runtime, model = next(islice(engines, seated, None))
    wish = wish.but(name=f"{wish.name} expert") if slug(wish.name) in RESERVED else wish
    return _framed_seat(wish, snapshot.personas).but(runtime=runtime, model=model)
