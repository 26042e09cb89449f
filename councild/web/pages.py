"""This module fills in the HTML templates.

A page carries its own style and script, and its policy allows no other.
"""

import os
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, urlencode

import jinja2
from markupsafe import Markup, escape

from councild.client.front_ends import overview
from councild.client.front_ends.ways import BY_STATUS, Way
from councild.client.front_ends.web import PageClient
from councild.documents.render import phrases, record
from councild.model.base import count, digest
from councild.model.case import MergedFinding
from councild.web import excerpts, prose, stages, tones


def _joined(suffix: str) -> str:
    folder = files(__package__).joinpath("static")
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(suffix))
    return "".join(folder.joinpath(name).read_text("utf-8") for name in names)


_STYLE, _SCRIPT = _joined(".css"), _joined(".js")


def _source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


_INERT = f"default-src 'none'; base-uri 'none'; img-src data:; style-src {_source(_STYLE)}"
FILE_POLICY = f"{_INERT}; form-action 'none'"
SERVED_POLICY = (
    f"{_INERT}; script-src {_source(_SCRIPT)}; connect-src 'self'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def _anchor(finding: MergedFinding) -> str:
    """Findings are renumbered as answers arrive, and a reader's place must not move with that."""
    return f"finding-{digest(finding.title, finding.file, finding.line, finding.description)}"


def _with_buttons(
    text: str, due: Sequence[Way], others: Sequence[Way] = (), has_gaps: bool = False
) -> str:
    """Name a button in the place of a command, if it is offered and does the same.

    "Ask again" is a plain rerun only while the council `has_gaps`: a missing seat, or a doubt.
    """
    offered = (*due, *others)
    buttons = {
        "approve": "approval" in due and "Approve and run",
        "approve --override-veto REASON": "override" in offered and "Override the veto",
        "run": "Carry on" if "run" in due[:1] else "run" in offered and "Look again",
        "rerun": "Rerun" if "rerun" in due else has_gaps and "again" in others and "Ask again",
    }

    def named(command: re.Match[str]) -> str:
        button = buttons.get(command.expand(r"\1\2"))
        return f"“{button}”" if button else command[0]

    return re.sub(r"`councild (\w+)[^`]*?( --[^`]*)?`", named, text)


def path(name: str) -> str:
    return f"councils/{quote(name, safe='', errors='replace')}"


def _opinion_of(council: str, seat: str) -> str:
    """Return the address of a seat's form, from that of its council."""
    return f"{council}/opinion?{urlencode({'seat': seat})}"


_environment = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters.update(
    anchor=_anchor,
    digest=digest,
    badge_of=tones.badge_of,
    bare=overview.bare,
    challenges=phrases.challenges,
    counted=count,
    dollars=phrases.dollars,
    excerpt=excerpts.lines,
    file_anchor=prose.anchor,
    folded=phrases.folded,
    opinion_of=_opinion_of,
    outcome_tone=tones.outcome_tone,
    printed=prose.record,
    record=record.of,
    inline=prose.inline,
    estimate=phrases.estimate,
    left_out=phrases.left_out,
    listed=phrases.listed,
    money=phrases.money,
    number="{:,}".format,
    path=path,
    place=phrases.place,
    seat_status=phrases.seat_status,
    share=phrases.share,
    spent=phrases.spent,
    standing=phrases.standing,
    prose=prose.block,
    stages=stages.of,
    tone=tones.tone,
    when=phrases.when,
    with_buttons=_with_buttons,
)
_environment.globals.update(
    style=Markup(_STYLE),
    script=Markup(_SCRIPT),
    badge=tones.badge,
    due_by_status=BY_STATUS,
    file_policy=FILE_POLICY,
)


def page(template: str, /, **values: object) -> str:
    return _environment.get_template(f"{template}.html.j2").render(values)


def _without_folders(html: str, client: PageClient) -> str:
    """A failure's reason, or a model, may say where this machine keeps things."""
    short = {str(each): f"…/{each.name}" for each in (client.project, client.state)}
    short[f"{Path.home()}{os.sep}"] = f"~{os.sep}"
    short = {str(escape(whole)): str(escape(text)) for whole, text in short.items()}
    wholes = sorted(short, key=len, reverse=True)
    separator = r"(?:\\|(?=[^\w\s]|_))"  # Markdown drops a backslash before punctuation.
    patterns = (separator.join(map(re.escape, whole.split("\\"))) for whole in wholes)
    folders = "|".join(f"({pattern})" for pattern in patterns)
    return re.sub(
        rf"(?<![\w.:])(?:{folders})", lambda found: short[wholes[(found.lastindex or 1) - 1]], html
    )


def standalone(client: PageClient, session: str) -> str:
    """Return one council as a file to share, with no script, form or address of this machine."""
    html = page("council", story=client.story(session), project=client.project.name, root="")
    return _without_folders(html, client)
