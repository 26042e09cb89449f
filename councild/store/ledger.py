"""The ledger records what was approved, launched, answered and spent. These are its queries.

It lies outside every project, so nothing in a session's folder can approve or spend.
"""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from councild.model.call import Result
from councild.model.opinion import Evidence
from councild.model.report import Report
from councild.model.session import Attempt, Memory, Order, Spending, Usage
from councild.store import deltas
from councild.store.database import Database
from councild.store.folder import ARCHIVE, Address

RECENT_CALLS = 300  # How many an estimate learns from.
LONGEST_HOLD = 1200  # Seconds. Nobody waits for an older call to end: its process may be gone.


@dataclass(frozen=True)
class Entry:
    """A session as it was last seen."""

    id: str
    project: str
    name: str | None
    status: str
    busy: bool
    signature: str
    reason: str
    question: str
    verdict: str | None
    mode: str | None
    outcome: str | None
    vetoed: bool
    doubted: bool
    convened: float | None

    @property
    def address(self) -> Address | None:
        return None if self.name is None else Address(Path(self.project), self.name)

    @property
    def has_moved_out(self) -> bool:
        return self.address is None or not self.address.context_file()


_ENTRY = (
    "SELECT id, project, name, status, busy, signature, reason, question, verdict, mode, outcome, "
    "vetoed, doubted, convened FROM sessions"
)
_ATTEMPT = (
    "id", "question", "key", "stage", "seat", "runtime", "kind", "model",
    "usd", "billed", "started", "prompt_sha256", "ended", "cap", "short", "prompt_tokens",
)  # fmt: skip

_REVISIONS = "SELECT id, report FROM revisions WHERE session = ? ORDER BY id DESC LIMIT ?"
_ERASING = "erasing"
# What is to stay is named, so that a column or a field that is added later goes too.
_ERASE = """
    INSERT INTO sessions (id, project, status, busy, memory)
        SELECT :new, project, 'forgotten', 0, '{}' FROM sessions WHERE id = :old;
    REPLACE INTO attempts (id, session, question, key, seat, stage, runtime, kind, model, usd,
            billed, started, ended, result)
        SELECT id, :new, '', '', '', stage, runtime, kind, model, usd,
            billed, started, COALESCE(ended, :now), json_object(
                'input_tokens', COALESCE(json_extract(result, '$.input_tokens'), 0),
                'output_tokens', COALESCE(json_extract(result, '$.output_tokens'), 0))
        FROM attempts WHERE session = :old;
    DELETE FROM sessions WHERE id = :old;
    DELETE FROM homes WHERE session = :old;
    DELETE FROM reports WHERE session = :old;
    DELETE FROM revisions WHERE session = :old;
    DELETE FROM evidence WHERE session = :old;
    DELETE FROM marks WHERE instr(name, ' ' || :old)
"""


