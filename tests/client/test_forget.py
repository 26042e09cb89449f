"""A forgotten council leaves no byte of its text, and takes nothing of anyone else's with it."""

import json
import shutil
import threading
from contextlib import nullcontext
from itertools import count

import pytest

from councild import Client, Problem
from councild.client.housekeeping import forget
from councild.model.session import Order
from councild.store import drafts
from councild.store.database import Database
from tests import system
from tests.client.test_archive import BY_HAND, QUICK, contents, decide, pull_the_move
from tests.world import CACHE, SUPPORT, answer, eventually

MARKERS = (b"zebrafinch", b"quokkaword", b"narwhalnote")


@pytest.fixture
def client(world, monkeypatch):
    """The cache is in the home folder, and shares only the scanner's rules with other tests."""
    cache = world.user / ".cache/councild"
    with world.services() as services:
        services.redactor.warm()
    shutil.copytree(CACHE / "councild/kingfisher", cache / "kingfisher")
    world.env["XDG_CACHE_HOME"] = str(cache.parent)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache.parent))
    return Client(world.project)


def holders(world, markers=MARKERS):
    """The test's own copy of the daemon's log is left out."""
    paths = (
        x
        for root in (world.project, world.user)
        for x in root.rglob("*")
        if x.suffix != ".log" or x.parent != world.user
    )
    held = {
        x: bytes(x) + (x.read_bytes() if x.is_file() and not x.is_symlink() else b"") for x in paths
    }
    return [str(x) for x, data in held.items() if any(each in data.lower() for each in markers)]


def convene(world, client):
    world.say("opinion", "", answer(summary="A quokkaword. " * 900, position="support"), SUPPORT)
    world.say("chair", "", answer(summary="Mind the quokkaword.", analysis="All agree."))
    keys = {"depth": "quick", "seats": ["security", "operations"], "corpus": "append"}
    name = client.convene("Should zebrafinch go?", **keys)
    world.run(name)
    client.add_opinion(name, "dana", "Position: support\n\nA narwhalnote.")
    assert world.run(name).revision == 2
    return name


@pytest.mark.parametrize("served", [False, True], ids=["archived", "with-a-daemon"])
def test_no_byte_of_it_is_left_and_the_amounts_stay(world, client, served):
    decide(world, "other")
    with world.serving() if served else nullcontext():
        name = convene(world, client)
        assert client.search("narwhalnote")
        drafts.keep(world.home.state, world.address(name), "opinion", {"said": "narwhalnote"})
        if not served:
            client.archive(name)
            with world.services() as services:
                services.ledger.post(world.address(name), Order(kind="revise", note="narwhalnote"))
        for place in ("exports", "attempts"):
            with world.services() as services:
                at = world.address(name).or_archived()
                left = world.home.state / place / services.ledger.at(at).id
            left.mkdir(parents=True, exist_ok=True)
            (left / "prompt").write_text("zebrafinch")
        other, spent, before = (
            contents(world.path(name="other")),
            client.cost(),
            contents(world.project),
        )

        assert (client.forget("zebra").done, contents(world.project)) == (False, before)
        assert world.cli("forget", "zebra", "--yes").stdout.startswith(f"{name}: removed")
        assert holders(world) == []
        now = client.cost()
        assert (now.usd, now.calls, now.by_session[0].session) == (spent.usd, spent.calls, None)
        assert contents(world.path(name="other")) == other
        assert len([*world.project.glob(".outputs/council/*")]) == 2
        world.drop(QUICK, name="next")
        world.say("chair", "", answer(summary="Go ahead."))
        assert world.run("next").status == "decided"
    assert holders(world) == []


def test_it_may_be_interrupted_at_any_step_and_run_again(world, client, monkeypatch):
    class Interrupted(BaseException):
        pass

    def failing(real, countdown):
        def step(*arguments):
            if next(countdown) == 0:
                raise Interrupted
            return real(*arguments)

        return step

    for steps in count():
        decide(world, "zebrafinch", "Is it a quokkaword?")
        countdown = count(steps, -1)
        with monkeypatch.context() as patch:
            patch.setattr(forget, "_remove", failing(forget._remove, countdown))
            patch.setattr(forget.search, "drop_index", failing(forget.search.drop_index, countdown))
            patch.setattr(Database, "rewrite", failing(Database.rewrite, countdown))
            try:
                client.forget("zebrafinch", yes=True)
                break
            except Interrupted:
                pass
        assert client.forget("zebrafinch", yes=True).done
        assert holders(world) == []
    assert steps == 5


