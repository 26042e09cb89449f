"""For each N on stdin: `councild run`, killed just before its Nth effect. Prints the exit code.

An effect is anything that outlasts the process: a commit, a write, a rename or a spawn. Imports are
paid for once, by a parent that forks for each line it reads.
"""

import os
import signal
import sqlite3
import sys

from councild.cli import main
from councild.engine.services import Services
from councild.runtimes.executors.base import create
from councild.store.home import Home
from tests.forking import warm_up

EFFECTS = ("os.link", "os.rename", "subprocess.Popen", "shutil.rmtree")


def run(fatal):
    effects = 0

    def effect():
        nonlocal effects
        effects += 1
        if effects == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    def connect(*arguments, connect=sqlite3.connect, **keywords):
        db = connect(*arguments, **keywords)

        def trace(statement):
            alone = not db.in_transaction and statement.startswith(
                ("INSERT", "UPDATE", "DELETE", "REPLACE")
            )
            if alone or statement.startswith("COMMIT"):
                effect()

        db.set_trace_callback(trace)
        return db

    sqlite3.connect = connect
    sys.addaudithook(lambda event, _: event in EFFECTS and effect())
    sys.argv = ["councild", "run"]
    sys.stdout = sys.stderr
    try:
        main()
    except SystemExit as end:
        os._exit(end.code)


if __name__ == "__main__":
    home = Home.of_user()
    services = Services(home, home.config(), ledger=object())
    for config in services.config.runtimes.values():
        create(config.but(timeout=1))
    assert services.profiles
    warm_up(home.cache)
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            run(int(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
