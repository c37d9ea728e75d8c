from collections import Counter

import pytest

import cribwidget as cw
from cribwidget.engine import events as ev
from cribwidget.engine.deal import seeded_deal
from tests.engine.positions import happened, play_out

# Frozen: lessons, records and duels all rely on a seed giving these cards for good.
FROZEN = [
    (0, 0, "2H 4C 4S 5H 9C KS", "2C 2S 5S 9H TH JC", "7C"),
    (7, 0, "2D 3C 5D 6H QD QS", "AD 2C 4D 6D 8C TH", "9H"),
    (7, 1, "2S 3S 5S 6C 7D 9C", "2D 3H 4S 6D 8S TD", "5C"),
    (-1, 1, "3H 5S 7S 8H QH KH", "AS 2C 4S 9D JD QS", "TS"),
    (2**200, 0, "2H 3C 9C TH JC KC", "4D 6C 7D 9H JD QD", "4S"),
]


def sixes(game):
    return [(e.hands[1 - e.dealer], e.hands[e.dealer]) for e in happened(game, ev.Dealt)]


@pytest.mark.parametrize(("seed", "number", "pone", "dealer", "starter"), FROZEN)
def test_a_seed_keeps_its_deals(seed, number, pone, dealer, starter):
    game = play_out(cw.Game(seed=seed))
    assert sixes(game)[number] == (cw.cards(pone), cw.cards(dealer))
    assert str(happened(game, ev.StarterTurned)[number].card) == starter


def test_a_seed_keeps_its_cut():
    assert cw.Game(seed=7).events[0] == ev.Cut(tuple(cw.cards("AH 4H")), 0)


def test_deals_do_not_depend_on_the_play_the_score_or_the_rules():
    one = play_out(cw.Game(seed=5, dealer=0))
    other = play_out(cw.Game(cw.HOUSE, seed=5, dealer=1, scores=(9, 30)), pick=-1)
    assert sixes(one)[:5] == sixes(other)[:5]


def test_scripted_deals_come_first():
    script = cw.Deal("AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H", "KD")
    first, second, *_ = sixes(play_out(cw.Game(seed=7, deals=[script])))
    assert first == (script.pone, script.dealer)
    assert second == tuple(map(cw.cards, FROZEN[2][2:4]))


def test_unseeded_games_differ():
    assert len({cw.Game().view(0).hand for _ in range(5)}) == 5


def test_every_card_is_as_likely_in_every_role():
    deals = [seeded_deal(seed, number) for seed in range(260) for number in range(10)]
    for role in ([d.pone for d in deals], [d.dealer for d in deals], [[d.starter] for d in deals]):
        seen = Counter(card for cards in role for card in cards)
        due = seen.total() / 52
        assert len(seen) == 52
        # Chi-squared with 51 degrees of freedom passes 88 one time in a thousand.
        assert sum((times - due) ** 2 / due for times in seen.values()) < 88


@pytest.mark.parametrize(
    ("pone", "dealer", "starter", "named"),
    [
        ("AS 2S 3S 4S 5S", "AH 2H 3H 4H 5H 6H", "KD", "pone's deal must be six"),
        ("AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6S", "KD", "6S"),
        ("AS 2S 3S 4S 5S 6S", "AH 2H 3H 4H 5H 6H", "AH", "AH"),
    ],
)
def test_an_impossible_deal_is_refused(pone, dealer, starter, named):
    with pytest.raises(cw.CardError, match=named):
        cw.Deal(pone=pone, dealer=dealer, starter=starter)
