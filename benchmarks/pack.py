"""How long the export and the pack take.

The projects are generated: Python files of about 4 kB, fifty to a folder, under a .gitignore of
150 lines. Each figure is the median of three runs, with the files in the page cache.
The export is built in this process, by the function that the daemon calls once for a council.
"""

import shutil
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks import rig
from councild.project import export, files
from councild.project.redaction.secrets import Redactor

FUNCTION = '''\
def load_{number}(request, store):
    """Return the orders of the customer who is signed in, newest first."""
    customer = store.customers.get(request.headers["x-customer"])
    if customer is None:
        raise LookupError("no such customer")
    rows = store.query("select * from orders where customer = ?", customer.id)
    return sorted(rows, key=lambda row: row.created, reverse=True)[:{number}]


'''
SIGN_IN = 'def sign_in(request):\n    password = request.form["password"]\n'


def generate(project, count):
    for number in range(count):
        path = project / f"package{number // 1000}/module{number // 50}/file{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        functions = [FUNCTION.format(number=number + offset) for offset in range(10)]
        path.write_text("".join(functions) + SIGN_IN)
    if count >= 1000:
        rules = [f"*.out{number}\nscratch{number}/\n/notes{number}.txt\n" for number in range(50)]
        (project / ".gitignore").write_text("".join(rules))


def seconds(work):
    """Wall time and CPU time."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def measure(count, redactor):
    build = partial(
        export.build, artifacts=(), diff=None, whole=True, room=400_000, redactor=redactor
    )
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        generate(project, count)
        runs = [seconds(partial(build, project, Path(scratch, str(run)))) for run in range(3)]
    return map(statistics.median, zip(*runs, strict=True))


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--files", type=int, default=10_000, help="files in the larger project")
    count = parser.parse_args().files
    tenth = max(1, count // 10)
    rig.heading("Export and pack")
    with tempfile.TemporaryDirectory() as empty:
        first, _ = seconds(Redactor([], Path(empty, "cache")).warm)
        rig.row("Scanner ready, the first time ever", f"{first:.2f} s")
        # A process loads a folder only once, so the second load is of a copy.
        redactor = Redactor([], shutil.copytree(Path(empty, "cache"), Path(empty, "again")))
        rig.row("Scanner ready, from its cache", f"{seconds(redactor.warm)[0]:.2f} s")
    small, _ = measure(tenth, redactor)
    rig.row(f"{tenth:,} files", f"{small:.2f} s")
    large, cpu = measure(count, redactor)
    rig.row(f"{count:,} files", f"{large:.2f} s", "under 3 s for 10,000", large < 3)
    rig.row("  CPU", f"{cpu:.2f} s")
    ratio = (large / count) / (small / tenth)
    rig.row(f"  time a file, against that at {tenth:,}", f"{ratio:.2f}x", "linear", ratio <= 1.3)
    worst = partial(redactor.redact, "token:" * (files.LARGEST_FILE // 6))
    rig.row("Redacting 2 MB of `token:`", f"{seconds(worst)[0]:.2f} s")


if __name__ == "__main__":
    main()
