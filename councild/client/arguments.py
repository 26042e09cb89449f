"""This module types and checks the arguments that a program gives to `Client`."""

import os
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import TypedDict

from councild.model.base import Problem


class Keys(TypedDict, total=False):
    """These are the keys of CONTEXT.md, and its reader checks them. None means the default."""

    mode: str | None
    depth: str | None
    artifacts: Sequence[str | os.PathLike[str]] | None
    diff: str | None
    options: Sequence[str] | None
    answer: str | None
    seats: Sequence[str | Mapping[str, object]] | None
    members: int | None
    council: str | None
    runtime: str | None
    chair: str | None
    implementer: str | None
    quorum: int | None
    grace: str | None
    deadline: str | None
    max_cost: float | str | None
    style: str | None
    domains: Sequence[str] | None
    corpus: str | None
    follows: str | None
    blind: bool
    draft: bool
    research_first: bool
    short_circuit: bool
    examine: bool | None
    single_model: bool
    fallback: bool


def check_text(**given: object) -> None:
    for name, value in given.items():
        if not isinstance(value, str):
            raise Problem(f"`{name}` must be a string, not {type(value).__name__}.")
        if value.encode(errors="replace").decode() != value:
            raise Problem(f"`{name}` is not valid Unicode. Decode it in its own encoding.")


def check_keys(keys: Keys) -> None:
    if unknown := sorted(keys.keys() - Keys.__optional_keys__):
        [nearest] = get_close_matches(unknown[0], Keys.__optional_keys__, n=1, cutoff=0)
        raise Problem(f"`{unknown[0]}` is no key of a request. Did you mean `{nearest}`?")
