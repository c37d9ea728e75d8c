import multiprocessing
import random
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import cribwidget as cw
from cribwidget.bots import progress
from cribwidget.bots.duel import paired_interval
from cribwidget.engine import events as ev
from tests.engine.positions import happened, play_out

SHORT = cw.Rules(target=31)
CELL = """
import functools, random
import numpy as np

@functools.cache
def factorial(n):
    return n * factorial(n - 1) if n else 1

class First:
    def discard(self, view):
        return view.hand[:2]
    def play(self, view):
        return view.legal[0]

class Moody(First):
    '''Remembers, and draws on its own dice and on NumPy's.'''
    def __init__(self):
        self.moves, self.dice = 0, random.Random(1)
    def play(self, view):
        self.moves += factorial(3) + 1 + self.dice.randrange(4) + np.random.randint(4)
        return view.legal[self.moves % len(view.legal)]

class Wild(Moody):
    def discard(self, view):
        return random.sample(view.hand, 2)

class HatesKings(First):
    def play(self, view):
        if [card.rank for card in view.hand].count(13) > 2:
            raise KeyError("three kings")
        return view.legal[0]
"""


@pytest.fixture(scope="module")
def notebook():
    """Bots as a notebook defines them: in a __main__ that no other process can import."""
    names = {"__name__": "__main__"}
    exec(CELL, names)
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


def test_twins_split_every_pair(notebook):
    result = cw.duel(notebook.First(), notebook.First(), games=40)
    assert (result.games, result.win_rate, result.names) == (40, 0.5, ("First", "First"))
    assert all(first == second for first, second in result.points.values())
    assert result.interval[0] < 0.5 < result.interval[1]


def test_the_two_games_of_a_pair_have_the_same_deals_and_swapped_seats(notebook):
    first_views = []

    class Watcher(notebook.First):
        def discard(self, view):
            if view.scores == (0, 0):
                first_views.append((self.name, view))
            return super().discard(view)

    a, b = Watcher(), Watcher()
    a.name, b.name = "ab"
    cw.duel(a, b, games=4)
    names, views = zip(*first_views, strict=True)
    assert "".join(names) == "abbaabba"
    assert views[:2] == views[2:4] != views[4:6] == views[6:]


def test_points_by_source_are_those_of_the_game(notebook):
    with pytest.raises(cw.BotError) as caught:
        cw.duel(SimpleNamespace(discard=id, play=id), "easy", games=1, seed=5)
    game = play_out(cw.Game(seed=caught.value.seed, dealer=0))
    result = cw.duel(notebook.First(), notebook.First(), games=1, seed=5)
    deals = len(happened(game, ev.Dealt))
    assert result.win_rate == (game.winner == 0)
    for seat in (0, 1):
        own = [event for event in happened(game, ev.Scoring) if event.seat == seat]
        shows = [event for event in own if isinstance(event, ev.Shown)]
        assert {source: both[seat] for source, both in result.points.items()} == {
            "pegging": sum(e.points for e in own if not isinstance(e, ev.Shown)) / deals,
            "hand": sum(e.points for e in shows if not e.crib) / deals,
            "crib": sum(e.points for e in shows if e.crib) / deals,
        }


def test_the_executor_makes_no_difference(notebook, processes):
    def run(executor=None, seed=3):
        return cw.duel(notebook.Wild(), "easy", 65, seed, SHORT, executor)

    state, alone = random.getstate(), run()
    assert random.getstate() == state
    with ThreadPoolExecutor(3) as threads:
        assert alone == run() == run(threads) == run(processes) != run(seed=4)
    assert alone.games == 65


def test_a_dask_cluster_makes_no_difference(notebook):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 2, "host": "127.0.0.1"}
    with (
        distributed.LocalCluster(dashboard_address="127.0.0.1:0", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        result = cw.duel(notebook.Moody(), "easy", 65, 3, SHORT, client.get_executor())
    assert result == cw.duel(notebook.Moody(), "easy", 65, 3, SHORT)


def test_a_fault_comes_with_the_seed_and_view_that_reproduce_it(notebook, processes):
    errors = []
    for executor in (None, processes):
        with pytest.raises(cw.BotError, match="HatesKings raised KeyError") as caught:
            cw.duel(notebook.First(), notebook.HatesKings(), executor=executor)
        errors.append(caught.value)
    here, there = errors
    assert (str(here), here.seed, here.view) == (str(there), there.seed, there.view)
    assert f"seed={here.seed}" in str(here) and str(here.view) in str(here)
    with pytest.raises(KeyError):
        notebook.HatesKings().play(there.view)
    game = cw.Game(seed=there.seed, dealer=0)
    while game.view(there.view.seat) != there.view:
        assert game.waiting
        play_out(game, moves=1)


def test_a_bot_that_cannot_travel_plays_only_at_home(notebook, processes):
    bot = notebook.First()
    bot.lock = threading.Lock()
    assert cw.duel(bot, "easy", 2).games == 2
    with pytest.raises(cw.CribbageError, match="First cannot be sent"):
        cw.duel(bot, "easy", 2, executor=processes)


@pytest.mark.parametrize(("games", "won", "lost"), [(21, 0.3, 0.1), (200, 0.2, 0.1), (400, 0.6, 0)])
def test_the_interval_holds_the_true_rate_nineteen_times_in_twenty(games, won, lost):
    dice, truth, held = random.Random(1), (1 + won - lost) / 2, 0
    for _ in range(1000):
        pairs = dice.choices([(0, 0), (1, 1), (0, 1)], [won, lost, 1 - won - lost], k=games)
        winners = [side for pair in pairs for side in pair][:games]
        low, high = paired_interval(winners)
        assert 0 <= low <= winners.count(0) / games <= high <= 1
        held += low <= truth <= high
    assert held >= 935
    assert games < 100 or held <= 975, "no wider than it need be"


def test_one_game_proves_nothing():
    assert cw.duel("easy", "normal", games=1).interval == (0, 1)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"a": "expert"}, "levels"),
        ({"b": 3}, "not a bot"),
        ({"games": 0}, "games"),
        ({"games": 2.5}, "games"),
        ({"seed": "x"}, "seed"),
        ({"rules": "house"}, "rules"),
        ({"executor": 4}, "executor"),
        ({"executor": ProcessPoolExecutor}, "executor"),
    ],
)
def test_bad_input_is_named(options, named):
    with pytest.raises(cw.CribbageError, match=named):
        cw.duel(**{"a": "easy", "b": "easy", **options})


def test_the_result_reads_well_and_a_name_stays_text(notebook):
    bot = notebook.First()
    bot.name = "<img src=x>"
    result = cw.duel("normal", bot, games=20)
    assert repr(result).startswith(f"Normal won {result.wins[0]} of 20 games against <img src=x>")
    assert "Normal is stronger" in result._repr_html_()
    assert "<img" not in result._repr_html_()


def test_only_a_long_run_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_START", 1e9)
    cw.duel("easy", "easy", 2)
    monkeypatch.setattr(progress, "_QUIET_START", 0)
    cw.duel("easy", "easy", 2, progress=False)
    assert capsys.readouterr() == ("", "")
    cw.duel("easy", "easy", 22, rules=SHORT)
    assert "20/22" in capsys.readouterr().err
