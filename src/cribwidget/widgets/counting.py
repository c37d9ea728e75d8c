"""Count it yourself: the player finds the combinations before the panel shows them."""

from typing import TYPE_CHECKING

from cribwidget.widgets.feature import Feature

if TYPE_CHECKING:
    from cribwidget.widgets.table import Table


class Counting(Feature):
    def __init__(self, table: "Table") -> None:
        self._table = table
