"""The bill is known in advance, and the caps of calls in flight never pass what is left."""

import base64
import json
import random
import sqlite3
import sys
import threading

import pytest

from benchmarks import money
from councild.client import steering
from councild.documents import request
from councild.model.session import Attempt, Spending
from councild.project.redaction.secrets import Redactor
from tests.world import SUPPORT, THREE, answer, eventually

PICTURE = base64.b64encode(random.Random(1).randbytes(30_000)).decode()
LINES = [PICTURE[n : n + 76] for n in range(0, 760, 76)] + ["QUJDRA=="]
QUICK = f"{THREE}depth: quick\nchair: clerk\n"


def ledger(world, query):
    with sqlite3.connect(world.home.state / "ledger.sqlite") as db:
        return db.execute(query).fetchall()


@pytest.mark.parametrize("split", [False, True])
def test_seven_seats_cost_what_was_said(world, split):
    with money.provider(world, money.written(2000, split=split)) as server:
        money.ask(world, "s", depth="deep", seats=7)
        quoted, report, bill = money.convene(world, server, "s")
    likely = quoted.estimate_if_split if split else quoted.estimate
    assert (likely.calls, likely.usd) == (report.cost.calls, pytest.approx(bill, rel=0.15))
    assert bill < quoted.most_usd == report.most_usd < money.AMPLE["session_usd"]


@pytest.mark.parametrize("caches", [False, True])
def test_a_framed_and_examined_review_costs_what_was_said_with_or_without_a_cache(world, caches):
    quoted, report, bill = money.at_depth(world, "review", "standard", caches=caches)
    assert (quoted.estimate.calls, report.cost.calls) == (13, 13)
    assert report.cost.usd == pytest.approx(bill, rel=0.01)
    assert quoted.estimate.usd == pytest.approx(bill, rel=0.15)
    assert bill < quoted.most_usd


@pytest.mark.parametrize("front", ["", "council: deep\n"], ids=["plain", "bridge"])
def test_a_framed_review_that_splits_stays_within_what_was_said(world, front):
    with money.provider(world, money.written(2000, "review", split=True)) as server:
        world.source("auth.py", "def check(token):\n    return True\n")
        world.drop(f"mode: review\n{front}", "Review it for security.")
        quoted, report, bill = money.convene(world, server, "s")
    stages = {stage for (stage,) in ledger(world, "SELECT stage FROM attempts")}
    assert (report.status, {"frame", "examination"} <= stages) == ("decided", True)
    assert quoted.estimate.calls <= report.cost.calls <= quoted.estimate_if_split.calls
    assert bill < report.most_usd <= quoted.most_usd


def test_long_thinking_is_not_cut_off_and_the_next_estimate_learns_of_it(world):
    with money.provider(world, money.written(800), 15_000, limits={}) as server:
        for name, seats in (("s", 3), ("t", 4)):
            money.ask(world, name, seats=seats)
            quoted, report, bill = money.convene(world, server, name)
            assert (report.status, report.cost.calls) == ("decided", 2 * seats + 1)
    assert quoted.estimate.usd == pytest.approx(bill, rel=0.15)
    assert report.estimate == quoted.estimate


def test_a_council_finishes_on_half_as_much_again_as_its_likely_cost(world):
    with money.provider(world, money.written(2000)) as server:
        money.ask(world, "s", more="max_cost: 0.45\n")
        quoted, report, bill = money.convene(world, server, "s")
    assert (report.status, quoted.most_usd) == ("decided", 0.45)
    assert 0.28 < bill < 0.45


@pytest.mark.parametrize(("limit", "names"), [("session_usd", "s"), ("daily_usd", "wxyz")])
def test_caps_in_flight_never_pass_what_is_left(world, limit, names):
    committed = []

    def note(_):
        query = "SELECT TOTAL(IIF(ended, usd, cap)), MIN(cap) FROM attempts"
        committed.extend(ledger(world, query))
        return SUPPORT | {"delay": 0.3}

    world.configure(limits={limit: 0.3})
    world.say("opinion", "", note)
    world.say("opinion", "security", {"status": 500, "headers": {"Retry-After": "0"}}, note)
    for name in names:
        world.drop(name=name)
    world.cli("run")
    assert len(committed) == 3 * len(names)
    assert all(total <= 0.3 + 1e-9 and least > 0.04 for total, least in committed)


def test_a_cap_that_a_dead_process_holds_is_not_waited_for_long(world):
    world.configure(limits={"daily_usd": 1})
    with world.services() as services:
        lost = Attempt(
            id=0, question="q", key="k", stage="opinion", seat="x", runtime="a", kind="api",
            usd=0.02, cap=0.99, started=services.clock(),
        )  # fmt: skip
        services.ledger.reserve("other", [lost], 0, Spending(1, 1))
        assert services.ledger.spent_since(0, lost.started) == Spending(0.99, 1, 0.99)
        assert services.ledger.spent_since(0, lost.started + 1300) == Spending(0.99, 1, 0)


def test_an_answer_cut_off_for_want_of_money_carries_on_when_the_limit_is_raised(world):
    def runtime(limit):
        world.configure(runtimes={"a": world.api("m")}, limits={"session_usd": limit})

    runtime(0.06)
    world.say("opinion", "", {"text": "{", "length": True}, SUPPORT)
    world.drop("seats: [security]\ndepth: quick\nchair: clerk\n")
    with world.services() as services:  # The provider bills the whole cap.
        services.ledger._db.execute(
            "CREATE TRIGGER dear AFTER UPDATE OF ended ON attempts WHEN new.id = 1 "
            "BEGIN UPDATE attempts SET usd = cap WHERE id = 1; END"
        )
    assert (world.run().status, world.calls()) == ("over-budget", 1)
    runtime(5)
    assert (world.run().status, world.calls()) == ("decided", 2)
    assert "be briefer" not in world.prompts("opinion")[1]


