"""One person's place at a match: how far they have watched, and what they are asked."""

from collections.abc import Iterator
from typing import Any

from cribwidget.engine import events as ev
from cribwidget.engine.cards import codes
from cribwidget.engine.game import Game, history
from cribwidget.table.narrator import Ends, Narrator
from cribwidget.table.scene import BEFORE_COUNTING, Cursor, Frame, Scene
from cribwidget.table.voice import Voice


class Seat:
    """A cursor into a game's events. It runs on until a pause, or until there is no more to see.

    `skips` names the pauses that this player does not stop at.
    """

    def __init__(self, game: Game, voice: Voice, ends: Ends, start: Cursor | None = None) -> None:
        self.number = voice.seat
        self.voice = voice
        self.skips = BEFORE_COUNTING
        self._game = game
        self._narrator = Narrator(voice, game.rules, history(game)[0].scores, ends)
        self._start = start.order if start else (0, 0, 0)
        self._told = 0
        self._frames: Iterator[Frame] = iter(())
        self._recent: list[Frame] = []  # since this player last acted; the page animates them
        self._last_own_move = 0
        self._next()

    @property
    def cursor(self) -> Cursor:
        return self._recent[-1].cursor

    @property
    def scene(self) -> Scene:
        return self._recent[-1].scene

    @property
    def finished(self) -> bool:
        return self.cursor.pause == "result"

    @property
    def step(self) -> str:
        """Names the decision in front of this player. The opponent's moves leave it alone."""
        deal, move, pause = self.cursor
        return f"{deal}.{move}.{pause}" if pause else str(self._last_own_move)

    @property
    def uncounted(self) -> ev.Shown | None:
        """The player's own hand or crib, while it is laid out but not yet counted."""
        event = self._game.events[self._told - 1]
        waiting = self.cursor.pause in BEFORE_COUNTING
        return event if waiting and isinstance(event, ev.Shown) else None

    def catch_up(self) -> None:
        """Take in what has happened. Pauses before the player's own latest move are passed."""
        moves = history(self._game)[1]
        self._last_own_move = next(
            (n for n in range(len(moves), 0, -1) if moves[n - 1].seat == self.number), 0
        )
        while not self._stops() and self._next():
            pass

    def advance(self) -> bool:
        """Pass the pause that is waiting, if one is."""
        if self.finished or not self.cursor.pause:
            return False
        self._next()
        self.catch_up()
        return True

    def state(self) -> dict[str, Any]:
        return {
            "before": [frame.scene for frame in self._recent[:-1]],
            "scene": self.scene,
            "log": list(self._narrator.log),
            "ask": self._ask(),
        }

    def _waits_at(self, cursor: Cursor) -> bool:
        return cursor.pause is not None and cursor.pause not in self.skips

    def _stops(self) -> bool:
        cursor = self.cursor
        ahead = cursor.order >= self._start and cursor.move >= self._last_own_move
        return self.finished or (ahead and self._waits_at(cursor))

    def _next(self) -> bool:
        frame = next(self._frames, None)
        if frame is None:
            events = self._game.events
            if self._told == len(events):
                return False
            self._frames = self._narrator.tell(events[self._told])
            self._told += 1
            frame = next(self._frames)
        if frame.own_move or (self._recent and self._waits_at(self.cursor)):
            self._recent.clear()
        elif self._recent and self.scene["beat"] == "rest":
            self._recent.pop()  # a prompt that was skipped
        self._recent.append(frame)
        return True

    def _ask(self) -> dict[str, Any]:
        """What the player can do now: the intent, the cards to choose from, and the words."""

        def ask(kind: str, button: str, line: str, cards: list[str]) -> dict[str, Any]:
            return {"kind": kind, "button": button, "line": line, "cards": cards}

        pause, voice = self.cursor.pause, self.voice
        if pause == "result":
            return ask("again", "Play again", self.scene["line"], [])
        if pause:
            return ask("advance", "Go" if pause == "go" else "Continue", self.scene["line"], [])
        view, reason = self._game.view(self.number), self._narrator.reason
        if view.phase == "discard" and self.number in view.waiting:
            crib = voice.whose(view.dealer, first=False)
            dealt = voice.who(view.dealer)
            line = f"{dealt} dealt. Choose two cards for {crib} crib, and keep four."
            return ask("discard", "Send to crib", line, codes(view.hand))
        if view.legal:
            line = f"{reason or f'Your turn. The count is {view.count}.'} Choose a card to play."
            return ask("play", "Choose a card", line, codes(view.legal))
        doing = "discard" if view.phase == "discard" else "play"
        why = f"{reason} " if reason and view.phase == "play" else ""
        return ask("wait", "Waiting", f"{why}Waiting for {voice.opponent} to {doing}.", [])
