"""What importing cribwidget costs, beside importing anywidget, each in a fresh process."""

import subprocess
import sys
from statistics import median

ROUNDS = 15
STATEMENTS = ("import anywidget", "import cribwidget", "from cribwidget import play")


def seconds(statement: str) -> float:
    code = f"from time import perf_counter as now; start = now(); {statement}; print(now() - start)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def main() -> None:
    rounds = [[seconds(statement) for statement in STATEMENTS] for _ in range(ROUNDS)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    for statement, time in zip(STATEMENTS, medians, strict=True):
        print(f"{statement:30}{time * 1000:7.1f} ms{time / medians[0]:7.3f}×")


if __name__ == "__main__":
    main()
