"""The chair reads a request that names no seats, once, and whatever the request states wins."""

import json

import pytest

from councild.client import steering
from councild.council.stages import framing
from tests.world import THREE, answer

GERMAN = "Redis oder PostgreSQL?"
VAGUE = "Thoughts on the database?"
WANTED = [
    {"name": "database", "role": "LOCKING-ROLE"},
    {"name": "Queueing theory", "role": "BACKLOG-ROLE"},
    {"name": "operations"},
]
SEATED = ["database", "queueing-theory", "operations"]
CHOICE = {"answer_kind": "choice", "candidates": ["Redis", "PostgreSQL"]}
QUESTIONS = [
    {"question": "What worries you?", "choices": ["Speed", "Cost"]},
    {"question": "By when?", "choices": ["This week", "Cost"]},
]


def frame(**fields):
    return answer(**{"restated": "RESTATED", "specialists": WANTED} | fields)


def seats(report):
    return [seat.name for seat in report.seats]


@pytest.fixture
def german(world):
    world.say("frame", "", frame(**CHOICE))
    world.say(
        "opinion", "", answer(summary="Yes.", choice="Redis", position="support", risks=["Cost"])
    )
    world.drop("", GERMAN)
    return world


@pytest.fixture
def vague(world):
    world.say("frame", "", frame(clarifications=QUESTIONS))
    world.drop("", VAGUE)
    return world


def test_a_question_on_a_job_queue_gets_the_specialists_that_it_needs(world):
    world.say("frame", "", frame())
    world.drop("", "Should we move the invoice and docs jobs to a queue?\n\n## My view\nLEADING")
    report = world.run()
    assert seats(report) == list(report.domains_covered) == SEATED
    assert "BACKLOG-ROLE" in world.prompts("opinion", "queueing")[0]
    assert "LOCKING-ROLE" in world.prompts("opinion", "database")[0]
    assert not any(
        "finance" in prompt or "RESTATED" in prompt for prompt in world.prompts("opinion")
    )
    (prompt,) = world.prompts("frame")
    assert "LEADING" not in prompt
    assert "Its domains" not in prompt
    assert report.estimate.calls == report.cost.calls == 8


def test_a_choice_in_another_language_is_a_choice_and_its_frame_is_bought_once(german):
    assert german.run().headline == "Choose Redis"
    german.path("reviews/frame.md").unlink()
    assert (german.run().revision, german.steer(steering.rerun).revision) == (1, 1)
    assert (german.calls("frame"), german.calls()) == (1, 8)
    report = german.steer(steering.rerun, fresh=True)
    assert (report.headline, seats(report), german.calls("frame")) == ("Choose Redis", SEATED, 1)


def test_a_clone_with_an_empty_ledger_keeps_the_frame(german):
    german.run()
    german.as_a_clone()
    report = german.steer(steering.rerun)
    assert (report.headline, seats(report), german.calls()) == ("Choose Redis", SEATED, 8)


def test_an_edit_of_the_question_is_framed_anew_and_its_undo_buys_nothing(german):
    german.run()
    german.say("frame", "", frame(answer_kind="yes-no", specialists=[{"name": "legal"}]))
    german.drop("", "Dürfen wir die Daten behalten?")
    assert german.run().status == "stale"
    assert seats(german.steer(steering.rerun))[0] == "legal"
    german.drop("", GERMAN)
    report = german.steer(steering.rerun)
    assert (report.headline, seats(report), german.calls()) == ("Choose Redis", SEATED, 16)


@pytest.mark.parametrize("front", [THREE, "depth: quick\n", "runtime: file\n"])
def test_nothing_is_framed_with_named_seats_at_quick_depth_or_for_people(world, front):
    world.drop(front)
    assert (world.run().frames, world.calls("frame")) == ((), 0)


@pytest.mark.parametrize(
    ("front", "shape", "options", "names"),
    [
        ("answer: yes-no\n", "yes-no", (), SEATED),
        ("answer: open\n", "open", (), SEATED),
        ("answer: choice\n", "choice", ("Redis", "PostgreSQL"), SEATED),
        ("options: [Redis, Valkey]\n", "choice", ("Redis", "Valkey"), SEATED),
        (
            "domains: [legal]\nmembers: 3\n",
            "choice",
            ("Redis", "PostgreSQL"),
            ["legal", *SEATED[:2]],
        ),
    ],
)
def test_what_the_request_states_wins(german, front, shape, options, names):
    german.drop(front, GERMAN)
    report = german.run()
    assert (report.shape, report.options, seats(report)) == (shape, options, names)
    assert (report.status, german.calls("frame")) == ("decided", 1)


def test_to_state_what_the_frame_found_buys_nothing(german):
    german.run()
    german.drop("answer: choice\n", GERMAN)
    assert (german.run().status, german.calls()) == ("decided", 8)
    german.drop("answer: yes-no\n", GERMAN)
    assert german.run().status == "stale"
    assert german.steer(steering.rerun).headline == "Adopt"


def test_a_vague_request_buys_one_call_and_goes_on_once_each_question_has_a_tick(vague):
    assert [question.text for question in vague.run().questions] == [
        "What worries you?",
        "By when?",
    ]
    vague.edit("QUESTIONS.md", "[ ] 1b", "[x] 1b")
    assert (vague.run().status, vague.calls()) == ("waiting", 1)
    vague.edit("QUESTIONS.md", "[ ] 2a", "[x] 2a")
    assert (vague.run().status, vague.calls("frame")) == ("decided", 1)
    for asked in vague.asked[1:]:
        assert "What worries you? Cost\nBy when? This week" in asked.prompt
    assert "The answer was: This week" in vague.read("CHAIR.md")
    assert not vague.path("QUESTIONS.md").exists()
    assert vague.steer(steering.rerun, fresh=True).status == "decided"


