"""Scoring and discard analysis, beside the PyPI package cribbage-scorer (the `bench` extra).

Run it with `python benchmarks/scoring.py`. The contestants take turns for several rounds, and
each figure is the median of its processor times.
"""

import time
from collections.abc import Callable
from statistics import median

import numpy as np
from cribbage_scorer.cribbage_scorer import show_calc_score

import cribwidget as cw
from cribwidget.engine.cards import DECK

ROUNDS = 15
MANY, FEW, SIXES = 1_000_000, 3000, 300
PEER_CALLS_A_DISCARD = 15 * 46


def main() -> None:
    decks = np.tile(np.arange(52, dtype=np.uint8), (MANY, 1))
    dealt = np.random.default_rng(0).permuted(decks, axis=1)[:, :6]
    ids = dealt[:, :5].astype(np.int64)
    cards = [[DECK[card] for card in hand] for hand in dealt[:FEW]]
    texts = [(" ".join(map(str, hand[:4])), str(hand[4])) for hand in cards]
    tuples = [[(card.rank, card.suit) for card in hand] for hand in cards]
    sixes = [" ".join(map(str, hand)) for hand in cards[:SIXES]]

    def peer() -> list[int]:
        return [show_calc_score(hand[4], hand[:4], False)[0] for hand in tuples]

    def one_by_one() -> list[int]:
        return [cw.score_hand(hand, starter).total for hand, starter in texts]

    agreed = sum(np.array(peer()) == cw.score_hands(ids[:FEW]))
    print(f"The two packages agree on {agreed} of {FEW} hands.")
    # Each is (the work, how many times it does its job, the peer's calls for that job).
    contestants: dict[str, tuple[Callable[[], object], int, int]] = {
        "cribbage-scorer": (peer, FEW, 1),
        "score_hand(text).total": (one_by_one, FEW, 1),
        "score_hands, int64 ids": (lambda: cw.score_hands(ids), MANY, 1),
        "analyze_discard": (
            lambda: [cw.analyze_discard(six)[0].total for six in sixes],
            SIXES,
            PEER_CALLS_A_DISCARD,
        ),
    }
    seconds: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(ROUNDS):
        for name, (work, jobs, _calls) in contestants.items():
            start = time.process_time()
            work()
            seconds[name].append((time.process_time() - start) / jobs)
    for name, (_work, _jobs, calls) in contestants.items():
        each = median(seconds[name])
        gain = calls * median(seconds["cribbage-scorer"]) / each
        print(f"{name:<24}{each * 1e6:10.4f} µs{gain:10,.1f} times as fast")


if __name__ == "__main__":
    main()
