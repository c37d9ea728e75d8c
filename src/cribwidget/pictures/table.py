"""A table as it stands, from the same state that the page draws."""

from collections.abc import Mapping
from html import escape
from typing import Any

from cribwidget.pictures import html
from cribwidget.pictures.score import score_html, score_text

_RUN_ME = "Run this cell to play."


def _waiting(state: Mapping[str, Any]) -> str:
    """What a table with no match on it is doing."""
    if ended := (state.get("link") or {}).get("ended"):
        return str(ended)
    if state["phase"] == "lobby":
        names = " and ".join(each["name"] for each in state["room"]["members"] if each)
        return f"In the lobby of room {state['room']['code']}: {names}."
    if state["phase"] == "searching":
        return "Looking for an opponent."
    return "Choose Easy, Normal or Hard, the rules and the target, then deal."


def _heading(state: Mapping[str, Any]) -> str:
    scene, seat = state["scene"], state["seat"]
    player = state["players"][1 - seat]
    opponent = player["name"] + " (computer)" * (player["computer"] and not state.get("solo"))
    return (
        f"You {scene['scores'][seat]}, {opponent} {scene['scores'][1 - seat]} "
        f"(first to {state['rules']['target']})"
    )


def _rows(state: Mapping[str, Any]) -> list[tuple[str, list[str]]]:
    scene = state["scene"]
    names = {"starter": "Starter", "pile": f"Count {scene['count']}", "hand": "Your cards"}
    if scene["phase"] in ("show", "over"):
        names = (
            {} if scene["panel"] or scene["result"] else {"show": "To count", "starter": "Starter"}
        )
    rows = [
        (name, [each["card"] for each in scene["cards"] if each["place"] == place])
        for place, name in names.items()
    ]
    return [(name, cards) for name, cards in rows if cards]


def _counted(state: Mapping[str, Any]) -> Any:
    scene = state["scene"]
    return scene["panel"]["tally"] if scene["phase"] == "show" and scene["panel"] else None


def _story(state: Mapping[str, Any]) -> list[str]:
    """What has just happened in pegging."""
    if state["phase"] not in ("play", "over"):
        return []
    recent = state["log"] if state["phase"] == "over" else state["log"][-4:]
    return [
        entry["text"] + (f" (+{entry['points']})" if entry["points"] else "")
        for entry in recent
        if entry["text"] not in state["ask"]["line"]
    ]


def table_text(state: Mapping[str, Any]) -> str:
    if not state.get("scene"):
        return f"Cribbage table. {_waiting(state)}"
    tally = _counted(state)
    lines = [
        f"Cribbage table: {_heading(state)}",
        *_story(state),
        *(f"{name}: {html.labels(cards)}" for name, cards in _rows(state)),
        tally and score_text(tally),
        state["fault"],
        state["ask"]["line"],
    ]
    return "\n".join(filter(None, lines))


def table_html(state: Mapping[str, Any]) -> str:
    if not state.get("scene"):
        invitation = f"{_waiting(state)} {_RUN_ME}"
        return html.panel(html.line("Cribbage table", bold=True), html.line(invitation))
    tally, rows = _counted(state), _rows(state)
    return html.panel(
        html.line(_heading(state), bold=True),
        *map(html.line, _story(state)),
        html.grid((escape(name), html.cards(cards)) for name, cards in rows) if rows else "",
        score_html(tally) if tally else "",
        html.line(state["fault"]) if state["fault"] else "",
        html.line(state["ask"]["line"], bold=True),
        f"<i>{_RUN_ME}</i>",
    )
