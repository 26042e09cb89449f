"""This module describes the part of the contract that a job asks for, for `prompts`.

A prompt shows it as an example, and a runtime that can hold a model to it gets a JSON Schema.
"""

import json
from collections.abc import Collection
from functools import cache
from typing import Any

from councild.documents.opinion.contract import ITEMS, NEEDS, Answer


@cache
def _described() -> str:
    """Return the schema as text, so that each caller gets a copy of what is slow to make."""
    return json.dumps(Answer.model_json_schema())


def schema(asks: tuple[str, ...], unasked: Collection[str] = ()) -> dict[str, Any]:
    """Return the JSON Schema of the fields in `asks`, less the fields of items in `unasked`."""
    whole = json.loads(_described())
    hidden = {*unasked, *({"original"} - set(asks))}
    needs = {model.__name__: NEEDS[name] for name, model in ITEMS.items()}
    for name, item in whole["$defs"].items():
        item["required"] = list(needs.get(name) or list(item["properties"])[:1])
        item["properties"] = {
            key: _undefaulted(field)
            for key, field in item["properties"].items()
            if "description" in field and key not in hidden
        }
    properties = {name: _undefaulted(whole["properties"][name]) for name in asks}
    return {"type": "object", "properties": properties, "$defs": whole["$defs"]}


def _undefaulted(field: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in field.items() if key != "default"}


def example(asks: tuple[str, ...], unasked: Collection[str] = ()) -> dict[str, Any]:
    """Return the schema as an answer in which each value says what belongs there."""
    whole = schema(asks, unasked)

    def shown(field: dict[str, Any]) -> Any:
        if "properties" in field:
            return {key: shown(inner) for key, inner in field["properties"].items()}
        if reference := field.get("items", {}).get("$ref"):
            return [shown(whole["$defs"][reference.rpartition("/")[2]])]
        if {"type": "integer"} in field.get("anyOf", ()):
            return 1
        said = field["description"]
        return [said] if "items" in field else said

    return dict(shown(whole))
