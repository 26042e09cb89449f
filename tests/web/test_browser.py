"""The page in real Chromium. All such tests are here, so that it starts once."""

import re

import pytest

from councild import Client
from tests.web import councils
from tests.web.served import serving
from tests.world import QUESTION, THREE

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

FITS = "document.documentElement.scrollWidth <= innerWidth"
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


def test_a_review_shows_who_found_what_and_the_quote_in_its_source(world, page):
    councils.review(world)
    page.get_by_role("link", name="Is the checkout code safe to ship?").click()
    expect(page.locator("#outcome h2")).to_contain_text("FAIL")
    expect(page.locator(".grid thead th")).to_have_text(
        ["Finding", "security", "testing", "backend"]
    )
    row = page.get_by_role("row").filter(has_text="SQL injection")
    marks = [mark.get_attribute("aria-label") for mark in row.get_by_role("img").all()]
    assert marks == ["reported it", "said nothing", "reported it"]
    page.get_by_role("link", name="race").click()
    expect(page.locator(":target mark")).to_be_visible()
    expect(page.locator(":target mark")).to_contain_text("if left < wanted:")

    page.get_by_role("link", name="passed to eval").click()
    expect(page.locator(":target")).to_contain_text("quote not found in the source")
    expect(page.locator(":target .claimed")).to_contain_text("eval(request")

    light = page.evaluate(BACKGROUND)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(BACKGROUND) != light
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate(FITS)


def test_a_decision_shows_positions_before_and_after_debate(world, web, page):
    councils.debate(world)
    page.goto(web.council())
    row = page.locator("#councillors tr", has_text="operations")
    expect(row.locator(".tag")).to_have_text(["oppose", "support"])
    expect(page.get_by_text("It stopped because")).to_be_visible()
    page.get_by_role("link", name="The debate", exact=True).click()
    expect(page.get_by_text("Moved from oppose to support: Replicas answer")).to_be_visible()
    expect(page.locator("#dissent")).to_contain_text("Sessions would be lost.")
    expect(page.locator(".stages")).to_contain_text("cross-review")
    expect(page.locator("#facts")).to_contain_text(f"for {world.calls()} calls")


def test_an_update_keeps_focus_and_open_details(world, web, page):
    long = "Position: support\n\n" + "A paragraph.\n\n" * 60
    councils.by_hand(world, "s", "", long, question=QUESTION)
    page.goto(web.council())
    page.locator("[id='fold-file-ann.md'] summary").click()
    link = page.get_by_role("link", name="Write your opinion")
    link.focus()

    world.write("al.md", "Position: oppose")
    expect(page.locator("#councillors")).to_contain_text("oppose")
    expect(link).to_be_focused()
    expect(page.locator("[id='fold-file-ann.md']")).to_have_attribute("open", "")


def test_a_link_keeps_focus_when_its_council_changes_group(world, page):
    councils.by_hand(world, "s", "", "Position: support", question=QUESTION)
    link = page.locator("#mine").get_by_role("link", name=QUESTION)
    link.focus()
    world.write("bo.md", "Position: support")
    world.cli("run", "s")
    expect(page.locator("#rest").get_by_role("link", name=QUESTION)).to_be_focused()


