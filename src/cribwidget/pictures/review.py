"""The review of a game."""

from collections.abc import Sequence
from html import escape
from typing import TypedDict

from cribwidget.pictures import html
from cribwidget.pictures.analysis import percent
from cribwidget.pictures.bars import columns

_BLOCKS = "▁▂▃▄▅▆▇█"
_MOST_LISTED = 5
_GRAPH_WIDTH, _GRAPH_HEIGHT = 480, 80


class Row(TypedDict):
    """One decision. `cost` is its points and its chance of winning, as printed."""

    deal: int
    what: str
    scores: list[int]
    held: list[str]
    pile: list[str]
    chosen: list[str]
    best: list[str]
    cost: list[str]
    loss: float
    verdict: str
    right: bool
    headline: str
    reason: str


class Report(TypedDict):
    """A review as plain values. `js/coach/review.js` draws the same ones."""

    headline: str
    summary: str
    chances: list[tuple[float, float, int | None]]
    account: list[list[str]]  # how the first chance of winning became the last
    fortunes: list[list[str]]  # a table, with its head
    decisions: list[Row]


def costs(points: float, chance: float) -> list[str]:
    return [f"{points:.1f}", percent(chance)]


def report(
    *,
    scores: tuple[int, int],
    won: bool | None,
    chances: Sequence[tuple[float, float, int | None]],
    luck: float,
    fortunes: Sequence[tuple[float, float, float, float, float]],
    decisions: list[Row],
) -> Report:
    """`fortunes` are yours, then theirs if known: see `coach.review.Fortune`."""
    dealt, starters, cribs, points, given = zip(*fortunes, strict=True)
    result = {True: "You won", False: "You lost", None: "So far it is"}[won]
    right = sum(row["right"] for row in decisions)
    summary = "There is no decision of yours to judge."
    if decisions:
        summary = (
            f"You found the best move, or one as good, in {right} of {len(decisions)} "
            f"decision{'s' * (len(decisions) != 1)}, and gave up {points[0]:.1f} points in all."
        )
    account = [
        ["At the start", _whole(chances[0][1])],
        ["Your choices", _whole(-given[0], "+")],
        *(["Their choices", _whole(each, "+")] for each in given[1:]),
        ["Luck" if given[1:] else "Luck, and their choices", _whole(luck, "+")],
        ["Now" if won is None else "At the end", _whole(chances[-1][1])],
    ]
    # The column must add up as printed, so luck takes the rounding.
    start, *choices, _, end = (int(text[:-1]) for _, text in account)
    account[-2][1] = _whole((end - start - sum(choices)) / 100, "+")
    return Report(
        headline=f"{result} {scores[0]} to {scores[1]}",
        summary=summary,
        chances=[(round(time, 3), round(chance, 4), index) for time, chance, index in chances],
        account=account,
        fortunes=[
            ["Points", *["You", "They"][: len(fortunes)]],
            ["Best hand in the cards dealt, on average", *(f"{each:.1f}" for each in dealt)],
            ["Luck of the starter, in hands", *(f"{each:+z.1f}" for each in starters)],
            ["Luck in the cribs", *(f"{each:+z.1f}" for each in cribs)],
            ["Given up by choices", *(f"{-each:+z.1f}" for each in points)],
        ],
        decisions=decisions,
    )


def _whole(chance: float, sign: str = "") -> str:
    return f"{chance:{sign}z.0%}"


def _worst(report: Report) -> list[Row]:
    wrong = (row for row in report["decisions"] if not row["right"])
    return sorted(wrong, key=lambda row: -row["loss"])[:_MOST_LISTED]


def _account(report: Report) -> str:
    parts = ", ".join(f"{name.lower()} {value}" for name, value in report["account"])
    return f"Your chance of winning: {parts}."


def _heights(report: Report) -> list[float]:
    """The chance before each deal, after each decision, and at the end."""
    return [
        chance for time, chance, index in report["chances"] if index is not None or time % 1 == 0
    ]


def review_text(report: Report) -> str:
    graph = "".join(_BLOCKS[min(int(chance * 8), 7)] for chance in _heights(report))
    lines = [f"Review: {report['headline']}.", report["summary"], _account(report), graph]
    lines += (
        f"Deal {row['deal']}, {row['what'].lower()}, holding {html.labels(row['held'])}: "
        f"you chose {html.labels(row['chosen'])}. {row['reason']}"
        for row in _worst(report)
    )
    return "\n".join(lines)


def review_html(report: Report) -> str:
    heights = _heights(report)
    graph = columns(heights, width=max(_GRAPH_WIDTH // len(heights), 1), height=_GRAPH_HEIGHT)
    head, *fortunes = report["fortunes"]
    worst = [
        (
            escape(f"Deal {row['deal']}: {row['what'].lower()}"),
            html.cards(row["chosen"], small=True),
            html.cards(row["best"], small=True),
            *map(escape, (*row["cost"], row["reason"])),
        )
        for row in _worst(report)
    ]
    titles = ["Worst decisions", "Chosen", "Best", "Points", "Win", "Why"]
    return html.panel(
        html.line(f"Review: {report['headline']}", bold=True),
        html.line(report["summary"]),
        graph,
        html.line(_account(report)),
        html.grid((list(map(escape, row)) for row in fortunes), head=head, align="lrr"),
        html.grid(worst, head=titles, align="lllrrl") if worst else "",
    )
