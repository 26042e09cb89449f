"""A branch's review lives through its pushes. The opinions here are model-written."""

import json
import shutil
import time
from collections import Counter

import pytest

from councild import Client
from councild.project import since
from councild.project.visibility import Visibility
from tests.world import answer

LONG = "".join(f"def step_{n}(order):\n    return order.total + {n}\n\n\n" for n in range(300))
QUERY = 'cur.execute(f"SELECT * FROM users WHERE id = {uid}")'
CODE = f"def find_user(cur, uid):\n    {QUERY}\n\n\n{LONG}"
INJECTION = {"severity": "HIGH", "title": "SQL injection", "file": "db.py", "quote": QUERY}
REVIEW = ("review", "--diff", "main", "--seat", "backend,testing", "--fail-on", "concerns")


@pytest.fixture
def world(world):
    world.source("README.md", "A shop.\n")
    world.commit()
    world.git("checkout", "-b", "work")
    push(world, CODE)
    world.say("opinion", "", answer(findings=[INJECTION]))
    return world


def push(world, code, file="db.py"):
    world.source(file, code)
    world.git("add", file)
    world.git("commit", "-m", "A push")


def review(world, *more, code):
    return json.loads(world.cli(*REVIEW, "--json", *more, code=code).stdout)


def test_a_review_follows_its_branch_and_reads_only_what_is_new(world):
    first = review(world, code=1)
    cost, calls = first["cost"], world.calls()
    assert (review(world, code=1)["review_id"], world.calls()) == (first["review_id"], calls)

    push(world, CODE.replace("total + 299", "total - 299"))
    nit = {"severity": "MEDIUM", "title": "A magic number", "quote": "return order.total + 150"}
    world.say("opinion", "", answer(findings=[nit]))
    second = review(world, code=1)
    assert (second["follows"], second["progress"]) == (first["review_id"], "1 still open, 1 new")
    assert [(f["standing"], f["leading"]) for f in second["multi_source_confirmed"]] == [
        ("open", True),
        ("new", False),
    ]
    prompt = world.prompts("opinion")[-1]
    assert "total - 299" in prompt and "step_150" not in prompt and "SQL injection" not in prompt
    assert second["cost"]["calls"] < cost["calls"]
    assert review(world, "--afresh", code=0)["follows"] is None


def test_a_rebase_and_a_squash_cost_nothing_and_keep_the_keys(world):
    first = review(world, code=1)
    calls = world.calls()
    world.git("checkout", "main")
    push(world, "x = 1\n", "other.py")
    world.git("checkout", "work")
    world.git("rebase", "main")
    world.git("commit", "--amend", "-m", "All in one")
    second = review(world, code=1)
    keys = [[f["key"] for f in each["multi_source_confirmed"]] for each in (first, second)]
    assert (keys[0], world.calls()) == (keys[1], calls)


def test_a_dismissal_counts_where_it_was_made_and_on_the_base_but_not_from_the_change(world):
    first = review(world, code=1)
    session, key = first["review_id"], first["multi_source_confirmed"][0]["key"]
    assert "PASS" in world.cli("dismiss", session, key, "--reason", "Admins only").stdout
    assert key in world.cli("dismiss", "--list").stdout
    assert "CONCERNS" in world.cli("dismiss", session, key, "--undo").stdout
    world.cli("dismiss", session, key, "--reason", "Admins only")
    world.commit()
    assert review(world, code=0)["dismissed_findings"][0]["key"] == key

    shutil.rmtree(world.home.state)
    world.git("clean", "-fdx")
    elsewhere = review(world, code=1)
    assert [f["key"] for f in elsewhere["multi_source_confirmed"]] == [key]
    world.git("checkout", "main")
    world.git("checkout", "work", "--", ".council/dismissed.md")
    world.git("commit", "-m", "Accept a finding")
    world.git("checkout", "work")
    assert review(world, code=0)["verdict"] == "PASS"


