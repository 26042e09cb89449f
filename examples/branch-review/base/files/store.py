"""The database of files and of the links that share them."""

import sqlite3

SCHEMA = """
CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, owner INTEGER, name TEXT, body BLOB);
CREATE TABLE IF NOT EXISTS links (
    token TEXT PRIMARY KEY, file_id INTEGER, owner INTEGER,
    created INTEGER, expires INTEGER, downloads_left INTEGER
);
"""


def connect(path):
    db = sqlite3.connect(path)
    db.row_factory = sqlite3.Row
    db.executescript(SCHEMA)
    return db


def file(db, file_id):
    return db.execute("SELECT * FROM files WHERE id = ?", (file_id,)).fetchone()
