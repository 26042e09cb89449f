"""Storage for a tiny shop. It has bugs on purpose, for the council to find."""

import sqlite3


def find_user(db: sqlite3.Connection, email: str):
    return db.execute(f"SELECT * FROM users WHERE email = '{email}'").fetchone()


def take_stock(db: sqlite3.Connection, item: int, wanted: int) -> bool:
    (left,) = db.execute("SELECT stock FROM items WHERE id = ?", (item,)).fetchone()
    if left < wanted:
        return False
    db.execute("UPDATE items SET stock = ? WHERE id = ?", (left - wanted, item))
    return True
