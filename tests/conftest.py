import os

import pytest

from tests.world import World


@pytest.fixture
def world(tmp_path, monkeypatch):
    """Code run in this process sees the same empty environment as the command does."""
    world = World(tmp_path.resolve())
    for name in list(os.environ):
        if not name.startswith("PYTEST"):
            monkeypatch.delenv(name)
    for name, value in world.env.items():
        monkeypatch.setenv(name, value)
    yield world
    world.mock.shutdown()
    world.mock.server_close()
