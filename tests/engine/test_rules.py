"""Each house rule alone, beside the standard game on the same cards."""

import pytest

import cribwidget as cw
from cribwidget.engine import events as ev
from tests.engine.positions import DEALER, PONE, dealt, happened, pegging, play_out

PONES, DEALERS = "KS QH 9D 8C", "TH 7S 6D 5C"


def show(pone, dealer, starter, rules):
    """The points in the pone's hand, the dealer's and the crib."""
    game = play_out(pegging(pone, dealer, starter, rules=rules), moves=8)
    return [event.points for event in happened(game, ev.Shown)]


def test_the_two_sets():
    assert cw.Rules(121, False, 2, 1, False, "any_hand") == cw.STANDARD
    assert cw.Rules(121, True, 1, 0, True, "dealer_dealt") == cw.HOUSE


def test_the_starter_before_the_discard():
    early = cw.Rules(starter_before_discard=True)
    assert dealt(PONES, DEALERS, "JC").view(PONE).starter is None
    game = dealt(PONES, DEALERS, "JC", rules=early)
    assert (game.phase, game.scores) == ("discard", (2, 0))
    assert str(game.view(PONE).starter) == str(game.view(DEALER).starter) == "JC"
    assert pegging(PONES, DEALERS, "JC", rules=early).scores == (2, 0), "heels counts once"


def test_early_heels_can_win_before_anyone_moves():
    game = dealt(PONES, DEALERS, "JC", rules=cw.HOUSE, scores=(120, 0))
    assert (game.winner, game.waiting) == (DEALER, ())
    assert cw.Game.from_json(game.to_json()).winner == DEALER


@pytest.mark.parametrize("heels", [0, 1, 2])
def test_heels(heels):
    assert pegging(PONES, DEALERS, "JC", rules=cw.Rules(heels=heels)).scores == (heels, 0)


@pytest.mark.parametrize("go_point", [0, 1])
def test_the_go_point(go_point):
    rules = cw.Rules(go_point=go_point)
    to_31 = pegging("KS QH 8C 9D", "TH AS 4D TD", order="KS TH QH AS", rules=rules)
    assert to_31.scores == (2, 0)
    game = pegging(PONES, DEALERS, order="KS TH QH 7S 9D 5C 8C 6D", rules=rules)
    assert [event.points for event in happened(game, ev.LastCard)] == [go_point] * 3


@pytest.mark.parametrize(("starter", "standard", "house"), [("KD", 0, 4), ("KH", 5, 5)])
def test_the_four_card_crib_flush(starter, standard, house):
    hands = f"{PONES} 2H 4H", f"{DEALERS} 6H 8H"
    assert show(*hands, starter, cw.STANDARD)[2] == standard
    assert show(*hands, starter, cw.Rules(four_card_crib_flush=True))[2] == house


@pytest.mark.parametrize(
    ("pone", "dealer", "standard", "house"),
    [
        ("JH 2S 6D 8C 2C 6C", "TD 2D 6S 8S 8D TC", [1, 0, 0], [0, 0, 0]),
        ("TD 2S 6D 8C JH 6C", "TS 2D 6S 8S 8D 2C", [0, 0, 1], [0, 0, 0]),
        ("TD 2S 6D 8C 2C 6C", "JH 2D 6S 8S 8D TC", [0, 1, 0], [0, 1, 0]),
        ("TD 2S 6D 8C 2C 6C", "TS 2D 6S 8S 8D JH", [0, 0, 1], [0, 1, 0]),
        ("TD 2S 6D 8C 2C 6C", "TS 2D 6S 8S 8D JC", [0, 0, 0], [0, 0, 0]),
    ],
    ids=["pone keeps", "pone throws", "dealer keeps", "dealer throws", "another jack"],
)
def test_nobs(pone, dealer, standard, house):
    assert show(pone, dealer, "KH", cw.STANDARD) == standard
    assert show(pone, dealer, "KH", cw.Rules(nobs="dealer_dealt")) == house


def test_house_nobs_is_for_a_game_to_add():
    assert cw.score_hand("5H 5C 5S JD", "5D", rules=cw.HOUSE).total == 28


@pytest.mark.parametrize("target", [1, 61, 999])
def test_any_target(target):
    game = play_out(cw.Game(cw.Rules(target=target), seed=3))
    assert game.scores[game.winner] == target > game.scores[1 - game.winner]
    assert cw.Game.from_json(game.to_json()).scores == game.scores


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("target", value) for value in (0, 1000, 61.0, "61", True, None)),
        *(("heels", -1), ("heels", 3), ("go_point", 2), ("go_point", True)),
        *(("starter_before_discard", "yes"), ("four_card_crib_flush", 1)),
        *(("nobs", "nibs"), ("nobs", ["any_hand"])),
    ],
)
def test_nonsense_is_named(name, value):
    with pytest.raises(cw.CribbageError, match=name):
        cw.Rules(**{name: value})
