"""Saved matches, as a table keeps and offers them."""

from typing import TYPE_CHECKING

from cribwidget.widgets.feature import Feature

if TYPE_CHECKING:
    from cribwidget.widgets.table import Table


class Saving(Feature):
    def __init__(self, table: "Table") -> None:
        self._table = table
