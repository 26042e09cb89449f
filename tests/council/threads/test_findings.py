"""A review follows its findings from sitting to sitting. The opinions here are model-written."""

import pytest

from tests.world import answer

CODE = """\
def find_user(cur, uid):
    cur.execute(f"SELECT * FROM users WHERE id = {uid}")


def average(prices):
    return sum(prices) / len(prices)
"""
QUERY = 'cur.execute(f"SELECT * FROM users WHERE id = {uid}")'
SAFE = 'cur.execute("SELECT * FROM users WHERE id = ?", (uid,))'
INJECTION = f"### HIGH: SQL injection in find_user\n- Location: db.py:2\n- Quote: `{QUERY}`\n"
EMPTY = (
    "### MEDIUM: An empty basket divides by zero\n- Location: db.py:6\n"
    "- Quote: `return sum(prices) / len(prices)`\n"
)
PASS = "Verdict: PASS\n"


@pytest.fixture
def sit(world):
    """Hold the next sitting of a review by two people."""
    world.configure(runtimes={})
    world.source("db.py", CODE)
    held = []

    def sit(ana, ben=PASS):
        follows = f"follows: {held[-1]}\n" if held else ""
        held.append(name := f"s{len(held) + 1}")
        world.drop(f"mode: review\nseats: [ana, ben]\n{follows}", "Review it.", name)
        world.write("ana.md", ana, name)
        world.write("ben.md", ben, name)
        return world.run(name)

    return sit


def standings(report):
    listed = (*report.findings, *report.fixed_findings, *report.dismissed_findings)
    return {finding.key: finding.standing for finding in listed}


def test_a_finding_is_carried_on_until_its_code_is_gone_and_reopens_with_its_key(world, sit):
    injection, empty = standings(sit(f"{INJECTION}\n{EMPTY}"))
    world.source("db.py", "import os\n\n\n" + CODE)
    second = sit(PASS)
    assert (second.verdict, second.progress) == ("CONCERNS", "2 still open")
    assert [(f.key, f.line, f.rechecked) for f in second.findings] == [
        (injection, 5, False),
        (empty, 9, False),
    ]
    world.source("db.py", CODE.replace(QUERY, SAFE))
    third = sit(PASS)
    assert (third.verdict, standings(third)) == ("PASS", {empty: "open", injection: "fixed"})
    assert "1 fixed, 1 still open" in world.read("CHAIR.md", "s3").split("\n")[2]
    assert "Nobody checked the fix" in world.read("CHAIR.md", "s3")
    world.source("db.py", CODE)
    reworded = INJECTION.replace("SQL injection in find_user", "find_user has an SQL injection")
    assert standings(sit(reworded)) == {injection: "reopened", empty: "open"}


def test_keys_survive_a_renamed_file_and_a_rewording(world, sit):
    (key,) = standings(sit(INJECTION))
    (world.project / "db.py").rename(world.project / "store.py")
    reworded = f"### HIGH: Attackers control the query\n- Location: store.py:2\n- Quote: `{QUERY}`"
    assert standings(sit(reworded)) == {key: "open"}


def test_a_revision_keeps_the_keys_and_names_what_changed(world, sit):
    (key,) = standings(sit(INJECTION))
    world.edit("ana.md", "HIGH: SQL injection in find_user", "MEDIUM: The id is not escaped", "s1")
    revised = world.run("s1")
    assert list(standings(revised)) == [key]
    assert f"{key} was HIGH, and is MEDIUM: The id is not escaped" in revised.changes


