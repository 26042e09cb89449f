"""Two other council tools, each in a virtual environment of its own, against the same mock."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import yaml

from benchmarks import rig
from tests.mock_models import Mock
from tests.world import QUESTION

MODELS = "anthropic/claude-test,openai/gpt-test,google/gemini-test"
COUNCIL = rig.recorded("decision-queue")
[OPINION, *_], [CRITIQUE, *_] = (COUNCIL["answers"][s].values() for s in ("opinion", "review"))
# One answer that every stage of both tools accepts, so that neither pays for a retry.
REVIEW = {
    "review_summary": "The load fits, and the move can be undone.",
    "verdict": "approve",
    "issues": [],
    "recommendations": [{"priority": "consider", "recommendation": "Turn persistence on."}],
    "reasoning": OPINION[0],
}
RANKING = {"ranking": [f"Response {x}" for x in "ABC"], "reasoning": CRITIQUE[0]}


class Peer:
    def __init__(self, folder, home, mock):
        self.programs, self.home, self.mock = folder / self.name / "bin", home, mock
        self.env = {
            "HOME": str(home),
            "TMPDIR": str(home),
            "PATH": str(self.programs),
            "OPENROUTER_API_KEY": "dummy",
        }
        self._install(folder / self.name)
        self.configure()
        endpoint = subprocess.check_output(
            [self.programs / "python", "-c", self.endpoint], env=self.env, cwd=home, text=True
        )
        if not endpoint.startswith(f"{mock.url}/"):
            raise SystemExit(f"{self.name} would call {endpoint.strip()}, so it was not run.")

    def _install(self, folder):
        if not any(folder.glob(f"lib/*/site-packages/*council*-{self.version}.dist-info")):
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            wanted = f"{self.name}=={self.version}"
            subprocess.run([self.programs / "pip", "install", "--quiet", wanted], check=True)

    def start(self, program, *arguments, **env):
        return subprocess.Popen(
            [self.programs / program, *arguments],
            env=self.env | env,
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )

    def councils(self, count):
        before = self.mock.n
        cost = self.run(count)
        if (made := self.mock.n - before) != count * self.calls:
            raise SystemExit(f"{self.name} made {made} calls, and not {count * self.calls}.")
        return cost


class Core(Peer):
    name, version, calls = "llm-council-core", "0.53.0", 7
    # With a file that it cannot use, it silently falls back to the public service.
    endpoint = "from llm_council.gateway import resolver; print(resolver.resolve_endpoint()[0])"
    script = """
import asyncio, sys, llm_council
async def main(question, count):
    asked = (llm_council.consult_council(f"{question} ({n})") for n in range(int(count)))
    await asyncio.gather(*asked)
asyncio.run(main(*sys.argv[1:]))
"""

    def configure(self):
        provider = {"enabled": True, "base_url": f"{self.mock.url}/v1/chat/completions"}
        gateways = {"default": "openrouter", "providers": {"openrouter": provider}}
        settings = yaml.safe_dump({"council": {"gateways": gateways}})
        (self.home / "llm_council.yaml").write_text(settings)
        self.env |= {
            "LLM_COUNCIL_OFFLINE": "true",
            "LLM_COUNCIL_TELEMETRY": "off",
            "LLM_COUNCIL_MODEL_INTELLIGENCE": "false",
            "LLM_COUNCIL_DISCOVERY_ENABLED": "false",
            "LLM_COUNCIL_CHAIRMAN": MODELS.partition(",")[0],
            **{f"LLM_COUNCIL_MODELS{tier}": MODELS for tier in ("", "_HIGH", "_BALANCED")},
        }

    def run(self, count):
        return rig.timed(lambda: self.start("python", "-c", self.script, QUESTION, str(count)))


class Council(Peer):
    name, version, calls = "the-llm-council", "0.8.5", 5
    endpoint = (
        "from llm_council.providers import openrouter;"
        "print(openrouter.OpenRouterProvider()._base_url)"
    )

    def configure(self):
        self.env["OPENROUTER_BASE_URL"] = f"{self.mock.url}/v1"

    def run(self, count):
        # Its other modes fetch web pages. Its locks would make councils wait for one another.
        command = ("council", "run", "critic", "--mode", "review", QUESTION)
        seats = ("--providers", "openrouter", "--models", MODELS)
        locks = {"LLM_COUNCIL_DISABLE_PROVIDER_LOCKS": "1"} if count > 1 else {}
        return rig.timed(lambda: self.start(*command, *seats, **locks), count)


def _reply(request):
    ranks = "Response A" in json.dumps(request["body"])
    return {"text": json.dumps(RANKING if ranks else REVIEW), "delay": rig.LATENCY}


@contextmanager
def installed(kind, folder):
    with tempfile.TemporaryDirectory() as home, Mock(_reply).start() as mock:
        try:
            yield kind(folder.resolve(), Path(home), mock)
        finally:
            mock.shutdown()
