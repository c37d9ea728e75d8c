"""A game, who plays it, and how far each person has watched. Solo and rooms both use this."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from cribwidget import bots
from cribwidget.bots.protocol import BotError, choose
from cribwidget.engine import events as ev
from cribwidget.engine.errors import CardError, IllegalMove
from cribwidget.engine.game import Game, history, make
from cribwidget.engine.notation import CardsLike
from cribwidget.engine.record import Move
from cribwidget.engine.rules import skunk_lines
from cribwidget.table.narrator import Ends
from cribwidget.table.players import Player
from cribwidget.table.scene import BEFORE_COUNTING, Cursor
from cribwidget.table.seat import Seat
from cribwidget.table.voice import Voice


class Match:
    """Bots answer each move before the call returns, and then `save` is called, if it is set.

    cursors: where each person had got to; by default, the game as it stands.
    ends: stop after the first deal's "pegging" or "show", for practice.

    A match is not thread-safe: its owner (a table, a room) takes one move at a time.
    """

    def __init__(
        self,
        game: Game,
        players: tuple[Player, Player],
        *,
        id: str | None = None,
        cursors: Mapping[int, Cursor] | None = None,
        ends: Ends = None,
    ) -> None:
        self.id = id or secrets.token_hex(8)
        self.game = game
        self.players = players
        self.ends = ends
        self._rules = asdict(game.rules)
        self.save: Callable[[Match], None] | None = None
        self.fault: str | None = None  # what a bot last did wrong
        self._asking = False
        now = Cursor(_deal_number(game), len(history(game)[1]), None)
        self.seats = {
            number: Seat(
                game,
                Voice(number, players[1 - number].name),
                ends,
                (cursors or {}).get(number, now),
            )
            for number, player in enumerate(players)
            if player.bot is None
        }
        for seat in self.seats.values():
            if len(self.seats) == 2:
                seat.skips |= {"go"}  # nobody should wait for another person's click on Go
            if cursors and cursors[seat.number].pause in BEFORE_COUNTING:
                seat.skips -= BEFORE_COUNTING
        self.settle()

    @property
    def over(self) -> bool:
        """No move is left to make, though a player may still have the show to read."""
        return self.game.phase == "over" or bool(self.ends and _deal_number(self.game))

    def discard(self, seat: int, cards: CardsLike) -> None:
        self._check_on()
        self.game.discard(seat, cards)
        self._changed()

    def play(self, seat: int, card: CardsLike) -> None:
        self._check_on()
        self.game.play(seat, card)
        self._changed()

    def advance(self, seat: int) -> None:
        """Say Go, or pass on to the next count of the show."""
        if not self.seats[seat].advance():
            line = self.seats[seat].state()["ask"]["line"]
            raise IllegalMove(f"There is no Go to say and no count to pass. {line}")
        self._changed()

    def hand_over(self, seat: int, player: Player) -> None:
        """Put a computer in a person's place."""
        del self.seats[seat]
        self.players = (self.players[0], player) if seat else (player, self.players[1])
        for other in self.seats.values():
            other.voice.opponent = player.name
            other.skips -= {"go"}
        self._changed()

    def step(self, seat: int) -> str:
        return f"{self.id}:{self.seats[seat].step}"

    def answers(self, seat: int, intent: Mapping[str, Any]) -> bool:
        """Whether an intent is what this seat is being asked for now, and not stale or repeated."""
        asked = self.seats[seat].state()["ask"]["kind"]
        return bool(intent.get("step") == self.step(seat) and intent.get("type") == asked)

    def act(self, seat: int, intent: Mapping[str, Any]) -> bool:
        """Carry out a page's intent. One that is stale or malformed does nothing."""
        if not self.answers(seat, intent):
            return False
        try:
            match intent:
                case {"type": "discard", "cards": [str(), str()] as cards}:
                    self.discard(seat, cards)
                case {"type": "play", "cards": [str(card)]}:
                    self.play(seat, card)
                case {"type": "advance"}:
                    self.advance(seat)
                case _:
                    return False
        except (CardError, IllegalMove):
            return False
        return True

    def state(self, seat: int) -> dict[str, Any]:
        """All that this seat's page is given."""
        shown = self.seats[seat].state()
        return {
            "phase": shown["scene"]["phase"],
            "match": self.id,
            "step": self.step(seat),
            "seat": seat,
            "players": [
                {"name": each.name, "computer": each.bot is not None} for each in self.players
            ],
            "rules": self._rules,
            "skunk_lines": list(skunk_lines(self.game.rules)),
            "fault": self.fault,
            **shown,
        }

    def settle(self) -> None:
        """Let the bots make the moves that they owe, and show people what has happened."""
        if self._asking:  # a bot is looking at its own table
            return
        while (owing := self._owing()) is not None:
            self._move_for(owing)
        for seat in self.seats.values():
            seat.catch_up()

    def _owing(self) -> int | None:
        """The seat of a bot that owes a move."""
        owing = (seat for seat in self.game.waiting if self.players[seat].bot is not None)
        return None if self.over else next(owing, None)

    def _move_for(self, seat: int) -> None:
        view, bot = self.game.view(seat), self.players[seat].bot
        assert bot is not None
        self._asking = True
        try:
            cards = choose(bot, view)
        except BotError as error:
            self._stand_in(seat, str(error))
        except KeyboardInterrupt:
            # Someone's own bot may be in an endless loop, so it must not be asked again at once.
            while not self.players[seat].level and self._owing() == seat:
                self._stand_in(seat, f"{self.players[seat].name} was interrupted.")
            raise
        else:
            make(self.game, Move(seat, cards))
        finally:
            self._asking = False

    def _stand_in(self, seat: int, fault: str) -> None:
        self.fault = f"{fault} Normal made that move in its place."
        make(self.game, Move(seat, choose(bots.bot("normal", seed=0), self.game.view(seat))))

    def _check_on(self) -> None:
        if self.ends and self.over:
            raise IllegalMove("This practice deal is over.")

    def _changed(self) -> None:
        self.settle()
        if self.save:
            self.save(self)


def _deal_number(game: Game) -> int:
    return next(event.number for event in reversed(game.events) if isinstance(event, ev.Dealt))