def test_a_metered_model_with_no_price_is_charged_at_one_that_is_stated(world):
    remote = {"kind": "api", "model": "openai-chat:house", "base_url": "https://models.invalid/v1"}
    world.configure(runtimes={"a": remote})
    world.drop(f"{THREE}max_cost: 0.01\n")
    shown = " ".join(world.start("run", "--dry-run", stdout=-1).communicate()[0].split())
    assert "over-budget" in shown
    assert "The price of a is assumed: $10" in shown
    assert "`runtimes.a.price`" in shown
    assert "at most $0.01" in shown


def test_a_council_of_scripts_needs_no_dollars(world):
    script = [sys.executable, "-c", "print('Position: support. The load fits, as I measured it.')"]
    world.configure(
        runtimes={"a": {"kind": "command", "command": script}}, limits={"session_usd": 0}
    )
    world.drop(QUICK)
    assert world.run().status == "decided"


def test_a_gateway_on_this_machine_is_held_to_the_limit_once_it_has_sent_a_bill(world):
    gateway = {name: value for name, value in world.api("house").items() if name != "price"}
    world.configure(runtimes={"a": gateway}, limits={"session_usd": 0.3})
    with world.services() as services:
        services.ledger._db.execute(
            "CREATE TRIGGER bill AFTER UPDATE OF ended ON attempts "
            "BEGIN UPDATE attempts SET usd = 0.09 WHERE id = new.id; END"
        )
    world.drop()
    assert (world.run().status, world.calls()) == ("over-budget", 3)


def test_a_rerun_is_allowed_as_much_again(world):
    world.drop(QUICK)
    first = world.run()
    again = world.steer(steering.rerun, fresh=True)
    assert again.most_usd == pytest.approx(first.most_usd + first.cost.usd, abs=1e-5)


@pytest.mark.parametrize(
    "text",
    [
        f"![a](data:image/png;base64,{PICTURE}) after",
        f"[image1]: <data:image/jpeg;base64,{PICTURE}>\n\nafter",
        f"[image1]: data:image/png;base64,{PICTURE}\nafter",
        f"a{{background:url('data:image/svg+xml;charset=utf-8;base64,{PICTURE}')}} after",
        '<image href="data:image/png;base64,\r\n' + "\r\n  ".join(LINES) + '"/> after',
        '<image href="data:image/png;base64,' + "&#10;".join(LINES) + '"/> after',
        json.dumps({"image/png": PICTURE + "\n", "text/plain": "after"}, indent=1),
        json.dumps({"image/png": [f"{line}\n" for line in LINES], "after": 1}, indent=1),
        json.dumps(f"data:image/png;base64,{PICTURE} after").replace("/", r"\/"),
    ],
    ids=range(9),
)
def test_an_image_goes_and_every_line_keeps_its_number(text):
    shown = Redactor.without_images(text)
    assert len(shown) < 130
    assert "after" in shown
    assert "QUJDRA" not in shown
    assert shown.count("\n") == text.count("\n")
    assert Redactor.without_images(shown) == shown


def test_code_that_makes_a_data_uri_is_left_alone():
    code = 'src = "data:image/png;base64," + encoded\nkinds = {"image/png": "png"}\n'
    assert Redactor.without_images(code) == code


def test_images_reach_no_prompt_and_the_report_says_so(world):
    image = f"![chart](data:image/png;base64,{PICTURE})\n"
    world.source("guide.md", f"# Guide\n{image}")
    world.source("logo.md", image)
    world.commit()
    world.source("guide.md", f"# The guide\n{image}")
    world.source("logo.md", image.replace(PICTURE, PICTURE[::-1]))
    world.write("dana.md", f"Verdict: PASS\n\n{image}")
    world.say("opinion", "", answer(verdict="PASS"))
    world.drop(f"mode: review\ndiff: main\n{THREE}", f"Review the change.\n\n{image}")
    report = world.run()
    assert (report.verdict, report.doubts) == ("PASS", ())
    assert max(len(asked.prompt) for asked in world.asked) < 10_000
    assert report.estimate.input_tokens < 50_000
    (said,) = (warning for warning in report.warnings if "images" in warning)
    assert all(place in said for place in ("CONTEXT.md", "dana.md", "the project (2)"))
    as_written = request.read(world.read("CONTEXT.md")).key
    assert ledger(world, "SELECT DISTINCT question FROM attempts") == [(as_written,)]


@pytest.mark.parametrize("change", [{"limits": {"daily_usd": 0}}, {"runtimes": {}}])
def test_a_reload_stops_queued_calls_and_the_one_in_flight_keeps_its_key_secret(world, change):
    key, reloaded = "-".join(["made", "up", "key"]), threading.Event()
    world.env["BOX"] = key
    runtimes = {"a": world.api("gpt-test", concurrency=1, api_key_env="BOX")}
    world.configure(runtimes=runtimes)
    world.say("opinion", "", {"text": f"Position: support\n\nI got {key}.", "until": reloaded})
    world.drop(QUICK)
    with world.serving():
        eventually(world.calls)
        world.configure(**{"runtimes": runtimes} | change)
        eventually(lambda: "Configuration reloaded" in world.log.read_text())
        reloaded.set()
        eventually(lambda: not ledger(world, "SELECT id FROM attempts WHERE ended IS NULL"))
    ((stored,),) = ledger(world, "SELECT result FROM attempts")
    assert (world.calls(), "I got [REDACTED:credential]" in stored) == (1, True)
