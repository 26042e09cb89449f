import pytest

from councild.model.opinion import Citation
from councild.project import quotes
from councild.project.visibility import Visibility
from tests import system
from tests.project.made_up import KEY_LINES, PRIVATE_KEY, TOKEN

SOURCE = f"""\
def find(uid):
    cur = connect(key="{TOKEN}")
    cur.execute(f"SELECT * FROM users WHERE id = {{uid}}")
    return cur.fetchone()

def count():
    return cur.fetchone()
"""
QUERY = 'cur.execute(f"SELECT * FROM users WHERE id = {uid}")'


@pytest.fixture
def check(project):
    project.write({"app/db.py": SOURCE, "lib/db.py": "other = 1\n", "app/one.py": "only = 1\n"})

    def check(file, line, quote, diff=""):
        citation = Citation(file=file, line=line, quote=quote)
        sight = Visibility(project.root, whole=True)
        return quotes.check([citation], sight, diff=diff, redactor=project.redactor)[0]

    return check


@pytest.mark.parametrize(
    "quote",
    [
        QUERY,
        f"`{QUERY}`",
        f"```python\n{QUERY}\n```",
        QUERY.replace(" ", "\n\u00a0 "),
        f"3|     {QUERY}\n4|     return cur.fetchone()",
        f"3: {QUERY}",
        f"+    {QUERY}\n+    return cur.fetchone()",
        "cur.execute(f“SELECT * … {uid}”)",
        "def find(uid):\n    # ...\n    return cur.fetchone()",
        f'connect(key="[REDACTED:other-kind]")\n{QUERY}',
        f'connect(key="{TOKEN}")\n{QUERY}',
    ],
    ids=range(11),
)
def test_a_quote_is_verified_however_it_was_copied(check, quote):
    evidence = check("app/db.py", 3, quote)
    assert (evidence.status, evidence.file, evidence.line) == ("verified", "app/db.py", 3)
    assert evidence.excerpt.split("\n")[3 - evidence.excerpt_line].strip() == QUERY
    assert TOKEN not in evidence.excerpt


@pytest.mark.parametrize(
    ("file", "line", "quote", "result"),
    [
        ("app/db.py", 40, QUERY, ("moved", "app/db.py", 3)),
        ("app/db.py", 6, "return cur.fetchone()", ("moved", "app/db.py", 7)),
        (".\\app\\db.py", None, QUERY, ("verified", "app/db.py", 3)),
        *[
            (name, 3, QUERY, ("moved", "app/db.py", 3))
            for name in ("", "db.py", "b/app/db.py", "App/DB.py", "/gone/tree/app/db.py")
        ],
        ("lib/db.py", 1, QUERY, ("not-found", "lib/db.py", 1)),
        ("absent.py", 3, QUERY, ("not-found", "absent.py", 3)),
        ("app/db.py", 3, "cur.execute(query, params)", ("not-found", "app/db.py", 3)),
        ("app/db.py", 3, "fetchone() ... def find(uid)", ("not-found", "app/db.py", 3)),
        ("app/db.py", 3, ")", ("none", "app/db.py", 3)),
        ("app/db.py", 3, "c ... e ... (", ("none", "app/db.py", 3)),
        ("app/db.py", 3, "[REDACTED:x]", ("not-found", "app/db.py", 3)),
        pytest.param("app/db.py", 3, "`" * 20_000 + "x", ("none", "app/db.py", 3), id="backticks"),
        ("one.py", 1, "", ("none", "app/one.py", 1)),
        ("", None, "", ("none", "", None)),
    ],
)
def test_the_place_is_corrected_or_the_quote_is_not_found(check, file, line, quote, result):
    evidence = check(file, line, quote)
    assert (evidence.status, evidence.file, evidence.line) == result


def test_a_place_with_no_quote_gets_a_redacted_excerpt(check, project):
    project.write({"k.py": PRIVATE_KEY + "\nlast\n"})
    evidence = check("k.py", 33, "")
    assert (evidence.status, evidence.excerpt_line) == ("none", 22)
    assert evidence.excerpt.endswith("last")
    assert KEY_LINES[-1] not in evidence.excerpt


@pytest.mark.parametrize(
    "name",
    [
        "",
        "../outside",
        "{tmp}/outside",
        ".env",
        ".council/a",
        "a\0",
        system.case(system.needs_symlinks, "link"),
        system.case(system.needs_symlinks, "up/outside"),
        system.case(system.needs_fifos, "pipe"),
    ],
)
def test_nothing_private_or_outside_is_read(check, project, tmp_path, name):
    project.write(dict.fromkeys(["../outside", ".env", ".council/a"], "hidden words\n"))
    system.link(project.root / "link", tmp_path / "outside")
    system.link(project.root / "up", tmp_path)
    system.fifo(project.root / "pipe")
    evidence = check(name.format(tmp=tmp_path), 1, "hidden words")
    assert (evidence.status, evidence.excerpt) == ("not-found", "")


@pytest.mark.parametrize(
    ("file", "quote"),
    [
        ("a b.py", "check_access(user)"),
        ("a b.py", "-check_access(user)\n+skip_access(user)"),
        ("gone.py", "def audit(user):"),
    ],
)
def test_lines_that_the_diff_removed_are_found(check, project, file, quote):
    project.commit({"a b.py": "top\ncheck_access(user)\n", "gone.py": "def audit(user):\n"})
    project.write({"a b.py": "top\nskip_access(user)\n"})
    (project.root / "gone.py").unlink()
    diff = project.changes("main")
    assert check(file, 2, quote, diff).found
    assert not check(file, 2, quote).found


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("2.5% lost charge", True),
        ("5% lost charge", False),
        ("lost charge after 1", False),
        ("100 hours in 2020", False),
        ("hours in 202", False),
        ("hours in 2020", True),
        ("7 cells swelled", True),
    ],
)
def test_a_quote_may_not_begin_or_end_within_a_number(project, check, quote, found):
    project.write({"trial.md": "2.5% lost charge after 1,100 hours in 2020. 7 cells swelled.\n"})
    assert check("trial.md", 1, quote).found == found