def test_wont_fix_dismisses_until_the_code_changes_or_the_line_is_taken_out(world, sit):
    first = sit(f"{INJECTION}- Status: won't fix: only admins reach it\n")
    ((key, standing),) = standings(first).items()
    assert (first.verdict, standing) == ("PASS", "dismissed")
    assert "only admins reach it" in (world.project / ".council/dismissed.md").read_text()
    again = sit(INJECTION)
    assert (again.verdict, standings(again)) == ("PASS", {key: "dismissed"})
    other = sit(f"### HIGH: The cursor is never read\n- Location: db.py:2\n- Quote: `{QUERY}`")
    assert (other.verdict, sorted(standings(other).values())) == ("CONCERNS", ["dismissed", "new"])
    world.edit("ana.md", "- Status: won't fix: only admins reach it\n", "", "s1")
    assert standings(world.run("s1")) == {key: "new"}
    assert key not in (world.project / ".council/dismissed.md").read_text()


@pytest.mark.parametrize(("old", "new"), [("users", "staff"), ("HIGH", "CRITICAL")])
def test_a_finding_that_has_outlived_its_dismissal_stays_open(world, sit, old, new):
    (key,) = standings(sit(f"{INJECTION}- Status: won't fix: only admins reach it\n"))
    world.source("db.py", CODE.replace(old, new))
    assert standings(sit(INJECTION.replace(old, new))) == {key: "reopened"}
    assert standings(sit(PASS)) == {key: "open"}


def test_a_dismissal_does_not_cover_a_like_finding_on_the_next_line(world, sit):
    delete = 'cur.execute(f"DELETE FROM users WHERE id = {uid}")'
    world.source("db.py", CODE.replace(QUERY, f"{QUERY}\n    {delete}"))
    sit(f"{INJECTION}- Status: won't fix: it only reads\n")
    like = (
        f"### HIGH: SQL injection in find_user's delete\n- Location: db.py:3\n- Quote: `{delete}`"
    )
    report = sit(like)
    assert (report.verdict, sorted(standings(report).values())) == (
        "CONCERNS",
        ["dismissed", "new"],
    )


def test_a_person_closes_or_adds_a_finding_on_the_page_of_the_thread(world, sit):
    sit("### HIGH: Nothing is ever backed up\n")
    world.edit("THREAD.md", "backed up\n", "backed up\n  - Status: fixed\n- LOW: A typo\n", "s1")
    report = sit(PASS)
    assert (report.verdict, [f.title for f in report.findings]) == ("PASS", ["A typo"])
    world.edit("THREAD.md", "## Open findings\n", "## Open findings\n\nThe cache leaks.\n", "s2")
    assert [doubt.kind for doubt in sit(PASS).doubts] == ["unread"]


@pytest.mark.parametrize(("quote", "standing"), [(SAFE, "fixed"), ("nothing_like(it)", "open")])
def test_the_examiner_rules_a_fix_only_with_a_true_quote(world, sit, quote, standing):
    (key,) = standings(sit("### HIGH: No check of uid\n- Quote: `def find_user(cur, uid):`"))
    world.source("db.py", CODE.replace(QUERY, SAFE))
    world.configure()
    world.say("opinion", "", answer(findings=[]))
    fix = {"point": key, "file": "db.py", "quote": quote, "reason": "It is bound now."}
    world.say("examination", "", answer(fixes=[fix]))
    world.drop("mode: review\nseats: [backend, testing]\nfollows: s1\n", "Review it.", "s2")
    assert standings(world.run("s2")) == {key: standing}
    assert not any("No check of uid" in prompt for prompt in world.prompts("opinion"))


def test_a_finding_that_is_deleted_from_the_page_is_closed_and_still_listed(world, sit):
    (key,) = standings(sit(INJECTION))
    world.write("THREAD.md", world.read("THREAD.md", "s1").partition(f"- **{key}")[0], "s1")
    (kept,) = sit(PASS).thread.findings
    assert (kept.key, kept.standing, kept.note) == (key, "fixed", "A person withdrew it.")


