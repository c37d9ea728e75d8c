"""The table: one seat of a match, in a notebook."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import traitlets

from cribwidget.coach.advice import Hint
from cribwidget.engine.errors import CribbageError
from cribwidget.engine.game import Game
from cribwidget.engine.notation import CardsLike
from cribwidget.engine.view import View
from cribwidget.pictures.table import table_html, table_text
from cribwidget.table.sitting import Sitting
from cribwidget.table.solo import YOU, Solo
from cribwidget.table.start import StartScreen
from cribwidget.widgets.base import Widget
from cribwidget.widgets.coaching import Coaching
from cribwidget.widgets.counting import Counting
from cribwidget.widgets.lobby import Lobby
from cribwidget.widgets.reviewing import Reviewing
from cribwidget.widgets.saving import Saving


@dataclass(frozen=True)
class Options:
    """`coach` holds the coach's switches that this table sets, whatever the settings say."""

    home: StartScreen = field(default_factory=StartScreen)
    save: bool = True
    coach: Mapping[str, bool] = field(default_factory=dict)
    guided: bool = False


class Table(Widget):
    """A cribbage table. Make one with `cw.play()`; show it as a cell's result.

    Play by clicking, or from Python with `discard`, `play` and `advance`. The read-only traits
    `phase`, `scores` and `winner` say what is now shown, and can be observed and linked.
    """

    _entry = "table/table.js"

    phase = traitlets.Enum(
        ("start", "searching", "lobby", "discard", "play", "show", "over"), "start", read_only=True
    ).tag(sync=True)
    scores = traitlets.Tuple(default_value=(0, 0), read_only=True).tag(sync=True)
    winner = traitlets.Int(None, allow_none=True, read_only=True).tag(sync=True)

    def __init__(self, sitting: Sitting | None = None, options: Options | None = None) -> None:
        self._sitting = Sitting()
        if not (isinstance(sitting, Sitting | None) and isinstance(options, Options | None)):
            raise CribbageError('Make a table with cw.play(), as in cw.play("hard").')
        self._options = options or Options()
        self._coaching = Coaching(self)
        features = Saving(self), Counting(self), self._coaching, Reviewing(self), Lobby(self)
        super().__init__(*features, overrides=self._options.coach)
        self._sit(sitting or self._options.home)

    @property
    def game(self) -> Game | None:
        """The game being played. In a room it is None until the match is over."""
        return self._sitting.game

    @property
    def view(self) -> View | None:
        """All that your seat knows. It may be ahead of what is shown, during a Go or the show."""
        with self._changing():
            return self._sitting.view

    @property
    def code(self) -> str | None:
        """The room's code, if this table is in one."""
        return self._sitting.code

    @property
    def url(self) -> str | None:
        """The room's invite link, if this table is in one."""
        return self._sitting.url

    def discard(self, cards: CardsLike) -> None:
        """Send two cards to the crib, passing over a show that is waiting to be read."""
        with self._changing():
            self._sitting.discard(cards)

    def play(self, card: CardsLike) -> None:
        """Lay a card, passing over a Go that is waiting to be said."""
        with self._changing():
            self._sitting.play(card)

    def advance(self) -> None:
        """Press the main button: say Go, or move on to the next count of the show."""
        with self._changing():
            self._sitting.advance()

    def hint(self) -> Hint:
        """The coach's move for you and the reason, which the table also shows."""
        with self._changing():
            return self._coaching.hint()

    def ready(self) -> None:
        """In a room's lobby, say that you are ready."""
        with self._changing():
            self._sitting.ready()

    def start(self) -> None:
        """As a room's host, start the match. An open seat goes to the computer."""
        with self._changing():
            self._sitting.start()

    def to_lobby(self) -> None:
        """After a room's match, go back to its lobby."""
        with self._changing():
            self._sitting.to_lobby()

    def close(self) -> None:
        """Leave the room, if there is one, and close the widget."""
        self._sitting.close()
        super().close()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with super()._changing():
            self._sitting.catch_up()
            yield

    def _sit(self, sitting: Sitting) -> None:
        """Turn to another match, a room or the start screen."""
        with self._changing():
            self._sitting.close()
            self._sitting = sitting
            for feature in self._features:
                feature.seated()

    def _act(self, intent: Mapping[str, Any]) -> bool:
        sitting, home = self._sitting, self._options.home
        if sitting is home and (begun := home.begin(intent)):
            self._sit(begun)
        elif isinstance(sitting, Solo) and intent.get("step") == sitting.match.step(YOU):
            if intent["type"] == "menu":
                self._sit(home)
            elif intent["type"] == "again" and sitting.match.answers(YOU, intent):
                self._sit(Solo(sitting.following(sitting.match), sitting.following))
            else:
                return sitting.act(intent)
        else:
            return sitting.act(intent)
        return True

    def _state(self) -> dict[str, Any]:
        return self._sitting.state()

    def _derived(self, state: dict[str, Any]) -> dict[str, Any]:
        scene = state.get("scene") or {}
        return {
            "phase": state["phase"],
            "scores": tuple(scene.get("scores", (0, 0))),
            "winner": (scene.get("result") or {}).get("winner"),
        }

    def _picture(self) -> tuple[str, str]:
        self._refresh()  # a script may have moved through `game`
        return table_text(self.state), table_html(self.state)
