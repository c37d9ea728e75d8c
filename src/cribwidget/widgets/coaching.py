"""The coach at a solo table."""

from typing import TYPE_CHECKING

from cribwidget.widgets.feature import Feature

if TYPE_CHECKING:
    from cribwidget.widgets.table import Table


class Coaching(Feature):
    def __init__(self, table: "Table") -> None:
        self._table = table
