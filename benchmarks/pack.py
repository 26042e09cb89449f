"""How long the export and the pack take: `python benchmarks/pack.py`.

The projects are generated: Python files of about 4 kB, fifty to a folder, under a .gitignore of
150 lines. Each figure is the median of three runs, with the files in the page cache.
"""

import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from councild.project import export
from councild.project.secrets import Redactor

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


def generate(project: Path, count: int) -> None:
    for number in range(count):
        path = project / f"package{number // 1000}/module{number // 50}/file{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        functions = [FUNCTION.format(number=number + offset) for offset in range(10)]
        path.write_text("".join(functions) + SIGN_IN)
    if count >= 1000:
        rules = [f"*.out{number}\nscratch{number}/\n/notes{number}.txt\n" for number in range(50)]
        (project / ".gitignore").write_text("".join(rules))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        redactor = Redactor([], Path(tempfile.gettempdir()) / "councild-benchmark-cache")
        print(f"scanner ready in {seconds(redactor.warm):.2f} s (the first run ever compiles it)")
        build = partial(
            export.build, artifacts=(), diff=None, whole=True, room=400_000, redactor=redactor
        )
        for count in (5, 1_000, 10_000):
            project = root / f"project{count}"
            generate(project, count)
            runs = [partial(build, project, root / f"export{count}-{run}") for run in range(3)]
            median = statistics.median(map(seconds, runs))
            print(f"{count:>6,} files: {median:6.3f} s, {median / count * 1000:.2f} ms a file")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    main()
