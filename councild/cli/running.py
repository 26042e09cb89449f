"""Commands that run councils: `run`, and `ask`, `review` and `follow-up`, which write one first."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from councild.cli import options
from councild.cli.options import (
    Detach,
    DryRun,
    FailOn,
    FailOnOption,
    Format,
    FormatOption,
    GateOption,
    Json,
    Use,
)

if TYPE_CHECKING:
    from councild.cli.driving import Run

app = typer.Typer()


def _key(meaning: str, *names: str) -> typer.models.OptionInfo:
    info: typer.models.OptionInfo = Option(*names, help=meaning)
    return info


# Each mirrors a key of CONTEXT.md, and is checked by the same reader.
Mode = Annotated[
    str | None, _key("decision, plan, implement, review, audit, brainstorm, design or research.")
]
Depth = Annotated[str | None, _key("quick, standard or deep.", "--depth", "--intensity")]
Council = Annotated[str | None, _key("deep, for a council of councils.")]
Seats = Annotated[
    list[str] | None, _key("A persona, or NAME=RUNTIME. Repeatable.", "--seat", "--seats")
]
Members = Annotated[str | None, _key("3, 5 or 7 seats, chosen from the request.")]
Runtime = Annotated[str | None, _key("The runtime of seats that name none.")]
Chair = Annotated[str | None, _key("A runtime, clerk or file.")]
Quorum = Annotated[str | None, _key("How many answers are enough.")]
Grace = Annotated[str | None, _key("How long slow seats get after quorum.")]
Deadline = Annotated[str | None, _key("A duration or a date.")]
MaxCost = Annotated[str | None, _key("In US dollars.")]
Diff = Annotated[str | None, _key("Include the changes since the merge base with this ref.")]
Style = Annotated[str | None, _key("balanced, adversarial, implementation, executive or red-team.")]
Domains = Annotated[
    list[str] | None, _key("Repeatable; the first decides.", "--domain", "--domains")
]
Artifacts = Annotated[
    list[str] | None, _key("A file or folder to show. Repeatable.", "--artifact", "--artifacts")
]
Options = Annotated[
    list[str] | None, _key("An option to score. Repeatable.", "--option", "--options")
]
Corpus = Annotated[str | None, _key("append or require.")]
Follows = Annotated[str | None, _key("An earlier session to build on.")]
Blind = Annotated[bool, _key("Withhold models' answers until file seats have answered.", "--blind")]
Draft = Annotated[bool, _key("Write the request, and hold it.", "--draft")]
ResearchFirst = Annotated[bool, _key("Gather evidence before round 1.", "--research-first")]
ShortCircuit = Annotated[
    bool, _key("Skip the challenge when there is no doubt.", "--short-circuit")
]
SingleModel = Annotated[bool, _key("Seat everyone on one model.", "--single-model", "--simulate")]
Fallback = Annotated[bool, _key("A deep council of one bridge.", "--fallback-mode")]
Merge = Annotated[
    list[Path] | None,
    Option(metavar="REPORT", exists=True, dir_okay=False, help="Seat an existing report."),
]

_KEYS = (
    "mode", "depth", "council", "members", "runtime", "chair", "quorum", "grace", "deadline",
    "max_cost", "diff", "style", "domains", "corpus", "follows", "blind", "draft",
    "research_first", "short_circuit", "single_model", "fallback",
)  # fmt: skip


def _run(flags: Mapping[str, Any]) -> "Run":
    from councild.cli.driving import Run

    return Run(
        use=flags["use"],
        form=Format.JSON if flags["as_json"] else Format(flags["form"]),
        fail_on=flags["fail_on"] and FailOn(flags["fail_on"]),
        dry_run=flags["dry_run"],
        detach=flags.get("detach", False),
    )


def _seat(flag: str) -> object:
    name, _, runtime = flag.strip().partition("=")
    return {"name": name, "runtime": runtime} if runtime else name


def _within(project: Path, path: str) -> str:
    """A path as typed in the working folder, from the project's root."""
    return os.path.relpath(Path.cwd().resolve() / path, project)


def _convene(context: typer.Context, project: Path, question: str, **keys: object) -> None:
    services = options.services(context.params["use"])
    from councild.client import writing
    from councild.documents import bridge_reports, text

    flags, run = context.params, _run(context.params)
    run.check(project)
    keys |= {key: flags[key] for key in _KEYS if flags.get(key)}
    if flags.get("fallback"):
        keys["council"] = "deep"
    seats = [_seat(each) for flag in flags.get("seats") or () for each in flag.split(",")]
    paths = [_within(project, path) for path in flags.get("artifacts") or ()]
    lists = {"seats": seats, "artifacts": paths, "options": flags.get("choices")}
    keys = {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in (keys | lists).items()
        if value
    }
    files = dict(bridge_reports.as_seat(Path(path)) for path in flags.get("merge") or ())
    question = text.decode(sys.stdin.buffer.read() if question == "-" else os.fsencode(question))
    run(
        services,
        [writing.convene(services, project, question, keys, files=files, held=run.dry_run)],
    )


