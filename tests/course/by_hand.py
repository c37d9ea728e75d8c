"""The rules, written out afresh, so that no test of the course asks the engine for its answer."""

from itertools import combinations, pairwise


def rank(card):
    return "A23456789TJQK".index(card[0]) + 1


def total(cards):
    return sum(min(rank(card), 10) for card in cards)


def in_a_row(cards):
    return all(b - a == 1 for a, b in pairwise(sorted(map(rank, cards))))


def found_in(cards, kinds=("fifteen", "pair", "run")):
    """(kind, cards, points) for each fifteen, pair and run."""
    sets = [some for size in range(2, 6) for some in combinations(cards, size)]
    longest = max((len(some) for some in sets if in_a_row(some)), default=0)
    found = [("fifteen", some, 2) for some in sets if total(some) == 15]
    found += [("pair", two, 2) for two in combinations(cards, 2) if two[0][0] == two[1][0]]
    found += [("run", s, longest) for s in sets if len(s) == longest > 2 and in_a_row(s)]
    return [each for each in found if each[0] in kinds]


def shown(five, crib=False):
    """The same for four cards and a starter, under the standard rules."""
    *four, starter = five
    found = found_in(five)
    if len({card[1] for card in five}) == 1:
        found.append(("flush", five, 5))
    elif len({card[1] for card in four}) == 1 and not crib:
        found.append(("flush", four, 4))
    return found + [("nobs", [card], 1) for card in four if card == f"J{starter[1]}"]


def points(found):
    return sum(worth for _, _, worth in found)


def calls(found):
    return [f"{kind} {' '.join(cards)}" for kind, cards, _ in found]


def pegged(pile):
    alike = 1
    while alike < len(pile) and pile[-alike - 1][0] == pile[-1][0]:
        alike += 1
    run = max((size for size in range(3, len(pile) + 1) if in_a_row(pile[-size:])), default=0)
    return 2 * (total(pile) in (15, 31)) + alike * (alike - 1) + run
