"""This module reads what a council is given from outside its own folder.

That is the earlier council that it follows, and the project's settings. The corpus comes with the
export: see `sittings`.
"""

import json
import re
from pathlib import Path

from councild.documents import text
from councild.documents.text import settings
from councild.engine.services import Services
from councild.model import english
from councild.model.base import Problem
from councild.model.material import CORPUS
from councild.model.request import BridgeSetting, Request
from councild.model.session import CHAIR, Exhibit
from councild.model.thread import Thread
from councild.project.corpus import shelf
from councild.store import search
from councild.store.files import Files
from councild.store.folder import COUNCIL, Address

BRIDGE_SETTINGS = ".bridge-settings.json"
NOTE_CHARACTERS = 20_000
_NAME = re.compile(r"\w[\w.:/@+\[\]-]{0,199}")  # It may reach a command line.


def _exhibit(services: Services, project: Path, path: str) -> Exhibit:
    whole = search.read(project, path)
    with settings.in_file(path):
        text.refuse_conflicts(whole)
    whole = services.redactor.for_seats(whole)  # Before it is cut, which could split a secret.
    cut = f"\n[{len(whole) - NOTE_CHARACTERS} more characters were left out.]"
    return Exhibit(path, whole[:NOTE_CHARACTERS] + cut * (len(whole) > NOTE_CHARACTERS))


def _refuse(request: Request, key: str, cause: str) -> Problem:
    return Problem(f"CONTEXT.md, line {request.lines.get(key, 1)}: {cause}")


def exhibits(
    services: Services, project: Path, request: Request, thread: Thread | None = None
) -> tuple[Exhibit, ...]:
    found = []
    if request.follows:
        followed = Address(project, request.follows).or_archived()
        found.append(_exhibit(services, project, f"{COUNCIL}/{followed.name}/{CHAIR}"))
        if not found[0].text:
            cause = f"`{request.follows}` has no CHAIR.md to follow. Name a decided session."
            raise _refuse(request, "follows", cause)
    is_review = english.mode_of(request) in ("review", "audit")
    if request.fixes or (thread and bool(thread.claims) != is_review):
        found.clear()  # The thread takes its place, and in a review, round 1 stays blind.
    if request.corpus == "require" and all(each.reason for each in shelf.entries(project)):
        cause = f"the corpus is required, and is empty. Put notes or documents in {CORPUS}."
        raise _refuse(request, "corpus", cause)
    return tuple(found)


def bridge_settings(project: Path) -> dict[str, BridgeSetting]:
    """Only these keys are read, so that a project can name no command or endpoint."""
    try:
        given = json.loads(text.decode(Files(project).read(BRIDGE_SETTINGS)))
        found = {
            name: BridgeSetting(
                enabled=bridge.get("enabled", True),
                models=bridge.get("models") or tuple(filter(None, [bridge.get("model")])),
                effort=bridge.get("reasoning_level") or given.get("reasoning_level"),
            )
            for name, bridge in {"*": {}, **given.get("bridges", {})}.items()
        }
    except FileNotFoundError:
        return {}
    except (OSError, Problem, json.JSONDecodeError) as error:
        raise Problem(f"{BRIDGE_SETTINGS}: {error}") from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        shape = '{"bridges": {"codex": {"enabled": true, "models": ["NAME"]}}}'
        raise Problem(f"{BRIDGE_SETTINGS}: it should have the shape {shape}.") from None
    for setting in found.values():
        for name in filter(None, (*setting.models, setting.effort)):
            if not _NAME.fullmatch(name):
                raise Problem(f"{BRIDGE_SETTINGS}: {name[:80]!r} is not a model or a level.")
    return found
