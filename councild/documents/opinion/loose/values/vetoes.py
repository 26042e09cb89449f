"""This module reads the value of a `Veto:` field. Only a whole value declines or lifts one."""

import re
from typing import Literal

from councild.documents.opinion.loose.values import blanks, words

Meaning = Literal["cast", "none", "lifted", "unclear"]

_NONE = re.compile(
    r"(?:none(?: needed| required)?|no (?:veto|concerns|objections?)|n/a|false"
    rf"|not (?:applicable|needed|vetoing|at this time)){words.STOP}|no(?:pe)?\W*$",
    re.I,
)
_LIFTED = re.compile(rf"(?:veto )?(?:lifted|withdrawn|retracted|rescinded){words.STOP}", re.I)
# It opens as a refusal or a lifting does, or speaks of a veto and holds a negation.
_UNCLEAR = re.compile(
    rf"no{words.STOP}|lifted\b|(?=.*\bveto)(?=.*(?:\b(?:no|not|nothing|lift|withdraw)\b|n't))", re.I
)
_DECLARED = re.compile(r"\b(?:i|we) (?:hereby )?veto\b", re.I)
_CAST = re.compile(
    r"(?:^|[.,;:(—–] ?| - | and | with an? )(?:i |we )?veto(?: this| it)?(?:[.,;:!)]|$)", re.I
)


def read(value: str) -> Meaning:
    plain = words.one_line(words.bare(value))
    if blanks.is_gap(value) or words.is_nothing(words.unstruck(value)):
        return "none"
    if not any(map(str.isalnum, value)) or words.is_blank(plain):
        return "none" if plain and words.is_nothing(plain) else "unclear"
    if match := _NONE.match(plain) or _LIFTED.match(plain):
        if words.HEDGE.search(plain):
            return "unclear"
        return "none" if match.re is _NONE else "lifted"
    return "unclear" if _UNCLEAR.match(plain) and not _DECLARED.search(plain) else "cast"


def is_cast_with(position: str) -> bool:
    """Tell whether a position is also a veto, as `Oppose (VETO)` is."""
    return bool(_CAST.search(words.bare(position)))


def is_declared(prose: str) -> bool:
    return bool(_DECLARED.search(prose))