class Ledger(Database):
    # Sessions

    def _entries(self, where: str, *values: object) -> list[Entry]:
        return [Entry(*row) for row in self._db.execute(f"{_ENTRY} WHERE {where}", values)]

    def at(self, address: Address) -> Entry | None:
        found = self._entries("project = ? AND name = ?", str(address.project), address.name)
        return found[0] if found else None

    def entries(self, project: Path, *, with_archive: bool = False) -> list[Entry]:
        where = "project = ? AND name IS NOT NULL AND (? OR instr(name, ?) != 1)"
        return self._entries(where, str(project), with_archive, ARCHIVE)

    def entry(self, session: str) -> Entry | None:
        return next(iter(self._entries("id = ?", session)), None)

    def place(self, session: str, address: Address, memory: Memory) -> None:
        """Say which session a folder holds, be it new or renamed."""
        where = (str(address.project), address.name)
        with self._transaction() as db:
            db.execute("UPDATE sessions SET name = NULL WHERE project = ? AND name = ?", where)
            db.execute(
                "INSERT INTO sessions (project, name, id, memory) VALUES (?1, ?2, ?3, ?4) "
                "ON CONFLICT (id) DO UPDATE "
                "SET project = ?1, name = ?2, memory = ?4, busy = 1, signature = ''",
                (*where, session, memory.model_dump_json()),
            )
            db.execute("INSERT OR IGNORE INTO homes VALUES (?, ?, ?)", (session, *where))

    def move(self, old: Address, new: Address) -> None:
        """Note a move into or out of the archive. The last look at the session still holds."""
        values = (str(old.project), old.name, new.name)
        with self._transaction(durable=True) as db:
            if self.at(old):
                db.execute(
                    "UPDATE sessions SET name = NULL WHERE project = ?1 AND name = ?3", values
                )
                db.execute("DELETE FROM orders WHERE project = ?1 AND name = ?3", values)
            for table in ("sessions", "orders"):
                db.execute(f"UPDATE {table} SET name = ?3 WHERE project = ?1 AND name = ?2", values)

    def sessions_ever_at(self, address: Address) -> list[Entry]:
        """Every session that this folder has held, the newest first."""
        homes = "SELECT session FROM homes WHERE project = ? AND name = ?"
        where = (str(address.project), address.name)
        return self._entries(f"id IN ({homes}) ORDER BY rowid DESC", *where)

    def addresses(self, session: str) -> list[Address]:
        """Every folder that has held this session, the earliest first."""
        query = "SELECT project, name FROM homes WHERE session = ? ORDER BY rowid"
        return [Address(Path(path), name) for path, name in self._db.execute(query, (session,))]

    def memory(self, session: str) -> Memory:
        return Memory.model_validate_json(
            self._one("SELECT memory FROM sessions WHERE id = ?", session)
        )

    def remember(self, session: str, memory: Memory, obeyed: Sequence[Order]) -> None:
        with self._transaction() as db:
            db.execute(
                "UPDATE sessions SET memory = ?, busy = 1 WHERE id = ?",
                (memory.model_dump_json(), session),
            )
            db.executemany("DELETE FROM orders WHERE id = ?", [(order.id,) for order in obeyed])

    def seen(
        self, session: str, report: Report, *, busy: bool, signature: str, files: Sequence[str]
    ) -> None:
        with self._transaction() as db:
            db.execute(
                "UPDATE sessions SET status = ?, reason = ?, question = ?, verdict = ?, mode = ?, "
                "outcome = ?, vetoed = ?, doubted = ?, busy = ?, signature = ?, files = ?, "
                "convened = json_extract(memory, '$.current.started') WHERE id = ?",
                (
                    report.status,
                    report.reason,
                    report.question,
                    report.verdict,
                    report.known_mode,
                    report.decision.outcome,
                    bool(report.veto_clause),
                    bool(report.doubts),
                    busy,
                    signature,
                    json.dumps(files),
                    session,
                ),
            )
            db.execute(
                "REPLACE INTO reports SELECT id, ? FROM sessions WHERE id = ?",
                (report.model_dump_json(), session),
            )

    def files(self, address: Address) -> list[str]:
        query = "SELECT files FROM sessions WHERE project = ? AND name = ?"
        files: list[str] = json.loads(self._one(query, str(address.project), address.name) or "[]")
        return files

    def report(self, session: str) -> Report | None:
        stored = self._one("SELECT report FROM reports WHERE session = ?", session)
        return Report.model_validate_json(stored) if stored else None

    # Orders

    def post(self, address: Address, order: Order) -> None:
        self._db.execute(
            "INSERT INTO orders (project, name, body) VALUES (?, ?, ?)",
            (str(address.project), address.name, order.model_dump_json()),
        )

    def orders(self, address: Address) -> tuple[Order, ...]:
        rows = self._db.execute(
            "SELECT id, body FROM orders WHERE project = ? AND name = ? ORDER BY id",
            (str(address.project), address.name),
        )
        return tuple(Order.model_validate_json(body).but(id=number) for number, body in rows)

    def acknowledge_looks(self, address: Address) -> None:
        """Release whoever waits for a look that came to nothing. Other orders keep for the next."""
        looks = [(order.id,) for order in self.orders(address) if order.kind == "look"]
        self._db.executemany("DELETE FROM orders WHERE id = ?", looks)

    def ordered(self, after: int) -> list[tuple[int, Address]]:
        rows = self._db.execute("SELECT id, project, name FROM orders WHERE id > ?", (after,))
        return [(number, Address(Path(project), name)) for number, project, name in rows]

    # Attempts

    def spent_since(self, start: float, now: float = 0) -> Spending:
        """A call in flight counts at its cap."""
        query = """
            SELECT spent + extra, calls, held FROM
            (SELECT TOTAL(usd * billed) spent, COUNT(*) calls FROM attempts WHERE started >= ?1),
            (SELECT TOTAL(cap - usd) extra, TOTAL(cap * (started >= ?2)) held
             FROM attempts INDEXED BY attempts_in_flight WHERE ended IS NULL AND started >= ?1)
        """
        return Spending(*self._db.execute(query, (start, now - LONGEST_HOLD)).fetchone())

    def history(self, before: int | None = None) -> dict[tuple[str, str], Usage]:
        """What the answers just before an attempt used, by stage and by model or kind."""
        means = """AVG(usd), AVG(read), AVG(written), AVG(characters),
            COALESCE(1.0 * SUM(read * (expected > 0)) / SUM(expected), 1),
            COALESCE(AVG(read - NULLIF(expected, 0)), 0)"""
        query = f"""
            WITH recent AS (
                SELECT stage, kind, COALESCE(model, runtime) engine, usd, prompt_tokens expected,
                    json_extract(result, '$.fault') fault,
                    json_extract(result, '$.input_tokens') read,
                    json_extract(result, '$.output_tokens') written,
                    LENGTH(json_extract(result, '$.text')) characters
                FROM attempts WHERE id < ? ORDER BY id DESC LIMIT {RECENT_CALLS}),
            answers AS (SELECT * FROM recent WHERE fault IS NULL AND read AND written
                AND characters IS NOT NULL)
            SELECT stage, kind, '', {means} FROM answers GROUP BY 1, 2
            UNION ALL SELECT stage, engine, engine, {means} FROM answers GROUP BY 1, 2
        """
        rows = self._db.execute(query, (before or sys.maxsize,))
        return {(stage, name): Usage(*usage) for stage, name, *usage in rows}

    def reserve(
        self, session: str, attempts: Sequence[Attempt], day: float, unless_past: Spending
    ) -> list[int]:
        """Record launches before they happen: all, or none if the day's spending has moved on."""
        with self._transaction(durable=True) as db:
            spent = self.spent_since(day)
            if spent.usd > unless_past.usd + 1e-9 or spent.calls > unless_past.calls:
                return []
            columns = _ATTEMPT[1:]
            names, places = ", ".join(columns), ", ?" * len(columns)
            insert = f"INSERT INTO attempts (session, {names}) VALUES (?{places})"
            rows = ((session, *(getattr(a, column) for column in columns)) for a in attempts)
            return [db.execute(insert, row).lastrowid or 0 for row in rows]

    def unreserve(self, attempt: int) -> None:
        """Give back a reservation that was never sent."""
        self._db.execute("DELETE FROM attempts WHERE id = ? AND prompt_sha256 = ''", (attempt,))

    def sending(self, attempt: int, prompt_sha256: str, redactions: Mapping[str, int]) -> None:
        self._db.execute(
            "UPDATE attempts SET prompt_sha256 = ?, redactions = ? WHERE id = ?",
            (prompt_sha256, json.dumps(redactions), attempt),
        )

    def finish(self, attempt: int, result: Result, usd: float | None, now: float) -> None:
        with self._transaction(durable=True) as db:
            db.execute(
                "UPDATE attempts SET result = ?, usd = ?, ended = ? WHERE id = ?",
                (result.model_dump_json(), usd, now, attempt),
            )

    def attempts(self, session: str, known: Mapping[int, Attempt] = {}) -> list[Attempt]:
        """A finished attempt never changes, so those `known` are not loaded again."""
        attempts = []
        query = (
            f"SELECT {', '.join(_ATTEMPT)}, redactions FROM attempts WHERE session = ? ORDER BY id"
        )
        for *row, redactions in self._db.execute(query, (session,)).fetchall():
            if row[0] in known:
                attempts.append(known[row[0]])
                continue
            fields = dict(zip(_ATTEMPT, row, strict=True))
            stored = fields["ended"] and self._one(
                "SELECT result FROM attempts WHERE id = ?", row[0]
            )
            result = Result.model_validate_json(stored) if stored else None
            attempts.append(Attempt(**fields, redactions=json.loads(redactions), result=result))
        return attempts

    def answered(self, address: Address) -> float:
        """The size of a session's stored answers."""
        size: float = self._one(
            "SELECT TOTAL(LENGTH(result)) FROM attempts JOIN sessions ON sessions.id = session "
            "WHERE project = ? AND name = ?",
            str(address.project),
            address.name,
        )
        return size

    def in_flight(self) -> set[str]:
        """Sessions that have an attempt with no result."""
        return {
            row[0] for row in self._db.execute("SELECT session FROM attempts WHERE ended IS NULL")
        }

    # Revisions and checked quotes

    def record(self, session: str, report: Report, evidence: Mapping[str, Evidence]) -> None:
        self.add_evidence(session, evidence)
        whole = report.model_dump_json()
        with self._transaction() as db:
            for number, before in self.rows(_REVISIONS, session, 1):
                delta = deltas.make(whole, before)
                db.execute("UPDATE revisions SET report = ? WHERE id = ?", (delta, number))
            db.execute("INSERT INTO revisions (session, report) VALUES (?, ?)", (session, whole))

    def revisions(self, session: str, most: int = -1) -> list[Report]:
        """The latest first. It is stored whole, and each other as a delta from the one after it."""
        found, whole = [], ""
        for _, stored in self.rows(_REVISIONS, session, most):
            whole = stored if isinstance(stored, str) else deltas.apply(whole, stored)
            found.append(Report.model_validate_json(whole))
        return found

    def evidence(self, session: str) -> dict[str, Evidence]:
        rows = self._db.execute("SELECT key, body FROM evidence WHERE session = ?", (session,))
        return {key: Evidence.model_validate_json(body) for key, body in rows}

    def add_evidence(self, session: str, checked: Mapping[str, Evidence]) -> None:
        rows = [(session, key, evidence.model_dump_json()) for key, evidence in checked.items()]
        with self._transaction() as db:
            db.executemany("REPLACE INTO evidence VALUES (?, ?, ?)", rows)

    # Forgetting

    def erase(
        self, sessions: Sequence[str], places: Iterable[Address], tombstone: str, now: float
    ) -> None:
        """Keep only the amounts, under a new id that no seal names. Then call `finish_erasing`."""
        with self._transaction(durable=True) as db:
            for session in sessions:
                values = {"old": session, "new": token_hex(8), "now": now}
                for statement in _ERASE.split(";"):
                    db.execute(statement, values)
            rows = [(str(project), name) for project, name in places]
            db.executemany("DELETE FROM orders WHERE project = ? AND name = ?", rows)
            db.executemany("REPLACE INTO marks VALUES (?, 'yes')", [(tombstone,), (_ERASING,)])

    def finish_erasing(self) -> None:
        """Deleted rows linger in the file until it is rewritten, which may have been cut short."""
        if self.mark(_ERASING):
            self.rewrite()
            self._db.execute("DELETE FROM marks WHERE name = ?", (_ERASING,))

    # Things that must happen once

    def mark(self, name: str) -> str | None:
        value: str | None = self._one("SELECT value FROM marks WHERE name = ?", name)
        return value

    def marks(self, prefix: str) -> dict[str, str]:
        """Those whose names start so, by the rest of the name."""
        rows = self._db.execute("SELECT name, value FROM marks WHERE instr(name, ?) = 1", (prefix,))
        return {name.removeprefix(prefix): value for name, value in rows}

    def machine(self) -> str:
        """A name for this ledger, and so for the machine, that no other has."""
        if not self.mark("machine"):
            self._db.execute("INSERT OR IGNORE INTO marks VALUES ('machine', ?)", (token_hex(8),))
        return str(self.mark("machine"))

    def set_mark(self, name: str, value: str) -> None:
        self._db.execute("REPLACE INTO marks VALUES (?, ?)", (name, value))
