import pytest

import cribwidget as cw

SIX = "5H 5C 6D 7S JD KC"


def picked(explorer):
    return {card for card, pick in explorer._picks.items() if pick.value}


def test_the_controls_drive_the_analysis():
    explorer = cw.explore_discards(SIX)
    assert explorer.options == cw.analyze_discard(SIX)
    explorer.my_crib.value = False
    explorer.my_score.value = 115
    explorer.starter.value = "8h"
    assert explorer.options == cw.analyze_discard(SIX, False, (115, 0), "8H")
    assert "Their crib, starter 8♥, you 115, they 0" in repr(explorer)


def test_typing_and_picking_keep_in_step():
    explorer = cw.explore_discards(SIX)
    explorer.hand.value = "ah 2h 3h 4h 9c 10s"
    assert picked(explorer) == set(cw.cards("AH 2H 3H 4H 9C TS"))
    explorer._picks[cw.Card(9, "C")].value = False
    assert "Pick 1 more" in explorer.message.value
    explorer._picks[cw.Card(13, "D")].value = True
    assert explorer.options == cw.analyze_discard("AH 2H 3H 4H TS KD")
    assert explorer.hand.value == "A♥ 2♥ 3♥ 4♥ 10♠ K♦"


def test_bad_cards_are_named_as_text_and_leave_the_table():
    explorer = cw.explore_discards(SIX)
    explorer.hand.value = "5H 5H"
    assert "twice" in explorer.message.value
    explorer.hand.value = "<img src=x>"
    assert "<img" not in explorer.message.value
    assert explorer.options == cw.analyze_discard(SIX)
    with pytest.raises(cw.CardError):
        cw.explore_discards("5H")


def test_the_picture_has_every_throw_and_its_spread():
    data = cw.explore_discards("5H 5C 5S JD 2C 9H", starter="5D")._repr_mimebundle_()
    assert len(data["text/plain"].splitlines()) == 3 + 15
    assert data["text/html"].count("<tr") == 1 + 15
    assert "</span> 29</span>" in data["text/html"]


def test_closing_it_closes_its_controls():
    explorer = cw.explore_discards(SIX)
    explorer.close()
    assert (explorer.comm, explorer.hand.comm, explorer.hand.layout.comm) == (None, None, None)