def test_a_hold_and_both_gates_are_passed_and_a_changed_plan_is_not(world, web, page):
    world.drop(f"{THREE}mode: plan\ndepth: quick\nchair: clerk\n")
    world.commit()
    page.goto(web.council())
    expect(page.locator("#due .verbatim")).to_contain_text("mode: plan")
    page.get_by_role("button", name="Approve and run").click()
    page.get_by_role("button", name="Accept the outcome").click()
    approve = page.get_by_role("button", name="Approve this plan")
    expect(approve).to_be_visible()

    world.write("PLAN.md", "# Plan\n\n1. Drop every table.\n")
    expect(page.locator("#due .outdated")).to_be_visible()
    approve.click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was approved")
    expect(page.locator("#due .verbatim")).to_contain_text("Drop every table.")

    page.locator("#way-plan summary").focus()
    for key in ("Enter", "Tab", "Control+A", "Delete", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("PLAN.md needs some text")
    page.keyboard.press("Tab")
    page.keyboard.type("1. Keep every table.")
    world.write("notes.txt", "The page is made again, and keeps the refusal and the text.")
    expect(page.locator("#facts")).to_contain_text("notes.txt")
    expect(page.get_by_role("alert")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Save and carry on").click()
    expect(page.locator("#due .verbatim")).to_contain_text("Keep every table.")
    approve.click()
    assert [gate["status"] for gate in world.until(status="decided")["gates"]] == ["approved"] * 2
    expect(page.locator("#due")).to_have_count(0)  # To close a tab as it loads can hang Chromium.


def test_text_from_a_councillor_runs_nothing_and_fetches_nothing(world, web, page):
    odd = f"<img src=x onerror=document.title=1> ![a]({world.mock.url}/a.png) [b](javascript:1)"
    finding = f"## Findings\n### HIGH: {odd}\n- Fix: {odd}\n\n{odd} {'long' * 200}"
    councils.by_hand(world, "s", "mode: review\n", finding, finding, question=odd)
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(web.council())
    expect(page.locator("#evidence")).to_contain_text("onerror=document.title=1")
    assert page.locator("main img, main script, a[href^=javascript]").count() == 0
    assert page.evaluate(FITS)


def test_the_cookie_is_not_offered_to_another_port(world, web, page):
    assert page.url == web.origin + web.root
    assert len(page.context.cookies(web.council())) == 1
    assert page.context.cookies(world.mock.url) == []


def test_a_phone_searches_by_keyboard_sees_the_cost_and_is_told_of_a_stop(world, web, page):
    councils.debate(world)
    page.set_viewport_size({"width": 375, "height": 500})
    for key in ("Tab", "Enter", "Tab", "Tab"):  # The skip link, a new council, and the search.
        page.keyboard.press(key)
    page.keyboard.type("lost\n")
    expect(page.locator(".councils mark")).to_have_text(["lost"])
    assert page.evaluate(FITS)

    page.get_by_role("link", name="Cost").click()
    expect(page.locator("#by-day td").nth(1)).to_have_text(str(world.calls()))
    assert page.locator("#dollars g").bounding_box()["height"] > 1
    assert page.evaluate(FITS)

    page.locator("#by-day").scroll_into_view_if_needed()
    web.process.terminate()
    expect(page.locator("#server-stopped")).to_be_in_viewport()
    expect(page.locator("#server-stopped")).to_contain_text("Run councild web")
    expect(page).to_have_title("Stopped · Cost · councild")
    assert web.process.wait(60) == 0


def test_the_shared_file_is_styled_and_whole_with_no_server(world, browser):
    councils.review(world)
    file = world.user / "council.html"
    file.write_text(world.cli("show", "shop-review", "--html").stdout)
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".grid")).to_contain_text("SQL injection")
    assert page.evaluate(BACKGROUND) == "rgb(248, 246, 241)"
    assert asked == [file.as_uri()]
    page.get_by_role("link", name="race").click()
    expect(page.locator(":target mark")).to_be_visible()


def test_a_council_is_started_and_joined_by_keyboard_across_a_restart(world, web, page):
    keys = page.keyboard

    def press(name):
        page.get_by_role("button", name=name).press("Enter")

    page.set_viewport_size({"width": 375, "height": 700})
    page.get_by_role("link", name="Start a council").press("Enter")
    page.get_by_label("Question").fill("Which store?")
    for text in ("Redis\nPostgres", "No new service", "LEADING"):
        keys.press("Tab")
        keys.type(text)
    for name in ("testing", "dana: human"):
        press("Add a seat")
        expect(page.locator(".item").last).to_be_focused()
        expect(page.locator(".item").last.get_by_label("Name")).to_be_empty()
        keys.press("Tab")
        keys.type(name)
    page.get_by_label("Depth").select_option("quick")
    page.get_by_label("Chair").select_option("clerk")
    page.get_by_label("Cost limit").fill("2")
    keys.press("Enter")
    expect(page.locator("#roster li", has_text="dana")).to_contain_text("A person")
    page.go_back()
    expect(page.get_by_label("Cost limit")).to_have_value("2")
    assert world.calls() == 0
    world.say("opinion", "", {"text": "Choice: Postgres"})
    press("See who sits")
    press("Convene")

    page.get_by_role("link", name="Write your opinion").press("Enter")
    page.get_by_label("Your name").fill("dana")
    page.get_by_role("radio", name="Redis").check()
    for option, score in (("Redis", "2"), ("Postgres", "5")):
        page.get_by_role("radiogroup", name=option).get_by_label(score).check()
    press("Add my opinion")
    expect(page.get_by_role("alert")).to_contain_text("Scores: It chooses Redis")
    reasons = page.get_by_label("Your reasons")
    reasons.fill("Veto: </textarea> no")
    page.reload()
    expect(reasons).to_have_value("Veto: </textarea> no")
    assert page.evaluate(FITS)

    web.process.terminate()
    web.process.wait(60)
    reasons.fill("Typed with no server.")
    with serving(world) as after:
        web.origin = web.origin, after.origin  # The page may ask either.
        page.get_by_label("New address").fill(after.url)
        keys.press("Enter")
        expect(page.get_by_text("This is what you typed before")).to_be_visible()
        expect(page).to_have_url(re.compile(f"{after.root}councils/"))
        expect(reasons).to_have_value("Typed with no server.")
        page.get_by_role("radio", name="Postgres").check()
        press("Add my opinion")
        expect(page.locator("#counted")).to_contain_text("Redis 2, Postgres 5")
        [session] = Client(world.project).sessions()
        assert world.until(session.review_id, status="decided")["decision"]["choice"] == "Postgres"
    assert world.calls() == 1
    assert "LEADING" not in world.prompts("opinion")[0]
    assert not any((world.home.state / "drafts").iterdir())
