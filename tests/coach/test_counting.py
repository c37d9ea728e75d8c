import pytest

import cribwidget as cw
from cribwidget.coach.counting import Count


def counting(five, crib=False, rules=cw.STANDARD):
    *four, starter = five.split()
    return Count(cw.score_hand(four, starter, crib, rules), crib=crib, rules=rules)


@pytest.mark.parametrize(
    ("five", "crib", "kind", "cards", "mistake"),
    [
        ("2H 4H 8H QH KS", True, "flush", "2H 4H 8H QH", "A four-card crib flush"),
        ("2C 6C 8C QD KC", False, "flush", "2C 6C 8C KC", "A flush made with the starter"),
        ("2C 4D 6S 8H JH", False, "nobs", "JH", "Nobs on a jack starter"),
        ("2C 4D 6S JH 8C", False, "nobs", "JH", "The wrong jack"),
        ("8C 9D TS JH 2C", False, "run", "8C 9D TS", "A run inside a longer run"),
        ("8C 9D TS JH QC", False, "run", "9D TS JH QC", "A run inside a longer run"),
        ("QC KD AS 7H 9C", False, "run", "QC KD AS", "A run round the king"),
        ("2C KD AS 7H 9C", False, "run", "KD AS 2C", "A run round the king"),
        ("QC KD 2S 7H 9C", False, "pair", "QC KD", "Ten-cards taken for a pair"),
        ("JC 4D 2S 7H 9S", False, "fifteen", "JC 4D", "A picture card’s value"),
        ("AC 4D 2S 7H 9S", False, "fifteen", "AC 4D", "An ace counted high"),
        ("AC 4D 2S 7H 9S", False, "fifteen", "7H 9S", "Not quite 15"),
        ("AC 4D 2S 7H 9S", False, "run", "AC 2S 4D", "Not a run"),
    ],
)
def test_a_false_call_is_named_and_spoils_the_count(five, crib, kind, cards, mistake):
    count = counting(five, crib)
    verdict = count.call(cw.cards(cards), kind)
    assert (verdict.correct, verdict.mistake) == (False, mistake)
    for combo in count.left:
        assert count.call(combo.cards, combo.kind).correct
    assert (count.finish().correct, count.finish().mistake) == (False, mistake)


@pytest.mark.parametrize(
    ("five", "called", "mistake"),
    [
        ("AC 4D 8S QH 9S", [], "A missed long fifteen"),
        ("7C 7D 8S QH KS", ["7C 8S", "7C 7D"], "A missed twin fifteen"),
        ("9C 9D 9S QH KS", ["9C 9D"], "Missed pairs among cards alike"),
        ("9C TD TS JH KC", ["TD TS", "9C TD JH"], "A missed double run"),
        ("2C 6D QS KH 9S", [], "The starter left out"),
        ("2H 4H 8H QH KS", [], "A missed flush"),
        ("2C 4H 8H JS KS", [], "Missed nobs"),
    ],
)
def test_an_oversight_is_named(five, called, mistake):
    count = counting(five)
    assert all(count.call(cw.cards(cards)).correct for cards in called)
    verdict = count.finish()
    assert (verdict.correct, verdict.mistake) == (False, mistake)
    assert "You missed" in verdict.message


@pytest.mark.parametrize(
    ("five", "crib", "total", "mistake"),
    [
        ("2H 4H 8H QH KS", True, 4, "A four-card crib flush"),
        ("2C 4D 6S 8H JH", False, 1, "Nobs on a jack starter"),
        ("8C 9D TS JH 2C", False, 10, "A run inside a longer run"),
        ("2H 4H 8H QH KS", False, 0, "A missed flush"),
        ("2H 4H 8H QH KS", False, 17, None),
    ],
)
def test_a_wrong_total_is_traced_to_its_slip(five, crib, total, mistake):
    verdict = counting(five, crib).finish_with(total)
    assert (verdict.correct, verdict.mistake) == (False, mistake)


@pytest.mark.parametrize(
    ("kind", "cards"),
    [
        ("fifteen", ""),
        ("fifteen", "4H"),
        ("run", "4H 5H"),
        ("flush", "4H 5H"),
        ("nobs", "4H 5H"),
        ("pair", "4H 5H 6H"),
        ("run", "4H 5H 6H 6C"),
    ],
)
def test_an_impossible_call_is_not_held_against_you(kind, cards):
    count = counting("4H 5H 6H 6C KH")
    assert count.call(cw.cards(cards), kind).correct is None
    assert count.slips == count.found == []


def test_four_cards_of_a_five_card_flush_get_a_nudge():
    verdict = counting("2H 4H 8H QH KH").call(cw.cards("2H 4H 8H QH"), "flush")
    assert verdict.correct is None
    assert "all five" in verdict.message


def test_the_same_cards_can_be_a_fifteen_and_a_run_but_neither_twice():
    count, cards = counting("4H 5C 6D 2S 2C"), cw.cards("4H 5C 6D")
    assert [count.call(cards).correct for _ in range(3)] == [True, True, None]
    assert [combo.kind for combo in count.found] == ["fifteen", "run"]


def test_three_of_a_kind_can_be_called_at_once():
    count = counting("9C 9D 9S QH KS")
    assert "for 6" in count.call(cw.cards("9C 9D 9S"), "pair").message
    assert count.finish().correct


def test_house_rules_turn_the_flush_and_nobs_round():
    crib = counting("2H 4H 8H QH KS", crib=True, rules=cw.HOUSE)
    assert crib.call(cw.cards("2H 4H 8H QH"), "flush").correct
    hand = counting("2C 4H 8H JS KS", rules=cw.HOUSE)
    assert hand.call(cw.cards("JS"), "nobs").mistake == "Nobs under house rules"
