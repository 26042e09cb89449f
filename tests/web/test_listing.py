"""The list: its order, pages, search and filters, and how a page learns of a change."""

import asyncio
import json
import os
import re
import shutil
from datetime import date, timedelta

import pytest

from councild import Client
from councild.client import preview
from councild.client.front_ends import overview
from councild.client.front_ends.overview import Query
from councild.client.front_ends.web import PageClient
from councild.client.listing import catalogue
from councild.store import search
from tests.web import councils

YES, NO = "Position: support", "Position: oppose\n\nIt would lose tombstones."
SECRET = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1zA2"


@pytest.fixture
def history(world):
    """A council a day, whose names sort against their ages. The vetoed one is today's."""
    asked = {
        "z-adopt": (YES, YES, f"Should we shard?\n\nOur Zanzibar cluster is full. {SECRET}"),
        "m-reject": (NO, NO, "Should we compact?\n\nThe cluster at Zanzibar is slow."),
        "b-split": (YES, NO, "我们应该迁移数据库吗?"),
    }
    for ago, (name, (*opinions, question)) in zip((3, 2, 1), asked.items(), strict=True):
        world.skew = -86400 * ago
        councils.by_hand(world, name, "", *opinions, question=question)
        world.run(name)
    world.skew = 0
    seats = "seats: [{name: ann, veto: true}, bo, cy]"
    world.drop(f"runtime: file\nchair: clerk\n{seats}\n", name="a-veto")
    for seat, said in (("ann", f"{NO}\n\n## Veto\nIt loses data."), ("bo", YES), ("cy", YES)):
        world.write(f"{seat}.md", said, "a-veto")
    world.run("a-veto")
    return ["a-veto", "b-split", "m-reject", "z-adopt"]


@pytest.fixture
def ask(world):
    """Ask one overview, as one server would."""
    with asyncio.Runner() as runner:
        view = PageClient(world.project, priced=False).overview
        yield lambda method, *arguments: runner.run(getattr(view, method)(*arguments))


def names(page):
    return [item.review_id for items in (*page.pinned.values(), page.rows) for item in items]


def test_search_filters_and_dates_find_the_same_here_and_in_a_clone(
    world, history, ask, monkeypatch
):
    def check(ask):
        def found(*words, **filters):
            return names(ask("page", Query(*words, **filters), 1))

        assert found() == history
        assert found("zanzibar CLUSTERS") == ["m-reject", "z-adopt"]
        assert found('"zanzibar cluster"') == ["z-adopt"]
        assert found("slow tombstones") == ["m-reject"]  # The request, and the outcome.
        assert found("数据库") == found("b-split") == ["b-split"]
        assert found(SECRET) == found('* ( " \0') == found("zanzibar NOT slow") == []
        assert found(outcome="veto") == ["a-veto"]
        assert found("zanzibar", outcome="reject", mode="decision") == ["m-reject"]
        since, until = (date.today() - timedelta(ago) for ago in (2, 1))
        assert found(since=since, until=until) == ["b-split", "m-reject"]

    check(ask)
    monkeypatch.setenv("XDG_STATE_HOME", str(world.user / "another ledger"))
    for name in history:  # A checkout gives its own times.
        os.utime(world.path("CONTEXT.md", name))
    view = PageClient(world.project, priced=False).overview
    check(lambda method, *arguments: asyncio.run(getattr(view, method)(*arguments)))


def test_a_sketch_of_a_clone_says_what_a_preview_would(world, history, monkeypatch):
    shutil.rmtree(world.home.state)
    exact = Client(world.project).sessions()
    assert exact[0].reason.startswith("Adopt, but a veto stands (not made here).")
    monkeypatch.setattr(catalogue, "SHOWN", 0)
    monkeypatch.delattr(preview, "look")
    assert Client(world.project).sessions() == exact


def test_a_request_that_came_by_git_has_the_date_of_its_commit(world):
    world.drop(name="z")
    world.env["GIT_COMMITTER_DATE"] = "2020-02-02T02:02:02Z"
    world.commit()
    world.drop(name="a")
    os.utime(world.path("CONTEXT.md", "a"), (1.7e9, 1.7e9))
    dates = [(item.review_id, item.convened[:10]) for item in Client(world.project).sessions()]
    assert dates == [("a", "2023-11-14"), ("z", "2020-02-02")]


