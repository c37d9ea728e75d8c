import sys
from types import SimpleNamespace

import pytest

import cribwidget as cw
from cribwidget.bots.protocol import bot_name, check_bot, choose
from tests.engine.positions import DEALER, PONE, dealt, pegging

DISCARDING = dealt("KS QH 9D 8C 2H 2D", "TH 7S 6D 5C").view(PONE)
AT_27 = pegging("KS 7D QH 8C", "TH 3C 2S 6D", order="KS TH 7D").view(DEALER)


class Answers:
    def __init__(self, answer):
        self.discard = self.play = answer


@pytest.mark.parametrize(
    ("view", "answer", "cards"),
    [
        (DISCARDING, "2d 2h", "2H 2D"),
        (DISCARDING, {"KS", cw.Card(8, "C")}, "KS 8C"),
        (DISCARDING, iter(DISCARDING.hand[:2]), "KS QH"),
        (AT_27, "3♣", "3C"),
        (AT_27, [cw.Card(2, "S")], "2S"),
    ],
)
def test_any_way_of_naming_cards_will_do(view, answer, cards):
    assert choose(Answers(lambda view: answer), view) == cw.cards(cards)


@pytest.mark.parametrize(
    ("view", "answer", "cause"),
    [
        (DISCARDING, lambda view: 1 / 0, r"raised ZeroDivisionError \(.*\) in discard"),
        (DISCARDING, lambda view: sys.exit(), "raised SystemExit in discard"),
        (DISCARDING, lambda view: cw.cards("5X"), "raised CardError"),
        (DISCARDING, lambda view: (1 / 0 for _ in "ab"), "raised ZeroDivisionError"),
        (DISCARDING, lambda: None, "raised TypeError"),
        (DISCARDING, lambda view: None, "returned nothing"),
        (DISCARDING, lambda view: view.hand[:4], "illegal move.*two cards"),
        (DISCARDING, lambda view: "KS KS", "twice"),
        (DISCARDING, lambda view: "KS TH", "TH is not in"),
        (DISCARDING, lambda view: (0, 1), "0 is not a card"),
        (AT_27, lambda view: "6D", "illegal move in play.*33"),
        (AT_27, lambda view: view.legal, "one card"),
        (AT_27, lambda view: "go", "'go' is not a card"),
    ],
)
def test_a_fault_is_reported_by_name(view, answer, cause):
    with pytest.raises(cw.BotError, match=f"^Answers .*{cause}") as caught:
        choose(Answers(answer), view)
    assert caught.value.view == view


def test_an_interrupt_is_not_the_bots_fault():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        choose(Answers(interrupted), AT_27)


def test_names():
    assert bot_name(SimpleNamespace(name=" Old\nSalt ")) == "Old Salt"
    assert bot_name(SimpleNamespace(name=7)) == "SimpleNamespace"
    assert len(bot_name(SimpleNamespace(name="x" * 999))) == 40


def test_what_is_not_a_bot_is_told_why():
    with pytest.raises(cw.CribbageError, match=r"write Easy\(\)"):
        check_bot(type(cw.bot("easy")))
    with pytest.raises(cw.CribbageError, match=r"has no play\(view\) method"):
        check_bot(SimpleNamespace(discard=print))
