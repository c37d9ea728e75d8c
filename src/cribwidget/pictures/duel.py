"""The result of a duel."""

from html import escape
from typing import TypedDict

from cribwidget.pictures import html


class Report(TypedDict):
    names: tuple[str, str]
    wins: tuple[int, int]
    interval: tuple[float, float]
    points: dict[str, tuple[float, float]]


def duel_text(report: Report) -> str:
    rows = _rows(report)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = (
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in rows
    )
    return "\n".join([_headline(report), _verdict(report), "", *table])


def duel_html(report: Report) -> str:
    head, *rows = _rows(report)
    return html.panel(
        html.line(_headline(report), bold=True),
        html.line(_verdict(report)),
        html.grid(([escape(cell) for cell in row] for row in rows), head=head, align="lrrr"),
    )


def _names(report: Report) -> tuple[str, str]:
    first, second = report["names"]
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)


def _headline(report: Report) -> str:
    (first, second), won, games = _names(report), report["wins"][0], sum(report["wins"])
    played = f"{games:,} game{'s' * (games != 1)}"
    return f"{first} won {won:,} of {played} against {second}: {won / games:.1%}"


def _verdict(report: Report) -> str:
    (first, second), (low, high) = _names(report), report["interval"]
    verdict = f"{first if low > 0.5 else second} is stronger"
    if low <= 0.5 <= high:
        verdict = "too close to call"
    return f"95% interval {low:.1%} to {high:.1%}: {verdict}."


def _rows(report: Report) -> list[tuple[str, ...]]:
    firsts, seconds = zip(*report["points"].values(), strict=True)
    points = {**report["points"], "total": (sum(firsts), sum(seconds))}
    return [
        ("Points a deal", *_names(report), "Difference"),
        *(
            (source.capitalize(), f"{first:.2f}", f"{second:.2f}", f"{first - second:+z.2f}")
            for source, (first, second) in points.items()
        ),
    ]