def test_the_chairs_questions_can_be_answered_at_a_terminal(vague):
    vague.converse("run", "s", answers=[("", "2"), ("", "1")])
    assert "What worries you? Cost\nBy when? This week" in vague.prompts("opinion")[0]


@pytest.mark.parametrize("edit", [("", "Should we shard the database?"), (THREE, VAGUE)])
def test_saying_more_in_the_request_is_an_answer_too(vague, edit):
    vague.run()
    vague.say("frame", "", frame())
    vague.drop(*edit)
    assert vague.run().status == "decided"
    assert not vague.path("QUESTIONS.md").exists()


def test_questions_are_few_and_any_choice_can_be_ticked(world):
    odd = ["*a* `b` <img src=x> [c](//x.test) \\ a_b", "Both (recommended)", *"cdefgh"]
    asked = [{"question": f"# Which {n}?", "choices": odd} for n in range(9)]
    world.say("frame", "", frame(clarifications=[{"question": "Why?"}, *asked]))
    world.drop("", VAGUE)
    assert [len(question.options) for question in world.run().questions] == [6] * 3
    for box in ("1a", "2b", "3f"):
        world.edit("QUESTIONS.md", f"[ ] {box}", f"[x] {box}")
    assert world.run().status == "decided"
    assert f"# Which 0? {odd[0]}" in world.prompts("opinion")[0]


@pytest.mark.parametrize("step", [{"status": 400}, {"text": "x"}, {"hang": 100}])
def test_rules_of_thumb_serve_when_the_frame_fails(world, monkeypatch, step):
    if "hang" in step:
        monkeypatch.setattr(framing, "PATIENCE", 0.5)
    world.say("frame", "", step)
    world.drop("", "Should we encrypt passwords and auth tokens at rest?")
    report, tries = world.run(), world.calls("frame")
    assert (report.headline, seats(report)[0]) == ("Adopt", "security")
    assert [stage.name for stage in report.stages_skipped] == ["framing", "deliberation"]
    assert (world.steer(steering.rerun).revision, world.calls("frame")) == (1, tries)


def test_no_name_in_a_frame_reaches_beyond_a_seats_own_file(world):
    taken = ["CHAIR", "context", "README", "frame", "Examiner", "", "***", "x" * 300, "\ufdfa" * 40]
    names = [*taken, "../../escape", "Research", "数据库", "Legal", "legal", *map(str, range(500))]
    world.say("frame", "", answer(specialists=[{"name": name} for name in names]))
    world.drop("")
    report = world.run()
    assert seats(report) == ["escape", "research-analyst", "数据库", "legal", "0"]
    assert (report.headline, report.ignored_files, world.calls()) == ("Adopt", (), 12)
    assert [path.name for path in world.project.rglob("escape.md")] == ["escape.md"] * 2
    assert "499" not in world.prompts("opinion")[0]


def test_a_frame_may_seat_an_agent_that_the_project_defines(world):
    agent = "---\nname: ledger-keeper\ndescription: KNOWS-THE-LEDGER\n---\nOWN-DEFINITION\n"
    world.source(".claude/agents/ledger-keeper.md", agent)
    world.commit()
    world.say("frame", "", answer(specialists=[{"name": "ledger-keeper"}]))
    world.drop("")
    world.run()
    assert "ledger-keeper: KNOWS-THE-LEDGER" in world.prompts("frame")[0]
    (prompt,) = world.prompts("opinion", "ledger-keeper")
    assert "OWN-DEFINITION" in prompt.rpartition("</data>")[0]


def test_a_person_may_edit_the_frame_while_its_questions_wait(vague):
    vague.run()
    vague.edit("reviews/frame.md", "- operations", "- legal")
    for box in ("1a", "2a"):
        vague.edit("QUESTIONS.md", f"[ ] {box}", f"[x] {box}")
    assert (seats(vague.run())[-1], vague.calls("frame")) == ("legal", 1)


def test_the_most_that_a_dry_run_shows_covers_any_frame(world):
    dear = world.api("qwen-test", price={"input": 100, "output": 1000})
    runtimes = {name: world.api(f"{name}-test") for name in ("claude", "gpt", "gemini")}
    world.configure(
        runtimes=runtimes | {"dear": dear}, limits={"session_usd": 10**4, "daily_usd": 10**4}
    )
    world.say("frame", "", answer(specialists=[{"name": f"field {n}"} for n in range(9)]))
    world.drop("")
    quoted = json.loads(world.cli("run", "s", "--dry-run", "--json").stdout)
    report = world.run()
    assert len(report.seats) == 5
    assert report.most_usd <= quoted["most_usd"]
    assert report.cost.calls <= quoted["estimate_if_split"]["calls"]


@pytest.mark.parametrize("first", ["", "research_first: true\n"])
def test_a_dry_run_names_the_pack_though_another_call_comes_before_the_seats(world, first):
    world.source("db.py", "x = 1\n")
    world.drop(f"mode: review\nartifacts: [db.py]\n{first}", "Review it.")
    quoted = json.loads(world.cli("run", "s", "--dry-run", "--json").stdout)
    assert (quoted["pack"]["sent"], quoted["quorum"]["required"]) == (["db.py"], 2)