def test_a_follow_up_of_a_review_is_a_review_of_todays_code(world):
    first = review(world, code=1)
    push(world, CODE.replace(QUERY, "cur.execute(SELECT, (uid,))"))
    world.say("opinion", "", answer(findings=[]))
    second = json.loads(world.cli("follow-up", first["review_id"], "--json").stdout)
    assert (second["verdict"], second["progress"]) == ("PASS", "1 fixed")
    assert [seat["name"] for seat in second["seats"]] == ["backend", "testing"]


def test_a_veto_and_its_override_last_while_the_finding_does(world):
    def sit(code, *said):
        push(world, code)
        world.say("opinion", "security", *said)
        seats = ("--seat", "security,backend", "--depth", "quick")
        return json.loads(
            world.cli("ask", "Review it.", *seats, "--diff", "main", *follows, "--json").stdout
        )

    follows, named = (), {"findings": [INJECTION], "veto_finding": "SQL injection"}
    report = sit(f"{CODE}a = 1\n", answer(veto="Anyone can read it.", **named))
    follows = "--follows", report["review_id"]
    report = sit(f"{CODE}a = 2\n", answer(findings=[]))
    assert report["veto"]["standing"]
    world.cli("approve", report["review_id"], "--override-veto", "It is behind a login.")
    follows = "--follows", report["review_id"]
    report = sit(f"{CODE}a = 3\n", answer(veto="The query is unsafe.", **named))
    assert report["veto"]["overridden"] == "It is behind a login."
    follows = "--follows", report["review_id"]
    assert sit(f"{CODE}a = 4\n", answer(verdict="FAIL", veto="It leaks keys."))["veto"]["standing"]


GUARDED = "def drop(user):\n    log(user)\n\n    check_owner(user)\n\n    delete(user)\n"


@pytest.mark.parametrize(
    ("file", "code", "shown"),
    [
        ("api.py", GUARDED.replace("    check_owner(user)\n\n", ""), "delete(user)"),
        ("api.py", GUARDED.replace("    delete(user)\n", ""), "check_owner(user)"),
        ("public.py", CODE, "step_299"),
    ],
    ids=["a paragraph taken out", "the last line taken out", "a file copied"],
)
def test_a_push_with_no_new_line_is_reviewed_all_the_same(world, file, code, shown):
    push(world, GUARDED, "api.py")
    review(world, code=1)
    calls = world.calls("opinion")
    push(world, code, file)
    review(world, code=1)
    assert world.calls("opinion") > calls and shown in world.prompts("opinion")[-1]


CHECKED = LONG.replace("step_1(order):\n", "step_1(order):\n    check_owner(order)\n")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"a.py": None, "c.py": LONG}, {"a.py": LONG, "c.py": None}),
        ({"shop/__init__.py": ""}, {"shop/__init__.py": None}),
        ({"a.py": CHECKED, "b.py": CHECKED}, {"b.py": LONG}),
        ({"a.py": f"{CHECKED}a = 1\nb = 1\nc = 1\n"}, {"a.py": f"{LONG}a = 1\nb = 2\nc = 1\n"}),
    ],
    ids=["a rename", "an empty file", "one of two like changes", "one hunk as another changes"],
)
def test_when_a_change_is_taken_back_the_rest_is_read_again(world, first, second):
    def marks(files, before):
        for name, code in files.items():
            (world.project / name).unlink() if code is None else world.source(name, code)
        return since.measure(
            Visibility(world.project, diff="HEAD"), lambda x: (x, Counter()), before
        )

    world.source("a.py", LONG)
    world.source("b.py", LONG)
    world.commit()
    before = marks(first, None)[0]
    assert (marks({}, before)[1], marks(second, before)[1]) == ({}, None)


@pytest.mark.parametrize("name", ["app/build/run.py", "app/sealed.py", "app/.env"])
def test_a_new_file_that_no_seat_gets_is_not_taken_for_no_change(world, name):
    def marks(before):
        return since.measure(Visibility(world.project, ("app",)), lambda x: (x, Counter()), before)

    world.source(".gitattributes", "sealed.py filter=git-crypt\n")
    push(world, CODE, "app/db.py")
    before = marks(None)[0]
    assert marks(before)[1] == {}
    push(world, CODE, name)
    assert marks(before)[1] is None


