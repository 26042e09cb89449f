"""A user's program, for mypy alone. Under `--strict`, an ignore that is not needed is an error."""

from pathlib import Path
from typing import assert_type

import councild
from councild import Client, Problem, Report

client = Client(Path("."), use=["claude"])
name = client.convene("Why?", seats=["ann=file"], artifacts=[Path("a.py"), "b.py"], max_cost=0.5)
assert_type(name, str)
assert_type(client.review(diff="main"), str)
assert_type(client.follow_up(name, "And then?", depth="quick"), str)
assert_type(client.wait(name, timeout=1), Report)
assert_type(client.status(name).revision, int)
assert_type(client.sessions()[0].review_id, str)
assert_type(client.search("redis", limit=1)[0].session, str | None)
assert_type(client.show(name), str)
error: Exception = Problem("Mend it.")

client.convene("Why?", max_cots=1)  # type: ignore[call-arg]
client.convene("Why?", draft="yes")  # type: ignore[arg-type]
client.wait(name, 5)  # type: ignore[call-arg]
missing = councild.Clients  # type: ignore[attr-defined]
