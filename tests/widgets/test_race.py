import json

import pytest

import cribwidget as cw
from tests.course import by_hand
from tests.widgets.test_drill import click


def started(bot="easy", **options):
    race = cw.race("fifteens", bot, seed=1, **options)
    race.advance()
    return race


def fifteens(race):
    return [cards for _, cards, _ in by_hand.found_in(list(map(str, race.cards)), ["fifteen"])]


def tick(race):
    click(race, "tick", turn=race.state["race"]["turn"])


def test_whoever_calls_first_pegs():
    race = started()
    number = len(fifteens(race))
    assert "fifteen two" not in json.dumps(race.state)
    tick(race)
    marks = [race.call(cards).correct for cards in fifteens(race)]
    assert marks.count(None) == 1
    assert race.scores == (2 * (number - 1), 2)
    tick(race)
    assert race.state["next"] == "Next hand"
    assert race.state["race"]["seconds"] is None


def test_a_false_call_gives_one_away_and_what_is_left_goes_too():
    race = started()
    assert race.call(race.cards[:1]).correct is None
    assert race.scores == (0, 0)
    assert race.call(race.cards).correct is False
    assert race.scores == (0, 2)
    race.advance()
    assert race.scores == (0, 2 * len(fifteens(race)))


def test_two_views_ticks_count_once_and_no_clock_means_none():
    race = started()
    turn = race.state["race"]["turn"]
    click(race, "tick", turn=turn)
    click(race, "tick", turn=turn)
    click(race, "clock", on=False)
    tick(race)
    assert race.scores == (0, 2)


@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
def test_with_no_clock_a_perfect_counter_wins_but_not_to_nothing(bot):
    race = started(bot, clock=False)
    while race.winner is None:
        for cards in fifteens(race):
            race.call(cards)
        if race.winner is None:
            race.advance()
            race.advance()
    assert (race.winner, race.scores[0]) == (0, 31)
    assert 0 < race.scores[1] < 31
    assert race.state["said"]["headline"].startswith("You win, 31 to")
    race.advance()
    assert (race.scores, race.cards) == ((0, 0), ())


def test_the_computer_can_win():
    race = started(target=4)
    race.advance()
    assert (race.winner, race.scores) == (1, (0, 4))
    assert race.call(fifteens(race)[0]).correct is None


@pytest.mark.parametrize("options", [{"topic": "go"}, {"bot": "x"}, {"target": 0}, {"clock": 1}])
def test_bad_options_are_refused(options):
    with pytest.raises(cw.CribbageError):
        cw.race(**options)


def test_a_call_after_the_end_says_that_the_race_is_over():
    race = started(target=1)
    race.advance()
    verdict = race.call(race.cards[:2])
    assert (verdict.correct, verdict.message, race.scores) == (None, "The race is over.", (0, 1))
