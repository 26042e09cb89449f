"""This module prints prompts. What every seat shares comes first, so that it can be cached."""

import json
from typing import Any

from councild.documents.opinion import contract
from councild.documents.render import asked, templating
from councild.model.plan import Job, Launch, Spend

_BLIND = ("frame", "research", "opinion")
_NEEDED = ("summary", "position", "choice", "findings", "proposals", "observations")
# A small model fills in every key that it is offered, and each of these would void or veto.
_RARE = ("veto", "veto_finding", "veto_lifted", "unable", "conditions", "clarifications")


def _response(shown: dict[str, Any], job: Job, spend: Spend) -> dict[str, Any]:
    """It offers only the stances and keys that mean something in this call."""
    is_review, is_ruling = spend.needs == "findings", job.stage == "examination"
    stances = {
        "confirm": not is_ruling,
        "challenge": True,
        "downgrade": is_review,
        "withdraw": job.stage in ("revision", "debate") or (is_review and job.stage != "opinion"),
        "park": spend.needs == "proposals" and not is_ruling,
    }
    unasked = ("severity",) * (not is_review) + ("file", "line", "quote") * (not spend.has_files)
    shown = shown | {"stance": " | ".join(name for name, offered in stances.items() if offered)}
    return {name: said for name, said in shown.items() if name not in unasked}


def _contract(launch: Launch, spend: Spend) -> str:
    job, options = launch.job, spend.scope.options
    unasked: tuple[str, ...] = ("tradeoffs",) if job.stage != "opinion" else contract.LINEAGE
    if spend.needs != "findings":
        unasked += ("likelihood", "path")
    if spend.needs != "observations":
        unasked += ("supports", "replaces", "answers", "why")
    fields = asked.example(job.asks, unasked)
    if "responses" in fields:
        fields["responses"] = [_response(fields["responses"][0], job, spend)]
    if "scores" in fields:
        fields["scores"] = dict.fromkeys(options, fields["scores"])
    lines = (f'  "{name}": {json.dumps(fields[name], ensure_ascii=False)}' for name in job.asks)
    return "{\n" + ",\n".join(lines) + "\n}"


def schema(asks: tuple[str, ...]) -> dict[str, Any]:
    """Return the schema for a runtime that must be held to the contract token by token."""
    whole = asked.schema(tuple(name for name in asks if name not in _RARE))
    return whole | {"required": [name for name in asks if name in _NEEDED]}


def preamble(pack: str) -> str:
    return templating.template("prompt-preamble", pack=pack)


def question(launch: Launch, spend: Spend) -> str:
    """It is the same in every round, but for the frame, which must not see our own guesses."""
    return templating.template(
        "prompt-question",
        request=spend.request,
        scope=None if launch.job.stage == "frame" else spend.scope,
        brief=spend.brief,
        exhibits=[exhibit for exhibit in launch.job.exhibits if exhibit.shared],
    )


def task(launch: Launch, spend: Spend) -> str:
    return templating.template(
        "prompt-task",
        job=launch.job,
        leading="" if launch.job.stage in _BLIND else spend.request.leading,
        repair=launch.repair,
        has_files=spend.has_files,
        needs=spend.needs,
        style=spend.request.style,
        scope=spend.scope,
        contract=_contract(launch, spend),
    )
