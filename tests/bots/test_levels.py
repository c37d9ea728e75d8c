import os
import subprocess
import sys
from itertools import combinations
from statistics import mean

import pytest

import cribwidget as cw
from cribwidget.bots.easy import Easy
from cribwidget.bots.normal import Normal
from cribwidget.bots.protocol import bot_name
from cribwidget.bots.textbook import Textbook, _mean_best_reply, _mean_crib
from cribwidget.engine.cards import DECK
from scripts.stress import count_play, pips
from tests.engine.positions import DEALER, PONE, dealt, pegging, play_out

KINDS = [Easy, Normal, Textbook]
BOTH_SETS = pytest.mark.parametrize("rules", [cw.STANDARD, cw.HOUSE], ids=["standard", "house"])


def throws(kind, six, seat, starter=None, rules=cw.STANDARD):
    """Every discard that a bot of this kind makes from these cards, over some seeds."""
    hands = (six, "") if seat == PONE else ("", six)
    view = dealt(*hands, starter, rules).view(seat)
    return {" ".join(map(str, kind(seed=seed).discard(view))) for seed in range(12)}


def plays(kind, pone, dealer, order=""):
    game = pegging(pone, dealer, order=order)
    return {str(kind(seed=seed).play(game.view(game.waiting[0]))) for seed in range(12)}


@pytest.mark.parametrize(
    ("level", "name"), [("easy", "Easy"), ("NORMAL", "Normal"), ("Hard", "Hard")]
)
def test_a_level_by_name(level, name):
    assert bot_name(cw.bot(level)) == name


@pytest.mark.parametrize("level", ["expert", "", None, 2, ["easy"]])
def test_an_unknown_level_lists_the_levels(level):
    with pytest.raises(cw.CribbageError, match=r"easy.*normal.*hard"):
        cw.bot(level)


@BOTH_SETS
@pytest.mark.parametrize("kind", KINDS)
def test_moves_are_legal_and_depend_on_the_seed_and_view_alone(kind, rules):
    game, veteran = cw.Game(rules, seed=4), kind(seed=9)
    while game.waiting:
        view = game.view(game.waiting[0])
        move = getattr(veteran, view.phase)(view)
        assert move == getattr(kind(seed=9), view.phase)(view)
        getattr(game, view.phase)(view.seat, move)
    assert max(game.scores) == 121


def test_another_process_plays_the_same_without_numpy_or_jupyter():
    script = (
        "import sys, cribwidget as cw; print(cw.duel('easy', 'normal', 4).points);"
        "assert not {'numpy', 'IPython', 'traitlets'} & set(sys.modules)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(cw.duel("easy", "normal", 4).points)


@pytest.mark.parametrize("kind", KINDS)
def test_a_view_with_no_move_to_make_is_refused(kind):
    bot, game = kind(), pegging("KS QH 9D 8C", "TH 7S 6D 5C")
    for ask, view, named in [
        (bot.play, game.view(DEALER), "seat 1's turn"),
        (bot.discard, game.view(PONE), "already discarded"),
        (bot.play, cw.Game().view(0), "until both"),
        (bot.discard, play_out(cw.Game(seed=1)).view(0), "over"),
        (bot.play, game, r"game\.view"),
    ]:
        with pytest.raises(cw.CribbageError, match=named):
            ask(view)


@pytest.mark.parametrize("kind", KINDS)
def test_every_level_keeps_plain_points_and_takes_a_fifteen(kind):
    assert throws(kind, "5H 5C JS JD 2H 9C", PONE) == {"2H 9C"}
    assert plays(kind, "KS QH 9D 8C", "5H 7S 6D 2C", "KS") == {"5H"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_known_starter_is_used(kind):
    six = "2H 2C 9S 9D KH KC"
    assert not any("9" in throw for throw in throws(kind, six, PONE, "6S", cw.HOUSE))
    assert not any("K" in throw for throw in throws(kind, six, PONE, "5S", cw.HOUSE))


def test_easy_makes_a_beginners_mistakes():
    six = "5H 5C 7S 7D 8H 8C"
    assert throws(Easy, six, PONE) == throws(Easy, six, DEALER) == {"5C 5H"}
    assert "5C" in plays(Easy, "5C 4H KD 8C", "TH 7S 6D 2C")
    assert plays(Easy, "7S QH 9D KC", "9H 8S KD QC", "7S 8S") > {"9D"}, "it can miss a run"


@pytest.mark.parametrize("kind", [Normal, Textbook])
def test_sound_players_mind_the_crib_and_the_reply(kind):
    assert throws(kind, "5H KC AS AD 7H 7C", DEALER) == {"5H KC"}
    assert "5H KC" not in throws(kind, "5H KC 2S 2D 9H 9C", PONE)
    assert plays(kind, "5C 4H KD 8C", "TH 7S 6D 2C") == {"4H"}
    assert plays(kind, "7S QH 9D KC", "9H 8S KD QC", "7S 8S") == {"9D"}
    assert plays(kind, "AS QH 9D KC", "4H 8S KD QC", "AS").isdisjoint({"4H"}), "not to five"


def test_textbooks_discard_is_the_best_by_direct_counting():
    for seed in range(6):
        view = cw.Game(cw.Rules(starter_before_discard=seed % 2 == 1), seed, 0).view(seed % 3 % 2)
        starters = [view.starter] if view.starter else [c for c in DECK if c not in view.hand]
        worth = {}
        for throw in combinations(view.hand, 2):
            keep = [card for card in view.hand if card not in throw]
            known = sorted(card.rank for card in (*throw, view.starter) if card)
            crib = _mean_crib(tuple(known)) + mean(
                cw.Card(11, starter.suit) in throw for starter in starters
            )
            hand = mean(cw.score_hand(keep, starter).total for starter in starters)
            worth[throw] = hand + (crib if view.seat == view.dealer else -crib)
        assert worth[Textbook().discard(view)] == pytest.approx(max(worth.values()))


def test_textbooks_odds_match_enumeration():
    rest = [card.rank for card in DECK if str(card) not in ("5H", "5C", "KD")]
    cribs = ([cw.Card(rank, "") for rank in (5, 5, *two)] for two in combinations(rest, 2))
    assert _mean_crib((5, 5, 13)) == pytest.approx(mean(cw.score_hand(c, "K").total for c in cribs))

    pile, unseen = cw.cards("9H 6S 7D"), {1: 4, 5: 3, 7: 2, 8: 4, 9: 3, 13: 4}
    cards = [cw.Card(rank, "") for rank, copies in unseen.items() for _ in range(copies)]
    replies = [count_play([*pile, card]) if pips([*pile, card]) <= 31 else 0 for card in cards]
    expected = mean(map(max, combinations(replies, 3)))
    assert _mean_best_reply(pile, unseen, 3) == pytest.approx(expected)


def test_normal_is_clearly_stronger_than_easy():
    assert cw.duel("normal", "easy", games=200).interval[0] > 0.6
