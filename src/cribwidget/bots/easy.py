"""Easy: someone in their first week of cribbage."""

from cribwidget.bots.level import Level, Row, splits
from cribwidget.engine.cards import Card
from cribwidget.engine.score import Combo
from cribwidget.engine.scoring import play_score, rank_combos
from cribwidget.engine.view import View

# How often a beginner spots the harder combinations.
_SEES_LONG_FIFTEENS = 0.3
_SEES_PEGGING_RUNS = 0.5


class Easy(Level):
    """Keeps the points that it can see, and pegs those under its nose.

    It never thinks of whose crib it is, of what the starter may bring, of a flush, or of the
    opponent's reply. It often misses a fifteen of three or more cards, and a run in pegging.
    """

    def _discard(self, view: View) -> Row:
        dice = self._dice(view)
        careful = dice.random() < _SEES_LONG_FIFTEENS
        turned = (view.starter,) if view.starter else ()

        def seen(combo: Combo) -> bool:
            return careful or combo.kind != "fifteen" or len(combo.cards) == 2

        def worth(split: tuple[Row, Row]) -> tuple[int, float]:
            combos = rank_combos(split[0] + turned)
            return sum(combo.points for combo in combos if seen(combo)), dice.random()

        return max(splits(view.hand), key=worth)[1]

    def _play(self, view: View) -> Card:
        dice = self._dice(view)
        careful = dice.random() < _SEES_PEGGING_RUNS

        def worth(card: Card) -> tuple[int, float]:
            combos = play_score((*view.pile, card)).combos
            points = sum(combo.points for combo in combos if careful or combo.kind != "run")
            return points, dice.random()

        return max(sorted(view.legal), key=worth)
