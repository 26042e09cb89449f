"""This module tells a model's maker by its name, since agreement within one family is weak."""

import re

_NAMES = {
    "anthropic": r"claude|opus(?:plan)?|sonnet|haiku",
    "openai": r"(?:chat)?gpt|codex|o[1-9]",
    "google": r"gemini|(?:code)?gemma",
    "meta": r"(?:code)?llama|muse",
    "qwen": r"qwen|qwq",
    "mistral": r"(?:mis|mix|codes|devs|magis|minis|pix)tral",
    "deepseek": r"deepseek",
    "xai": r"grok",
    "moonshot": r"kimi",
    "zhipu": r"glm",
    "minimax": r"minimax",
    "cohere": r"command-[ar]",
    "microsoft": r"phi",
    "amazon": r"nova",
    "ibm": r"granite",
    "nvidia": r"nemotron",
    "allenai": r"olmo",
    "huggingface": r"smollm",
}
_ANY = "|".join(f"(?P<{family}>{names})" for family, names in _NAMES.items())
_NAME = re.compile(rf"(?<![a-z0-9])(?:{_ANY})(?![a-z])")


def family_of(model: str) -> str | None:
    """The first name wins, as in `deepseek-r1-distill-qwen`. A host or folder counts last."""
    for part in reversed(re.split("[/:]", model.casefold())):
        if found := _NAME.search(part):
            return found.lastgroup
    return None
