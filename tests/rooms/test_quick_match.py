import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import cribwidget as cw
from tests.rooms.serving import move, until


def computers(table):
    return [each["name"] for each in table.state["players"] if each["computer"]]


def test_two_searchers_are_paired_at_once(server):
    ann = cw.quick_match("Ann", server=server.url)
    assert (ann.phase, ann.view, ann.code, ann.state["search"]["of"]) == (
        "searching",
        None,
        None,
        20,
    )
    with pytest.raises(cw.RoomError, match="still looking"):
        ann.ready()
    bob = cw.quick_match("Bob", "hard", server.url)
    assert bob.phase == "discard" and computers(bob) == []
    until(lambda: ann.phase == "discard")
    assert ann.code == bob.code and move(ann) and move(bob)
    assert cw.rejoin(ann.code, "Ann").view.seat == ann.view.seat


def test_one_alone_counts_down_and_then_plays_the_computer(serve):
    server = serve(search_seconds=1.5)
    for level, name in (((), "Normal"), (("easy",), "Easy")):
        began = time.monotonic()
        ann = cw.quick_match("Ann", *level, server=server.url)
        assert ann.state["search"]["of"] == 2
        until(lambda ann=ann: ann.phase == "discard")
        assert time.monotonic() - began >= 1.45 and computers(ann) == [name]


def test_the_countdown_is_sent_second_by_second(server, bare):
    ann = bare(server)
    assert ann.hello("quick", name="Ann")["state"]["search"]["seconds"] == 20
    assert ann.read()["state"]["search"]["seconds"] in (19, 18)
    ann.ask("leave")


def test_of_three_at_once_two_are_paired_and_one_plays_the_computer(serve):
    server = serve(search_seconds=2)
    with ThreadPoolExecutor() as pool:
        tables = list(pool.map(lambda name: cw.quick_match(name, server=server.url), "ABC"))
    until(lambda: all(table.phase == "discard" for table in tables))
    assert sorted(map(computers, tables)) == [[], [], ["Normal"]]
    assert len({table.code for table in tables}) == 2


def test_nobody_is_paired_with_a_searcher_who_cancelled_or_dropped(serve, bare):
    server = serve(search_seconds=1)
    cw.quick_match("Ann", server=server.url).close()
    bob = bare(server)
    assert bob.hello("quick", name="Bob")["state"]["phase"] == "searching"
    bob.close()
    until(lambda: server.health()["connections"] == 0)
    cat = cw.quick_match("Cat", server=server.url)
    until(lambda: cat.phase == "discard")
    assert computers(cat) == ["Normal"] and server.health()["rooms"] == 1


def test_a_searcher_who_reconnects_does_not_play_themselves(server, bare):
    first = bare(server)
    first.hello("quick", name="Ann")
    again = bare(server, first.token)
    assert again.hello("quick", name="Ann")["state"]["phase"] == "searching"
    again.ask("leave")


def test_a_search_outlasts_a_dropped_line(server, network):
    ann = cw.quick_match("Ann", server=network.url)
    connected = []
    ann.observe(lambda change: connected.append(change.new["link"]["connected"]), "state")
    network.cut()
    until(lambda: False in connected and connected[-1])
    assert cw.quick_match("Bob", server=server.url).state["players"][0]["name"] == "Ann"
