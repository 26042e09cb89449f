"""The systemd unit, and what the daemon tells its manager. No real manager is run."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import uuid
from pathlib import Path

import pytest

from councild.daemon.service import install, systemd
from councild.daemon.service.manager import Service
from tests.world import SUPPORT, eventually

ANALYZE = shutil.which("systemd-analyze")
MANUAL = Path(__file__).parents[2] / "systemd" / systemd.NAME
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has systemd")
needs_systemd = pytest.mark.skipif(not ANALYZE, reason="systemd-analyze is not installed")


def verify(world, path):
    """Returns systemd's own reading of the unit."""
    runtime = world.user / "run"
    runtime.mkdir(exist_ok=True)
    command = [ANALYZE, "--user", "verify", "--recursive-errors=no", "--man=no", str(path)]
    env = world.env | {"XDG_RUNTIME_DIR": str(runtime), "SYSTEMD_LOG_LEVEL": "debug"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


@pytest.fixture(params=["path", "abstract"])
def manager(request, world, monkeypatch):
    """Call it for the messages that have come so far."""
    monkeypatch.chdir(world.user)  # A socket's name is short, and a temporary folder's is long.
    name = f"councild-test-{uuid.uuid4().hex}"
    heard = []
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name if request.param == "path" else f"\0{name}")
        listener.settimeout(0.05)
        address = f"../home/{name}" if request.param == "path" else f"@{name}"
        world.env |= {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "400000"}
        done = threading.Event()

        def listen():
            while not done.is_set():
                try:
                    heard.append(listener.recv(4096).decode())
                except TimeoutError:
                    continue

        thread = threading.Thread(target=listen)
        thread.start()
        yield heard.copy
        done.set()
        thread.join()


def after(messages, marker):
    return messages[messages.index(marker) :] if marker in messages else []


def test_the_unit_for_manual_use_is_the_template_filled_in():
    filled = systemd.fill(
        command="%h/.local/bin/councild serve",
        environment=["PATH=%h/.local/bin:/usr/local/bin:/usr/bin:/bin"],
        keys="%E/councild/keys.env",
    )
    assert MANUAL.read_text().endswith("\n" + filled)


@needs_systemd
def test_systemd_accepts_the_unit_for_manual_use(world):
    program = world.user / ".local/bin/councild"
    program.parent.mkdir(parents=True)
    program.symlink_to(sys.executable)
    assert f"{program} serve" in verify(world, MANUAL)


@needs_systemd
def test_the_installed_unit_leaves_jobs_alive_and_agent_clis_unconfined(world):
    said = world.cli("service", "install").stdout
    assert "systemctl --user enable councild.service" in said
    read = verify(world, world.user / ".config/systemd/user/councild.service")
    assert f"{sys.executable} -P -m councild serve {world.project}" in read
    for setting in ("KillMode: process", "Type: notify", "ProtectHome: no", "PrivateUsers: no"):
        assert setting in read
    assert f"EnvironmentFile: -{world.user}/.config/councild/keys.env" in read
    assert "RestrictNamespaces" not in read
    assert "SystemCallFilter" not in read


@needs_systemd
@pytest.mark.parametrize("name", ["my 100%h tools", 'o\'brien "$HOME" a\\b', "données ; x"])
def test_systemd_reads_awkward_paths_as_they_are(world, name):
    folder = world.user / name
    folder.mkdir()
    (folder / "python").symlink_to(sys.executable)
    body = systemd.render(Service(world.home, folder / "python", [folder], {"PATH": str(folder)}))
    install.save(systemd.path(world.home), body, force=False)
    read = verify(world, systemd.path(world.home))
    assert f"Environment: PATH={folder}\n" in read
    # systemd shows the command quoted as for a shell, and before `$$` becomes `$`.
    shown = next(line for line in read.splitlines() if "-m councild" in line).partition(": ")[2]
    words = subprocess.run(
        ["sh", "-c", f"printf '%s\\n' {shown}"], env=world.env, capture_output=True, check=True
    )
    expected = [f"{folder}/python", "-P", "-m", "councild", "serve", str(folder)]
    assert words.stdout.decode().replace("$$", "$").splitlines()[-6:] == expected


def test_the_manager_hears_of_the_start_a_reload_and_the_drain(world, manager):
    answer = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": answer})
    with world.serving() as daemon:
        eventually(lambda: "WATCHDOG=1" in after(manager(), "READY=1"))
        assert "WATCHDOG=1" in manager()[: manager().index("READY=1")]
        daemon.send_signal(signal.SIGHUP)
        eventually(lambda: "READY=1" in after(manager(), "RELOADING=1"))
        world.drop()
        eventually(lambda: "STATUS=Serving 1 project: 1 running" in manager() and world.calls())
        daemon.terminate()
        eventually(lambda: after(manager(), "STOPPING=1").count("WATCHDOG=1") >= 3)
        answer.set()
        assert daemon.wait(60) == 0


@pytest.mark.parametrize("manager", ["abstract"], indirect=True)
def test_no_child_is_given_the_managers_socket(world, manager):
    seen = world.user / "environment"
    hook = ["sh", "-c", 'export -p > "$0.new"; /bin/mv "$0.new" "$0"', str(seen)]
    world.configure(runtimes={}, notify={"command": hook})
    world.drop()
    with world.serving():
        eventually(seen.exists)
        eventually(lambda: "STATUS=Serving 1 project: 1 waiting" in manager())
        shutil.rmtree(world.path())
        eventually(lambda: "STATUS=Serving 1 project: idle" in manager())
    assert "COUNCILD_EVENT" in seen.read_text()
    assert "NOTIFY_SOCKET" not in seen.read_text()
    assert "WATCHDOG" not in seen.read_text()


def test_a_journal_line_has_a_priority_and_says_which_project(world):
    other = world.user / "other"
    other.mkdir()
    world.configure(runtimes={})
    world.drop("mode: nonsense\n")
    log = world.user / "journal"
    with log.open("w") as journal:
        status = os.fstat(journal.fileno())
        world.env["JOURNAL_STREAM"] = f"{status.st_dev}:{status.st_ino}"
        daemon = world.start("serve", world.project, other, stderr=journal)
    try:
        eventually(lambda: "invalid" in log.read_text() and f"Serving {other}" in log.read_text())
    finally:
        daemon.terminate()
        daemon.wait(60)
    assert f"<4>{world.project}: s: invalid. CONTEXT.md, line 2" in log.read_text()
    assert f"<6>Serving {other}\n" in log.read_text()
