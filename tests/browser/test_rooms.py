"""Rooms in a real browser: a notebook's table against the invite page, and the page's faults."""

import json
import re
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

import cribwidget as cw
from tests.browser.lab import free_port
from tests.browser.table import TablePage, axe_violations
from tests.rooms.serving import Server, move, stop_local_server, until

MARKUP = "<img src=x onerror=a()>"
SAMPLE = Path(__file__).parents[1] / "samples" / "room-v1.browser.json"


def button(table, name):
    return table.root.get_by_role("button", name=name, exact=True)


def press(table, name):
    expect(table.primary).to_have_text(name)
    table.press()


def reaches(table, phase):
    expect(table.root).to_have_attribute("data-phase", phase)
    table.settle()


def play(tables, done):
    """Each makes whatever move it is asked for."""
    for _ in range(2000):
        for table in tables:
            table.settle()
            if done():
                return
            if table.phase != "over" and table.primary.inner_text() != "Waiting":
                table.step()
    raise AssertionError("The match never got there.")


@pytest.fixture
def visit(new_page, home):
    """Opens a plain page. Any error in it, or breach of its policy, fails the test."""
    problems = []

    def visit(url, **options):
        page = new_page(**options)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda said: "WebSocket" in said.text or problems.append(said.text))
        page.goto(url)
        return TablePage(page)

    yield visit
    stop_local_server(home)
    assert problems == []


def test_a_whole_match_between_a_notebook_and_an_invite_link(visit, notebook, lab, home):
    book = notebook("table = cw.play(); table")
    ann = TablePage(book.page)
    height = ann.root.bounding_box()["height"]
    ann.root.get_by_label("Target").fill("31")
    button(ann, "Host a room").click()
    book.page.keyboard.type("Ann")
    assert axe_violations(book.page) == []
    book.page.keyboard.press("Enter")
    expect(ann.root).to_have_attribute("data-phase", "lobby", timeout=60_000)
    expect(ann.root.get_by_text("This link works on this machine only.")).to_be_visible()
    code = ann.root.locator(".cw-room-code").inner_text()

    bob = visit(ann.root.get_by_label("Invite link").input_value())
    bob.root.get_by_label("Your name").fill(MARKUP)
    press(bob, "Join")
    expect(ann.root.locator(".cw-room-name")).to_have_text(["Ann", MARKUP])
    expect(bob.root.locator(".cw-room-game")).to_have_text("Standard rules, first to 31")
    press(ann, "I’m ready")
    expect(ann.line).to_have_text(f"Waiting for {MARKUP} to be ready.")
    press(bob, "I’m ready")
    assert axe_violations(book.page) == [] and ann.root.bounding_box()["height"] == height
    press(ann, "Start")
    for table in (ann, bob):
        reaches(table, "discard")
    expect(button(ann, "Hint")).to_be_hidden()

    play((ann, bob), lambda: ann.phase == bob.phase == "play")
    hands = ann.cards(), bob.cards()
    bob.page.reload()
    book.restart_kernel()
    expect(bob.root.locator(".cw-room-news")).to_have_text("Ann is away.", use_inner_text=True)
    book.run_all()
    button(ann, f"Rejoin {code} as Ann").click()
    reaches(ann, "play")
    expect(bob.root.locator(".cw-room-news")).to_be_hidden()
    assert (ann.cards(), bob.cards()) == hands

    play((ann, bob), lambda: ann.phase == bob.phase == "over")
    assert ann.scores == bob.scores[::-1] and max(ann.scores) == 31
    assert book.python("print(table.game.scores)") == str(ann.scores)
    for table in (ann, bob, bob):
        button(table, "Review").click()
        review = table.root.get_by_role("dialog", name="Review")
        expect(review).to_contain_text("You won" if table.scores[0] == 31 else "You lost")
        table.page.keyboard.press("Escape")
        expect(review).to_be_hidden()
    press(bob, "Back to the lobby")
    expect(bob.root.locator(".cw-room-status")).to_have_text(["At the result", "Not ready"])
    press(ann, "Back to the lobby")
    for table in (ann, bob):
        expect(table.root.locator(".cw-room-status")).to_have_text(["Not ready"] * 2)
        assert table.root.locator("img").count() == 0

    book.command("docmanager:save")
    (seat,) = home.glob("rooms/seats/*.json")
    token = json.loads(seat.read_bytes())["token"]
    places = [*lab.root.glob("*.ipynb"), home / "rooms/local/server.log"]
    assert token not in book.page.content() + "".join(p.read_text("utf-8") for p in places)
    button(ann, "Leave").click()
    expect(bob.root.locator(".cw-room-role").first).to_have_text("you, host")
    reaches(ann, "start")


