"""This module fills the templates of pages and prompts. Its filters keep someone's text as text."""

import re
from functools import cache
from typing import Any

import jinja2

from councild.documents.opinion import markup, normal
from councild.documents.render import phrases
from councild.model.case import Remark


def _line(text: object) -> str:
    return markup.inline(normal.line(str(text)))


def _cell(text: object) -> str:
    return _line(text).replace("|", "\\|")


def _prose(text: str) -> str:
    return markup.block(markup.prose(text))


def _code(text: str) -> str:
    return markup.code_span(normal.line(text))


def _fence(text: str) -> str:
    return markup.fenced(markup.printable(text), "")


def _remark(remark: Remark) -> str:
    return _line(remark.text) + (f" *({_line(', '.join(remark.seats))})*" if remark.seats else "")


def _data(text: str, label: str) -> str:
    """Return a block of a prompt that nothing inside it can close."""
    label, text = re.sub(r'["<>\s]+', " ", label), re.sub(r"(?i)</(?=\s*data)", r"<\\/", text)
    return f'<data label="{label}">\n{text.strip()}\n</data>'


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    filters: list[Any] = [_line, _cell, _prose, _code, _fence, _remark, _data]
    filters += [phrases.estimate, phrases.listed, phrases.place, phrases.money, phrases.when]
    filters += [phrases.standing, phrases.folded, phrases.challenges]
    filters += [phrases.headline, phrases.withdrawal, phrases.seat_status]
    environment.filters.update({each.__name__.lstrip("_"): each for each in filters})
    environment.globals["part"] = lambda name: ""  # Only `record` cuts a page into parts.
    return environment


@cache
def compile_all() -> None:
    """This takes a fifth of a second, which is best spent while waiting for something else."""
    for name in _environment().list_templates(["j2"]):
        _environment().get_template(name)


def template(name: str, /, **values: object) -> str:
    return _environment().get_template(f"{name}.md.j2").render(values)


def macro(name: str, /, *values: object, **options: object) -> str:
    return str(getattr(_environment().get_template("parts.md.j2").module, name)(*values, **options))


def page(name: str, /, **values: object) -> str:
    return re.sub(r"\n{3,}", "\n\n", template(name, **values))
