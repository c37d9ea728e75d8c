"""The server reviews a match for a player who has no notebook."""

import json
from dataclasses import asdict

import psutil

import cribwidget as cw
from cribwidget.coach.review import report
from tests.rooms.serving import stopped, until


def test_a_review_comes_only_at_the_result_and_is_that_seats_own(server, bare):
    clients = ann, bob = bare(server), bare(server)
    rules = asdict(cw.Rules(target=31))
    code = ann.hello("host", name="Ann", rules=rules)["state"]["room"]["code"]
    bob.hello("join", name="Bob", code=code)

    def refused(client):
        frame = client.ask("review")
        assert "once the match is over" in frame["error"]["message"]
        assert not frame["state"].keys() & {"can_review", "review"}
        return frame

    refused(ann)
    for client, request in ((bob, "ready"), (ann, "ready"), (ann, "start")):
        client.ask(request)
    frame = ann.frames[-1]
    while "game" not in frame:
        client = clients[frame["view"]["waiting"][0]]
        frame = client.move(refused(client)["view"])

    game = cw.Game.from_json(json.dumps(frame["game"]))
    for seat, client in enumerate(clients):
        assert "review" not in client.ask("advance", step="stale")["state"]
        assert client.ask("review")["state"]["reviewing"]
        made = until(lambda client=client: client.ask("review")["state"]["review"])
        assert made["headline"].startswith("You won" if game.winner == seat else "You lost")
        assert made == json.loads(json.dumps(report(cw.review(game, seat))))

    ann.ask("to_lobby")
    refused(ann)


def test_the_process_ends_even_if_the_last_review_is_no_longer_wanted(serve, bare):
    server = serve()
    ann, bob = bare(server), bare(server)
    for client in (ann, bob):
        client.hello("host", name="Ann", level="easy", rules=asdict(cw.Rules(target=31)))
        client.ask("ready")
        frame = client.ask("start")
        while "game" not in frame:
            frame = client.move(frame["view"])
    ann.ask("review")
    (thinker,) = until(psutil.Process(server.process.pid).children)
    thinker.suspend()
    for request in ("review", "to_lobby", "ready", "start"):
        bob.ask(request)
    thinker.resume()
    ann.wait_for(lambda frame: frame.get("state", {}).get("review"))
    until(lambda: stopped(thinker))
