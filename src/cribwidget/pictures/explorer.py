"""Every throw from six cards, with how widely its hand and its crib can vary."""

from collections.abc import Mapping, Sequence
from html import escape

from cribwidget.pictures import html
from cribwidget.pictures.analysis import Sheet
from cribwidget.pictures.bars import columns

Spread = Mapping[int, float]

#: The last column of a distribution stands for this many points or more.
_MOST = 20


def _middle(spread: Spread) -> str:
    """The narrowest range about the middle that holds at least eight results in ten."""
    so_far, inside = 0.0, []
    for points, chance in spread.items():
        if so_far + chance > 0.1 + 1e-9 and so_far < 0.9 - 1e-9:
            inside.append(points)
        so_far += chance
    return f"{inside[0]}–{inside[-1]}" if len(inside) > 1 else str(inside[0])


def _histogram(spread: Spread, tallest: float) -> str:
    chances = [0.0] * (_MOST + 1)
    for points, chance in spread.items():
        chances[min(points, _MOST)] += chance
    bars = columns([min(chance / tallest, 1) for chance in chances], width=3, height=20)
    return f'<span style="white-space:nowrap">{bars} {_middle(spread)}</span>'


def explorer_html(six: list[str], sheet: Sheet, spreads: Sequence[tuple[Spread, Spread]]) -> str:
    """`spreads` has the hand's and the crib's distribution for each row of the sheet."""
    tallest = [max(max(spread.values()) for spread in side) for side in zip(*spreads, strict=True)]
    rows = []
    for cells, pair in zip(sheet.rows, spreads, strict=True):
        drawn = [
            escape(cell)
            if isinstance(cell, str)
            else f'<span style="white-space:nowrap">{html.cards(cell, small=True)}</span>'
            for cell in cells
        ]
        drawn[sheet.key] = f"<b>{drawn[sheet.key]}</b>"
        rows.append([*drawn, *map(_histogram, pair, tallest)])
    head = [*sheet.head, "How the hand varies", "How the crib varies"]
    return html.panel(
        html.card_row(six),
        html.line(sheet.title, bold=True),
        html.grid(rows, head=head, align="ll" + "r" * (len(sheet.head) - 2)),
        html.line(sheet.note),
        html.line(
            f"Each chart runs from 0 points on the left to {_MOST} or more on the right. "
            "The range beside it holds at least eight results in ten."
        ),
    )
