"""Holdings: up to four cards, by rank alone, each with a number.

Pegging never looks at suits, so the tables are indexed by these numbers. Throughout this
package a rank is 0 (ace) to 12 (king). Holdings are numbered by size, then in sorted order.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

JACK = 10
NO_RANK = 13
PONE, DEALER = 0, 1
VALUE = np.minimum(np.arange(1, 14), 10)

HOLDINGS = [ranks for size in range(5) for ranks in combinations_with_replacement(range(13), size)]
NUMBER = {ranks: number for number, ranks in enumerate(HOLDINGS)}
#: Holdings of n cards are numbered from FIRST[n] up to FIRST[n + 1].
FIRST = np.cumsum([0, *(comb(12 + size, size) for size in range(5))])
KEEPS = slice(int(FIRST[4]), int(FIRST[5]))
THROWS = slice(int(FIRST[2]), int(FIRST[3]))


def number(ranks: Iterable[int]) -> int:
    """The number of the holding with these ranks, in any order."""
    return NUMBER[tuple(sorted(ranks))]


def _slots() -> tuple[Array, Array]:
    rank = np.full((len(HOLDINGS), 4), NO_RANK)
    rest = np.zeros((len(HOLDINGS), 4), np.intp)
    for holding, ranks in enumerate(HOLDINGS):
        for slot, each in enumerate(sorted(set(ranks))):
            at = ranks.index(each)
            rank[holding, slot] = each
            rest[holding, slot] = NUMBER[ranks[:at] + ranks[at + 1 :]]
    return rank, rest


#: A holding has one slot for each distinct rank, lowest first: that rank, and what is left
#: once it has been laid. Unused slots hold NO_RANK.
SLOT_RANK, SLOT_REST = _slots()
SIZE = np.repeat(np.arange(5), np.diff(FIRST))
#: Each holding's ranks, padded with NO_RANK.
RANKS = np.array([ranks + (NO_RANK,) * (4 - len(ranks)) for ranks in HOLDINGS])
COPIES = (RANKS[:, :, None] == np.arange(13)).sum(axis=1)
#: The value of the lowest card, which decides who must say Go. An empty holding never fits.
LOWEST = np.append(VALUE, 32)[RANKS[:, 0]]

# The i-th copy of a rank can be drawn in (left - i) ways, and the order of drawing is dropped.
_NTH = np.tril(RANKS[:, :, None] == RANKS[:, None, :], -1).sum(axis=2)
_DRAW = np.ascontiguousarray((4 * RANKS + _NTH).T)
_FACTOR = np.maximum(np.arange(5)[:, None] - np.arange(4), 0) / np.arange(1, 5)


def ways(left: Array, size: int) -> Array:
    """In how many ways each holding of `size` cards can be drawn, given the copies left by rank."""
    factors = _FACTOR[left].ravel()
    counted: Array = factors.take(_DRAW[:size, FIRST[size] : FIRST[size + 1]]).prod(axis=0)
    return counted
