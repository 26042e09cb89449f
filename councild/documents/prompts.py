"""Prompts: the part that every seat shares comes first, so that a provider can cache it."""

import json
from typing import Any

from councild.council import modes
from councild.documents import render
from councild.model.opinion import Opinion
from councild.model.plan import Launch, Spend

_PLACE = {"file": "path in the project", "line": 1, "quote": "the exact text of that line"}
_CONTRACT: dict[str, object] = {
    "summary": "your answer, in one or two sentences",
    "analysis": "your reasoning, in a few short paragraphs",
    "position": "support | oppose | conditional | need-info",
    "choice": "one of the options, spelt as given",
    "findings": [
        {
            "severity": "CRITICAL | HIGH | MEDIUM | LOW | INFO",
            "title": "the defect, in one line",
            **_PLACE,
            "description": "what goes wrong, and when",
            "fix": "what to change",
            "test": "a test that would catch it",
        }
    ],
    "proposals": [{"title": "...", "description": "...", "tradeoffs": "what it costs"}],
    "observations": [
        {
            "claim": "one checkable statement",
            "sources": ["..."],
            "confidence": "high | medium | low",
        }
    ],
    "responses": [
        {
            "point": "the id of the point",
            "stance": "confirm | challenge | downgrade | withdraw | park",
            "mechanism": "missing-assumption | alternative-explanation | does-not-apply",
            "reason": "the assumption, explanation or case itself",
            "severity": "only with downgrade",
            **_PLACE,
        }
    ],
    "evidence": ["a file, measurement or address that you really used"],
    "assumptions": ["..."],
    "risks": ["..."],
    "recommendations": ["a concrete step"],
    "alternatives": ["..."],
    "verification": ["how to tell that it worked"],
    "would_change": ["what would change the answer"],
    "open_questions": ["..."],
    "confidence": "high | medium | low",
    "confidence_reason": "...",
    "change_reason": "what changed your mind; leave it out if nothing did",
    "values_split": "true if you differ on what matters, and not on the facts",
    "verdict": "",
    "unable": "",
    "veto_finding": "",
    "veto_lifted": "",
    "original": "",
    "not_findings": "",
    "ungraded": "",
    "veto": "only for a critical risk that must stop this; otherwise leave it out",
}
_LINEAGE = {name: ["point ids"] for name in ("derived_from", "merged_from", "supersedes")}


def _contract(launch: Launch, options: tuple[str, ...]) -> str:
    fields = _CONTRACT | {"scores": dict.fromkeys(options, "1 (worst) to 5 (best)")}
    if launch.job.stage != "opinion":
        fields["proposals"] = [{"title": "...", "description": "...", **_LINEAGE}]
    lines = (
        f'  "{name}": {json.dumps(fields[name], ensure_ascii=False)}' for name in launch.job.asks
    )
    return "{\n" + ",\n".join(lines) + "\n}"


def schema(asks: tuple[str, ...]) -> dict[str, Any]:
    """For a runtime that must be held to the contract token by token."""
    whole = Opinion.model_json_schema()
    properties = {name: whole["properties"][name] for name in asks if name != "veto"}
    needed = ("summary", "position", "choice", "findings", "proposals", "observations")
    required = [name for name in properties if name in needed]
    if "position" in properties:
        properties["position"] = {"enum": ["support", "oppose", "conditional", "need-info"]}
    return whole | {"properties": properties, "required": required}


def preamble(pack: str) -> str:
    return render.template("prompt-preamble", pack=pack)


def question(launch: Launch, spend: Spend) -> str:
    blind = launch.job.stage in ("research", "opinion")
    return render.template(
        "prompt-question",
        request=spend.request,
        scope=spend.scope,
        brief=modes.MODES[spend.scope.mode].brief,
        leading="" if blind else spend.request.leading,
    )


def task(launch: Launch, spend: Spend) -> str:
    return render.template(
        "prompt-task",
        job=launch.job,
        repair=launch.repair,
        needs=modes.form(spend.scope).needs if launch.job.stage == "opinion" else "",
        style=spend.request.style,
        scope=spend.scope,
        contract=_contract(launch, spend.scope.options),
    )