def test_a_finding_that_moved_to_another_file_stays_open_when_all_is_read_again(world):
    review(world, code=1)
    push(world, LONG)
    push(world, CODE.removesuffix(LONG), "users.py")
    world.say("opinion", "", answer(findings=[]))
    assert review(world, "--seat", "frontend", code=1)["progress"] == "1 still open"


def test_a_renamed_branch_keeps_its_thread_and_a_new_one_starts_its_own(world):
    first = review(world, code=1)
    world.git("branch", "--move", "renamed")
    push(world, "x = 1\n", "other.py")
    world.say("opinion", "", answer(findings=[]))
    second = review(world, code=1)
    assert (second["follows"], second["progress"]) == (first["review_id"], "1 still open")
    world.git("checkout", "-b", "another", "main")
    push(world, "y = 1\n", "other.py")
    assert review(world, code=0)["follows"] is None


def test_a_line_that_moves_between_like_neighbours_is_new(world):
    def marks(in_drop, in_view, before=None):
        handler = "def {}(user):\n    log(user)\n{}    run(user)\n"
        code = handler.format("drop", in_drop) + LONG + handler.format("view", in_view)
        world.source("a.py", code)
        seen = Visibility(world.project, diff="HEAD")
        return since.measure(seen, lambda x: (x, Counter()), before)

    marks("", "")
    world.commit()
    check = "    check_admin(user)\n"
    assert marks("", check, marks(check, "")[0])[1] == {"a.py": ((1206, 1206),)}


def test_a_review_of_uncommitted_work_is_followed_after_a_rebase(world):
    world.git("reset", "main")
    first = review(world, code=1)
    push(world, CODE)
    world.git("checkout", "main")
    push(world, "x = 1\n", "other.py")
    world.git("checkout", "work")
    world.git("rebase", "main")
    assert review(world, code=1)["review_id"] == first["review_id"]


def test_a_finding_in_a_file_that_only_the_diff_shows_stays_open_once_it_is_exported(world):
    world.git("mv", "db.py", "db.min.js")
    world.say("opinion", "", answer(findings=[INJECTION | {"file": "db.min.js"}]))
    review(world, code=1)
    world.git("mv", "db.min.js", "db.js")
    world.say("opinion", "", answer(findings=[]))
    assert review(world, code=1)["progress"] == "1 still open"


def test_a_finding_closed_on_the_page_is_closed_with_the_same_code(world):
    first, calls = review(world, code=1)["review_id"], world.calls()
    body = world.read("THREAD.md", first).replace("injection\n", "injection\n  - Status: fixed\n")
    world.path("THREAD.md", first).write_text(body, "utf-8-sig", newline="\r\n")
    assert (review(world, code=0)["follows"], world.calls()) == (first, calls)


def test_a_detached_head_follows_the_review_of_a_commit_that_it_has(world):
    first = review(world, code=1)
    world.git("checkout", "--detach")
    push(world, f"{CODE}x = 1\n")
    world.say("opinion", "", answer(findings=[]))
    assert review(world, code=1)["follows"] == first["review_id"]
    world.git("checkout", "--detach", "main")
    push(world, "x = 2\n")
    assert review(world, code=0)["follows"] is None


def test_a_seat_that_has_not_read_the_code_is_asked(world):
    review(world, code=1)
    world.cli("review", "--diff", "main", "--seat", "security,backend")
    assert "step_150" in world.prompts("opinion", "security")[0]


