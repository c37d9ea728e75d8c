"""Builds the games that the engine's and the bots' tests start from."""

import cribwidget as cw
from cribwidget.engine.cards import DECK

DEALER, PONE = 0, 1


def dealt(pone, dealer, starter=None, rules=cw.STANDARD, scores=(0, 0)):
    """Seat 0 deals. Hands of four, and a missing starter, are made up with spare cards."""
    hands = [list(cw.cards(pone)), list(cw.cards(dealer))]
    used = {*hands[0], *hands[1], *cw.cards(starter or "")}
    spare = (card for card in reversed(DECK) if card not in used and card.rank != 11)
    for hand in hands:
        hand += [next(spare) for _ in range(6 - len(hand))]
    deal = cw.Deal(*hands, starter or next(spare))
    return cw.Game(rules, seed=0, dealer=DEALER, scores=scores, deals=[deal])


def pegging(pone, dealer, starter=None, order="", **options):
    """The same once each has thrown their last two cards, and `order` has been laid."""
    game = dealt(pone, dealer, starter, **options)
    for seat in game.waiting:
        game.discard(seat, game.view(seat).hand[4:])
    return lay(game, order)


def lay(game, order):
    for card in cw.cards(order):
        game.play(game.waiting[0], card)
    return game


def happened(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def play_out(game, pick=0, moves=10_000):
    """Always the first cards that may be chosen or, with pick=-1, the last."""
    while game.waiting and moves:
        view, moves = game.view(game.waiting[pick]), moves - 1
        if view.phase == "discard":
            game.discard(view.seat, view.hand[-2:] if pick else view.hand[:2])
        else:
            game.play(view.seat, view.legal[pick])
    return game
