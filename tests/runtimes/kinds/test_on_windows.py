"""What Codex and Gemini CLI need on Windows, with scripts in their place, on any system."""

import json

import pytest

from councild.model.config import RuntimeConfig
from councild.platform import processes
from councild.runtimes.executors.base import create
from councild.runtimes.kinds import gemini
from tests import system
from tests.runtimes.attempts import answer

ECHO = """import json
sys.stdin.read()
said = {"type": "agent_message", "text": json.dumps(sys.argv)}
print(json.dumps({"type": "item.completed", "item": said}))
print(json.dumps({"type": "turn.completed", "usage": {}}))
"""


@pytest.mark.parametrize("has_sandbox", [True, False])
@system.not_on_windows("a batch file cannot be given Codex's arguments, which hold quotes")
def test_codex_gets_a_shell_only_where_it_can_be_confined(
    world, tmp_path, monkeypatch, has_sandbox
):
    monkeypatch.setattr(processes, "HAS_SANDBOX", has_sandbox)
    system.install(world.programs / "codex", ECHO)
    codex = create(RuntimeConfig(kind="codex"))
    arguments = " ".join(json.loads(answer(codex, tmp_path).text))
    assert f'"shell_tool"={json.dumps(has_sandbox)}' in arguments
    refusal = answer(codex, tmp_path, writable=True).error
    assert ("cannot be confined" in refusal) != has_sandbox


@pytest.mark.parametrize(
    ("code", "status"), [(404 % 256, 404), (404, 404), (503, 503), (1, None), (0xC000013A, None)]
)
def test_geminis_exit_code_gives_the_status_whether_or_not_it_was_cut(code, status):
    assert gemini._status(code) == status