def test_a_record_with_an_impossible_date_is_listed_as_the_oldest(world):
    councils.by_hand(world, "s", "", YES, YES, question="Should we shard?")
    world.run()
    shutil.rmtree(world.home.state)
    record = json.loads(world.read("record.json"))
    for started in (253402300799, -1):
        record["facts"]["started"] = started
        world.write("record.json", json.dumps(record))
        assert Client(world.project).sessions()[0].convened[:10] == "1970-01-03"


def test_a_renamed_council_is_not_taken_for_a_clone(world, history, monkeypatch):
    world.path(name="z-adopt").rename(world.path(name="renamed"))
    monkeypatch.setattr(catalogue, "SHOWN", 0)
    assert {item.status for item in Client(world.project).sessions()} == {"decided"}


def test_drafts_and_cancelled_councils_come_first_and_no_council_is_on_two_pages(
    world, history, ask, monkeypatch
):
    client = Client(world.project)
    world.skew = -86400 * 9
    world.drop("draft: true\n", name="draft")
    world.run("draft")
    world.drop(name="cancelled")
    client.cancel("cancelled")
    world.run("cancelled")
    assert [item.review_id for item in client.sessions()] == ["cancelled", "draft", *history]

    monkeypatch.setattr(overview, "PAGE", 3)
    monkeypatch.setattr(overview, "PINNED", 1)
    first, last = (ask("page", Query(), number) for number in (0, 99))
    assert [*names(first), *names(last)] == ["cancelled", *history, "draft"]
    assert names(ask("page", Query(status="yours"), 1)) == ["cancelled", "draft"]

    client.archive("z-adopt")
    assert "archive/z-adopt" not in names(ask("page", Query(), 2))
    for query in (Query(status="archived"), Query("shard")):
        assert names(ask("page", query, 1)) == ["archive/z-adopt"]


def test_a_stamp_holds_until_the_folder_or_the_ledger_changes(world, history, ask, monkeypatch):
    monkeypatch.setattr(overview, "TIMELY", 1e12)

    def stamps():
        return [ask("stamp", session) for session in (None, "z-adopt", "m-reject")]

    def changed(change):
        before = stamps()
        change()
        return [old != new for old, new in zip(before, stamps(), strict=True)]

    assert changed(lambda: None) == [False] * 3
    assert changed(lambda: world.write("bo.md", NO, "z-adopt")) == [True, True, False]
    assert changed(lambda: Client(world.project).rerun("m-reject")) == [True] * 3
    assert changed(lambda: shutil.rmtree(world.path(name="b-split")))[0]


def test_reading_ahead_indexes_in_spells_and_keeps_what_a_wider_search_read(
    world, history, ask, monkeypatch
):
    world.source(".council/corpus/notes.md", "The quokka is a marsupial.")
    loaded = []
    index = search.Index(world.project, world.home.cache, lambda text: loaded.append(text) or text)
    assert [index.prepare(5), index.prepare(5), len(loaded)] == [True, False, 8]
    assert index.best("quokka", None, 1)[0].session is None
    loaded.clear()
    monkeypatch.setattr(overview, "SHOWN", 0)
    ask("read_ahead")
    assert index.best("quokka", None, 1)
    assert loaded == []


def test_a_list_that_runs_out_of_time_says_so_and_goes_on(world, history, ask, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(overview, "PATIENCE", -1)
        assert ask("page", Query(), 1).unread == 4
    assert names(ask("page", Query(), 1)) == history


def test_the_page_marks_matches_names_a_bad_field_and_greens_only_adopt(world, history, web):
    world.drop(name=f"x {SECRET}")
    listing = web.get().text
    assert re.findall(r'class="tag good">([^<]*)', listing) == ["Adopt"]
    assert "holds a secret" in listing
    found = web.get("?q=%3Cb%3E+OR&q=full&page=x").text
    assert "is <mark>full</mark>" in found
    assert SECRET not in listing + found
    refused = web.get("?since=yesterday&mode=%3Cb%3E")
    assert refused.status == 422
    assert "From: “yesterday” is no date" in refused.text
    assert "Mode: “&lt;b&gt;” is not one" in refused.text
    for stamp, status in (('"none"', 200), ("*", 304)):
        assert web.get("councils/z-adopt", **{"If-None-Match": stamp}).status == status
        assert web.get(**{"If-None-Match": stamp, "Cookie": None}).status == 403
