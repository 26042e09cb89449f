"""What a long history costs: restart, idling, a new council and `councild status`.

One council is decided by the daemon. The rest are copies of its folder, outputs and ledger rows
under names and ids of their own, dated back at 100 a day. At the end a blank line is added to one
copy, to prove that the daemon's own look also finds it decided, with nothing to buy.

Last, one councillor file of examples/code-review is saved 50 times, to see how the ledger grows.
"""

import os
import secrets
import shutil
import time
from pathlib import Path

from benchmarks import rig
from councild.model.config import Config
from councild.store import folder
from tests.world import eventually

ORIGINAL = "original"
EXAMPLE = Path(__file__).parents[1] / "examples/code-review"
TABLES = """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND c.name = 'session' UNION SELECT 'sessions'"""
APART = 864  # Seconds from one council to the next.


class Original:
    """The only session of a machine, as it stands on disk and in the ledger."""

    def __init__(self, machine, db):
        self.machine, self.db = machine, db
        found = (path for path in machine.project.rglob("*") if path.is_file())
        self.files = {str(path): path.read_bytes() for path in found if ORIGINAL in str(path)}
        self.rows = {
            table: [dict(row) for row in db.execute(f"SELECT * FROM {table}")]
            for (table,) in db.execute(TABLES)
        }

    def copy(self, number):
        name, session = f"copy-{number:05}", secrets.token_hex(8)
        for path, data in self.files.items():
            path = path.replace(ORIGINAL, name)
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as file:
                file.write(data)
        signature = folder.signature(folder.scan(self.machine.address(name)))
        for table, rows in self.rows.items():
            for row in map(dict, rows):
                if table == "sessions":
                    row |= {"id": session, "name": name, "signature": signature}
                else:
                    row["session"] = session
                    row.pop("id", None)
                for column in row.keys() & {"started", "ended"}:
                    row[column] -= number * APART
                columns, places = ", ".join(row), ", ".join("?" * len(row))
                insert = f"INSERT INTO {table} ({columns}) VALUES ({places})"
                self.db.execute(insert, list(row.values()))


def fill(machine, count):
    machine.serve()
    machine.decide(ORIGINAL)
    machine.stop()
    with machine.ledger() as db, db:
        original = Original(machine, db)
        for number in range(1, count):
            original.copy(number)


def copies_looked_at(machine):
    """Until the daemon looks at a copy, its report in the ledger bears the original's name."""
    with machine.ledger() as db:
        query = "SELECT COUNT(*) FROM reports WHERE report LIKE '%copy-%'"
        return db.execute(query).fetchone()[0]


def check_a_copy(machine):
    name, calls = "copy-00001", machine.calls()
    with machine.path("CONTEXT.md", name).open("a") as request:
        request.write("\n")
    eventually(lambda: copies_looked_at(machine))
    time.sleep(1)
    if machine.status(name) != "decided" or machine.calls() != calls:
        raise SystemExit("The copies are not faithful: a look at one found work to do.")


def quick(machine, runs, label, *arguments):
    cost = rig.medians([machine.command(*arguments) for _ in range(runs)])
    rig.row(label, f"{cost.seconds:.2f} s", "under 0.4 s", cost.seconds < 0.4)


def measure_few(runs):
    """Returns the cost of a council where there is little history."""
    with rig.machine() as machine:
        fill(machine, 20)
        rig.heading("20 settled sessions")
        quick(machine, runs, "`councild --help`", "--help")
        quick(machine, runs, "`councild status`", "status")
        quick(machine, runs, "`councild status SESSION`", "status", ORIGINAL)
        rig.row("Restart to ready", f"{machine.serve():.2f} s")
        new = machine.one_by_one("new", runs)
        rig.row("Overhead of a new council", f"{rig.overhead(new):.2f} s")
        return new


def measure_many(count, runs, idle, usual):
    with rig.machine() as machine:
        fill(machine, count)
        os.sync()  # Or the daemon's own flushes would wait behind the copies.
        rig.heading(f"{count:,} settled sessions")
        quick(machine, runs, "`councild status`", "status")
        quick(machine, runs, "`councild status SESSION`", "status", ORIGINAL)
        ready = machine.serve()
        rig.row("Restart to ready", f"{ready:.2f} s", "under 3 s", ready < 3)
        time.sleep(10)  # Once ready, it loads the model libraries and checks each decided folder.
        before = rig.cpu(machine.daemon)
        rig.row(
            "  CPU to the end of start-up; memory",
            f"{before:.2f} s; {rig.megabytes(machine.daemon):.0f} MB",
        )
        quick(machine, runs, "`councild status`, with the daemon up", "status")
        if idle:
            # The last sweep must have time to end. That time is not in the divisor.
            seconds = idle * Config().sweep_seconds
            time.sleep(seconds + 5)
            share = (rig.cpu(machine.daemon) - before) / seconds
            rig.row(f"Idle for {seconds:.0f} s", f"{share:.2%}", "under 1% of a core", share < 0.01)
        if copies_looked_at(machine):
            raise SystemExit("The daemon looked again at a session that had not changed.")
        late = rig.overhead(machine.one_by_one("new", runs))
        most = rig.overhead(usual) + 0.03  # For the noise between two medians.
        rig.row("Overhead of a new council", f"{late:.2f} s", f"at most {most:.2f} s", late <= most)
        check_a_copy(machine)
        if "cannot be watched" in machine.log.read_text():
            print("The system has too few file watches for this many sessions.")


def ledger_size(machine):
    with machine.ledger() as db:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return db.execute(query).fetchone()[0]


def measure_saves(saves=50):
    """What each new revision of examples/code-review adds to the ledger."""
    with rig.machine() as machine:
        machine.configure(runtimes={})
        shutil.copytree(EXAMPLE, machine.project, dirs_exist_ok=True)
        name = "shop-review"
        machine.serve()
        machine.until(name, status="decided")
        before = ledger_size(machine)
        for number in range(1, saves + 1):
            row = f"| minor | Step {number} of a checkout has no test | app/checkout.py:7 |\n"
            machine.write("testing.md", machine.read("testing.md", name) + row, name)
            machine.until(name, status="decided", revision=number + 1)
        rig.heading(f"{saves} saves of a councillor file, each with one more finding")
        rig.row(
            "The last report", f"{machine.path('summary.json', name).stat().st_size / 1000:.0f} kB"
        )
        rig.row("Added to the ledger", f"{(ledger_size(machine) - before) / 1000:.0f} kB")


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--sessions", type=int, default=10_000, help="at least 2")
    parser.add_argument("--runs", type=int, default=5, help="runs behind each median")
    parser.add_argument("--sweeps", type=int, default=2, help="sweeps, a minute each, to idle for")
    options = parser.parse_args()
    usual = measure_few(options.runs)
    measure_many(max(2, options.sessions), options.runs, options.sweeps, usual)
    measure_saves()


if __name__ == "__main__":
    main()
