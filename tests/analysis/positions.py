"""Pegging positions for tests."""

import random

import cribwidget as cw


def pegging(pone, dealer, starter, laid="", scores=(0, 0), rules=cw.STANDARD):
    """The view of whoever plays next. Each throws their last two cards; the pone is seat 0."""
    deal = cw.Deal(pone=pone, dealer=dealer, starter=starter)
    game = cw.Game(rules, dealer=1, scores=scores, deals=[deal], seed=0)
    for seat, six in enumerate((pone, dealer)):
        game.discard(seat, six.split()[4:])
    for card in laid.split():
        game.play(game.waiting[0], card)
    return game.view(game.waiting[0])


def random_turns(seed, rules=cw.STANDARD, scores=(0, 0)):
    """Each (game, view) of one deal played at random."""
    dice, game = random.Random(seed), cw.Game(rules, seed=seed, dealer=0, scores=scores)
    while game.dealer == 0 and game.waiting:
        view = game.view(game.waiting[0])
        if view.phase == "discard":
            game.discard(view.seat, dice.sample(view.hand, 2))
        else:
            yield game, view
            game.play(view.seat, dice.choice(view.legal))
