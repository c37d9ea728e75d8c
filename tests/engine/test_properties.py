"""Seeded random games under mixed rules, checked move by move by an independent referee."""

import pytest

from cribwidget.engine import game
from scripts.stress import Referee


def test_views_scores_and_endings_are_as_the_referee_expects():
    endings = {Referee(number).run() for number in range(200)}
    assert endings >= {"a card", "a go", "pone's hand", "dealer's hand", "crib"}


@pytest.mark.parametrize("number", range(1000, 1010))
def test_at_every_step_the_record_round_trips_and_a_wrong_move_changes_nothing(number):
    assert Referee(number, thorough=True).run()


def test_the_referee_notices_a_fault(monkeypatch):
    honest = game.play_score
    monkeypatch.setattr(game, "play_score", lambda pile: honest(pile[-2:]))
    with pytest.raises(AssertionError):
        for number in range(20):
            Referee(number).run()
