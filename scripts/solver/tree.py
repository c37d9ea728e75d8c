"""The public tree of pegging: every sequence of ranks and Gos that both players can see.

A node is a turn. Its children are the 13 ranks and Go. Once neither player holds more than one
card nothing is left to decide, and the branch ends in a row of the `endings` table.
"""

from typing import NamedTuple

import numpy as np

from cribwidget.analysis.holdings import FIRST, NO_RANK, Array

from .jit import compiled
from .piles import Piles

GO = 13
# A node's columns. OFFSET is where its strategy starts; BONUS is the go point that each child
# gives the mover, two bits a child (0: none, 1: to the mover, 2: to the other).
MOVER, PILE, HELD, OTHER_HELD, OFFSET, BONUS = range(6)
NO_CHILD = -1


class Tree(NamedTuple):
    nodes: Array
    children: Array  # [node, move] a node, NO_CHILD, or -2 - pile for an ending on that pile
    endings: Array  # [pile, card of the next to play, card of the last to play] net points
    points: Array
    deck: Array  # [rank] copies
    size: int  # entries in a strategy


@compiled
def _ending(after: Array, points: Array, pile: int, first: int, second: int) -> int:
    """Net points for the player next to play, who holds `first`. Either may be NO_RANK."""
    cards = [first, second]
    net, last = 0, 1
    while cards[0] != NO_RANK or cards[1] != NO_RANK:
        for player in (1 - last, last):
            rank = cards[player]
            if rank != NO_RANK and after[pile, rank] >= 0:
                net += points[pile, rank] * (1 - 2 * player)
                pile, last, cards[player] = after[pile, rank], player, NO_RANK
                break
        else:
            net += 1 - 2 * last
            pile = 0
    return net + (1 - 2 * last if pile else 0)


@compiled
def _endings(after: Array, points: Array) -> Array:
    table = np.zeros((len(after), 14, 14), np.int8)
    for pile in range(len(after)):
        for first in range(14):
            for second in range(14):
                table[pile, first, second] = _ending(after, points, pile, first, second)
    return table


@compiled
def _grow(total: Array, after: Array, deck: Array, room: int) -> tuple[Array, Array, int]:
    """Lay the tree out breadth first, with each node's unseen cards packed three bits a rank."""
    nodes = np.zeros((room, 6), np.int32)
    children = np.empty((room, 14), np.int32)
    unseen = np.zeros(room, np.int64)
    laid_last = np.zeros(room, np.bool_)  # the mover laid the last card, so the other is stuck
    stuck = np.zeros(room, np.bool_)  # the other has said Go
    nodes[0, HELD] = nodes[0, OTHER_HELD] = 4
    for rank in range(13):
        unseen[0] += deck[rank] << 3 * rank
    node, made, size = 0, 1, 0
    while node < made:
        mover, pile, held, other_held = nodes[node, :4]
        nodes[node, OFFSET] = size
        size += (FIRST[held + 1] - FIRST[held]) * held
        other_can = other_held > 0 and not stuck[node]
        for move in range(14):
            children[node, move] = NO_CHILD
            mine, bonus, cards = held, 0, unseen[node]
            if move == GO:
                if total[pile] <= 21:
                    continue
                was_mine, next_pile = laid_last[node], pile
                if other_can:
                    again = False
                else:
                    bonus, next_pile = (1 if was_mine else 2), 0
                    again = other_held == 0 or not was_mine
            else:
                if after[pile, move] < 0 or not (cards >> 3 * move) & 7:
                    continue
                mine, was_mine, next_pile = held - 1, True, after[pile, move]
                cards -= 1 << 3 * move
                if mine <= 1 and other_held <= 1:
                    children[node, move] = -2 - next_pile
                    continue
                if next_pile and not other_can and not mine:
                    bonus, next_pile = 1, 0
                again = other_held == 0 or (next_pile != 0 and not other_can)
            nodes[node, BONUS] += bonus << 2 * move
            children[node, move] = made
            nodes[made, MOVER] = mover if again else 1 - mover
            nodes[made, PILE] = next_pile
            nodes[made, HELD] = mine if again else other_held
            nodes[made, OTHER_HELD] = other_held if again else mine
            unseen[made] = cards
            laid_last[made] = was_mine == again
            stuck[made] = next_pile != 0 and (move == GO or again)
            made += 1
        node += 1
    return nodes[:made], children[:made], size


def build_tree(piles: Piles, deck: Array) -> Tree:
    """The tree for a deck with these copies of each rank."""
    ranks = int(np.count_nonzero(deck))
    room = 20 * ranks**5 + 10_000  # untouched rows cost no memory
    nodes, children, size = _grow(piles.total, piles.after, deck, room)
    return Tree(nodes, children, _endings(piles.after, piles.points), piles.points, deck, size)
