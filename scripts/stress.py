"""Plays random games under mixed rules, and checks each against a referee of its own.

    python scripts/stress.py --games 100000

The referee shares no logic with the engine: it scores by brute force and keeps its own board.
The test suite runs a few hundred of the same games.
"""

import json
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import combinations
from random import Random

import click
from tqdm import tqdm

import cribwidget as cw
from cribwidget.engine import events as ev
from cribwidget.engine.cards import DECK


def pips(cards: Sequence[cw.Card]) -> int:
    return sum(min(card.rank, 10) for card in cards)


def consecutive(cards: Sequence[cw.Card]) -> bool:
    ranks = sorted(card.rank for card in cards)
    return ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def count_show(four: Sequence[cw.Card], starter: cw.Card, crib: bool, rules: cw.Rules) -> int:
    sets = [each for size in (2, 3, 4, 5) for each in combinations([*four, starter], size)]
    points = 2 * sum(pips(each) == 15 for each in sets)
    points += 2 * sum(len(each) == 2 and each[0].rank == each[1].rank for each in sets)
    runs = [set(each) for each in sets if len(each) > 2 and consecutive(each)]
    points += sum(len(run) for run in runs if not any(run < longer for longer in runs))
    if len({card.suit for card in four}) == 1:
        if starter.suit == four[0].suit:
            points += 5
        elif rules.four_card_crib_flush or not crib:
            points += 4
    return points + (rules.nobs == "any_hand" and cw.Card(11, starter.suit) in four)


def count_play(pile: Sequence[cw.Card]) -> int:
    tails = [pile[start:] for start in range(len(pile))]
    alike = max(len(tail) for tail in tails if len({card.rank for card in tail}) == 1)
    run = max((len(tail) for tail in tails if len(tail) > 2 and consecutive(tail)), default=0)
    return 2 * (pips(pile) in (15, 31)) + {1: 0, 2: 2, 3: 6, 4: 12}[alike] + run


def random_rules(dice: Random) -> cw.Rules:
    return cw.Rules(
        target=dice.choice([121, 121, 61, dice.randint(1, 40), dice.randint(1, 200)]),
        starter_before_discard=dice.random() < 0.5,
        heels=dice.randint(0, 2),
        go_point=dice.randint(0, 1),
        four_card_crib_flush=dice.random() < 0.5,
        nobs="any_hand" if dice.random() < 0.5 else "dealer_dealt",
    )


class Finished(Exception):
    """The referee's board has reached the target."""


