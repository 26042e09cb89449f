"""`run` drives councils, and `ask`, `review`, `follow-up` and `fix` write a new one first.

This module turns their flags into calls on the client. `driving` takes it from there.
"""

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
    from councild.client.front_ends.cli import TerminalClient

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
Examine = Annotated[
    bool | None,
    _key("Call the examiner. By default, not at quick depth.", "--examine/--no-examine"),
]
SingleModel = Annotated[bool, _key("Seat everyone on one model.", "--single-model", "--simulate")]
Fallback = Annotated[bool, _key("A deep council of one bridge.", "--fallback-mode")]
Afresh = Annotated[bool, _key("Do not follow this branch's last review.", "--afresh")]
Merge = Annotated[
    list[Path] | None,
    Option(metavar="REPORT", exists=True, dir_okay=False, help="Seat an existing report."),
]

_KEYS = (
    "mode", "depth", "council", "members", "runtime", "chair", "quorum", "grace", "deadline",
    "max_cost", "diff", "style", "domains", "corpus", "follows", "blind", "draft",
    "research_first", "short_circuit", "single_model", "fallback",
)  # fmt: skip


def _prepare(flags: Mapping[str, Any]) -> tuple["TerminalClient", "Run"]:
    client = options.client(flags["use"], runs=True)
    client.is_dry_run = flags["dry_run"]
    client.merged = [Path(path) for path in flags.get("merge") or ()]
    from councild.cli.driving import Run

    return client, Run(
        use=flags["use"],
        form=Format.JSON if flags["as_json"] else Format(flags["form"]),
        fail_on=flags["fail_on"] and FailOn(flags["fail_on"]),
        detach=flags.get("detach", False),
    )


def _keys(flags: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keys of CONTEXT.md that the flags set. Paths are typed in the working folder."""
    return {key: flags[key] for key in _KEYS if flags.get(key)} | {
        "seats": [seat for flag in flags.get("seats") or () for seat in flag.split(",")],
        "artifacts": [Path.cwd().resolve() / path for path in flags.get("artifacts") or ()],
        "options": flags.get("choices"),
        "examine": flags.get("examine"),
    }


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
    client, run = _prepare(context.params)
    if sessions := client.locate_all(path):
        run(client, sessions, many=True)
    session = client.locate(path)
    if not dry_run:
        client.release(session)
    run(client, [session])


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
    short_circuit: ShortCircuit = False, examine: Examine = None,
    single_model: SingleModel = False, fallback: Fallback = False, merge: Merge = None,
    use: Use = None, dry_run: DryRun = False, detach: Detach = False, fail_on: FailOnOption = None,
    form: FormatOption = Format.TEXT, as_json: Json = False,
) -> None:  # fmt: skip
    """Put a question to a new council."""
    client, run = _prepare(context.params)
    run(client, [client.convene(client.read_question(question), **_keys(context.params))])


@app.command()
def review(
    context: typer.Context,
    artifacts: Annotated[list[str] | None, Argument(help="By default, the project.")] = None,
    diff: Diff = None,
    question: Annotated[str | None, Option(help="What to look for.")] = None,
    afresh: Afresh = False,
    mode: Mode = None, depth: Depth = None, council: Council = None, seats: Seats = None,
    members: Members = None, runtime: Runtime = None, chair: Chair = None, quorum: Quorum = None,
    grace: Grace = None, deadline: Deadline = None, max_cost: MaxCost = None, style: Style = None,
    domains: Domains = None, corpus: Corpus = None, follows: Follows = None, blind: Blind = False,
    draft: Draft = False, research_first: ResearchFirst = False,
    short_circuit: ShortCircuit = False, examine: Examine = None,
    single_model: SingleModel = False, fallback: Fallback = False, merge: Merge = None,
    use: Use = None, dry_run: DryRun = False, detach: Detach = False, fail_on: GateOption = None,
    form: FormatOption = Format.TEXT, as_json: Json = False,
) -> None:  # fmt: skip
    """Have files, folders or a diff reviewed. A diff follows its branch's last review."""
    if fail_on is None and not detach:
        context.params["fail_on"] = FailOn.FAIL
    client, run = _prepare(context.params)
    question = client.read_question(question or "")
    run(client, [client.review(question, afresh=afresh, **_keys(context.params))])


@app.command("follow-up")
def follow_up(
    context: typer.Context,
    session: options.Session,
    question: Annotated[str, Argument(help="The next question, or - to read it from stdin.")] = "",
    mode: Mode = None, depth: Depth = None, artifacts: Artifacts = None, choices: Options = None,
    diff: Diff = None, seats: Seats = None, max_cost: MaxCost = None, corpus: Corpus = None,
    research_first: ResearchFirst = False,
    use: Use = None, dry_run: DryRun = False, detach: Detach = False, fail_on: FailOnOption = None,
    form: FormatOption = Format.TEXT, as_json: Json = False,
) -> None:  # fmt: skip
    """Hold the next sitting: review today's code, take up open questions, or ask a new one."""
    client, run = _prepare(context.params)
    earlier, question = client.locate(session), client.read_question(question)
    run(client, [client.follow_up(earlier, question, **_keys(context.params))])


@app.command()
def fix(
    context: typer.Context,
    session: options.Session,
    keys: Annotated[
        list[str] | None, Argument(help="Keys of findings. By default, the leading ones.")
    ] = None,
    implementer: Annotated[str | None, _key("The runtime that carries out the plan.")] = None,
    max_cost: MaxCost = None,
    use: Use = None, dry_run: DryRun = False, form: FormatOption = Format.TEXT,
    as_json: Json = False,
) -> None:  # fmt: skip
    """Have a review's findings planned, mended in a worktree once you approve, and reviewed."""
    client, run = _prepare(context.params | {"fail_on": None})
    review = client.locate(session)
    run(client, [client.fix(review, *keys or (), implementer=implementer, max_cost=max_cost)])
