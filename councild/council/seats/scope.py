"""This module tells a request's kind and its domains, from its frame or by rules of thumb."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from councild.council.seats import frames, phrasing
from councild.model import english
from councild.model.base import slug
from councild.model.opinion import Opinion
from councild.model.request import ArtifactType, Persona, Request, Scope

_TYPES: dict[ArtifactType, str] = {
    "code": "code api database schema sql function repo repository bug refactor server deploy "
    "backend frontend library framework cache redis postgresql postgres endpoint service test",
    "financial": "financial finance budget revenue profit forecast invoice tax valuation xlsx",
    "marketing": "marketing campaign brand advert ad seo slogan newsletter audience tagline",
    "creative": "novel poem screenplay lyric fiction chapter illustration logo plot manuscript",
    "research": "research study paper literature experiment dataset citation survey bib tex",
}
_CODE_PATHS = "py js ts tsx jsx go rs java kt rb php c cpp cs swift sh tf src app lib"

_GENERIC = re.compile(
    "^(?:team|senior|chief|lead|head-of|the|our)-"
    "|-(?:analyst|analysis|engineer|engineering|expert|specialist|reviewer|review|advisor|adviser"
    "|designer|manager|auditor|audit|lead|team|group|department|counsel|officer|consultant|owner"
    "|person|folks|rep|seat|councill?or|agent|check|perspective)s?$"
)
_ALIASES = {
    alias: name
    for name, aliases in {
        "security": "appsec infosec",
        "performance": "perf",
        "architecture": "architect system-architect systems-architect",
        "backend": "back-end",
        "frontend": "front-end",
        "ux": "ui-ux ux-ui user-experience usability",
        "database": "db dba databases database-administrator",
        "operations": "ops devops sre site-reliability",
        "testing": "qa test tests tester quality-assurance",
        "documentation": "docs tech-writer",
        "finance": "financial",
        "legal": "lawyer counsel",
        "research": "researcher",
        "red-team": "redteam red-teamer",
        "devils-advocate": "devil-advocate",
        "integration-checker": "integration",
    }.items()
    for alias in aliases.split()
}


def derive(
    request: Request, personas: Mapping[str, Persona], frame: Opinion | None = None
) -> Scope:
    mode = english.mode_of(request)
    shape, options = frames.shape_of(request, frame)
    words = _Words(request)
    framed = [wish.name for wish in frames.specialists(frame)]
    domains = _named((*request.domains, *framed), personas)
    domains += () if framed else _triggered(words, personas)
    return Scope(
        mode=mode,
        shape=shape,
        options=options,
        artifact_type=_artifact_type(request, words),
        domains=tuple(dict.fromkeys(domains)),
        confidence=_confidence(request, domains),
        assumptions=phrasing.assumptions(request, mode, shape, options),
    )


def persona_for(name: str, personas: Mapping[str, Persona]) -> Persona | None:
    """The persona that a seat's name certainly means: by name, title or usual alias.

    A generic word may go with it, as in `security-team`.
    """
    wanted = slug(name)
    field = _GENERIC.sub("", wanted)
    titled = (key for key, persona in personas.items() if slug(persona.title) == wanted)
    keys = (wanted, next(titled, ""), field, _ALIASES.get(field, ""))
    return next((personas[key] for key in keys if key in personas), None)


class _Words:
    """A request's words. One in the question or a path weighs more than one in the body."""

    def __init__(self, request: Request) -> None:
        self.paths = _terms(" ".join(request.artifacts)[: english.SAMPLE])
        self.foremost = _terms(request.question[: english.SAMPLE]) | self.paths
        self.body = _terms(request.body[: english.SAMPLE])

    def weight(self, terms: frozenset[str]) -> int:
        return 3 * len(terms & self.foremost) + len(terms & self.body)


def _words(text: str) -> list[str]:
    """In lower case, and with one spelling for the singular and the plural."""
    found = re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))
    return [
        word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s") if word[3:] else word
        for word in found
    ]


def _terms(text: str) -> set[str]:
    """Every run of one to three words."""
    words = _words(text)
    pairs = pairwise(words)
    triples = zip(words, words[1:], words[2:], strict=False)
    return {*words, *map(" ".join, pairs), *map(" ".join, triples)}


@lru_cache(maxsize=512)
def _triggers(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(" ".join(_words(phrase)[:3]) for phrase in phrases)


def _named(names: Iterable[str], personas: Mapping[str, Persona]) -> tuple[str, ...]:
    found = (each.name if (each := persona_for(n, personas)) else slug(n) for n in names)
    return tuple(filter(None, found))


def _triggered(words: _Words, personas: Mapping[str, Persona]) -> tuple[str, ...]:
    weights = {name: words.weight(_triggers(p.triggers)) for name, p in personas.items()}
    return tuple(sorted(filter(weights.get, weights), key=lambda name: -weights[name]))


def _artifact_type(request: Request, words: _Words) -> ArtifactType:
    weights = {kind: words.weight(_triggers(tuple(cues.split()))) for kind, cues in _TYPES.items()}
    weights["code"] += 3 * len(words.paths.intersection(_CODE_PATHS.split())) + 3 * bool(
        request.diff
    )
    first, second, *_ = sorted(weights, key=lambda kind: -weights[kind])
    return first if weights[first] >= max(1, 2 * weights[second]) else "mixed"


def _confidence(request: Request, domains: tuple[str, ...]) -> Literal["high", "medium", "low"]:
    clear = (
        request.mode
        or request.diff
        or english.asks(request.question)
        or english.is_request(request.question)
    )
    if not (request.question or request.diff or request.artifacts):
        return "low"
    if clear and (domains or request.seats):
        return "high"
    return "medium" if clear or domains or request.seats else "low"
