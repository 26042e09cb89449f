"""This module finds images embedded in text as base64, which cost tokens and tell nothing."""

import re
from collections.abc import Iterator

from councild.model.material import IMAGE
from councild.project.redaction.patterns import Span

_DIGITS = rb"(?>(?:[A-Za-z0-9+/]++|\\/|%2[BbFf])+)"
_WRAP = rb'(?>(?:\\n",\s*+"|\s++|\\[rn]|&\#1[03];|&\#x[AaDd];)+)'
# After a break, only a long run is more of the image, and then one that ends the value.
_PAYLOAD = rb"""
    (?=[A-Za-z0-9+/\\%%]{40}) %(digits)s
    (?:
        (?>(?: %(wrap)s (?=[A-Za-z0-9+/]{60}) %(digits)s )+)
        (?: %(wrap)s %(digits)s (?==+(?:\s|\Z)|=*+(?>(?:\\n|\s++)*)["')>]) )?
    )?
    (?:=|%%3[Dd]){0,2}
""" % {b"digits": _DIGITS, b"wrap": _WRAP}
_EMBEDDED = re.compile(
    rb"""image\\?/[\w.+-]{1,30}
    (?: (?:;[\w=-]{1,40}){0,3}?;base64, (?:%s)?  # A data: URI.
      | ":\s*+\[?\s*+"                           # A notebook's output or attachment.
    ) (%s)"""
    % (_WRAP, _PAYLOAD),
    re.VERBOSE,
)


def find(data: bytes) -> Iterator[Span]:
    return (Span(*match.span(1), IMAGE) for match in _EMBEDDED.finditer(data))
