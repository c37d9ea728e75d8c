"""Hard: makes the move with the best chance of winning the game."""

from cribwidget.analysis.discard import analyze_discard
from cribwidget.analysis.position import Position
from cribwidget.bots.level import Level, Row
from cribwidget.engine.cards import Card
from cribwidget.engine.view import View

# Of the 1,820 holdings behind the opening lead, this many are searched. Later there are fewer.
_HOLDINGS = 500
# A win with this card outranks a later one, and the points that settle other ties.
_AT_ONCE = 1e-6
# The table knows nothing of the starter or the throw, which can settle a choice this close.
_CLOSE = 0.4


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
        position = Position(view, _HOLDINGS)
        worth = self._worth(position)
        return max(legal, key=lambda card: worth[position.slot(card)])

    def _worth(self, position: Position) -> list[float]:
        if _table_will_do(position):
            chances = position.first_card_chances()
        else:
            chances = position.chances() + _AT_ONCE * position.goes_out()
        return [round(chance, 12) for chance in chances.tolist()]


def _table_will_do(position: Position) -> bool:
    """A first card has by far the largest search, the pone's most of all, and seldom needs it."""
    view = position.view
    if len(view.hand) < 4 or position.finish_in_reach():
        return False
    if view.seat != view.dealer:
        return True
    mine, theirs = position.first_card_points()
    *_, second, best = sorted((mine - theirs)[: len({card.rank for card in view.legal})])
    return bool(best - second > _CLOSE)
