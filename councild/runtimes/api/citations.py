"""This module reads which addresses a provider says that it searched, fetched or cited.

Only the provider's own fields count, and never the words of the model.
"""

from collections.abc import Iterator
from typing import Any

from pydantic_ai.messages import (
    ModelResponse,
    NativeToolReturnPart,
    TextPart,
    WebCitationSource,
)
from pydantic_ai.native_tools import WebSearchTool


def _addresses(value: Any) -> Iterator[str]:
    """Those under `url`, or Google's `uri`, at any depth."""
    if isinstance(value, dict):
        yield from (value[key] for key in ("url", "uri") if isinstance(value.get(key), str))
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _addresses(inner)


def _numbered(body: dict[str, Any]) -> list[str]:
    """What `[1]`, `[2]` and so on mean. Perplexity lists them, and OpenRouter annotates them."""
    listed = body.get("citations")
    if isinstance(listed, list) and listed and all(isinstance(each, str) for each in listed):
        return listed
    choices = body.get("choices")
    message = choices[0].get("message") if isinstance(choices, list) and choices else None
    notes = message.get("annotations") if isinstance(message, dict) else None
    cited = [each.get("url_citation") or {} for each in notes or ()]
    unplaced = [] if any(each.get("end_index") for each in cited) else cited
    return list(_addresses(body.get("search_results") or unplaced))


def read(
    response: ModelResponse, body: dict[str, Any]
) -> tuple[list[str], dict[str, tuple[str, ...]]]:
    """`Result.addresses` and `Result.cited`, for one response."""
    opened = _numbered(body)
    cited: dict[str, tuple[str, ...]] = {f"[{n}]": (url,) for n, url in enumerate(opened, 1)}
    for part in response.parts:
        if isinstance(part, NativeToolReturnPart) and part.tool_name == WebSearchTool.kind:
            opened = [*opened, *_addresses(part.content)]
        if not isinstance(part, TextPart):
            continue
        for citation in part.citations or ():
            urls = [each.url for each in citation.sources if isinstance(each, WebCitationSource)]
            opened = [*opened, *urls]
            if urls and (anchor := citation.anchor):
                passage = part.content[anchor.start : anchor.end]
                cited[passage] = tuple(dict.fromkeys((*cited.get(passage, ()), *urls)))
    return opened, cited
