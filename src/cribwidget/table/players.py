"""Who sits in a seat: a person, one of the computer's levels, or someone's own bot."""

import hashlib
from dataclasses import dataclass

from cribwidget import bots
from cribwidget.bots.protocol import Bot, bot_name, check_bot
from cribwidget.engine.game import Game, history


@dataclass(frozen=True)
class Player:
    """A person has no `bot`. Only the computer's own levels have a `level`."""

    name: str
    bot: Bot | None = None
    level: str | None = None


def computer(bot: str | Bot, game: Game) -> Player:
    """A level or a bot, to play in this game."""
    if not isinstance(bot, str):
        return Player(bot_name(check_bot(bot)), bot)
    # Repeatable for one game, yet telling the bot nothing of the deals.
    made = bots.bot(bot, seed=derived_seed(history(game)[0].seed, "bot") % 2**32)
    return Player(bot_name(made), made, bots.check_level(bot))


def derived_seed(seed: int, purpose: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{purpose} {seed}".encode()).digest()[:16])
