"""This module holds the ledger's schema, as the steps that bring any earlier ledger up to date."""

import sqlite3

from councild.store import deltas

# Applied in order, once each. A released one is never edited.
MIGRATIONS = (
    """
    CREATE TABLE sessions (
        id TEXT PRIMARY KEY, project TEXT NOT NULL,
        name TEXT,  -- NULL once another session has taken its folder.
        status TEXT NOT NULL DEFAULT 'running', busy INTEGER NOT NULL DEFAULT 1,
        signature TEXT NOT NULL DEFAULT '', reason TEXT NOT NULL DEFAULT '',
        question TEXT NOT NULL DEFAULT '', files TEXT NOT NULL DEFAULT '[]',
        memory TEXT NOT NULL, UNIQUE (project, name));
    CREATE TABLE reports (session TEXT PRIMARY KEY, report TEXT NOT NULL);
    CREATE TABLE attempts (
        id INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT NOT NULL, question TEXT NOT NULL,
        key TEXT NOT NULL, stage TEXT NOT NULL, seat TEXT NOT NULL, runtime TEXT NOT NULL,
        kind TEXT NOT NULL, model TEXT, usd REAL, billed INTEGER NOT NULL, started REAL NOT NULL,
        prompt_sha256 TEXT NOT NULL DEFAULT '', redactions TEXT NOT NULL DEFAULT '{}',
        ended REAL, result TEXT);
    CREATE INDEX attempts_by_session ON attempts (session);
    CREATE INDEX attempts_by_time ON attempts (started, billed, usd);
    CREATE INDEX attempts_in_flight ON attempts (session) WHERE ended IS NULL;
    CREATE TABLE orders (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, name TEXT NOT NULL,
        body TEXT NOT NULL);
    CREATE TABLE revisions (id INTEGER PRIMARY KEY, session TEXT NOT NULL, report TEXT NOT NULL);
    CREATE INDEX revisions_by_session ON revisions (session);
    CREATE TABLE evidence (session TEXT, key TEXT, body TEXT NOT NULL, PRIMARY KEY (session, key));
    CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL)
    """,
    """
    CREATE TABLE homes (
        session TEXT NOT NULL, project TEXT NOT NULL, name TEXT NOT NULL,
        UNIQUE (project, name, session));
    CREATE INDEX homes_by_session ON homes (session);
    INSERT INTO homes SELECT id, project, name FROM sessions WHERE name IS NOT NULL
    """,
    """
    ALTER TABLE attempts ADD COLUMN cap REAL;
    ALTER TABLE attempts ADD COLUMN short INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE attempts ADD COLUMN prompt_tokens INTEGER NOT NULL DEFAULT 0
    """,
    """
    ALTER TABLE sessions ADD COLUMN verdict TEXT;
    UPDATE sessions SET verdict =
        (SELECT json_extract(report, '$.verdict') FROM reports WHERE session = sessions.id)
    """,
    """
    ALTER TABLE sessions ADD COLUMN mode TEXT;
    ALTER TABLE sessions ADD COLUMN outcome TEXT;
    ALTER TABLE sessions ADD COLUMN vetoed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE sessions ADD COLUMN convened REAL;
    UPDATE sessions SET convened = json_extract(memory, '$.current.started');
    UPDATE sessions SET (mode, outcome, vetoed) = (
        SELECT json_extract(report, '$.mode'), json_extract(report, '$.decision.outcome'),
            COALESCE(json_extract(report, '$.veto.standing'), 0)
        FROM reports WHERE session = sessions.id) WHERE id IN (SELECT session FROM reports)
    """,
    """
    ALTER TABLE sessions ADD COLUMN doubted INTEGER NOT NULL DEFAULT 0;
    UPDATE sessions SET doubted = 1
        WHERE id IN (SELECT session FROM reports WHERE json_array_length(report, '$.doubts'))
    """,
    # The deltas go into a table of their own first, so that each is made from a whole report.
    """
    CREATE TABLE shrunk (id INTEGER PRIMARY KEY, report BLOB);
    INSERT INTO shrunk SELECT this.id, delta(next.report, this.report)
        FROM revisions this JOIN revisions next ON next.id =
            (SELECT MIN(id) FROM revisions WHERE session = this.session AND id > this.id);
    UPDATE revisions SET report = (SELECT report FROM shrunk WHERE id = revisions.id)
        WHERE id IN (SELECT id FROM shrunk);
    DROP TABLE shrunk
    """,
)


def applied(db: sqlite3.Connection) -> int:
    """How many steps a ledger has had. More than we know means that a newer councild wrote it."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def apply(db: sqlite3.Connection) -> None:
    """Each step is one transaction with the number that records it."""
    db.execute("PRAGMA journal_mode = WAL")
    db.create_function("delta", 2, deltas.make, deterministic=True)
    done = applied(db)
    for number, script in enumerate(MIGRATIONS[done:], done + 1):
        db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
