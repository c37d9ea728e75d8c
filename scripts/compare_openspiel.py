"""Plays the same random games here and in OpenSpiel, and compares every score.

    pip install open-spiel
    python scripts/compare_openspiel.py --games 5000

OpenSpiel is known to differ twice: it scores a four-card flush in the crib, and it counts the
whole show where the rules stop at 121. Both are tallied. Any other difference is a failure.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import click
import pyspiel
from tqdm import tqdm

import cribwidget as cw
from cribwidget.engine import events as ev
from cribwidget.engine.game import make
from cribwidget.engine.record import Move

ENDLESS = cw.Rules(target=999, four_card_crib_flush=True)


@dataclass
class Choice:
    """A move, with what OpenSpiel allowed and its scores once any passes had followed."""

    move: Move
    options: set[cw.Card]
    scores: tuple[int, ...] = ()


@dataclass
class Transcript:
    dealt: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    def deals(self) -> list[cw.Deal]:
        """OpenSpiel deals seat 0's six, then seat 1's, then the starter. Seat 0 deals first."""
        deals = []
        for number, start in enumerate(range(0, len(self.dealt), 13)):
            cards = self.dealt[start : start + 13]
            sixes = cards[:6], cards[6:12]
            deals.append(cw.Deal(sixes[1 - number % 2], sixes[number % 2], cards[12]))
        return deals


def play_there(dice: Random) -> Transcript:
    state = pyspiel.load_game("cribbage", {"winner_bonus_reward": 0.0}).new_initial_state()
    transcript = Transcript()
    while not state.is_terminal():
        seat, action = state.current_player(), dice.choice(state.legal_actions())
        verb, *cards = state.action_to_string(seat, action).split()
        if verb == "Deal":
            transcript.dealt += cards
        elif verb == "Choose":
            words = (state.action_to_string(seat, each).split() for each in state.legal_actions())
            options = {card for _, *option in words for card in cw.cards(option)}
            transcript.choices.append(Choice(Move(seat, cw.cards(cards)), options))
        state.apply_action(action)
        if transcript.choices:
            transcript.choices[-1].scores = tuple(map(round, state.returns()))
    return transcript


def running_scores(game: cw.Game) -> list[tuple[int, int]]:
    """The scores from the last card laid onwards."""
    scores, trail = [0, 0], list[tuple[int, int]]()
    for event in game.events:
        if isinstance(event, ev.Scoring):
            scores[event.seat] += event.points
        if isinstance(event, ev.Played):
            trail.clear()
        trail.append((scores[0], scores[1]))
    return trail


def compare(transcript: Transcript, tally: Counter[str]) -> None:
    game = cw.Game(ENDLESS, dealer=0, deals=transcript.deals())
    to_121 = cw.Game(cw.Rules(four_card_crib_flush=True), dealer=0, deals=transcript.deals())
    for choice in transcript.choices:
        view = game.view(choice.move.seat)
        allowed = set(view.hand if view.phase == "discard" else view.legal)
        if allowed != choice.options:
            sys.exit(f"OpenSpiel allows {sorted(choice.options)} in {view}\n{game.to_json()}")
        make(game, choice.move)
        # OpenSpiel's last move ends its game before a go or a show that ours runs on into.
        reached = running_scores(game) if choice is transcript.choices[-1] else [game.scores]
        if choice.scores not in reached:
            sys.exit(f"OpenSpiel has {choice.scores} and we {game.scores}\n{game.to_json()}")
        if to_121.winner is None:
            make(to_121, choice.move)
    for event in game.events:
        if isinstance(event, ev.Played):
            tally["cards pegged"] += 1
        elif isinstance(event, ev.Shown):
            tally["hands and cribs counted"] += 1
            if event.crib and event.score.starter:
                standard = cw.score_hand(event.score.cards, event.score.starter, crib=True)
                tally["four-card crib flushes (known)"] += standard.total != event.points
    final = transcript.choices[-1].scores
    ahead = to_121.winner is not None and final[to_121.winner] > min(final)
    tally["games in which the first to 121 did not finish ahead (known)"] += not ahead


@click.command(help=__doc__)
@click.option("--games", default=5000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(games: int, seed: int) -> None:
    dice, tally = Random(seed), Counter[str]()
    for _ in tqdm(range(games), unit=" games", disable=None):
        compare(play_there(dice), tally)
    print(f"Legal moves and scores agree after every move of {games:,} games.")
    for what, times in tally.items():
        print(f"{times:>9,}  {what}")


if __name__ == "__main__":
    main()
