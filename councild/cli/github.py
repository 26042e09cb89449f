"""`github prepare` and `github comment` are the steps around `review` in a GitHub workflow."""

from pathlib import Path
from typing import Annotated

import typer

from councild.cli import terminal
from councild.cli.options import Session

app = typer.Typer()
steps = typer.Typer(no_args_is_help=True, help="Keep a pull request's review in GitHub Actions.")
app.add_typer(steps, name="github")


@steps.command()
def prepare(
    question: Annotated[Path, typer.Argument(help="The file to write the review's question to.")],
) -> None:
    """Restore the last sitting, take in maintainers' commands, and print the session to follow."""
    from councild.client.github.pull_request import WorkflowClient

    prepared = WorkflowClient().prepare()
    question.write_text(prepared.question, encoding="utf-8")
    for refusal in prepared.refusals:
        terminal.say(refusal, "yellow")
    if not prepared.follows:
        terminal.say("No earlier run of this pull request left a sitting to follow.")
    print(prepared.follows)


@steps.command()
def comment(session: Session) -> None:
    """Put a review in the pull request's one comment."""
    from councild.client.github.pull_request import WorkflowClient

    WorkflowClient().comment(session)
