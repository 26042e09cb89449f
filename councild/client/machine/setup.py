"""This is the conversation of `setup`: what was found, what the user wants, and what comes next.

The front end supplies the `Dialog`. Finding runtimes is the job of `runtimes/discovery`.
"""

import os
import time
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from councild.documents import config
from councild.documents.render import phrases
from councild.model.base import Problem
from councild.model.config import Limits, McpServer, RuntimeConfig
from councild.runtimes import Found, discovery, profiles, registry
from councild.runtimes.discovery import cache, user_servers
from councild.store import config_file
from councild.store.home import Home

Runtimes = dict[str, RuntimeConfig]


class Dialog(Protocol):
    """`put` and `table` show results, `say` shows progress, and `confirm` asks for a yes or no."""

    def is_attended(self) -> bool: ...
    def put(self, text: str, colour: str | None = None) -> None: ...
    def say(self, text: str) -> None: ...
    def table(self, rows: Sequence[Sequence[str]]) -> None: ...
    def confirm(self, question: str, *, default: bool) -> bool: ...


def run(dialog: Dialog, *, yes: bool, reconfigure: bool, local: bool) -> None:
    home = Home.of_user()
    text = home.config_text()
    saved = config.read(text, str(home.config_file), registry)
    if local and (reason := discovery.unavailable(RuntimeConfig(kind="local"), os.environ)):
        raise Problem(reason)
    found = _look(dialog, home, afresh=reconfigure or local)
    _show(dialog, found, saved.runtimes)
    if not yes and not dialog.is_attended():
        dialog.put("\nNothing was saved, since there is no terminal to ask at.")
        dialog.put("Next: councild setup --yes (or run it in a terminal, to choose)")
        return
    reviewing = reconfigure and not yes
    runtimes = _kept(dialog, saved.runtimes) if reviewing else dict(saved.runtimes)
    known = set(map(_identity, saved.runtimes.values()))
    for each in found:
        is_new = each.ready and _identity(each.config) not in known
        if is_new and _is_wanted(dialog, each, yes=yes, local=local):
            runtimes[_free_name(each.name, runtimes)] = each.config
    if not yes:
        chosen = {n: r for n, r in runtimes.items() if reviewing or n not in saved.runtimes}
        runtimes |= _with_servers(dialog, _with_web(dialog, chosen))
    dialog.put("")
    if runtimes == saved.runtimes:
        dialog.put("Nothing was changed.")
    else:
        copy = config_file.save(home, text, runtimes)
        dialog.put(f"Saved {home.config_file}." + (f" The old one is {copy}." if copy else ""))
    _conclude(dialog, runtimes, saved.limits)


def _look(dialog: Dialog, home: Home, *, afresh: bool) -> list[Found]:
    now = time.time()
    if afresh or not (recalled := cache.recall(home.cache, os.environ, now)):
        dialog.say("Looking for agent CLIs, API keys and local servers. No model is called.")
        return cache.refresh(home.cache, os.environ, now).found
    hours, minutes = divmod(int(now - recalled.at) // 60, 60)
    age = f"{hours} h {minutes} min" if hours else f"{minutes} min"
    dialog.put(f"As found {age} ago. `councild setup --reconfigure` looks again.")
    return recalled.found


def _identity(runtime: RuntimeConfig) -> tuple[str, str]:
    """The user may have enabled the same thing under another name, or with another model."""
    return runtime.kind, registry.spec(runtime).account(runtime)


def _free_name(name: str, runtimes: Runtimes) -> str:
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in runtimes)


def _show(dialog: Dialog, found: list[Found], enabled: Runtimes) -> None:
    known = set(map(_identity, enabled.values()))
    rows = []
    for each in found:
        state = "enabled" if _identity(each.config) in known else "ready"
        if not each.ready:
            rows.append((each.name, "not ready", f"{each.detail}. {each.remedy}"))
        elif each.config.model and not each.config.base_url and state == "ready":
            rows.append((each.name, state, f"{each.detail}; would use {each.config.model}"))
        else:
            rows.append((each.name, state, each.detail))
    dialog.table(rows)
    if not any(each.ready and not registry.spec(each.config).is_small for each in found):
        kinds = registry.installed().values()
        agents = ", ".join(kind.executable for kind in kinds if kind.is_agent and kind.executable)
        keys = ", ".join(key for kind in kinds if not kind.is_agent for key in kind.logins)
        dialog.put(
            f"No login, key or local server was found. Log in to one of {agents}; "
            f"export one of {keys}; or start Ollama. Then: councild setup --reconfigure"
        )


