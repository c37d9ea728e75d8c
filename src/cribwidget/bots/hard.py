"""Hard: makes the move with the best chance of winning the game."""

from cribwidget.analysis.discard import analyze_discard
from cribwidget.analysis.position import Position
from cribwidget.bots.level import Level, Row
from cribwidget.engine.cards import Card
from cribwidget.engine.view import View


class Hard(Level):
    """Plays for the win, by the numbers of `analyze_discard` and `analyze_play`.

    It leaves nothing to chance, so the seed does not change its moves.
    """

    def _discard(self, view: View) -> Row:
        scores = (view.scores[view.seat], view.scores[1 - view.seat])
        my_crib = view.dealer == view.seat
        return analyze_discard(view.hand, my_crib, scores, view.starter, view.rules)[0].discard

    def _play(self, view: View) -> Card:
        legal = sorted(view.legal)
        if legal[0].rank == legal[-1].rank:
            return legal[0]
        position = Position(view)
        worth = self._worth(position)
        return max(legal, key=lambda card: worth[position.slot(card)])

    def _worth(self, position: Position) -> list[float]:
        # The first card has by far the largest search, and needs it only near the finish.
        quick = len(position.view.hand) == 4 and not position.finish_in_reach()
        chances = position.first_card_chances() if quick else position.chances()
        return [round(chance, 12) for chance in chances.tolist()]
