"""The game: checks each move, then runs on by itself to the next decision."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Self

from cribwidget.engine import events as ev
from cribwidget.engine import record
from cribwidget.engine.cards import JACK, Card, count_of
from cribwidget.engine.deal import Deal, check_seed, seeded_cuts, seeded_deal
from cribwidget.engine.errors import CribbageError, IllegalMove, RecordError, quoted, whole_number
from cribwidget.engine.notation import CardsLike, exactly
from cribwidget.engine.record import Move, Setup, cut_winner
from cribwidget.engine.rules import (
    MAX_COUNT,
    STANDARD,
    Rules,
    check_rules,
    check_scores,
    skunk_lines,
)
from cribwidget.engine.score import Score
from cribwidget.engine.scoring import nobs, play_score, show_score
from cribwidget.engine.view import Phase, View


class _GameOver(Exception):
    """The first to reach the target wins at once, whatever was still to be counted."""


class Game:
    """A game of cribbage between seats 0 and 1.

    >>> game = Game(seed=7, dealer=0)
    >>> game.discard(1, game.view(1).hand[:2])
    >>> game.waiting
    (0,)

    seed: fixes every deal; without one, the deals come from the system's randomness.
    dealer: who deals first; without one, the seats cut for it.
    scores: where the two seats start. deals: scripted `Deal`s, which come before the seed's.

    A refused move raises `IllegalMove` or `CardError`, and changes nothing.
    """

    def __init__(
        self,
        rules: Rules = STANDARD,
        seed: int | None = None,
        dealer: int | None = None,
        scores: tuple[int, int] = (0, 0),
        deals: Iterable[Deal] = (),
    ) -> None:
        rules, seed = check_rules(rules), check_seed(seed)
        cuts = seeded_cuts(seed) if dealer is None else ()
        first = whole_number(cut_winner(cuts[-1]) if cuts else dealer, "dealer", 0, 1)
        self._begin(Setup(rules, seed, first, cuts, check_scores(scores, rules), _script(deals)))

    @property
    def rules(self) -> Rules:
        return self._setup.rules

    @property
    def phase(self) -> Phase:
        """One of "discard", "play" and "over"."""
        if self._winner is not None:
            return "over"
        return "play" if all(self._thrown) else "discard"

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that owe a move."""
        if self.phase == "discard":
            return tuple(seat for seat in (0, 1) if not self._thrown[seat])
        return (self._turn,) if self.phase == "play" else ()

    @property
    def scores(self) -> tuple[int, int]:
        return self._scores[0], self._scores[1]

    @property
    def winner(self) -> int | None:
        return self._winner

    @property
    def dealer(self) -> int:
        """The dealer of the current deal."""
        return (self._setup.dealer + self._number) % 2

    @property
    def events(self) -> tuple[ev.Event, ...]:
        """All that has happened, hidden cards included."""
        return tuple(self._events)

    def view(self, seat: int) -> View:
        """All that `seat` knows now."""
        seat = whole_number(seat, "seat", 0, 1)
        phase, waiting = self.phase, self.waiting
        return View(
            seat=seat,
            dealer=self.dealer,
            phase=phase,
            waiting=waiting,
            winner=self._winner,
            rules=self.rules,
            scores=self.scores,
            hand=self._held[seat],
            discards=self._thrown[seat],
            starter=self._starter,
            count=count_of(self._pile),
            pile=self._pile,
            played=self._played,
            legal=self._playable(seat) if phase == "play" and seat in waiting else (),
        )

    def discard(self, seat: int, cards: CardsLike) -> None:
        """Put two of `seat`'s cards in the crib."""
        seat = self._check_turn(seat, "discard")
        thrown = self._own(seat, exactly(2, cards, "A discard"))
        self._take(seat, thrown)
        self._thrown[seat] = thrown
        self._events.append(ev.Discarded(seat, thrown))
        if all(self._thrown) and not self.rules.starter_before_discard:
            with suppress(_GameOver):
                self._turn_starter()

    def play(self, seat: int, card: CardsLike) -> None:
        """Lay one of `seat`'s cards."""
        seat = self._check_turn(seat, "play")
        (laid,) = self._own(seat, exactly(1, card, "A play"))
        count = count_of(self._pile) + laid.value
        if count > MAX_COUNT:
            raise IllegalMove(f"{laid} would make the count {count}, and it may not pass 31.")
        self._take(seat, (laid,))
        self._pile += (laid,)
        self._played += ((seat, laid),)
        with suppress(_GameOver):
            self._peg(ev.Played(seat, laid, count, play_score(self._pile)))
            self._after_card(seat, count)

    def to_json(self) -> str:
        """A record of the game so far. It holds the hidden cards too."""
        return record.dumps(record.write(*history(self)))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Restore a game by replaying its record through the rules, or raise `RecordError`."""
        return cls._replay(*record.loads(text))

    def __repr__(self) -> str:
        first, second = self._scores
        now = self.phase if self._winner is None else f"won by seat {self._winner}"
        return f"<Game to {self.rules.target}: {first}–{second}, deal {self._number + 1}, {now}>"

    # The course of a game, in order.

    def _begin(self, setup: Setup) -> None:
        self._setup = setup
        self._deals = list(setup.deals)
        self._moves: list[Move] = []
        self._events: list[ev.Event] = [ev.Cut(cut, cut_winner(cut)) for cut in setup.cuts]
        self._scores = list(setup.scores)
        self._winner: int | None = None
        with suppress(_GameOver):
            self._deal(0)

    def _deal(self, number: int) -> None:
        self._number = number
        if number == len(self._deals):
            self._deals.append(seeded_deal(self._setup.seed, number))
        deal = self._deals[number]
        hands = (deal.pone, deal.dealer) if self.dealer else (deal.dealer, deal.pone)
        self._held = list(hands)
        self._thrown: list[tuple[Card, ...]] = [(), ()]
        self._starter: Card | None = None
        self._pile: tuple[Card, ...] = ()
        self._played: tuple[tuple[int, Card], ...] = ()
        self._turn = 1 - self.dealer
        self._go_said = False
        self._events.append(ev.Dealt(number, self.dealer, hands))
        if self.rules.starter_before_discard:
            self._turn_starter()

    def _turn_starter(self) -> None:
        self._starter = self._deals[self._number].starter
        self._events.append(ev.StarterTurned(self._starter))
        if self._starter.rank == JACK and self.rules.heels:
            self._peg(ev.Heels(self.dealer, self.rules.heels))

    def _after_card(self, seat: int, count: int) -> None:
        other = 1 - seat
        if self._playable(other):
            self._turn = other
            return
        final = not any(self._held)
        if count < MAX_COUNT:
            if self._held[other] and not self._go_said:
                self._go_said = True
                self._events.append(ev.Go(other))
            if self._playable(seat):
                return
            self._peg(ev.LastCard(seat, self.rules.go_point, final))
        if final:
            self._show()
            self._deal(self._number + 1)
            return
        self._pile, self._go_said = (), False
        self._turn = other if self._held[other] else seat
        self._events.append(ev.Reset(self._turn))

    def _show(self) -> None:
        deal, dealer = self._deals[self._number], self.dealer
        for seat, six in ((1 - dealer, deal.pone), (dealer, deal.dealer)):
            kept = tuple(card for card in six if card not in self._thrown[seat])
            score = show_score(kept, deal.starter, False, self.rules)
            if seat == dealer and self.rules.nobs == "dealer_dealt":
                jack = nobs(six, deal.starter)
                score = Score(kept, deal.starter, score.total + len(jack), (*score.combos, *jack))
            self._peg(ev.Shown(seat, False, score))
        crib = tuple(sorted(self._thrown[0] + self._thrown[1]))
        self._peg(ev.Shown(dealer, True, show_score(crib, deal.starter, True, self.rules)))

    def _peg(self, event: ev.Scoring) -> None:
        self._events.append(event)
        seat, target = event.seat, self.rules.target
        self._scores[seat] = min(target, self._scores[seat] + event.points)
        if self._scores[seat] == target:
            self._winner = seat
            loser = self._scores[1 - seat]
            self._events.append(ev.Won(seat, sum(loser <= at for at in skunk_lines(self.rules))))
            raise _GameOver

    # Checking and taking a move.

    def _playable(self, seat: int) -> tuple[Card, ...]:
        room = MAX_COUNT - count_of(self._pile)
        return tuple(card for card in self._held[seat] if card.value <= room)

    def _check_turn(self, seat: int, phase: Phase) -> int:
        try:
            seat = whole_number(seat, "seat", 0, 1)
        except CribbageError as error:
            raise IllegalMove(str(error)) from None
        if self.phase == "over":
            raise IllegalMove(f"The game is over: seat {self._winner} has won.")
        if phase == "discard" and self._thrown[seat]:
            raise IllegalMove(f"Seat {seat} has already discarded in this deal.")
        if phase != self.phase:
            raise IllegalMove("No card can be played until both players have discarded.")
        if seat not in self.waiting:
            raise IllegalMove(f"It is seat {self._turn}'s turn, not seat {seat}'s.")
        return seat

    def _own(self, seat: int, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        for card in cards:
            if card not in self._held[seat]:
                raise IllegalMove(f"{card} is not in seat {seat}'s hand.")
        return tuple(card for card in self._held[seat] if card in cards)

    def _take(self, seat: int, cards: tuple[Card, ...]) -> None:
        self._held[seat] = tuple(card for card in self._held[seat] if card not in cards)
        self._moves.append(Move(seat, cards))

    @classmethod
    def _replay(cls, setup: Setup, moves: Iterable[Move]) -> Self:
        game = cls.__new__(cls)
        game._begin(setup)
        for number, move in enumerate(moves, 1):
            try:
                make(game, move)
            except CribbageError as error:
                raise RecordError(f"The record is damaged at move {number}: {error}") from error
        return game


def _script(deals: object) -> tuple[Deal, ...]:
    script = tuple(deals) if isinstance(deals, Iterable) else (deals,)
    for deal in script:
        if not isinstance(deal, Deal):
            raise CribbageError(f"deals must be a list of cw.Deal(...), not {quoted(deals)}.")
    return script


def make(game: Game, move: Move) -> None:
    """Make a move of either kind."""
    (game.discard if len(move.cards) == 2 else game.play)(*move)


def history(game: Game) -> tuple[Setup, tuple[Move, ...]]:
    """What a game started from, with every deal so far as its script, and the moves made."""
    return replace(game._setup, deals=tuple(game._deals)), tuple(game._moves)


def replay(setup: Setup, moves: Iterable[Move] = ()) -> Game:
    """The inverse of `history`; give fewer moves for an earlier position."""
    return Game._replay(setup, moves)
