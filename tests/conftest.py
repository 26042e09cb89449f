import gc
import os
import sys
from contextlib import closing

import pytest

from tests import forking, system
from tests.world import CACHE, World

SERVER = pytest.StashKey()
SWITCH_SECONDS = sys.getswitchinterval()
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def pytest_configure(config):
    worker = getattr(config, "workerinput", None)
    if worker and 0 < len(CORES) <= worker["workercount"]:
        # Its threads take turns anyway, and to wake one on another core costs a tenth of the time.
        number = int(worker["workerid"].removeprefix("gw"))
        os.sched_setaffinity(0, {CORES[number % len(CORES)]})
    gc.set_threshold(50_000)  # As the command does: the model libraries make many lasting objects.
    if system.WINDOWS:
        system.write_text_as_on_linux()


def pytest_collection_finish():
    gc.freeze()  # Modules and tests last to the end, so no collection need look through them.


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    """Under xdist, one server of forks warms up for every worker while they collect the tests."""
    if system.WINDOWS:
        return
    if SERVER not in node.config.stash:
        node.config.stash[SERVER] = server = forking.Server(CACHE / "councild")
        node.config.add_cleanup(server.close)
    node.workerinput["relay"] = node.config.stash[SERVER].relay


@pytest.fixture(scope="session")
def forks(pytestconfig):
    if system.WINDOWS:
        from tests import turns

        server = turns.Server()
    else:
        relay = getattr(pytestconfig, "workerinput", {}).get("relay")
        server = forking.Server(CACHE / "councild", relay)
    with closing(server):
        yield server


@pytest.fixture
def every_core():
    """For a test whose threads must race."""
    if CORES:
        own = os.sched_getaffinity(0)
        os.sched_setaffinity(0, CORES)
    yield
    if CORES:
        os.sched_setaffinity(0, own)


@pytest.fixture
def world(tmp_path, monkeypatch, forks):
    """Code run in this process sees the same empty environment as the command does."""
    world = World(tmp_path.resolve(), forks)
    for name in list(os.environ):
        if not name.startswith("PYTEST"):
            monkeypatch.delenv(name)
    for name, value in world.env.items():
        monkeypatch.setenv(name, value)
    yield world
    world.mock.shutdown()
    world.mock.server_close()
    sys.setswitchinterval(SWITCH_SECONDS)  # A large session shortens it, which slows later tests.
