"""What the built-in bots share: a seed, a checked view, and the ways to split six cards."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import combinations
from random import Random

from cribwidget.engine.cards import Card
from cribwidget.engine.deal import check_seed
from cribwidget.engine.moves import check_view
from cribwidget.engine.view import View

Row = tuple[Card, ...]


class Level(ABC):
    """A bot whose move depends on its seed and the view alone, so a resumed match plays on."""

    def __init__(self, *, seed: int | None = None) -> None:
        self.seed = check_seed(seed)
        self.name = type(self).__name__

    def discard(self, view: View) -> Row:
        """Two cards for the crib."""
        return self._discard(check_view(view, "discard"))

    def play(self, view: View) -> Card:
        """The card to lay."""
        legal = check_view(view, "play").legal
        return legal[0] if len(legal) == 1 else self._play(view)

    def __repr__(self) -> str:
        return f"<{self.name} bot>"

    @abstractmethod
    def _discard(self, view: View) -> Row: ...

    @abstractmethod
    def _play(self, view: View) -> Card: ...

    def _dice(self, view: View) -> Random:
        """Chance for this one decision. Only `.random()` is the same on every Python version."""
        return Random(f"{self.seed} {view.scores} {sorted(view.hand)} {view.played}")


def splits(hand: Row) -> Iterator[tuple[Row, Row]]:
    """The 15 (keep, throw) pairs, each in rank order."""
    six = sorted(hand)
    # Complements come in opposite orders.
    return zip(reversed(list(combinations(six, 4))), combinations(six, 2), strict=True)


def ranks(*cards: Card | None) -> tuple[int, ...]:
    """Sorted, as `rank_points` takes them. A starter that is not yet turned is left out."""
    return tuple(sorted([card.rank for card in cards if card]))


def can_reply(view: View) -> int:
    """How many cards the opponent holds, or 0 once they have said Go in this count."""
    if view.pile and view.played[-1][0] == view.seat:
        return 0
    return 4 - sum(seat != view.seat for seat, _ in view.played)
