"""Hard's thinking time, beside its opponent's in the same games.

    python benchmarks/thinking.py [--against my_bot.py:MyBot]

Times are of the processor, so other work on the machine counts for little.
"""

import time

import click
import numpy as np

import cribwidget as cw
from cribwidget.bots.entrants import Source


@click.command(help=__doc__)
@click.option("--against", default="cribwidget.bots.textbook:Textbook", show_default=True)
@click.option("--games", default=300, show_default=True)
@click.option("--house", is_flag=True, help="Play by the house rules.")
def main(against: str, games: int, house: bool) -> None:
    bots = [cw.bot("hard"), Source(against)()]
    times: list[list[float]] = [[], []]
    for seed in range(games):
        game = cw.Game(cw.HOUSE if house else cw.STANDARD, seed=seed)
        while waiting := game.waiting:
            seat = waiting[0]
            view = game.view(seat)
            discarding = view.phase == "discard"
            start = time.process_time()
            move = bots[seat].discard(view) if discarding else bots[seat].play(view)
            times[seat].append(1000 * (time.process_time() - start))
            (game.discard if discarding else game.play)(seat, move)

    print("ms a move     mean  median     99%  longest    first")
    for bot, moves in zip(bots, times, strict=True):
        figures = (np.mean(moves), *np.percentile(moves, [50, 99, 100]), moves[0])
        print(f"{type(bot).__name__:<10}" + "".join(f"{each:8.2f}" for each in figures))
    print(f"Hard takes {sum(times[0]) / sum(times[1]):.1f} times as long.")


if __name__ == "__main__":
    main()