class Referee:
    """Makes a game's moves at random, and says beforehand what each view and score must be."""

    def __init__(self, number: int, *, thorough: bool = False) -> None:
        self.dice = dice = Random(number)
        self.rules = random_rules(dice)
        self.start = (dice.randrange(self.rules.target), dice.randrange(self.rules.target))
        self.start = self.start if dice.random() < 0.3 else (0, 0)
        self.scores = list(self.start)
        self.game = cw.Game(self.rules, number, dice.choice([None, 0, 1]), self.start)
        self.thorough = thorough
        self.ending = ""

    def run(self) -> str:
        """Play the game out, and say what the winning points were for."""
        game, dealer = self.game, self.game.dealer
        with suppress(Finished):
            while True:
                self._deal(dealer)
                dealer = 1 - dealer
        target = self.rules.target
        assert (game.phase, game.waiting, game.scores) == ("over", (), tuple(self.scores))
        winner, loser = self.scores.index(target), min(self.scores)
        assert game.winner == winner
        assert game.events[-1] == ev.Won(winner, (target == 121) * ((loser < 91) + (loser < 61)))
        totals = list(self.start)
        for event in game.events:
            if isinstance(event, ev.Scoring):
                assert max(totals) < target, "points were scored after the game was won"
                totals[event.seat] += event.points
            if isinstance(event, ev.Played | ev.Shown):
                assert sum(combo.points for combo in event.score.combos) == event.points
        assert [min(total, target) for total in totals] == self.scores
        self._round_trip()
        return self.ending

    def _deal(self, dealer: int) -> None:
        game, rules, pone = self.game, self.rules, 1 - dealer
        deal = json.loads(game.to_json())["deals"][-1]
        sixes = {pone: cw.cards(deal["pone"]), dealer: cw.cards(deal["dealer"])}
        (starter,) = cw.cards(deal["starter"])
        assert game.dealer == dealer
        assert len({*sixes[0], *sixes[1], starter}) == 13
        self.held = [list(sixes[0]), list(sixes[1])]
        self.thrown: list[list[cw.Card]] = [[], []]
        self.played: list[tuple[int, cw.Card]] = []
        self.pile: list[cw.Card] = []
        self.turned: cw.Card | None = None
        if rules.starter_before_discard:
            self._turn(starter, dealer)
        order = self.dice.sample([0, 1], 2)
        for done, seat in enumerate(order):
            self._check("discard", sorted(order[done:]))
            self.thrown[seat] = sorted(self.dice.sample(self.held[seat], 2))
            self.held[seat] = [card for card in self.held[seat] if card not in self.thrown[seat]]
            game.discard(seat, self.thrown[seat])
        if not rules.starter_before_discard:
            self._turn(starter, dealer)
        kept = [list(hand) for hand in self.held]
        self._pegging(pone)
        nibs = rules.nobs == "dealer_dealt" and cw.Card(11, starter.suit) in sixes[dealer]
        self._peg(pone, count_show(kept[pone], starter, False, rules), "pone's hand")
        self._peg(dealer, count_show(kept[dealer], starter, False, rules) + nibs, "dealer's hand")
        self._peg(dealer, count_show(self.thrown[0] + self.thrown[1], starter, True, rules), "crib")

    def _turn(self, starter: cw.Card, dealer: int) -> None:
        self.turned = starter
        self._peg(dealer, self.rules.heels * (starter.rank == 11), "heels")

    def _fits(self, seat: int) -> list[cw.Card]:
        room = 31 - pips(self.pile)
        return [card for card in self.held[seat] if min(card.rank, 10) <= room]

    def _pegging(self, turn: int) -> None:
        while any(self.held):
            seat = turn if self._fits(turn) else 1 - turn
            self._check("play", [seat])
            card = self.dice.choice(self._fits(seat))
            self.game.play(seat, card)
            self.held[seat].remove(card)
            self.pile.append(card)
            self.played.append((seat, card))
            self._peg(seat, count_play(self.pile), "a card")
            if not self._fits(0) and not self._fits(1):
                self._peg(seat, self.rules.go_point * (pips(self.pile) < 31), "a go")
                self.pile = []
            turn = 1 - seat

    def _peg(self, seat: int, points: int, reason: str) -> None:
        self.scores[seat] = min(self.rules.target, self.scores[seat] + points)
        if self.scores[seat] == self.rules.target:
            self.ending = reason
            raise Finished

    def _check(self, phase: str, waiting: list[int]) -> None:
        """Each view is what its seat should know and, since every field is named, no more."""
        for seat in (0, 1):
            legal = self._fits(seat) if phase == "play" and seat in waiting else []
            assert self.game.view(seat) == cw.View(
                seat=seat,
                dealer=self.game.dealer,
                phase="play" if phase == "play" else "discard",
                waiting=tuple(waiting),
                winner=None,
                rules=self.rules,
                scores=(self.scores[0], self.scores[1]),
                hand=tuple(self.held[seat]),
                discards=tuple(self.thrown[seat]),
                starter=self.turned,
                count=pips(self.pile),
                pile=tuple(self.pile),
                played=tuple(self.played),
                legal=tuple(legal),
            )
        if self.thorough:
            self._round_trip()
        if self.thorough or self.dice.random() < 0.1:
            self._refusal(phase, waiting)

    def _refusal(self, phase: str, waiting: list[int]) -> None:
        """Try a wrong move. The next check of the views shows that it changed nothing."""
        seat = self.dice.randrange(2)
        card = self.dice.choice([*self.held[seat], self.dice.choice(DECK)])
        if phase == "play" and seat in waiting and card in self._fits(seat):
            return
        with suppress(cw.IllegalMove):
            self.game.play(seat, card)
            raise AssertionError(f"seat {seat} was allowed to play {card}")

    def _round_trip(self) -> None:
        record = self.game.to_json()
        restored = cw.Game.from_json(record)
        assert restored.to_json() == record
        assert [restored.view(0), restored.view(1)] == [self.game.view(0), self.game.view(1)]
        assert not self.thorough or restored.events == self.game.events


def check_game(number: int) -> str:
    try:
        return Referee(number).run()
    except Exception as error:
        raise AssertionError(f"Referee({number}).run() fails") from error


@click.command(help=__doc__)
@click.option("--games", default=100_000, show_default=True)
@click.option("--first", default=0, show_default=True, help="The first game's seed.")
@click.option("--workers", type=int, help="[default: one for each core]")
def main(games: int, first: int, workers: int | None) -> None:
    with ProcessPoolExecutor(workers) as pool:
        results = pool.map(check_game, range(first, first + games), chunksize=200)
        endings = Counter(tqdm(results, total=games, unit=" games", disable=None))
    print(f"All {games:,} games agree with the referee. They were won by:")
    for ending, times in endings.most_common():
        print(f"{times:>9,}  {ending}")


if __name__ == "__main__":
    main()
