"""This module prints prompts. What every seat shares comes first, so that it can be cached."""

import json
from typing import Any

from councild.documents.opinion import contract
from councild.documents.render import templating
from councild.model.plan import Launch, Spend

_NEEDED = ("summary", "position", "choice", "findings", "proposals", "observations")
# A small model fills in every key that it is offered, and each of these would void or veto.
_RARE = ("veto", "veto_finding", "veto_lifted", "unable")


def _contract(launch: Launch, options: tuple[str, ...]) -> str:
    job = launch.job
    unasked = ("tradeoffs",) if job.stage != "opinion" else contract.LINEAGE
    fields = contract.example(job.asks, unasked)
    if "scores" in fields:
        fields["scores"] = dict.fromkeys(options, fields["scores"])
    lines = (f'  "{name}": {json.dumps(fields[name], ensure_ascii=False)}' for name in job.asks)
    return "{\n" + ",\n".join(lines) + "\n}"


def schema(asks: tuple[str, ...]) -> dict[str, Any]:
    """Return the schema for a runtime that must be held to the contract token by token."""
    whole = contract.schema(tuple(name for name in asks if name not in _RARE))
    return whole | {"required": [name for name in asks if name in _NEEDED]}


def preamble(pack: str) -> str:
    return templating.template("prompt-preamble", pack=pack)


def question(launch: Launch, spend: Spend) -> str:
    blind = launch.job.stage in ("research", "opinion")
    return templating.template(
        "prompt-question",
        request=spend.request,
        scope=spend.scope,
        brief=spend.brief,
        leading="" if blind else spend.request.leading,
    )


def task(launch: Launch, spend: Spend) -> str:
    return templating.template(
        "prompt-task",
        job=launch.job,
        repair=launch.repair,
        needs=spend.needs if launch.job.stage == "opinion" else "",
        style=spend.request.style,
        scope=spend.scope,
        contract=_contract(launch, spend.scope.options),
    )
