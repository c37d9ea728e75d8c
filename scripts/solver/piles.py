"""The scoring of pegging as a finite automaton, and of the show as a table, both from the engine.

A *pile* is all that matters about the cards of the current count: their total, and the last few
ranks that could still join a pair or a run. Pile 0 is the empty one.
"""

from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

import numpy as np

from cribwidget.analysis.holdings import VALUE, Array
from cribwidget.engine.scoring import score_hand, score_play

NAMES = "A23456789TJQK"
VALUES: list[int] = VALUE.tolist()


class Piles(NamedTuple):
    total: Array  # [pile] the count
    after: Array  # [pile, rank] the next pile: 0 after 31, -1 if the card does not fit
    points: Array  # [pile, rank] what the card scores


def _text(ranks: tuple[int, ...]) -> str:
    return " ".join(NAMES[rank] for rank in ranks)


def _could_join_run(ranks: tuple[int, ...], room: int) -> bool:
    if len(set(ranks)) < len(ranks):
        return False
    low, high = min(ranks), max(ranks)
    gaps = [VALUES[rank] for rank in range(low, high) if rank not in ranks]
    ends = [VALUES[rank] for rank in (low - 1, high + 1) if 0 <= rank < 13]
    return (sum(gaps) or min(ends)) <= room


def _live_cards(ranks: tuple[int, ...], total: int) -> tuple[int, ...]:
    """The longest ending of `ranks` that a later card could still score with."""
    room = 31 - total
    for start in range(len(ranks)):
        ending = ranks[start:]
        could_pair = len(set(ending)) == 1 and len(ending) < 4 and VALUES[ending[0]] <= room
        if could_pair or _could_join_run(ending, room):
            return ending
    return ()


def _merge_alike(piles: Piles) -> Piles:
    """Moore's algorithm: merge the piles that no later cards can tell apart."""
    marks = np.column_stack([piles.total, piles.points])
    known = 0
    while True:
        _, example, group = np.unique(marks, axis=0, return_index=True, return_inverse=True)
        after = np.where(piles.after < 0, -1, group[piles.after])
        if len(example) == known:
            return Piles(piles.total[example], after[example], piles.points[example])
        known = len(example)
        marks = np.column_stack([group, after])


def build_piles() -> Piles:
    """Every pile, found by laying each rank on one example of each."""
    numbers: dict[tuple[int, tuple[int, ...]], int] = {(0, ()): 0, (31, ()): 0}
    examples: list[tuple[int, ...]] = [()]
    totals, after, points = [], [], []
    for example in examples:
        total = sum(VALUES[rank] for rank in example)
        following, scored = [-1] * 13, [0] * 13
        for rank in range(13):
            count = total + VALUES[rank]
            if count > 31:
                break
            laid = (*example, rank)
            key = (count, _live_cards(laid, count))
            if key not in numbers:
                numbers[key] = len(examples)
                examples.append(laid)
            following[rank] = numbers[key]
            scored[rank] = _points(laid)
        totals.append(total)
        after.append(following)
        points.append(scored)
    return _merge_alike(Piles(np.array(totals), np.array(after), np.array(points)))


def _points(laid: tuple[int, ...]) -> int:
    """What the last card scores. One example stands for many, so it may hold five of a rank."""
    if max(map(laid.count, laid)) <= 4:
        return score_play(_text(laid)).total
    total = sum(VALUES[rank] for rank in laid)
    ending = next(laid[i:] for i in range(len(laid)) if max(map(laid[i:].count, laid)) <= 4)
    short = sum(VALUES[rank] for rank in ending)
    return score_play(_text(ending)).total + 2 * ((total in (15, 31)) - (short in (15, 31)))


def build_shows() -> Array:
    """Fifteens, pairs and runs of any five ranks, in any order."""
    table = np.zeros((13,) * 5, np.uint8)
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] != ranks[4]:
            total = score_hand(_text(ranks[:4]), _text(ranks[4:])).total
            table[tuple(np.array(list(permutations(ranks))).T)] = total
    return table
