"""`cw.review`: a plain result in a script, which becomes a widget only when a notebook shows it."""

from typing import Any

from cribwidget.coach import review as coach
from cribwidget.engine.game import Game


class Review(coach.Review):
    __doc__ = coach.Review.__doc__

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from cribwidget.widgets.reviewing import ReviewWidget

        return ReviewWidget(self)._repr_mimebundle_(**kwargs)


def review(game: Game, seat: int = 0) -> Review:
    """Look back on a game: what each of `seat`'s decisions cost, and how much was luck.

    Each of `.decisions` has `.kind` ("discard" or "play"), `.chosen`, `.best`, `.cost` (points),
    `.win_cost` and `.reason`, and is judged only by what the seat could see at the time. A card
    that was forced is no decision. `.mistakes` has the worst, and `.other_seat()` is a new game
    of the same deals. An unfinished game's review shows nothing that is still hidden.

    In a notebook it shows a graph of the winning chance, and offers the mistakes again as drills.
    """
    return Review(**vars(coach.review(game, seat)))
