import copy
import dataclasses
import itertools

import numpy as np
import pytest

import cribwidget as cw
from cribwidget.engine import events as ev
from tests.engine.positions import DEALER, PONE, dealt, happened, lay, pegging, play_out

PEGGING = {
    "after a go the other player leads": (
        *("KS QH 9D 8C", "TH 7S 6D 5C", "KS TH QH 7S 9D 5C 8C 6D"),
        (2, 1),
    ),
    "thirty-one earns no go as well": (
        *("KS QH 8C 9D", "TH AS 4D TD", "KS TH QH AS 8C 4D 9D TD"),
        (0, 4),
    ),
    "two cards running to thirty-one": (
        *("KS 7D QH 8C", "9H 3C 2S 6D", "KS 9H 7D 3C 2S QH 6D 8C"),
        (1, 2),
    ),
    "a run of one player's cards": (
        *("TS 2D 9D QC", "KH AC 3S 4H", "TS KH 2D AC 3S 4H 9D QC"),
        (1, 8),
    ),
    "a new count forgets the old": (
        *("TS KD 5H 7C", "QH KC 9S 2D", "TS QH KD KC 7C 2D 5H 9S"),
        (2, 1),
    ),
}
# Nothing is pegged but two goes by the pone and the last card by the dealer.
QUIET = PEGGING["after a go the other player leads"][:3]


@pytest.mark.parametrize(("pone", "dealer", "order", "points"), PEGGING.values(), ids=PEGGING)
def test_pegging(pone, dealer, order, points):
    events = happened(pegging(pone, dealer, order=order), ev.Played | ev.LastCard)
    assert points == tuple(sum(e.points for e in events if e.seat == s) for s in (PONE, DEALER))


def test_a_deal_runs_from_discard_to_the_next_deal():
    game = dealt("KS QH 9D 8C 2H 2D", "TH 7S 6D 5C AH AD", "4S")
    assert (game.phase, game.waiting, game.view(PONE).starter) == ("discard", (0, 1), None)
    game.discard(PONE, "2d 2h")
    assert (game.waiting, game.view(PONE).starter) == ((DEALER,), None)
    game.discard(DEALER, "AH AD")
    assert (game.phase, game.waiting, str(game.view(PONE).starter)) == ("play", (PONE,), "4S")
    lay(game, QUIET[2])
    # The dealer has 10-5 and 4-5-6 for four, and a run of four. The crib has two pairs.
    shows = [(event.seat, event.crib, event.points) for event in happened(game, ev.Shown)]
    assert shows == [(PONE, False, 0), (DEALER, False, 8), (DEALER, True, 4)]
    assert (game.scores, game.dealer, game.phase) == ((13, 2), 1, "discard")
    assert game.view(0).played == game.view(0).pile == game.view(0).discards == ()


def test_go_is_said_once_and_a_forced_card_still_waits():
    game = pegging("TS 2D 9D QC", "KH AC 3S 4H", order="TS KH 2D AC 3S")
    assert happened(game, ev.Go) == [ev.Go(PONE)]
    assert (game.waiting, game.view(DEALER).legal) == ((DEALER,), cw.cards("4H"))
    lay(game, "4H")
    assert game.events[-2:] == (ev.LastCard(DEALER, 1, final=False), ev.Reset(PONE))
    lay(game, "9D QC")
    assert happened(game, ev.Go) == [ev.Go(PONE)], "a player with no cards says nothing"


def test_a_player_with_the_only_cards_left_plays_them_all():
    game = pegging("AS AH AD 2C", "KH QC 3S 9H", order="AS KH AH QC AD 3S 2C")
    assert game.events[-1] == ev.Reset(DEALER)
    game = pegging("KS QH AD AC", "9H 8C 7S TH", order="KS 9H QH AD AC 8C 7S TH")
    assert happened(game, ev.LastCard) == [ev.LastCard(DEALER, 1, final=True)]


def test_the_final_card_to_thirty_one_scores_two():
    game = pegging("AS AH 2D 6C", "3S 3H 7D 8C", order="AS 3S AH 3H 2D 7D 6C 8C")
    assert happened(game, ev.Played)[-1].points == 2 + 3  # and a run
    assert happened(game, ev.LastCard) == []


def test_a_win_on_heels():
    game = pegging(*QUIET[:2], "JC", scores=(120, 120))
    assert (game.winner, game.scores, game.phase, game.waiting) == (0, (121, 120), "over", ())
    assert game.events[-2:] == (ev.Heels(DEALER, 2), ev.Won(DEALER, 0))
    assert game.view(PONE).legal == ()


def test_a_win_on_a_go_at_120_all():
    game = pegging(*QUIET[:2], order="KS TH QH", scores=(120, 120))
    assert (game.winner, game.scores) == (PONE, (120, 121))
    assert game.events[-3:-1] == (ev.Go(DEALER), ev.LastCard(PONE, 1, final=False))


def test_the_pone_counts_out_though_the_dealer_holds_more():
    game = pegging("KS KH 9D 7C", "5H 5C 5S JD", "5D", scores=(108, 117))
    lay(game, "9D JD KS 5H 7C 5C KH 5S")  # the pone pegs two goes, and the dealer the last card
    assert (game.winner, game.scores) == (PONE, (109, 121))
    assert [(e.seat, e.points) for e in happened(game, ev.Shown)] == [(PONE, 6)]


def test_the_crib_is_not_counted_once_the_dealer_is_out():
    game = pegging(*QUIET[:2], "4S", QUIET[2], scores=(115, 0))
    assert game.winner == DEALER
    assert [event.crib for event in happened(game, ev.Shown)] == [False, False]


