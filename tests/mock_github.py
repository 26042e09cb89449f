"""GitHub for one pull request: its API on loopback, and a runner for the example workflow.

The runner gives each run a new clone at a detached merge commit, and a new home. It runs the
`run:` steps as they are written, and stands in for the actions that the workflow `uses:`.
"""

import io
import json
import os
import re
import shutil
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import yaml

WORKFLOW = Path(__file__).parents[1] / "examples/github-actions/council.yml"
PATH = ".github/workflows/council.yml"
BOT, TOKEN = "github-actions[bot]", "dummy-token"
JQ = shutil.which("jq")
PERMISSIONS = {"maya": "write", "author": "write", "visitor": "read"}


def user(login):
    return {"login": login, "id": sum(login.encode()), "type": "Bot" if login == BOT else "User"}


class GitHub:
    def __init__(self, world):
        self.world, self.comments, self.artifacts, self.runs = world, [], [], {}
        self.sarif, self.is_down, self._seconds = None, False, 0
        self.pull_request = {
            "id": 7007, "number": 7, "title": "Find users", "body": None,
            "user": user("author"), "base": {"ref": "main"},
        }  # fmt: skip
        github = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                sent = self.rfile.read(int(self.headers.get("Content-Length") or 0))
                assert self.headers["Authorization"] == f"Bearer {TOKEN}"
                status, body, headers = github.route(self.command, self.path, sent)
                data = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(data)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

            do_GET = do_POST = do_PATCH = answer  # noqa: N815

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    # The API

    def route(self, method, address, sent):
        url = urlsplit(address)
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        if self.is_down:
            return 503, {}, {}
        match method, url.path.removeprefix("/repos/shop/shop/").split("/"):
            case "GET", ["actions", "artifacts"]:
                listed = [x | {"zip": None} for x in self.artifacts if x["name"] == query["name"]]
                return 200, {"artifacts": listed}, {}
            case "GET", ["actions", "artifacts", number, "zip"]:
                return 302, b"", {"Location": f"{self.url}/blob/{number}"}
            case "GET", ["", "blob", number]:
                return 200, self.artifacts[int(number)]["zip"], {}
            case "GET", ["actions", "runs", number]:
                return 200, self.runs[int(number)], {}
            case "GET", ["contents", *parts]:
                blob = self.world.git("rev-parse", f"{query['ref']}:{'/'.join(parts)}")
                return 200, {"sha": blob.strip()}, {}
            case "GET", ["collaborators", login, "permission"]:
                return 200, {"permission": PERMISSIONS[login]}, {}
            case "GET", ["issues", "7", "comments"]:  # Two to a page.
                start = int(query.get("from", 0))
                more = {"Link": f'<{self.url}{url.path}?from={start + 2}>; rel="next"'}
                return (
                    200,
                    self.comments[start : start + 2],
                    more if self.comments[start + 2 :] else {},
                )
            case "POST", ["issues", "7", "comments"]:
                return 201, self.say(BOT, json.loads(sent)["body"]), {}
            case "PATCH", ["issues", "comments", number]:
                [comment] = [each for each in self.comments if each["id"] == int(number)]
                comment.update(json.loads(sent), updated_at="later")
                return 200, comment, {}
        return 404, {}, {}

    def now(self):
        self._seconds += 1
        return f"2026-01-01T00:{self._seconds // 60:02}:{self._seconds % 60:02}Z"

    def say(self, login, body, **more):
        number = 1 + max((each["id"] for each in self.comments), default=0)
        at = self.now()
        comment = {"id": number, "user": user(login), "body": body, "html_url": f"comment-{number}"}
        self.comments.append(comment | {"created_at": at, "updated_at": at} | more)
        return self.comments[-1]

    def start_run(self, **more):
        number = len(self.runs) + 1
        self.runs[number] = {
            "workflow_id": 1, "path": PATH, "event": "pull_request", "head_branch": "work",
            "head_sha": self.world.git("rev-parse", "work").strip(),
            "head_repository": {"id": 1}, "pull_requests": [{"id": 7007}],
            "run_started_at": self.now(),
        } | more  # fmt: skip
        return number

    def upload(self, run, data, name="council-7"):
        number = len(self.artifacts)
        self.artifacts.append(
            {"id": number, "name": name, "expired": False, "zip": data}
            | {"created_at": self.now(), "workflow_run": {"id": run}}
        )

    # The runner

    def variables(self, run):
        event = self.world.user / "event.json"
        event.write_text(json.dumps({"pull_request": self.pull_request}))
        return {
            "GITHUB_API_URL": self.url,
            "GITHUB_REPOSITORY": "shop/shop",
            "GITHUB_RUN_ID": str(run),
            "GITHUB_EVENT_PATH": str(event),
        }

    def _runner(self, run):
        world, root = self.world, self.world.user / f"runner-{run}"
        shutil.copytree(world.user / ".config", root / ".config")
        world.git("clone", "-q", world.project, root / "shop")
        world.git("checkout", "--detach", "origin/main", cwd=root / "shop")
        world.git("merge", "--no-ff", "origin/work", cwd=root / "shop")
        (root / "bin").mkdir()
        (root / "bin/jq").symlink_to(JQ)
        command = f'#!/bin/sh\nexec {world.forks.python} -P -m councild "$@"'
        (root / "bin/councild").write_text(command)
        (root / "bin/councild").chmod(0o755)
        paths = {"HOME": root, "RUNNER_TEMP": root, "GITHUB_STEP_SUMMARY": root / "summary"}
        paths |= {
            "GITHUB_OUTPUT": root / "output",
            "PATH": f"{root}/bin{os.pathsep}{world.env['PATH']}",
        }
        return root, world.env | self.variables(run) | {k: str(v) for k, v in paths.items()}

    def run(self):
        """Run the workflow, and return whether it passed and the review's report."""
        run, failed, self.log = self.start_run(), False, ""
        root, env = self._runner(run)
        context = {
            "github.token": TOKEN, "github.base_ref": "main", "github.actor": "author",
            "github.event.pull_request.number": "7", "runner.temp": str(root),
            "vars.COUNCILD_RUNTIMES": "a",
        }  # fmt: skip

        def filled(text):
            return re.sub(r"\$\{\{ (\S+) \}\}", lambda x: context.get(x[1], ""), str(text))

        def holds(term):
            if term.endswith("()"):
                return {"success()": not failed, "failure()": failed, "!cancelled()": True}[term]
            name, sign, value = term.split()
            return (context.get(name, "") == value.strip("'")) == (sign == "==")

        for step in yaml.safe_load(WORKFLOW.read_text())["jobs"]["review"]["steps"]:
            if not all(map(holds, step.get("if", "success()").strip("${} ").split(" && "))):
                continue
            given = {name: filled(value) for name, value in step.get("with", {}).items()}
            if "upload-artifact" in step.get("uses", ""):
                self.upload(run, zipped(root / "shop" / given["path"]), given["name"])
            elif "upload-sarif" in step.get("uses", ""):
                self.sarif = json.loads(Path(given["sarif_file"]).read_text())
            elif "run" in step and not step["run"].startswith("pip install"):
                assert "${{" not in step["run"]
                (root / "output").write_text("")
                own = {name: filled(value) for name, value in step.get("env", {}).items()}
                done = subprocess.run(
                    ["/bin/bash", "-ec", step["run"]], cwd=root / "shop", env=env | own,
                    capture_output=True, text=True, timeout=300, stdin=subprocess.DEVNULL,
                )  # fmt: skip
                print(done.stdout, done.stderr)
                self.log += done.stderr
                failed |= done.returncode != 0
                for line in (root / "output").read_text().splitlines():
                    name, _, value = line.partition("=")
                    context[f"steps.{step['id']}.outputs.{name}"] = value
        assert "Traceback" not in self.log
        report = root / "council.json"
        return not failed, json.loads(report.read_text()) if report.exists() else None


def zipped(folder):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    return data.getvalue()
