"""How the easier levels compare, and how a duel scales.

    python benchmarks/duels.py strength
    python benchmarks/duels.py scaling

Scaling needs two idle cores.
"""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import click

import cribwidget as cw
from cribwidget.bots.textbook import Textbook


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--games", default=4000, show_default=True)
@click.option("--seed", default=1000, show_default=True, help="The levels were tuned on 0 to 9.")
def strength(games: int, seed: int) -> None:
    """Normal against Easy, and textbook play against Normal, under both rule sets."""
    pairings: list[tuple[str | cw.Bot, str]] = [("normal", "easy"), (Textbook(), "normal")]
    with ProcessPoolExecutor() as pool:
        for name, rules in (("Standard", cw.STANDARD), ("House", cw.HOUSE)):
            for a, b in pairings:
                print(f"{name} rules: {cw.duel(a, b, games, seed, rules, pool)!r}\n", flush=True)


@main.command()
@click.option("--games", default=2000, show_default=True)
@click.option("--rounds", default=3, show_default=True)
def scaling(games: int, rounds: int) -> None:
    """Time the whole `cribwidget duel` command on two processes, beside one."""
    command = [sys.executable, "-m", "cribwidget.cli", "duel", "normal", "easy", f"--games={games}"]
    results, gains = set(), []
    for _ in range(rounds):
        seconds = []
        for workers in (1, 2):
            start = time.perf_counter()
            done = subprocess.run([*command, f"-j{workers}"], capture_output=True, check=True)
            seconds.append(time.perf_counter() - start)
            results.add(done.stdout)
        gains.append(seconds[0] / seconds[1])
        print(f"One process {seconds[0]:.1f} s, two {seconds[1]:.1f} s: {gains[-1]:.2f}×")
    if len(results) > 1:
        sys.exit("The results differ.")
    print(f"Median {median(gains):.2f}×, with the same result every time.")


if __name__ == "__main__":
    main()
