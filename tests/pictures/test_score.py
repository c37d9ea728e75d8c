import re

import pytest

import cribwidget as cw
from cribwidget.engine import events as ev
from cribwidget.engine.score import tally
from tests.engine.positions import happened, pegging, play_out


def bare_text(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


@pytest.mark.parametrize(
    ("score", "spoken"),
    [
        (cw.score_hand("5H KC KS 2D", "9C"), "fifteen two, fifteen four, and a pair is six"),
        (cw.score_hand("2H 4H 6H JH", "QH"), "a flush of five, and nobs is six"),
        (cw.score_play("9 8 7 6"), "a run of four"),
        (cw.score_hand("TH JH QH KH", "2S"), "a run of four, and a flush of four is eight"),
        (cw.score_hand("2S 4H 6D 8C", "QH"), "no points"),
        (cw.score_play("4H 6S 5D"), "fifteen two, and a run of three is five"),
        (cw.score_play("K 7 7 7"), "thirty-one for two, and three of a kind is eight"),
    ],
)
def test_a_score_is_counted_aloud(score, spoken):
    assert str(score) == spoken


def test_the_panel_lists_each_combination_with_its_cards():
    score = cw.score_hand("5H TC TS 2D", "9C")
    assert bare_text(score._repr_html_()) == (
        "5♥ 10♣ 10♠ 2♦ starter 9♣ Fifteen 5♥ 10♣ 2 fifteen two Fifteen 5♥ 10♠ 2 fifteen four "
        "Pair 10♣ 10♠ 2 a pair is six Total: 6 points"
    )
    assert [" ".join(line.split()) for line in repr(score).splitlines()] == [
        "5♥ 10♣ 10♠ 2♦, starter 9♣: 6 points",
        "fifteen 5♥ 10♣ 2",
        "fifteen 5♥ 10♠ 2",
        "pair 10♣ 10♠ 2",
    ]


def test_the_panel_survives_an_untrusted_notebook():
    for drawn in (cw.score_hand("5H 5C 5S JD", "5D"), cw.score_play("5"), cw.cards("5H TS")):
        tags = set(re.findall(r"<(\w+)", drawn._repr_html_()))
        assert "span" in tags and not tags & {"svg", "style", "script"}


def test_ranks_alone_say_so_and_equal_ranks_keep_their_places():
    score = cw.score_hand("5 5 5 J", "5")
    assert "Ranks only" in repr(score) and "Ranks only" in score._repr_html_()
    assert "Ranks only" not in repr(cw.score_hand("5H 5C 5S JD", "5D"))
    pairs = [row["places"] for row in tally(score)["combos"] if row["kind"] == "pair"]
    assert pairs == [[0, 1], [0, 2], [0, 4], [1, 2], [1, 4], [2, 4]]


def test_a_thrown_jack_that_scores_is_explained():
    game = pegging("TD 2S 6D 8C 2C 6C", "TS 2D 6S 8S 8D JH", "KH", rules=cw.HOUSE)
    dealers = happened(play_out(game, moves=8), ev.Shown)[1].score
    assert "although it was thrown" in bare_text(dealers._repr_html_())