def test_a_finding_is_not_fixed_by_a_sitting_that_gets_other_files(world, sit):
    (key,) = standings(sit(INJECTION))
    world.source("other.py", "x = 1\n")
    world.configure()
    world.say("opinion", "", answer(findings=[]))
    keys = "mode: review\nseats: [backend, testing]\nartifacts: [other.py]\nfollows: s1\n"
    world.drop(keys, "Review it.", "s2")
    assert standings(world.run("s2")) == {key: "open"}
    assert not any("len(prices)" in asked.prompt for asked in world.asked)


DELETE = 'cur.execute(f"DELETE FROM users WHERE id = {uid}")'
WONT_FIX = "- Status: won't fix: it only reads\n"


def with_another(world, line):
    """Add a function far below, and return the same finding about it."""
    world.source("db.py", CODE + "\n" * 20 + f"def drop_user(cur, uid):\n    {line}\n")
    return INJECTION.replace("db.py:2", "db.py:28").replace(QUERY, line)


@pytest.mark.parametrize("line", [DELETE, QUERY], ids=["other code", "a copy"])
def test_a_dismissal_does_not_cover_the_same_title_elsewhere_in_the_file(world, sit, line):
    (key,) = standings(sit(INJECTION + WONT_FIX))
    report = sit(with_another(world, line))
    assert (report.verdict, standings(report)[key]) == ("CONCERNS", "dismissed")


@pytest.mark.parametrize(
    ("title", "verdict"),
    [
        ("find_user lets anyone read any user", "CONCERNS"),
        ("find_user returns nothing", "CONCERNS"),
        ("find_user has an SQL injection", "PASS"),
    ],
)
def test_a_dismissal_covers_a_rewording_but_no_other_defect_on_its_line(sit, title, verdict):
    sit(INJECTION + WONT_FIX)
    assert sit(INJECTION.replace("SQL injection in find_user", title)).verdict == verdict


def test_the_same_title_on_other_code_does_not_take_an_open_findings_place(world, sit):
    (key,) = standings(sit(INJECTION))
    sit(with_another(world, DELETE))
    world.source("db.py", CODE)
    report = sit(PASS)
    assert (report.verdict, standings(report)[key]) == ("CONCERNS", "open")


def test_a_finding_reopens_when_its_code_is_back_though_nobody_raises_it(world, sit):
    (key,) = standings(sit(INJECTION))
    (world.project / "db.py").rename(world.user / "db.py")
    world.source("other.py", "x = 1\n")
    assert [standings(sit(PASS)) for _ in range(2)] == [{key: "fixed"}, {}]
    world.source("db.py", CODE)
    assert [standings(sit(PASS)) for _ in range(2)] == [{key: "reopened"}, {key: "open"}]


def test_a_finding_that_an_edit_made_unreadable_is_kept(world, sit):
    (key,) = standings(sit(INJECTION))
    world.edit("THREAD.md", "HIGH:", "HIHG:", "s1")
    assert [standings(sit(PASS)) for _ in range(2)] == [{key: "open"}] * 2


@pytest.mark.parametrize("edit", ["- LOW: Nothing is logged\n", "  - Status: fixed\n"])
def test_an_edited_page_does_not_undo_a_later_revision(world, sit, edit):
    assert sit(INJECTION.replace("HIGH", "LOW")).verdict == "PASS"
    world.write("THREAD.md", world.read("THREAD.md", "s1") + edit, "s1")
    world.edit("ana.md", "LOW", "CRITICAL", "s1")
    assert world.run("s1").verdict == "FAIL"
    assert sit(PASS).verdict == "FAIL"


def test_what_a_sitting_gains_after_it_was_followed_is_carried_on_once(world, sit):
    sit(PASS)
    sit(PASS)
    world.write("ana.md", INJECTION, "s1")
    world.run("s1")
    assert (sit(PASS).verdict, sit(PASS).progress) == ("CONCERNS", "1 still open")
    world.edit("THREAD.md", "HIGH: SQL", "LOW: SQL", "s4")
    assert (sit(PASS).verdict, sit(PASS).verdict) == ("PASS", "PASS")
