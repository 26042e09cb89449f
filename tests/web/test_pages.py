"""What the pages say, and what the forms do, over plain HTTP."""

import re
import subprocess
import threading

from tests.web import councils
from tests.web.served import serving
from tests.world import QUESTION, SUPPORT, THREE, answer, eventually

SECRET = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1zA2"


def started(response):
    assert response.status == 303, response.text
    return response.headers["Location"].rsplit("/", 1)[1]


def test_a_council_whose_run_was_killed_in_a_call_can_be_carried_on(world, web):
    released = threading.Event()
    world.say("chair", "", answer(summary="Go ahead.") | {"until": released})
    world.drop(f"depth: quick\n{THREE}")
    run = world.start("run", "s", stderr=subprocess.DEVNULL)
    eventually(lambda: world.calls("chair"))
    run.kill()
    run.wait()
    released.set()
    eventually(lambda: "Carry on</button>" in web.get("councils/s").text)
    assert "nothing is driving it" in world.cli("status").stdout
    web.post("councils/s/run", {})
    world.until(status="decided")
    assert world.calls("opinion") == 3


def test_looking_launches_and_writes_nothing(world, web):
    world.drop()
    assert QUESTION in web.get().text
    page = web.get("councils/s").text
    assert "Carry on</button>" in page
    assert ">running<" not in page
    assert world.calls() == 0
    assert [path.name for path in world.path().iterdir()] == ["CONTEXT.md"]


def test_a_council_in_any_status_has_a_page(world, web):
    world.drop("mdoe: review\n", name="invalid")
    world.drop("draft: true\n", name="draft")
    world.drop(name="held")
    world.write("summary.json", "{}", "held")
    world.drop("max_cost: 0.000001\n", name="over-budget")
    world.drop(name="cancelled")
    councils.by_hand(world, "waiting", "", "## Recommendations\n- Wait.")
    councils.by_hand(world, "stale", "", *["## Recommendations\n- Wait."] * 2)
    world.cli("cancel", "cancelled")
    for name in ("over-budget", "cancelled", "waiting", "stale"):
        world.run(name)
    world.edit("CONTEXT.md", "sessions", "cookies", "stale")
    world.run("stale")
    for name, stage in (("partial", "chair"), ("no-quorum", "opinion")):
        world.say(stage, "", {"status": 401})
        world.drop(name=name)
        world.run(name)

    listing = web.get().text
    for status in (path.name for path in (world.project / ".council").iterdir() if path.is_dir()):
        assert f">{status}</span>" in listing
        page = web.get(f"councils/{status}").text
        assert f"<title>{status}: {status} " in page
        assert not re.findall(r"councild (?:approve|run|rerun).{20}", page + listing)
    assert "9 in this project. 9 wait on you." in listing


def test_a_council_started_on_the_page_follows_the_configuration_as_it_is_now(world, web):
    world.configure(runtimes={"late": world.api("late-test")})
    seats = {"seats.0.name": "testing", "seats.1.name": "dba", "seats.1.role": SECRET}
    name = started(web.convene(question=QUESTION, depth="quick", **seats))
    assert world.until(name, status="decided")["participants"][:2] == ["testing", "dba"]
    assert {asked.model for asked in world.asked} == {"late-test"}
    assert SECRET not in world.read("CONTEXT.md", name)

    typed = {"question": "And then?"}
    typed["moment"] = re.search(r'"moment" value="(\w+)', web.get(f"councils/{name}").text)[1]
    assert [web.post(f"councils/{name}/follow-up", typed).status for _ in "12"] == [303, 422]


def test_with_a_daemon_the_page_follows_and_nothing_is_bought_twice(world, web):
    with world.serving():
        name = started(web.convene(question=QUESTION, depth="quick"))
        world.until(name, status="decided")
    assert world.calls() == 4


def test_stopping_the_server_keeps_the_answers_on_their_way(world):
    world.say("opinion", "", SUPPORT | {"delay": 1})
    with serving(world) as web:
        name = started(web.convene(question=QUESTION, depth="quick"))
        eventually(lambda: world.calls() == 3)
    assert world.run(name).status == "decided"
    assert world.calls("opinion") == 3


def test_the_shared_file_holds_no_form_script_secret_or_path(world):
    places = f"{world.project / 'a.py'}, {world.home.state / 'b'} and {world.user / 'c'}"
    councils.by_hand(world, "s", "", *[f"## Recommendations\n- Rotate {SECRET} in {places}."] * 2)
    world.commit()
    html = world.cli("show", "s", "--html").stdout
    assert "Rotate" in html and "a.py" in html
    for absent in ("<form", "<script", "<button", "127.0.0.1", SECRET, str(world.user.parent)):
        assert absent not in html
    assert "only one of" in world.cli("show", "s", "--html", "--json", code=2).stderr


def test_a_later_sitting_shows_its_progress_and_what_was_fixed(world, web):
    world.source("db.py", "run(query)\n")
    found = (
        "### HIGH: Unsafe query\n- Location: db.py:1\n- Quote: `run(query)`\n\n### LOW: A typo\n"
    )
    for name, follows, said in (("first", "", found), ("s", "follows: first\n", "Verdict: PASS")):
        world.drop(
            f"mode: review\ndepth: quick\nseats: [{{name: ana, runtime: file}}]\n{follows}",
            "Review it.",
            name,
        )
        world.write("ana.md", said, name)
        report = world.run(name)
        world.source("db.py", "run(bound)\n")
    page = web.get("councils/s").text
    keys = [each.key for each in (*report.findings, *report.fixed_findings)]
    assert all(each in page for each in ("1 fixed, 1 still open", "not rechecked", *keys))


def test_a_draft_goes_with_its_writer_to_another_seat(world, web):
    councils.by_hand(world, "s", "")
    typed = {"draft": "s/opinion bo", "seat": "bo", "as": "", "risks": "- Mine\n* Too"}
    assert web.post("councils/s/opinion", typed).status == 422
    shown = ["Mine" in web.get(f"councils/s/opinion?seat={x}").text for x in ("bo", "ann", "")]
    assert shown == [False, False, True]
    web.post("councils/s/opinion", typed | {"name": "cy", "recommendations": "Wait."})
    assert "\n- Mine\n- Too\n" in world.read("cy.md")
    assert "Mine" not in web.get("councils/s/opinion").text
