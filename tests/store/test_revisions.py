"""Earlier revisions take little room in the ledger, and each comes back as it was."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

from councild.model.report import Report
from councild.store import deltas
from councild.store.ledger import Ledger

STORED = Path(__file__).parents[1] / "releases/0.1.0/kinds/ledger.sql"


def test_a_delta_gives_back_any_text():
    chance = random.Random(17)
    for _ in range(300):
        base, text = ("".join(chance.choices('ab,."é\\😀', k=chance.randrange(40))) for _ in "12")
        assert deltas.apply(base, deltas.make(base, text)) == text


def test_a_save_adds_little_and_every_revision_is_still_there(tmp_path):
    chance = random.Random(17)
    lines = [f"{chance.randbytes(60).hex()}." for _ in range(1000)]
    made = []
    with closing(Ledger(tmp_path)) as ledger:
        for number in range(1, 21):
            lines.insert(chance.randrange(1000), f"Added in save {number}.")
            fields = {"revision": number, "warnings": tuple(lines), "changes": (f"{number}",)}
            made.insert(0, Report(review_id="s", timestamp="", status="decided", **fields))
            ledger.record("s", made[0], {})
            ledger.record("other", made[0].but(warnings=()), {})
        assert (ledger.revisions("s"), ledger.revisions("s", 1)) == (made, made[:1])
    assert ledger.path.stat().st_size < 3 * len(made[0].model_dump_json())


def test_the_revisions_and_answers_of_the_first_release_survive_the_migration(tmp_path):
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as db:
        db.executescript(STORED.read_text(encoding="utf-8"))
        rows = db.execute("SELECT session, report FROM revisions ORDER BY id DESC").fetchall()
        answers = db.execute("SELECT id, result FROM attempts").fetchall()
    with closing(Ledger(tmp_path)) as ledger:
        for session in dict(rows):
            before = [Report.model_validate_json(text) for each, text in rows if each == session]
            assert ledger.revisions(session) == before
        shrunk = ledger.rows("SELECT id FROM revisions WHERE typeof(report) = 'blob'")
        assert len(shrunk) == len(rows) - len(dict(rows)) > 0
        assert ledger.rows("SELECT id, result FROM attempts") == answers
