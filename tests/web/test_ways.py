"""Whatever a council waits for can be done on its page."""

import html
import re

from tests.web import councils
from tests.world import SUPPORT, THREE, answer, eventually

QUICK = f"{THREE}depth: quick\n"
YES = "Position: support"


class Visitor:
    """Someone who has only the page of one council, and a browser without script."""

    def __init__(self, world, web, name="s"):
        self.world, self.web, self.name = world, web, name

    def page(self):
        return self.web.get(f"councils/{self.name}").text

    def due(self):
        found = re.search(r'(?s)id="due">.*?</section>', self.page())
        return " ".join(html.unescape(found[0]).split()) if found else ""

    def form(self, way):
        pattern = rf'(?s)<form[^>]* action="[^"]*/{way}".*?</form>'
        form = eventually(lambda: re.search(pattern, self.page()), 20)[0]
        return dict(re.findall(r'(?:type="hidden"|<button) name="(\w+)" value="([^"]*)"', form))

    def send(self, way, **typed):
        return self.web.post(f"councils/{self.name}/{way}", self.form(way) | typed)

    def refused(self, way, field, **typed):
        response = self.send(way, **typed)
        assert response.status == 422
        assert re.search(rf'name="{field}"[^>]* aria-invalid', response.text)
        assert all(html.escape(text) in response.text for text in typed.values())
        return html.unescape(re.search(r'role="alert".*', response.text)[0])

    def do(self, way, until, **typed):
        response = self.send(way, **typed)
        assert response.status == 303, re.findall(r'role="alert".*', response.text)
        self.name = response.headers["Location"].rsplit("/", 1)[1]
        return self.world.until(self.name, **until)


def test_a_council_is_led_from_a_draft_through_every_stop_to_the_archive(world, web):
    you, good = Visitor(world, web), f"---\n{QUICK}max_cost: 0.000001\n---\nShould we move?"
    world.drop(f"draft: true  # Not yet.\n{QUICK}mdoe: review\n")
    assert "mdoe" in you.due() and you.page().count(' id="request"') == 1
    assert "line 2" in you.refused("request", "text", text="---\nmdoe: x\n---\nWhy?")
    you.do("request", {"status": "draft"}, text=good.replace("---\n", "---\ndraft: true\n", 1))
    you.do("start", {"status": "over-budget", "limit": "max_cost"})

    for cap in ("lots", "nan", "1,000", "0.0000001", "5.01"):
        assert "cost cap" in you.refused("cap", "cap", cap=cap)
    you.do("cancel", {"status": "cancelled"})
    you.do("rerun", {"status": "over-budget"})
    world.say("opinion", "", {"status": 401})
    you.do("cap", {"status": "no-quorum"}, cap="$2,50")
    assert world.read("CONTEXT.md") == good.replace("0.000001", "2.5") + "\n"

    assert "3 calls on a, b and c" in you.due()
    assert 'id="way-archive"' in you.page() and 'id="way-cancel"' in you.page()
    world.say("opinion", "", SUPPORT)
    world.say("chair", "", {"status": 401})
    you.do("rerun", {"status": "partial"})
    world.say("chair", "", answer(summary="Go ahead."))
    you.do("rerun", {"status": "decided"})
    assert you.due() == ""

    you.refused("revise", "note", note=" ")
    old_tab = you.form("again") | {"what": "fresh"}
    you.do("revise", {"status": "decided", "revision": 3}, note="Name the cost.")
    assert web.post("councils/s/again", old_tab).status == 422
    assert "Name the cost." in world.prompts("chair")[-1]
    assert 'name="cap" dir="auto" value="2.5"' in you.page()  # A follow-up is offered the same.
    you.refused("again", "note", what="fresh", note="Why?")
    world.edit("CONTEXT.md", "move", "stay")
    assert "out of date" in you.due()
    you.do("rerun", {"status": "decided", "question": "Should we stay?"})

    eventually(lambda: you.send("archive").status == 303, 10)  # Once its driver has let go.
    assert re.findall(r'action="[^"]*/([\w-]+)"', you.page()) == ["restore"]
    assert "Go ahead." in you.page() and not world.path().exists()
    assert web.get("councils/s/opinion").headers["Location"].endswith("/s")
    assert web.post("councils/s/opinion", {"draft": "s/opinion ", "summary": "Late"}).status == 409
    you.do("restore", {"status": "decided"})
    assert "Late" in web.get("councils/s/opinion").text