def test_a_pass_from_files_alone_does_not_spare_the_code_from_models(world):
    seats = "[{name: ana, runtime: file}, {name: ben, runtime: file}]"
    world.drop(f"mode: review\ndiff: main\nseats: {seats}\n", "Review the changes since main.")
    for seat in ("ana", "ben"):
        world.write(f"{seat}.md", "Verdict: PASS\n")
    assert (world.run().verdict, world.calls("opinion")) == ("PASS", 0)
    report = json.loads(world.cli("review", "--diff", "main", "--json").stdout)
    assert (report["follows"], report["verdict"]) == ("s", "CONCERNS")
    assert "step_150" in world.prompts("opinion")[0]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_committed_dismissal_in_any_encoding_counts_only_where_it_was_made(world, encoding):
    first, path = review(world, code=1), world.project / ".council/dismissed.md"
    key = first["multi_source_confirmed"][0]["key"]
    world.cli("dismiss", first["review_id"], key, "--reason", "Admins only")
    written = path.read_text()
    path.write_text(written, encoding, newline="\r\n")
    world.commit()
    path.write_text(written.replace("Admins", "Staff"), encoding)
    assert review(world, code=0)["verdict"] == "PASS"
    shutil.rmtree(world.home.state)
    world.git("clean", "-fdx")
    path.write_text(f"{written}\nA note of mine.\n", encoding)
    assert review(world, code=1)["dismissed_findings"] == []


def test_a_program_dismisses_twice_and_reviews_again_with_no_wait_between(world):
    slow = {"severity": "HIGH", "title": "A wrong total", "quote": "return order.total + 150"}
    world.say("opinion", "", answer(findings=[INJECTION, slow]))
    first, calls, client = review(world, code=1), world.calls(), Client(world.project)
    for finding in first["multi_source_confirmed"]:
        client.dismiss(first["review_id"], finding["key"], reason="It is a demo.")
    assert (review(world, code=0)["progress"], world.calls()) == ("2 dismissed", calls)


def test_a_deleted_branch_does_not_take_the_thread_of_one_stacked_on_it(world):
    world.git("checkout", "-b", "top")
    push(world, "x = 1\n", "top.py")
    own = review(world, code=1)
    world.git("checkout", "work")
    world.say("opinion", "", answer(findings=[]))
    time.sleep(1)  # Sittings are dated to the second.
    review(world, code=0)
    world.git("checkout", "top")
    world.git("branch", "-D", "work")
    assert review(world, code=1)["review_id"] == own["review_id"]


def test_a_deleted_branch_with_no_commit_leaves_its_thread_to_no_other(world):
    world.git("checkout", "-b", "trial", "main")
    world.source("db.py", CODE)
    review(world, code=1)
    world.git("checkout", "main")
    push(world, "x = 1\n", "other.py")
    world.git("branch", "-D", "trial")
    world.git("checkout", "-b", "next")
    assert review(world, code=1)["follows"] is None


def test_the_same_code_passes_no_longer_once_an_older_sitting_has_a_new_finding(world):
    world.say("opinion", "", answer(findings=[]))
    first = review(world, code=0)
    push(world, "x = 1\n", "other.py")
    review(world, code=0)
    world.write("maya.md", "### HIGH: Nothing is backed up\n", first["review_id"])
    world.cli("run", first["review_id"])
    assert review(world, code=1)["progress"] == "1 still open"


def test_a_review_with_no_quorum_goes_on_with_its_answers_when_it_is_typed_again(world):
    world.say("opinion", "test engineer", {"status": 404})
    first = review(world, code=3)
    world.say("opinion", "", answer(findings=[]))
    assert review(world, code=1)["review_id"] == first["review_id"]
    assert len(world.prompts("opinion", "backend")) == 1


def test_a_veto_over_no_finding_stands_while_its_author_is_away(world):
    world.say("opinion", "", answer(findings=[]))
    first = review(world, code=0)["review_id"]
    world.write("security.md", "Verdict: PASS\nVeto: Legal has not agreed\n", first)
    world.cli("run", first)
    push(world, "x = 1\n", "other.py")
    second = review(world, code=1)
    assert second["veto"]["standing"]
    world.cli("approve", second["review_id"], "--override-veto", "They have now")
    world.cli("run", second["review_id"])
    push(world, "x = 2\n", "other.py")
    assert review(world, code=0)["veto"] is None


def test_a_finding_is_not_fixed_by_withholding_its_file(world):
    review(world, code=1)
    push(world, "x = 1\n", "other.py")
    (world.project / ".councilignore").write_text("db.py\n")
    world.say("opinion", "", answer(findings=[]))
    assert review(world, code=1)["progress"] == "1 still open"
    world.git("rm", "db.py")
    assert review(world, code=0)["progress"] == "1 fixed"
