"""This module speaks to GitHub's API about the pull request that a workflow was started for.

It finds the artifact that the last run left, reads what maintainers said, and keeps one comment.
`pull_request` turns those into the next sitting.
"""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2

from councild.model.base import Problem
from councild.project.repository import git
from councild.runtimes.loopback import is_loopback

MARKER = "<!-- councild: the review of this pull request -->"
BOT = "github-actions[bot]"
Json = dict[str, Any]


@dataclass(frozen=True)
class Artifact:
    """A kept sitting. Its times are by GitHub's clock, as those of comments are."""

    data: bytes
    begun: str  # When its run started.
    kept: str


def _variable(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise Problem(f"{name} is not set. Run this in the workflow that docs/ci.md describes.")


class GitHub:
    def __init__(self) -> None:
        event = json.loads(Path(_variable("GITHUB_EVENT_PATH")).read_bytes())
        if "pull_request" not in event:
            raise Problem("This run is for no pull request. Start it `on: pull_request`.")
        self.pull_request: Json = event["pull_request"]
        address = _variable("GITHUB_API_URL")
        # An artifact is a redirect to another host, and the client keeps the token from that.
        self._http = httpx2.Client(
            base_url=f"{address}/repos/{_variable('GITHUB_REPOSITORY')}",
            headers={"Authorization": f"Bearer {_variable('GITHUB_TOKEN')}"},
            follow_redirects=True,
            timeout=60,
            trust_env=not is_loopback(address),
        )
        self._comments = f"issues/{self.pull_request['number']}/comments"
        self._permission = cache(self._ask_permission)

    def _call(
        self, method: str, path: str, body: Json | None = None, *, may_be_absent: bool = False
    ) -> httpx2.Response:
        """A failure is never taken for an empty answer, which would drop the open findings."""
        try:
            reply = self._http.request(method, path, json=body)
        except httpx2.HTTPError as error:
            raise Problem(f"GitHub could not be reached ({error}). Run the job again.") from None
        if reply.is_success or (may_be_absent and reply.status_code == 404):
            return reply
        raise Problem(
            f"GitHub answered {reply.status_code} to {method} {path}. "
            "Check the job's `permissions`, and run it again."
        )

    def _all(self, path: str, field: str = "") -> Iterator[Json]:
        while path:
            reply = self._call("GET", path)
            yield from reply.json()[field] if field else reply.json()
            path = reply.links.get("next", {}).get("url", "")

    # The last sitting

    def last_artifact(self, project: Path) -> Artifact | None:
        """Any run can upload under any name, so the run behind each artifact is checked."""
        name = f"council-{self.pull_request['number']}"
        found = self._all(f"actions/artifacts?name={name}&per_page=100", "artifacts")
        this = self._call("GET", f"actions/runs/{_variable('GITHUB_RUN_ID')}").json()
        for artifact in sorted(found, key=lambda x: (x["created_at"], x["id"]), reverse=True):
            if artifact["expired"]:
                continue
            run = self._call("GET", f"actions/runs/{artifact['workflow_run']['id']}").json()
            if self._is_of_this_thread(run, this) and self._ran_the_bases_workflow(run, project):
                data = self._call("GET", f"actions/artifacts/{artifact['id']}/zip").content
                begun = run.get("run_started_at") or run["created_at"]
                return Artifact(data, begun, artifact["created_at"])
        return None

    def _is_of_this_thread(self, run: Json, this: Json) -> bool:
        def origin(of: Json) -> tuple[object, ...]:
            repository = (of["head_repository"] or {}).get("id")
            return of["workflow_id"], of["event"], of["head_branch"], repository

        pulls = (each["id"] for each in run["pull_requests"] or ())
        return origin(run) == origin(this) and self.pull_request["id"] in pulls

    def _ran_the_bases_workflow(self, run: Json, project: Path) -> bool:
        """A push that edits the workflow could upload anything, and the next undo the edit."""
        path = run["path"].partition("@")[0]
        at_head = f"contents/{quote(path)}?ref={run['head_sha']}"
        reply = self._call("GET", at_head, may_be_absent=True)
        if not reply.is_success:  # The branch is older than the workflow.
            return True
        base = f"refs/remotes/origin/{self.pull_request['base']['ref']}"
        versions = ("log", "-1", "--format=%H", "--no-patch", "--first-parent", "-m")
        found = f"--find-object={reply.json()['sha']}"
        return bool(git.Git(project).ask(*versions, found, base, "--", f":(top,literal){path}"))

    # Comments

    def comments(self) -> list[Json]:
        return [each for each in self._all(f"{self._comments}?per_page=100") if each["user"]]

    def _ask_permission(self, login: str) -> str:
        reply = self._call("GET", f"collaborators/{quote(login)}/permission", may_be_absent=True)
        return str(reply.json()["permission"]) if reply.is_success else "none"

    def why_no_say(self, comment: Json) -> str:
        """Say why a comment is not a maintainer's word, or return ""."""
        user = comment["user"]
        if comment["updated_at"] != comment["created_at"]:  # Anyone who can write may edit it.
            return "it was edited, so write it again"
        permission = self._permission(user["login"]) if user["type"] == "User" else "none"
        if permission not in ("admin", "write"):
            return "its author cannot write to this repository"
        if permission != "admin" and user["id"] == self.pull_request["user"]["id"]:
            return "its author opened this pull request, and is no admin"
        return ""

    def keep_comment(self, text: str) -> None:
        """Anyone can paste the marker, so the comment is known by its author too."""
        ours = (
            each
            for each in self.comments()
            if each["user"]["login"] == BOT and each["body"].startswith(MARKER)
        )
        body = {"body": f"{MARKER}\n{text}"}
        if comment := next(ours, None):
            self._call("PATCH", f"issues/comments/{comment['id']}", body)
        else:
            self._call("POST", self._comments, body)
