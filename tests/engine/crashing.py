"""`councild run`, killed just before its Nth effect, where N is the only argument.

An effect is anything that outlasts the process: a commit, a write, a rename or a spawn.
"""

import os
import signal
import sqlite3
import sys

from councild.cli import main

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
    try:
        main()
    except SystemExit as end:
        os._exit(end.code)


if __name__ == "__main__":
    run(int(sys.argv[1]))
