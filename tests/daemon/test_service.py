"""What `service install` writes for each manager, and the daemon as they would start it."""

import os
import plistlib
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from councild.daemon.service import install, launchd, task_scheduler
from councild.daemon.service.manager import Service
from councild.model.base import Problem
from councild.platform import services
from tests.world import eventually

each_manager = pytest.mark.parametrize("manager", install.MANAGERS.values(), ids=install.MANAGERS)
AWKWARD = "R&D's 100% données"


def service(world, *projects):
    return Service(world.home, Path(sys.executable), projects, {"PATH": world.env["PATH"]})


def saved(world, manager, *projects):
    install.save(manager.path(world.home), manager.render(service(world, *projects)), force=False)
    return manager.path(world.home)


def test_a_launchd_agent_is_restarted_and_leaves_agent_clis_alive(world):
    path = saved(world, launchd, world.user / AWKWARD)
    assert path == world.user / "Library/LaunchAgents/councild.plist"
    agent = plistlib.loads(path.read_bytes())
    python, *_, project = agent["ProgramArguments"]
    assert (python, project) == (sys.executable, str(world.user / AWKWARD))
    assert agent["KeepAlive"] == {"SuccessfulExit": False}
    assert agent["RunAtLoad"] is agent["AbandonProcessGroup"] is True


def test_a_logon_task_has_no_time_limit_and_no_window_and_runs_on_battery(world, monkeypatch):
    monkeypatch.setenv("USERDOMAIN", "SHOP")
    monkeypatch.setenv("USERNAME", "zoë")
    path = saved(world, task_scheduler, world.user / AWKWARD)
    assert path.read_bytes().isascii()
    task = ElementTree.parse(path)

    def value(*names):
        return task.findtext("/".join(f"{{*}}{name}" for name in names))

    assert value("Triggers", "LogonTrigger", "UserId") == "SHOP\\zoë"
    assert value("Settings", "ExecutionTimeLimit") == "PT0S"
    assert value("Settings", "RestartOnFailure", "Interval") == "PT1M"
    assert value("Settings", "DisallowStartIfOnBatteries") == "false"
    assert value("Settings", "StopIfGoingOnBatteries") == "false"
    assert value("Actions", "Exec", "Command").endswith('pythonw.exe"')
    assert value("Actions", "Exec", "Arguments").endswith(f' "{world.user / AWKWARD}"')


@pytest.mark.parametrize("name", ["%TEMP%", "$(Arg0)"])
def test_a_folder_that_task_scheduler_would_read_as_a_variable_is_refused(world, name):
    with pytest.raises(Problem, match="as a variable"):
        task_scheduler.render(service(world, world.user / name))


@each_manager
def test_a_line_break_in_a_path_cannot_add_a_directive(world, manager):
    with pytest.raises(Problem, match="cannot hold"):
        manager.render(service(world, Path("/a\nExecStartPre=/b")))


@each_manager
def test_an_edited_file_is_replaced_only_by_force_and_is_kept(world, manager):
    saved(world, manager)
    target = saved(world, manager, world.user)
    edited = target.read_text().replace("-P", "-I")
    target.write_text(edited)
    with pytest.raises(Problem, match="--force"):
        saved(world, manager)
    assert target.read_text() == edited
    kept = install.save(target, manager.render(service(world)), force=True)
    assert (kept.name, kept.read_text()) == (f"{target.name}.1.bak", edited)
    assert "-P" in target.read_text()


def test_folders_are_copied_from_the_environment_and_keys_are_not(world):
    key = "-".join(["sk", "made", "up", "0123456789abcdef"])
    programs, state = world.env["PATH"], world.user / "state"
    world.env |= {
        "OPENAI_API_KEY": key,
        "XDG_STATE_HOME": str(state),
        "PATH": os.pathsep.join([".", "", programs]),
    }
    target = install.MANAGERS[services.MANAGER].path(world.home)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text("By hand.")
    done = world.cli("service", "install", "--force")
    text = target.read_text()
    assert f"XDG_STATE_HOME={state}" in text
    assert f"PATH={programs}" in text
    assert "XDG_DATA_HOME" not in text
    assert "OPENAI_API_KEY" in done.stderr
    assert ".1.bak" in done.stderr
    assert key not in text + done.stdout + done.stderr


def test_a_service_follows_the_configured_projects_unless_some_are_named(world):
    def printed(*projects, **keywords):
        return world.cli("service", "install", "--print", *projects, **keywords)

    world.configure(projects=[str(world.project)])
    assert str(world.project) not in printed().stdout
    assert str(world.project) in printed(".").stdout
    assert not install.MANAGERS[services.MANAGER].path(world.home).exists()
    assert "is not a folder" in printed("missing", code=2).stderr


def test_the_launcher_gives_the_daemon_its_folders_its_keys_and_a_log(world):
    world.configure(runtimes={"a": world.api("claude-test", api_key_env="SHOP_KEY")})
    variables = {"XDG_CACHE_HOME": world.env.pop("XDG_CACHE_HOME")}
    variables["XDG_STATE_HOME"] = str(world.user / AWKWARD)
    launched = Service(world.home, Path(sys.executable), [world.project], variables)
    launched.keys_file.write_bytes("# Ours\r\nSHOP_KEY='made-up'\r\n".encode("utf-8-sig"))
    with world.start(*launched.launcher_arguments()[3:], stderr=subprocess.DEVNULL) as daemon:
        try:
            eventually(lambda: launched.log.exists() and "Serving" in launched.log.read_text())
            world.drop()
            world.until(status="decided")
        finally:
            daemon.kill()
    assert world.mock.requests[0]["has_key"]
    assert (world.user / AWKWARD / "councild").is_dir()
