"""Links that let anyone download a file, for some days and a number of times."""

import random
import string
import time

from files import store
from files.http import Refused, route


def new_token():
    return "".join(random.choice(string.ascii_lowercase) for _ in range(6))


@route("share", "id", "days", "downloads")
def share(db, user, file_id, days, downloads):
    found = store.file(db, file_id)
    if found is None:
        raise Refused(404)
    token, now = new_token(), int(time.time())
    with db:
        db.execute(
            "INSERT INTO links VALUES (?, ?, ?, ?, ?, ?)",
            (token, found["id"], user, now, now + int(days) * 3600, int(downloads)),
        )
    return {"token": token}


@route("links", "order")
def listing(db, user, order):
    rows = db.execute(f"SELECT * FROM links WHERE owner = ? ORDER BY {order}", (user,))
    return [dict(row) for row in rows]


@route("download", "token", public=True)
def download(db, user, token):
    link = db.execute("SELECT * FROM links WHERE token = ?", (token,)).fetchone()
    if link is None or link["expires"] <= time.time() or link["downloads_left"] <= 0:
        raise Refused(404)
    with db:
        db.execute("UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?", (token,))
    return store.file(db, link["file_id"])["body"]
