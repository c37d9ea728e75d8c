"""The solver on a small deck, against a plain search that deals real cards."""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pytest

from cribwidget.analysis.holdings import FIRST, KEEPS, number
from cribwidget.analysis.tables import table
from cribwidget.engine.cards import Card
from cribwidget.engine.scoring import play_score

pytest.importorskip("numba")

from scripts.solver.opponent import blend, condense, price_of_answering
from scripts.solver.piles import Piles
from scripts.solver.regret import EXPLOIT, Solver
from scripts.solver.tree import GO, OFFSET, build_tree

# Pairs, runs, fifteens, 31s and plenty of Gos.
COPIES = {0: 1, 3: 1, 4: 2, 5: 2, 12: 4}
DECK = np.array([COPIES.get(rank, 0) for rank in range(13)])
PILES = Piles(*(table("scoring", f"pile_{name}").astype(int) for name in Piles._fields))
LIKING = np.random.default_rng(1).uniform(0.2, 1, (2, 1820))


def value(rank):
    return min(rank + 1, 10)


def deals():
    cards = [rank for rank, copies in COPIES.items() for _ in range(copies)]
    found = Counter()
    for pone in combinations(range(len(cards)), 4):
        for dealer in combinations([i for i in range(len(cards)) if i not in pone], 4):
            found[tuple(cards[i] for i in pone), tuple(cards[i] for i in dealer)] += 1
    return {
        hands: ways * np.prod([LIKING[p, number(hands[p]) - KEEPS.start] for p in (0, 1)])
        for hands, ways in found.items()
    }


def solution(solver, moves, hand, legal):
    """The solver's chance of each legal rank after these public moves."""
    if len(legal) == 1:
        return [1]
    node = 0
    for move in moves:
        node = solver.tree.children[node, move]
    at = solver.tree.nodes[node, OFFSET] + (number(hand) - FIRST[len(hand)]) * len(hand)
    weights = solver.average[at : at + len(legal)].astype(float)
    return weights / weights.sum() if weights.sum() else [1 / len(legal)] * len(legal)


def brute_force(solver, me, exploit):
    """My mean net points against the solution, following it too or punishing it."""

    def turn(mine, theirs, mover, pile, last, said_go, moves):
        """`theirs` weighs each hand that the opponent may hold. Returns weighted points."""
        mass, held = sum(theirs.values()), {me: len(mine), 1 - me: len(next(iter(theirs)))}
        count = sum(map(value, pile))
        active = [p for p in (mover, 1 - mover) if held[p] and p not in said_go]
        if count == 31 or not active:
            point = mass * (1 if last == me else -1) * (0 < count < 31)
            if not any(held.values()):
                return point
            return point + turn(mine, theirs, 1 - last, (), last, (), moves)
        mover = active[0]

        def after(move, mine, theirs):
            if move == GO:
                return turn(mine, theirs, 1 - mover, pile, last, (*said_go, mover), (*moves, GO))
            laid = (*pile, move)
            points = play_score(tuple(Card(rank + 1, "") for rank in laid)).total
            points *= sum(theirs.values()) * (1 if mover == me else -1)
            return points + turn(mine, theirs, 1 - mover, laid, mover, said_go, (*moves, move))

        def options(hand):
            legal = sorted({rank for rank in hand if count + value(rank) <= 31})
            if not legal:
                return [(GO, hand, 1)]
            rests = [hand[: hand.index(r)] + hand[hand.index(r) + 1 :] for r in legal]
            return zip(legal, rests, solution(solver, moves, hand, legal), strict=True)

        if mover == me:
            worths = [(after(move, rest, theirs), p) for move, rest, p in options(mine)]
            return max(worths)[0] if exploit else sum(worth * p for worth, p in worths)
        by_move = defaultdict(dict)
        for hand, weight in theirs.items():
            for move, rest, chance in options(hand):
                by_move[move][rest] = weight * chance
        return sum(after(move, mine, hands) for move, hands in by_move.items())

    facing = defaultdict(dict)
    for hands, weight in DEALS.items():
        facing[hands[me]][hands[1 - me]] = weight
    total = sum(turn(mine, theirs, 0, (), 1, (), ()) for mine, theirs in facing.items())
    return total / sum(DEALS.values())


DEALS = deals()


@pytest.fixture(scope="module")
def tree():
    return build_tree(PILES, DECK)


def solved(tree, rounds):
    solver = Solver(PILES, tree, LIKING)
    for _ in range(rounds):
        solver.improve()
    return solver


def test_a_rough_solution_is_measured_as_brute_force_measures_it(tree):
    solver = solved(tree, 2)
    assert solver.value() == pytest.approx(brute_force(solver, 0, exploit=False), abs=1e-6)
    gains = [brute_force(solver, me, exploit=True) for me in (0, 1)]
    assert [solver.mean(me, EXPLOIT) for me in (0, 1)] == pytest.approx(gains, abs=1e-6)
    assert solver.exploitability() > 0.05


def test_brute_force_finds_nothing_to_gain_from_the_full_solution(tree):
    solver = solved(tree, 150)
    gain = sum(brute_force(solver, me, exploit=True) for me in (0, 1)) / 2
    assert 0 <= gain < 0.002


def test_the_shipped_form_gives_a_whole_chance_to_cards_that_fit(tree):
    solver = solved(tree, 20)
    situations, weights = condense(solver)
    choices = blend(PILES, situations, weights)
    for (pile, held, _), start in zip(situations.keys, situations.start, strict=False):
        for hand in {tuple(sorted(h)) for hands in DEALS for h in combinations(hands[0], held)}:
            fits = [PILES.total[pile] + value(rank) <= 31 for rank in sorted(set(hand))]
            row = choices[start + number(hand) - FIRST[held]]
            assert row[: sum(fits)].sum() == row.sum() == 8 * any(fits)
    # No strategy beats an equilibrium, and a perfect adversary does at least as well as one.
    gain, against_solution, at_worst = price_of_answering(solver, situations, choices)
    assert at_worst <= against_solution <= solver.exploitability() < gain
