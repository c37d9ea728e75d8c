"""What one finished match adds to your record."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from cribwidget.engine import events as ev
from cribwidget.engine.game import Game

SOURCES = ("hand", "crib", "pegging")


class Sums(NamedTuple):
    """Enough of some scores to give their mean and its error."""

    n: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, scores: list[int]) -> "Sums":
        return cls(len(scores), sum(scores), sum(score * score for score in scores))

    @classmethod
    def pooled(cls, parts: Iterable["Sums"]) -> "Sums":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def mean(self) -> float | None:
        return self.total / self.n if self.n else None

    @property
    def margin(self) -> float | None:
        """Half the width of the mean's 95% interval, by the normal approximation."""
        if self.n < 2:
            return None
        variance = max(0.0, self.squares - self.total**2 / self.n) / (self.n - 1)
        return 1.96 * sqrt(variance / self.n)


@dataclass(frozen=True)
class Result:
    """`points` has each source's sums, by seat. `cost` is None until the match is reviewed."""

    level: str
    winner: int
    skunks: int
    points: dict[str, tuple[Sums, Sums]]
    cost: float | None = None


def result(game: Game, level: str) -> Result:
    """Hands and cribs count when they were shown, and pegging (with heels) when it was finished."""
    scored: dict[str, tuple[list[int], list[int]]] = {source: ([], []) for source in SOURCES}
    pegged: list[int] | None = None
    for event in game.events:
        if isinstance(event, ev.Dealt):
            pegged = [0, 0]
        elif isinstance(event, ev.Shown):
            scored[ev.source(event)][event.seat].append(event.points)
            for seat, points in enumerate(pegged or ()):
                scored["pegging"][seat].append(points)
            pegged = None
        elif isinstance(event, ev.Scoring) and pegged:
            pegged[event.seat] += event.points
    end = game.events[-1]
    assert isinstance(end, ev.Won)
    sums = {source: (Sums.of(first), Sums.of(second)) for source, (first, second) in scored.items()}
    return Result(level, end.seat, end.skunks, sums)