@pytest.mark.parametrize(
    ("target", "loser", "skunks"),
    [(121, 91, 0), (121, 90, 1), (121, 61, 1), (121, 60, 2), (61, 0, 0), (999, 0, 0)],
)
def test_skunks(target, loser, skunks):
    game = pegging(*QUIET[:2], "JC", rules=cw.Rules(target=target), scores=(target - 1, loser))
    assert game.events[-1] == ev.Won(DEALER, skunks)


def test_the_lower_card_deals_and_a_tie_is_cut_again():
    ties, dealers = 0, []
    for seed in range(200):
        game = cw.Game(seed=seed)
        *tied, last = happened(game, ev.Cut)
        assert all(cut.cards[0].rank == cut.cards[1].rank for cut in tied)
        assert last.cards[game.dealer].rank < last.cards[1 - game.dealer].rank
        ties += len(tied)
        dealers.append(game.dealer)
    assert ties and 70 < sum(dealers) < 130


def test_a_view_is_frozen_and_the_same_whatever_is_hidden():
    one = dealt("KS QH 9D 8C 2H 2D", "TH 7S 6D 5C AH AD", "4S")
    other = dealt("KS QH 9D 8C 2H 2D", "3H 3S 3D 3C 4H 4D", "JS")
    one.discard(DEALER, "AH AD")
    other.discard(DEALER, "3H 3S")
    assert len({one.view(PONE), other.view(PONE)}) == 1
    assert one.view(DEALER) != other.view(DEALER)
    with pytest.raises(dataclasses.FrozenInstanceError):
        one.view(PONE).hand = ()


def discarding():
    game = dealt("KS QH 9D 8C 2H 2D", "TH 7S 6D 5C AH AD")
    game.discard(PONE, "2H 2D")
    return game


def at_27():
    return pegging("KS 7D QH 8C", "TH 3C 2S 6D", order="KS TH 7D")


def over():
    return play_out(cw.Game(cw.Rules(target=10), seed=1))


@pytest.mark.parametrize(
    ("position", "move", "seat", "cards", "error", "named"),
    [
        (discarding, "discard", PONE, "KS QH", cw.IllegalMove, "already discarded"),
        (discarding, "discard", DEALER, "TH KS", cw.IllegalMove, "KS is not in"),
        (discarding, "discard", DEALER, "TH", cw.CardError, "two cards"),
        (discarding, "discard", DEALER, "TH 7S 6D", cw.CardError, "two cards"),
        (discarding, "discard", DEALER, "TH TH", cw.CardError, "twice"),
        (discarding, "discard", DEALER, "TH 7X", cw.CardError, "7X"),
        (discarding, "discard", 2, "TH 7S", cw.IllegalMove, "seat"),
        (discarding, "discard", -2, "TH 7S", cw.IllegalMove, "seat"),
        (discarding, "discard", False, "TH 7S", cw.IllegalMove, "seat"),
        (discarding, "play", PONE, "KS", cw.IllegalMove, "until both"),
        (at_27, "play", PONE, "QH", cw.IllegalMove, "seat 0's turn"),
        (at_27, "play", DEALER, "6D", cw.IllegalMove, "33"),
        (at_27, "play", DEALER, "TH", cw.IllegalMove, "TH is not in"),
        (at_27, "play", DEALER, "3C 2S", cw.CardError, "one card"),
        (at_27, "play", DEALER, "3", cw.CardError, "needs a suit"),
        (at_27, "play", DEALER, cw.Card(3, ""), cw.CardError, "needs a suit"),
        (at_27, "play", DEALER, None, cw.CardError, "None"),
        (at_27, "discard", DEALER, "3C 2S", cw.IllegalMove, "already discarded"),
        (over, "play", 0, "5H", cw.IllegalMove, "over"),
        (over, "discard", 1, "5H 6H", cw.IllegalMove, "over"),
    ],
)
def test_a_refused_move_is_explained_and_changes_nothing(position, move, seat, cards, error, named):
    game, untouched = position(), position()
    with pytest.raises(error, match=named):
        getattr(game, move)(seat, cards)
    assert (game.view(0), game.view(1)) == (untouched.view(0), untouched.view(1))
    assert (game.events, game.to_json()) == (untouched.events, untouched.to_json())


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"rules": "house"}, "rules"),
        ({"seed": "7"}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"dealer": 2}, "dealer"),
        ({"scores": (121, 0)}, "121"),
        ({"scores": (-1, 0)}, "-1"),
        ({"scores": (1, 2, 3)}, "two numbers"),
        ({"deals": ["5H"]}, "cw.Deal"),
        ({"deals": itertools.repeat(cw.Deal("AS2S3S4S5S6S", "AH2H3H4H5H6H", "KD"))}, "1,000"),
    ],
)
def test_a_bad_start_is_refused(options, named):
    with pytest.raises(cw.CribbageError, match=named):
        cw.Game(**options)


def test_numpy_integers_will_do():
    game = cw.Game(cw.Rules(target=np.int64(61)), np.uint8(7), np.int8(1), (np.int32(3), 4))
    assert game.to_json() == cw.Game(cw.Rules(target=61), 7, 1, (3, 4)).to_json()


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy])
def test_a_copy_plays_on_without_touching_the_original(copier):
    game = play_out(cw.Game(seed=1), moves=3)
    before = game.to_json(), game.view(0), game.view(1)
    copied = play_out(copier(game))
    assert (game.to_json(), game.view(0), game.view(1)) == before
    assert copied.events == play_out(game).events
