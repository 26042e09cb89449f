"""This module finds an answer written as JSON, whether bare, after a banner or in a fence."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from councild.documents.opinion.loose.names import ITEMS, name
from councild.documents.opinion.loose.values import words

# An object with none of these is an example or a log line.
_TELLING = {*ITEMS, "position", "verdict", "choice", "scores", "veto", "summary", "analysis"}
_TELLING |= {"recommendation", "recommendations", "ungraded"}
_START = re.compile(r"\s*(?:\{\s*(?:[\"']|$)|\[\s*(?:\{|$))")
_AFTER_BANNER = re.compile(r"[^`>{<#]*[:.!]\s*(?=\{\s*(?:\"|$))")
_KEY = re.compile(r"[\"']([\w -]{1,40})[\"']\s*:")


class Broken(NamedTuple):
    """This stands for JSON that was meant as an answer and cannot be read."""

    cause: str
    fatal: bool  # Otherwise it is passed over if the rest of the file says something.


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) is not value and data[key] != value:
            raise ValueError(f"the key {key[:40]!a} appears twice")
    return data


DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_unique)


def start(row: str, *, after_banner: bool) -> int | None:
    """Return where in a row JSON seems to begin."""
    if _START.match(row):
        return len(row) - len(row.lstrip())
    banner = _AFTER_BANNER.match(row) if after_banner and "{" in row else None
    return banner.end() if banner else None


def leading(text: str, *, last: bool = True) -> tuple[dict[str, Any] | Broken | None, int]:
    """Return the answer that the text opens with, and where its JSON ends: 0 if it is not JSON.

    `last` says that nothing follows the text, so that it may have been cut off.
    """
    try:
        data, end = DECODER.raw_decode(text)
    except (ValueError, RecursionError) as error:
        keys = [name(key) for key in _KEY.findall(text, 0, 4000)]
        meant = any(key.part in _TELLING or key.field == "severity" for key in keys)
        if meant or (last and "}" not in text):
            return Broken(str(error), fatal=True), len(text)
        return None, 0
    return _answer(data), end


def fenced(code: str, language: str, *, closed: bool) -> dict[str, Any] | Broken | None:
    code = code.strip()
    if language.lower() not in ("", "json", "jsonc", "json5") or not _START.match(code):
        return None
    data, _ = leading(code, last=not closed)
    return data._replace(fatal=not closed) if isinstance(data, Broken) else data


def _answer(data: object) -> dict[str, Any] | None:
    if isinstance(data, list) and data and all(isinstance(item, dict) for item in data):
        if any(name(key).field == "severity" for key in data[0]):
            return {"findings": data}
        data = data[0] if len(data) == 1 else None
    if not isinstance(data, dict):
        return None
    if any(name(key).part in _TELLING for key in data) or data.get("type") == "deep-council":
        return data
    # A model may wrap its answer in the name of the schema.
    wrapped = [data[key] for key in data if key.lower() in ("opinion", "report", "answer")]
    inner = _answer(wrapped[0]) if wrapped else None
    return data if inner and failure(data) else inner


def failure(data: Mapping[str, Any]) -> str:
    """Return what to say of an object that reports an error, if it does."""
    for key, value in data.items():
        if "".join(words.terms(key)) not in ("error", "iserror") or not value:
            continue
        if words.is_nothing(str(value)) or str(value).lower() == "false":
            continue
        if value is True:
            value = data.get("message") or data.get("result") or data.get("summary") or key
        if isinstance(value, dict):
            value = value.get("message", value)
        said = json.dumps(words.one_line(str(value)[:200]))
        return f"It reports an error, {said}, so it holds no opinion. Mend that and ask again."
    return ""


def failure_in(code: str) -> str:
    """Return what to say of JSON that is no answer, if it reports an error."""
    try:
        data = DECODER.decode(code)
    except (ValueError, RecursionError):
        return ""
    return failure(data) if isinstance(data, dict) else ""
