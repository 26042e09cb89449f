"""This module knows the small pieces of Markdown that every part of the request reader needs."""

import re

MAX_QUESTION = 1_000  # Characters. The body keeps the whole of a longer one.
HIDDEN = re.compile(
    r"^[ \t]*+(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+).*+"
    r"(?s:.*?)(?:^[ \t]*+(?P=fence)[`~]*+[ \t]*+$|\Z)"
    r"|^[ \t]*+<!--(?s:.*?)(?:-->|\Z)|<!--[^<\n]*?-->",
    re.MULTILINE,
)
MARKER = r"(?:[-*+•–]|\d{1,3}[.)])[^\S\n]++(?:\[[ xX]\] +)?"
_PARAGRAPH_END = re.compile(rf"\n\s*\n|(?<=[?？]) *\n|\n(?= *{MARKER})")
_LEAD_IN = re.compile(rf"(?i)^(?:{MARKER})?(?:[*_]*(?:council )?question[*_]*:[*_]*)?")
_UNFILLED = re.compile(
    r"(?i)\[[^\[\]]*\]\??|<[^<>]*>\??|\{+[^{}]*\}+\??|[\W_]*|(todo|tbd|none|n/a|any|auto)\.?"
    r"|todo:.*|\(?((write|type|put|enter|insert) )?(your|the) question (goes )?here\W*"
)
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b]")
NOTE = re.compile(r":(?: |$)| +(?:--?|[–—#]|->|→) +|—| +\(")


def one_line(text: str) -> str:
    line = " ".join(_CONTROLS.sub("", text).split())
    return line if len(line) <= MAX_QUESTION else line[: MAX_QUESTION - 1] + "…"


def is_filled(text: str) -> bool:
    return not _UNFILLED.fullmatch(text.strip("*_ "))


def without_hidden(text: str) -> str:
    return HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)


def paragraphs(content: str) -> list[str]:
    content = re.sub(r"(?m)^ {0,3}(?:>+ ?|[-=*_]{3,} *$)", "", content.strip()[:20_000])
    lines = (one_line(part) for part in _PARAGRAPH_END.split(content, maxsplit=20)[:20])
    bare = (re.sub(r"^(\*+)([^*]+)\1$", r"\2", _LEAD_IN.sub("", line).strip()) for line in lines)
    return [line for line in bare if is_filled(line)]