@app.command()
def run(
    context: typer.Context,
    path: Annotated[str, Argument(help="A session, or a project for all of its sessions.")] = ".",
    use: Use = None,
    dry_run: DryRun = False,
    fail_on: FailOnOption = None,
    form: FormatOption = Format.TEXT,
    as_json: Json = False,
) -> None:
    """Drive councils until each is settled or waits on a person."""
    services = options.services(use)
    from councild.client import steering
    from councild.model.base import Problem
    from councild.store import folder

    run, start = _run(context.params), Path(path).resolve()
    is_session = folder.COUNCIL in (start.parent.name, start.parent.parent.name)
    named = is_session or not start.is_dir() or path in folder.names(options.project())
    if named:
        addresses = [options.address(path)]
    elif not (addresses := folder.sessions(project := folder.project_of(start))):
        raise Problem(
            f'{project} has no .council/<session>/CONTEXT.md. Try `councild ask "QUESTION"`.'
        )
    run.check(addresses[0].project)
    if named and not dry_run:
        steering.release(services, addresses[0])
    run(services, addresses, many=not named)


@app.command()
def ask(
    context: typer.Context,
    question: Annotated[str, Argument(help="The question, or - to read it from stdin.")],
    mode: Mode = None, depth: Depth = None, artifacts: Artifacts = None, diff: Diff = None,
    choices: Options = None, council: Council = None, seats: Seats = None, members: Members = None,
    runtime: Runtime = None, chair: Chair = None, quorum: Quorum = None, grace: Grace = None,
    deadline: Deadline = None, max_cost: MaxCost = None, style: Style = None,
    domains: Domains = None, corpus: Corpus = None, follows: Follows = None, blind: Blind = False,
    draft: Draft = False, research_first: ResearchFirst = False,
    short_circuit: ShortCircuit = False, single_model: SingleModel = False,
    fallback: Fallback = False, merge: Merge = None,
    use: Use = None, dry_run: DryRun = False, detach: Detach = False, fail_on: FailOnOption = None,
    form: FormatOption = Format.TEXT, as_json: Json = False,
) -> None:  # fmt: skip
    """Put a question to a new council."""
    _convene(context, options.project(), question)


@app.command()
def review(
    context: typer.Context,
    artifacts: Annotated[list[str] | None, Argument(help="By default, the project.")] = None,
    diff: Diff = None,
    question: Annotated[str | None, Option(help="What to look for.")] = None,
    mode: Mode = None, depth: Depth = None, council: Council = None, seats: Seats = None,
    members: Members = None, runtime: Runtime = None, chair: Chair = None, quorum: Quorum = None,
    grace: Grace = None, deadline: Deadline = None, max_cost: MaxCost = None, style: Style = None,
    domains: Domains = None, corpus: Corpus = None, follows: Follows = None, blind: Blind = False,
    draft: Draft = False, research_first: ResearchFirst = False,
    short_circuit: ShortCircuit = False, single_model: SingleModel = False,
    fallback: Fallback = False, merge: Merge = None,
    use: Use = None, dry_run: DryRun = False, detach: Detach = False, fail_on: GateOption = None,
    form: FormatOption = Format.TEXT, as_json: Json = False,
) -> None:  # fmt: skip
    """Have a new council review files, folders or a diff."""
    subjects = [*(artifacts or ()), *([f"the changes since {diff}"] if diff else ())]
    question = question or f"Review {', '.join(subjects) or 'the project'}."
    if fail_on is None and not detach:
        context.params["fail_on"] = FailOn.FAIL
    _convene(context, options.project(), question, mode="review")


@app.command("follow-up")
def follow_up(
    context: typer.Context,
    session: options.Session,
    question: Annotated[str, Argument(help="The next question, or - to read it from stdin.")],
    mode: Mode = None, depth: Depth = None, artifacts: Artifacts = None, choices: Options = None,
    seats: Seats = None, max_cost: MaxCost = None, corpus: Corpus = None,
    research_first: ResearchFirst = False,
    use: Use = None, dry_run: DryRun = False, detach: Detach = False, fail_on: FailOnOption = None,
    form: FormatOption = Format.TEXT, as_json: Json = False,
) -> None:  # fmt: skip
    """Start a council that knows an earlier one's conclusion and open questions."""
    from councild.client import statuses
    from councild.model.base import Problem

    earlier = options.address(session)
    report = statuses.peek(options.services(priced=False), earlier)
    if not report.revision:
        raise Problem(f"{earlier.name} is {report.status}, and has no conclusion to follow yet.")
    # Research goes on as research; what follows a review or a decision is a question of its own.
    carried = report.mode if report.mode == "research" else None
    _convene(
        context, earlier.project, question, follows=earlier.name, mode=carried, depth=report.depth
    )