def test_a_configured_limit_is_named_and_not_raised(world, web):
    world.configure(limits={"session_usd": 0.000001})
    world.drop(f"{QUICK}max_cost: 1\n")
    you = Visitor(world, web)
    you.do("run", {"status": "over-budget"})
    assert "cannot raise <code>limits.session_usd" in you.due()
    assert web.post("councils/s/cap", {"cap": "2"}).status == 422
    world.configure()
    you.do("limit", {"status": "decided"})


def test_a_veto_and_the_gates_are_passed_on_what_was_shown(world, web):
    world.drop("mode: plan\nruntime: file\nchair: a\nseats: [{name: ann, veto: true}, bo, cy]\n")
    for seat, said in (("ann", "Position: oppose\n\n## Veto\nIt leaks."), ("bo", YES), ("cy", YES)):
        world.write(f"{seat}.md", said)
    world.commit()
    you = Visitor(world, web)
    assert "mode: plan" in you.due() and "1 call on a" in you.due()
    shown = you.form("approval")
    world.edit("CONTEXT.md", "Redis", "Valkey")
    assert web.post("councils/s/approval", shown).status == 422
    assert web.post("councils/s/approval", {}).status == 422
    assert world.calls() == 0
    you.do("approval", {"status": "waiting"})

    shown = you.form("override")
    world.edit("ann.md", "It leaks.", "It leaks cards.")
    world.run()
    assert web.post("councils/s/override", shown | {"reason": "No."}).status == 422
    you.do("override", {"revision": 3}, reason="They are test cards.")
    you.form("approval")
    assert "They are test cards." in you.due() and "1 call on a, for about" in you.due()
    you.do("approval", {})

    shown = you.form("plan")
    world.write("PLAN.md", world.read("PLAN.md") + "\nSaved in an editor.\n")
    refusal = web.post("councils/s/plan", shown | {"text": "1. Mine."})
    assert refusal.status == 422 and "1. Mine.</textarea>" in refusal.text
    seen = re.search(r'name="seen" value="(\w+)"', refusal.text)[1]
    you.do("plan", {}, text="1. Mine.", seen=seen)
    eventually(lambda: "1. Mine." in you.due() and "No model is called." in you.due())
    you.do("approval", {"status": "decided"})


def test_with_no_runtime_people_decide_and_one_of_them_chairs(world, web):
    world.configure(runtimes={})
    world.drop("chair: file\nseats: [ann, bo]\n")
    you = Visitor(world, web)
    assert "councild setup" in you.due() and "/opinion?seat=ann" in you.due()
    world.write("ann.md", YES)
    world.write("bo.md", YES)
    you.do("run", {"status": "waiting"})
    you.do("minutes", {"status": "decided"}, text="We move in May.")
    assert "We move in May." in you.page()


def test_a_finding_is_dismissed_and_restored_and_the_review_is_followed_up(world, web):
    world.source("db.py", "run(query)\n")
    found = "### HIGH: Unsafe query\n- Location: db.py:1\n- Quote: `run(query)`\n"
    councils.by_hand(world, "s", "mode: review\n", found, found, question="Review it.")
    verdict, you = world.run().verdict, Visitor(world, web)
    you.refused("dismiss", "reason", reason="", who="Dana")
    you.do("dismiss", {"verdict": "PASS"}, reason="Only we call it.", who="Dana")
    assert "Only we call it." in you.page()
    you.do("undismiss", {"verdict": verdict})
    assert "so no other was convened" in you.send("follow-up").text

    world.source("db.py", "run(bound)\n")
    you.do("follow-up", {"status": "waiting", "follows": "s"})
    for seat in ("ann", "bo"):
        world.write(f"{seat}.md", "Verdict: PASS", you.name)
    you.do("run", {"status": "decided"})
    assert "1 fixed" in you.page() and f'href="{web.root}councils/s"' in you.page()
    world.path("CONTEXT.md", you.name).rename(world.path("context.md", you.name))
    assert f'href="{web.root}councils/{you.name}"' in web.get("councils/s").text