def _kept(dialog: Dialog, runtimes: Runtimes) -> Runtimes:
    names = [name for name in runtimes if dialog.confirm(f"Keep {name}?", default=True)]
    return {
        name: runtimes[name].but(fallback=None)
        if runtimes[name].fallback not in names
        else runtimes[name]
        for name in names
    }


def _is_wanted(dialog: Dialog, found: Found, *, yes: bool, local: bool) -> bool:
    if question := registry.spec(found.config).opt_in:
        is_asked_for = local and registry.spec(found.config).is_small
        return is_asked_for or (not yes and dialog.confirm(question, default=False))
    if found.config.subscription:
        cost = "It uses your subscription"
    else:
        cost = "It is free" if found.config.base_url else "Each call is billed to your key"
    return yes or dialog.confirm(f"Enable {found.name}? {cost}.", default=True)


def _with_web(dialog: Dialog, runtimes: Runtimes) -> Runtimes:
    able = {name: r for name, r in runtimes.items() if registry.spec(r).can_search(r)}
    if not able:
        return runtimes
    before = any(runtime.web for runtime in able.values())
    question = f"Let {phrases.listed(able)} search the web? Queries may quote your project."
    web = dialog.confirm(question, default=before)
    if web == before:  # Those that differ from one another stay as the user set them.
        return runtimes
    return runtimes | {name: runtime.but(web=web) for name, runtime in able.items()}


def _with_servers(dialog: Dialog, runtimes: Runtimes) -> Runtimes:
    able = {name: r for name, r in runtimes.items() if registry.spec(r).takes_servers}
    offers = user_servers.offers(os.environ) if able else []
    if offers:
        dialog.say("Seats can use your MCP servers. A server acts as you, with no redaction.")
    for offer in offers:
        if offer.server is None:
            dialog.say(f"Not offered: {offer.name}, from {offer.source}: {offer.obstacle}")
            continue
        before = any(offer.name in runtime.mcp_servers for runtime in able.values())
        question = f"Let seats use {offer.name} ({_where(offer.server)}, from {offer.source})?"
        if dialog.confirm(question, default=before) != before:
            able = {
                n: _switched(r, offer.name, offer.server, on=not before) for n, r in able.items()
            }
    return runtimes | able


def _where(server: McpServer) -> str | None:
    """No more than this is shown, since arguments and addresses may hold keys."""
    return Path(server.command[0]).name if server.command else urlsplit(server.url or "").hostname


def _switched(runtime: RuntimeConfig, name: str, server: McpServer, *, on: bool) -> RuntimeConfig:
    others = {title: each for title, each in runtime.mcp_servers.items() if title != name}
    return runtime.but(mcp_servers=others | {name: server} if on else others)


def _conclude(dialog: Dialog, runtimes: Mapping[str, RuntimeConfig], limits: Limits) -> None:
    if not runtimes:
        dialog.put("No runtime is enabled: you or your agents write the councillors' files.")
    else:
        dialog.put(f"Enabled: {phrases.listed(runtimes)}.", "green")
        dialog.put(
            f"A council may use ${limits.session_usd:g} and {limits.session_calls} calls, "
            f"and a day ${limits.daily_usd:g} and {limits.daily_calls}. `limits` changes that."
        )
    families = [profiles.family(r, m) for r in runtimes.values() for m in r.models or (None,)]
    if len(families) == 1:
        dialog.put(
            "With one runtime, one model fills every seat. Such a council is labelled "
            "single-model: its seats share their blind spots, so their agreement proves less.",
            "yellow",
        )
    elif len(set(families)) == 1 and families[0]:
        dialog.put(
            f"All of these are {families[0]} models, which tend to agree. Add another maker's.",
            "yellow",
        )
    dialog.put('Next: councild ask "QUESTION"')