def test_to_forget_a_name_again_takes_no_session_that_has_it_as_a_part(world, client):
    for name in ("api", "api-review"):
        decide(world, name)
    client.archive("api-review")
    with pytest.raises(Problem, match="fits 2 sessions"):
        client.forget("ap", yes=True)
    assert client.forget("api", yes=True).paths[0] == ".council/api"
    assert client.forget("api", yes=True).paths == ()
    assert client.status("api-review").status == "decided"


def test_a_path_or_a_folder_is_never_taken_for_a_part_of_another_name(world, client):
    decide(world, "archive-the-notes")
    world.write("ann.md", "No request.", "notes")
    with pytest.raises(Problem, match="There is no session"):
        client.forget("notes", yes=True)
    for command in (["forget", ".council/archive", "--yes"], ["run", ".council/the"]):
        assert "There is no session" in world.cli(*command, code=2).stderr
    assert client.status("the").status == "decided"


def test_a_namesake_keeps_its_files(world, client):
    decide(world, "s", "Is it a quokkaword?")
    client.archive("s")
    world.skew = 5
    decide(world, "s")
    world.source(".council/corpus/s-research.md", "A person wrote this.")
    result = client.forget("archive/s", yes=True)
    assert holders(world) == []
    assert len([*world.project.glob(".outputs/council/*")]) == 2
    assert any("s-research.md bears its name" in line for line in result.remains)
    assert (world.path("s-research.md", "corpus").exists(), world.run().revision) == (True, 1)
    client.archive("s")
    with pytest.raises(Problem, match="give archive/s"):
        client.forget("s", yes=True)


def test_a_session_whose_folder_was_deleted_replaced_or_renamed(world, client):
    decide(world, "s", "Is it a quokkaword?")
    shutil.rmtree(world.path())
    world.skew = 5
    decide(world, "s", "Is it a narwhalnote?")
    world.path().rename(world.path(name="t"))
    with pytest.raises(Problem, match="renamed to t"):
        client.forget("s", yes=True)
    world.path(name="t").rename(world.path())
    shutil.rmtree(world.path())
    (line,) = (x for x in client.forget("s", yes=True).remains if "earlier session" in x)
    assert holders(world, [b"narwhalnote"]) == [] != holders(world)
    client.forget(line.split("`")[1].split()[-1], yes=True)
    assert holders(world) == []


def test_a_clone_that_pulled_the_move_to_the_archive_forgets_all_of_it(world, client):
    decide(world, "s", "Is it a quokkaword?")
    world.as_a_clone()
    pull_the_move(world)
    client.forget("s", yes=True)
    assert holders(world) == []


@system.needs_symlinks
def test_no_symlink_is_followed(world, client, tmp_path):
    decide(world, "s")
    (world.project / ".outputs").rename(outside := tmp_path / "outside")
    (world.project / ".outputs").symlink_to(outside)
    world.path("history").symlink_to(outside)
    before = contents(outside)
    client.forget("s", yes=True)
    assert (contents(outside), len(before), world.path().exists()) == (before, 2, False)


def test_it_says_what_git_and_other_sessions_still_hold(world, client):
    world.source("app.py", "x = 1\n")
    found = "### HIGH: Wrong\nLocation: app.py:1\nQuote: `x = 1`\n"
    for name, front in (("s", ""), ("t", "follows: s\n"), ("u", "follows: t\n")):
        world.drop(f"mode: review\n{front}{BY_HAND}", "Review it.", name)
        world.write("ann.md", found, name)
        (finding,) = world.run(name).findings
    client.dismiss("u", finding.key, reason="It is meant.")
    world.commit()
    shutil.rmtree(world.path(name="u"))
    said = " ".join(json.loads(world.cli("forget", "s", "--yes", "--json").stdout)["remains"])
    commit = world.git("log", "--format=%h").strip()
    for part in (f"1 commit ({commit})", "index holds", "sitting t ", "sitting u ", finding.key):
        assert part in said
    assert world.run("t").status == "decided"


def test_a_running_council_is_neither_forgotten_nor_archived(world, client):
    world.say("opinion", "", SUPPORT | {"until": (released := threading.Event())})
    world.drop(QUICK)
    (running := threading.Thread(target=world.run)).start()
    eventually(world.calls)
    try:
        for refused in (client.archive, lambda name: client.forget(name, yes=True)):
            with pytest.raises(Problem, match="s is running"):
                refused("s")
    finally:
        released.set()
        running.join()
    assert client.status("s").status == "decided"
