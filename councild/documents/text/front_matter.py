"""This module separates a file's front matter from its body. Prose between two rules is body."""

import re
from typing import Any

from frontmatter.default_handlers import YAMLHandler

from councild.documents.text import plain_yaml
from councild.documents.text.decoding import normalise
from councild.documents.text.plain_yaml import Lines
from councild.model.base import MAX_FRONT_MATTER_BYTES, Problem

# Prose has colons too, but it starts with a capital and goes on for more than a few words.
_SETTING = re.compile(
    r"[a-z][\w-]*( [\w-]+)? *(:(?!//)|=).*|[A-Z][\w-]*( [\w-]+)? *:\s*(\S+\s+){0,2}\S*"
)


def split(text: str) -> tuple[dict[str, Any], str]:
    """Return the front matter, with every scalar a string, and the body."""
    keys, _, body = split_with_lines(text)
    return keys, body


def split_with_lines(text: str) -> tuple[dict[str, Any], Lines, str]:
    """Split as `split` does, with the line of each key. The body is always the end of the text."""
    text = normalise(text)
    opened = text.lstrip()
    handler = YAMLHandler()
    if not handler.detect(opened):
        return {}, {}, text
    opening = text.count("\n", 0, len(text) - len(opened)) + 1
    try:
        block, body = handler.split(opened)
    except ValueError:
        if _has_settings(opened.partition("\n")[2].lstrip().partition("\n\n")[0]):
            raise Problem(
                f"line {opening}: the front matter is never closed. Add a line of --- after it."
            ) from None
        return {}, {}, text
    body = body.removeprefix("\n")
    if not block.strip():
        return {}, {}, body
    try:
        keys, lines = _read_block(block, opening + opened.count("\n", 0, opened.index(block)))
    except Problem:
        if _has_settings(block):
            raise
        return {}, {}, text
    return keys, lines, body


def _read_block(block: str, line: int) -> tuple[dict[str, Any], Lines]:
    if len(block.encode(errors="replace")) > MAX_FRONT_MATTER_BYTES:
        raise Problem(
            f"line {line}: the front matter is over {MAX_FRONT_MATTER_BYTES // 1024} KB. "
            "Move long text below it."
        )
    keys, lines = plain_yaml.load(block, line)
    # One sentence with a colon in it is a mapping to YAML.
    if not isinstance(keys, dict) or all(len(key.split()) > 3 for key in keys):
        raise Problem(
            f"line {lines.get((), line)}: the front matter holds no keys. "
            "Write each as `key: value`, with a space after the colon."
        )
    return keys, lines


def _has_settings(block: str) -> bool:
    """Tell whether a block is plainly meant as front matter, and not as prose between two rules."""
    lines = [line.strip()[:200] for line in block[:MAX_FRONT_MATTER_BYTES].split("\n")]
    settings = [bool(_SETTING.fullmatch(line)) for line in lines if line and line[0] not in "#-"]
    return any(settings) and (settings[0] or 2 * sum(settings) >= len(settings))
