"""A lesson's table of numbers, plain or shaded like a map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from cribwidget.pictures import html


@dataclass(frozen=True, repr=False)
class Figure:
    """Each row begins with its name. `shade` maps a number to a tint, from -1 (red) to 1 (blue).

    formats: one format for each column after the first, or one for them all.
    """

    title: str
    head: Sequence[str]
    rows: Sequence[tuple[str, Sequence[float]]]
    formats: Sequence[str]
    note: str = ""
    shade: Callable[[float], float] | None = None

    def __getitem__(self, name: str) -> dict[str, float]:
        """A row, by the names of its columns."""
        return dict(zip(self.head[1:], dict(self.rows)[name], strict=True))

    def _printed(self, numbers: Sequence[float]) -> list[str]:
        formats = self.formats
        return [format(each, formats[at % len(formats)]) for at, each in enumerate(numbers)]

    def __repr__(self) -> str:
        rows = [list(self.head), *([name, *self._printed(numbers)] for name, numbers in self.rows)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = ("  ".join([name.ljust(first), *map(str.rjust, r, widths)]) for name, *r in rows)
        return "\n".join(filter(None, [self.title, *lines, self.note]))

    def _cell(self, number: float, text: str) -> str:
        if self.shade is None:
            return text
        depth = max(-1.0, min(self.shade(number), 1.0))
        # See-through, so that the page's own ink stays readable in a light or a dark theme.
        tint = f"rgba({'59,139,214' if depth > 0 else '226,102,58'},{abs(depth) * 0.6:.1f})"
        return f'<div style="margin:-3px -8px;padding:3px 7px;background:{tint}">{text}</div>'

    def _repr_html_(self) -> str:
        rows = (
            [
                f"<b>{escape(name)}</b>" if self.shade else escape(name),
                *map(self._cell, numbers, self._printed(numbers)),
            ]
            for name, numbers in self.rows
        )
        return html.panel(
            html.line(self.title, bold=True),
            html.grid(rows, head=self.head, align="l" + "r" * len(self.head)),
            self.note and html.line(self.note),
        )
