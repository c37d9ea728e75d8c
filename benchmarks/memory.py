"""Memory after a game against Hard at the table, beside a bare import of NumPy and anywidget.

Run it with `python benchmarks/memory.py`. Each figure is a new process's resident set.
"""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

BARE = "import anywidget, numpy"
GAME = """
import cribwidget as cw

table, me = cw.play("hard", seed=1, save=False), cw.bot("normal", seed=1)
while table.view.phase != "over":
    if table.view.phase == "discard":
        table.discard(me.discard(table.view))
    else:
        table.play(me.play(table.view))
"""
REPORT = "import psutil; print(psutil.Process().memory_info().rss)"


def megabytes(program: str) -> float:
    with TemporaryDirectory() as home:
        environment = {**os.environ, "CRIBWIDGET_HOME": home}
        command = [sys.executable, "-c", f"{program}\n{REPORT}"]
        return int(subprocess.check_output(command, env=environment)) / 1e6


if __name__ == "__main__":
    bare, played = megabytes(BARE), megabytes(f"{BARE}\n{GAME}")
    print(f"Bare imports: {bare:.0f} MB. After a game: {played:.0f} MB, {played - bare:.0f} more.")
