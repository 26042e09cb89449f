"""This module reads the values that only config.yaml may hold: paths, commands and addresses."""

import os
import re

from councild.documents.text import settings
from councild.documents.text.settings import Entry, Type
from councild.platform import processes


def _command(entry: Entry) -> tuple[str, ...]:
    if isinstance(entry.value, list):
        words = [settings.verbatim(entry.child(index)) for index in range(len(entry.value))]
    else:
        try:
            words = processes.split(settings.verbatim(entry))
        except ValueError:
            raise entry.refusal("has an unclosed quote", "Close it, or write a list.") from None
    return (os.path.expanduser(words[0]), *words[1:]) if words else ()


def _environment(entry: Entry) -> dict[str, str]:
    variables = settings.named(entry)
    for name, child in variables.items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise child.problem("this is not a variable's name. Write each as `NAME: value`.")
    return {name: settings.verbatim(child) for name, child in variables.items()}


def _url(entry: Entry) -> str:
    url = settings.text(entry)
    if not re.fullmatch(r"(?i)https?://[^\s/]\S*", url):
        raise entry.refusal("is not a web address", "Start it with http:// or https://.")
    return url


PATH = Type("path", lambda entry: os.path.expanduser(settings.verbatim(entry).strip()))
COMMAND = Type("command", _command)
ENVIRONMENT = Type("names and values", _environment)
URL = Type("URL", _url)