def test_the_page_on_a_phone_under_a_prefix_through_every_fault(visit, tmp_path, request):
    port = free_port()
    url = f"http://127.0.0.1:{port}/club/crib/"
    server = Server(tmp_path, port, public_url=url, away_seconds=1)
    request.addfinalizer(server.kill)
    phone = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
    ann = visit(f"{url[:-1]}?room=aaaaaa", **phone)
    page, news = ann.page, ann.root.locator(".cw-room-news")
    page.keyboard.type("Ann")
    page.keyboard.press("Enter")
    expect(ann.root.get_by_role("alert")).to_contain_text("There is no room AAAAAA")
    assert axe_violations(page, "body") == []

    # What this release stores in a browser, every later one must read.
    page.evaluate(
        "(kept) => localStorage.setItem('cribwidget /club/crib/', kept)", SAMPLE.read_text("utf-8")
    )
    page.goto(f"{url}?room=CFHJKM")
    expect(ann.root).to_have_attribute("data-four-colour", "true")
    expect(ann.root.get_by_role("alert")).to_contain_text("That seat is gone")
    expect(ann.root.get_by_label("Your name")).to_have_value("Zoë")

    page.goto(url)
    for cancel in (True, False):
        button(ann, "Quick Match").click()
        page.keyboard.press("Enter")
        expect(ann.root.get_by_role("timer")).to_have_text(re.compile("^1[0-9]$"))
        if cancel:
            assert axe_violations(page) == []
            press(ann, "Cancel")
    bob = cw.quick_match("Bob", server=url)
    request.addfinalizer(bob.close)
    reaches(ann, "discard")
    assert page.url == bob.url and page.evaluate("document.documentElement.scrollWidth") == 360

    ann.step()
    hand = ann.cards()
    server.kill()
    expect(news).to_contain_text("Reconnecting")
    server.start()
    until(lambda: bob.state["link"]["connected"])
    expect(news).to_contain_text("Bob is taking a long time.")
    assert ann.cards() == hand and axe_violations(page) == []
    move(bob)
    reaches(ann, "play")
    bob.close()
    expect(news).to_contain_text("Bob has left.")
    button(ann, "Let the computer play").click()
    expect(news).to_be_hidden()
    expect(ann.root.locator(".cw-player").last).to_contain_text(re.compile("Normal.*computer"))
    role = ann.root.locator(".cw-player-role").last
    assert role.evaluate("(role) => role.scrollWidth <= role.clientWidth")
    ann.step()
    assert len(ann.cards()) == 3


def test_no_button_stays_down_when_the_server_is_slow_or_restarts(visit, tmp_path, request):
    server = Server(tmp_path, free_port())
    request.addfinalizer(server.kill)
    ann, process = visit(server.url), psutil.Process(server.process.pid)
    ann.root.get_by_label("Your name").fill("Ann")
    ann.root.get_by_label("Room code").fill("AAAAAA")
    process.suspend()
    press(ann, "Join")
    button(ann, "Host a room").click()
    expect(ann.root.get_by_role("dialog")).to_be_visible()
    ann.page.keyboard.press("Enter")
    process.resume()
    reaches(ann, "lobby")

    ann.root.get_by_role("button", name="Change").click()
    ann.root.get_by_role("dialog").get_by_label("Target").fill("5")
    ann.root.get_by_role("dialog").locator(".cw-strong").click()
    expect(ann.root.locator(".cw-room-game")).to_contain_text("first to 5")
    press(ann, "I’m ready")
    press(ann, "Start")
    ann.play_until("over")
    button(ann, "Review").click()
    until(process.children)
    server.health()  # by now it has answered the request, so the page will not send it again
    server.kill()
    server.start()
    button(ann, "Review").click()
    expect(ann.root.get_by_role("dialog", name="Review")).to_be_visible()
