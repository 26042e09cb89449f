"""Every prompt fits the window of the runtime that gets it, and what matters stays whole."""

import json

import pytest

from councild.client import steering
from tests.replays.test_replays import REPLAYS, replay
from tests.world import FAMILIES, SUPPORT, THREE, answer

SEVEN = "seats: [security, performance, operations, architecture, testing, product, data]\n"
PROSE = "The store must keep every session through a restart of the primary. " * 110
VETO = "Tokens would be readable by anyone on the network. " * 8 + "That is final."
GRAVE = "The cache has no password, so any pod can read it. " * 9 + "Nothing guards it."


def narrow(world, windows, density=3, **settings):
    """Each model refuses a prompt that leaves no room for an answer. Returns those refused."""
    refused, reply = [], world.mock.script
    by_model = {FAMILIES[name]: window for name, window in windows.items()}

    def strict(request):
        step, asked = reply(request), world.asked[-1]
        window = by_model[asked.model]
        if window and len(asked.prompt.encode()) / density > window - min(2000, window // 4):
            refused.append(asked.stage)
            return {"status": 400}
        return step

    world.mock.script = strict
    runtimes = {
        name: world.api(FAMILIES[name], **({"window": window} if window else {}))
        | settings.get(name, {})
        for name, window in windows.items()
    }
    world.configure(runtimes=runtimes)
    return refused


def long(position, prose=PROSE, **more):
    risks = [prose[:300]] * 4
    return answer(summary=prose[:400], analysis=prose, risks=risks, position=position, **more)


@pytest.mark.parametrize(
    ("window", "density", "prose"),
    [(32_000, 4, PROSE), (8192, 3, PROSE), (8192, 3, "会话必须在重启之后保留。" * 300)],
    ids=["32000", "8192", "chinese"],
)
def test_seven_long_seats_that_split_fit_every_stage(world, window, density, prose):
    refused = narrow(world, dict.fromkeys("abc", window), density)
    finding = {"severity": "CRITICAL", "title": "Open cache", "description": GRAVE}
    for stage in ("opinion", "revision"):
        world.say(stage, "", long("support", prose))
        for seat in ("performance", "operations"):
            world.say(stage, seat, long("oppose", prose))
    world.say("opinion", "security", long("oppose", prose, veto=VETO, findings=[finding]))
    world.say("review", "", answer(summary="Read.", risks=[prose]))
    world.drop(SEVEN)
    report = world.run()
    assert (report.status, refused, report.doubts) == ("decided", [], ())
    assert (world.calls("review"), world.calls("revision"), world.calls("chair")) == (7, 7, 1)
    for prompt in (*world.prompts("chair"), *world.prompts("review", "performance")):
        assert VETO in prompt
        assert GRAVE in prompt
        assert ('(shortened)">' in prompt) == ("To fit your window" in prompt)
    chair = world.prompts("chair")[0]
    assert "To fit your window" in chair
    assert len(chair.encode()) > window * 3 / 2, "it was cut far more than it had to be"
    assert chair.count('"position": "support"') >= 4


@pytest.mark.parametrize("name", [path.stem for path in REPLAYS])
def test_real_answers_fit_a_small_window(world, name):
    refused = narrow(world, dict.fromkeys("abc", 8192))
    recorded, report = replay(world, name)
    assert (report.reason, refused) == (recorded["outcome"], [])


def test_a_seat_keeps_its_own_answer_while_the_others_can_give_way(world):
    narrow(world, dict.fromkeys("abc", 8192))
    world.say("opinion", "", long("support"))
    world.say("opinion", "operations", long("oppose"))
    world.drop()
    world.run()
    prompt = world.prompts("revision", "operations")[0]
    assert '"Your answer">' in prompt
    assert '"Answer 1 (shortened)">' in prompt


def test_what_cannot_fit_is_not_paid_for_and_a_larger_window_mends_it(world):
    narrow(world, dict.fromkeys("abc", 8192))
    finding = {"severity": "HIGH", "title": "Open cache", "description": PROSE * 3}
    world.say("opinion", "", answer(position="support", findings=[finding]))
    world.drop()
    report = world.run()
    assert (report.status, world.calls()) == ("partial", 3)
    assert "raise `runtimes.a.window`" in report.reason
    assert [doubt.kind for doubt in report.doubts] == ["skipped"]
    world.configure()
    world.mock.script = world._reply
    assert world.steer(steering.rerun).status == "decided"


def test_a_fallback_with_a_small_window_gets_the_start_of_the_pack_and_a_doubt(world):
    refused = narrow(world, {"a": None, "b": 8192}, a={"fallback": "b"})
    world.source("big.py", "total = compute(order)\n" * 3000)
    world.say("opinion", "", answer(summary="Clean.", verdict="PASS", findings=[]))
    world.say("opinion", FAMILIES["a"], {"status": 401})
    world.drop(f"mode: review\nruntime: a\nsingle_model: true\n{THREE}", "Review it.")
    report = world.run()
    assert (report.verdict, refused) == ("CONCERNS", [])
    assert "only the start of the pack" in report.doubts[0].text
    assert "the project was cut off" in world.prompts("opinion")[-1]


def test_research_and_notes_make_room_in_round_one(world):
    refused = narrow(world, dict.fromkeys("abc", 8192))
    world.source("big.py", "total = compute(order)\n" * 3000)
    for number in range(4):
        world.source(f".council/corpus/{number}.md", f"Redis sessions. {PROSE * 2}")
    world.say("research", "", answer(summary=PROSE * 3, observations=[{"claim": "It is fast."}]))
    world.say("opinion", "", SUPPORT)
    world.drop(f"research_first: true\nartifacts: [big.py]\n{THREE}")
    assert (world.run().status, refused) == ("decided", [])
    assert "Research gathered for this council (shortened)" in world.prompts("opinion")[0]


def test_a_plan_is_written_within_the_window(world):
    refused = narrow(world, dict.fromkeys("abc", 8192))
    world.source("big.py", "total = compute(order)\n" * 3000)
    world.say("opinion", "", long("support", recommendations=["Move them."]))
    world.drop(f"mode: plan\nartifacts: [big.py]\n{THREE}")
    headline = world.run().headline
    world.steer(steering.approve)
    assert (world.calls("plan"), refused) == (1, [])
    assert headline in world.prompts("plan")[0]


def test_a_file_that_does_not_fit_is_never_transcribed_from_a_part(world):
    narrow(world, dict.fromkeys("abc", 8192))
    world.drop("seats: [security, performance, operations, {name: dana, runtime: file}]\n")
    world.write("dana.md", PROSE * 4)
    report = world.run()
    assert world.calls("transcription") == 0
    assert "the councillor's file are about" in json.dumps(report.warnings)


def test_a_fallback_that_loses_only_the_background_raises_no_doubt(world):
    refused = narrow(world, {"a": None, "b": 8192}, a={"fallback": "b"})
    world.source("small.py", "total = compute(order)\n")
    world.source("AGENTS.md", "Look at every caller.\n" * 2000)
    world.source(".claude/skills/money/SKILL.md", "---\ndescription: Rounding totals\n---\nUp.\n")
    world.source(".claude/agents/auditor.md", "Audit the books.\n")
    world.say("opinion", "", answer(summary="Clean.", verdict="PASS", findings=[]))
    world.say("opinion", FAMILIES["a"], {"status": 401})
    world.drop(f"mode: review\nruntime: a\nsingle_model: true\n{THREE}", "Review it.")
    report = world.run()
    assert ([doubt for doubt in report.doubts if doubt.kind == "unseen"], refused) == ([], [])
    for part in ("SKILL.md.txt: Rounding totals", "every caller", "the project was cut off"):
        assert part in world.prompts("opinion")[-1]
    for name in ("AGENTS.md", ".claude/skills/money/SKILL.md", ".claude/agents/auditor.md"):
        assert name in world.read("TRANSPARENCY.md").partition("## Sent as background")[2]
    assert "Audit the books" not in report.model_dump_json()
