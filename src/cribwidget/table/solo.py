"""One person, in seat 0, against the computer on this device."""

from collections.abc import Callable, Mapping
from typing import Any

from cribwidget import bots
from cribwidget.bots.protocol import Bot, choose
from cribwidget.engine.game import Game, history
from cribwidget.engine.notation import CardsLike
from cribwidget.engine.view import View
from cribwidget.table.match import Match
from cribwidget.table.narrator import Ends
from cribwidget.table.players import Player, computer, derived_seed
from cribwidget.table.sitting import Sitting

YOU = 0


def solo_match(game: Game, bot: str | Bot, ends: Ends = None) -> Match:
    opponent = computer(bot, game)
    if ends == "pegging" and game.phase == "discard" and YOU in game.waiting:
        game.discard(YOU, choose(bots.bot("normal", seed=0), game.view(YOU)))
    return Match(game, (Player("You"), opponent), ends=ends)


def next_game(game: Game, *, seed: int | None = None) -> Game:
    """A rematch: the same rules, and the loser deals first."""
    return Game(game.rules, seed, dealer=None if game.winner is None else 1 - game.winner)


def rematch(match: Match, *, seeded: bool = False) -> Match:
    """Play the same opponent again. After a seeded game the next is repeatable too."""
    seed = derived_seed(history(match.game)[0].seed, "rematch") if seeded else None
    opponent = match.players[1 - YOU]
    assert opponent.bot is not None
    return solo_match(next_game(match.game, seed=seed), opponent.level or opponent.bot)


class Solo(Sitting):
    """`following` makes the match that Play again begins."""

    def __init__(self, match: Match, following: Callable[[Match], Match] = rematch) -> None:
        self.match = match
        self.following = following

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def view(self) -> View:
        return self.game.view(YOU)

    def catch_up(self) -> None:
        self.match.settle()

    def state(self) -> dict[str, Any]:
        self.catch_up()
        state = {**self.match.state(YOU), "solo": True, "practice": self.match.ends}
        if self.match.ends and state["ask"]["kind"] == "again":
            state["ask"]["button"] = "Next deal"
        return state

    def act(self, intent: Mapping[str, Any]) -> bool:
        return self.match.act(YOU, intent)

    def discard(self, cards: CardsLike) -> None:
        self.match.discard(YOU, cards)

    def play(self, card: CardsLike) -> None:
        self.match.play(YOU, card)

    def advance(self) -> None:
        self.match.advance(YOU)
