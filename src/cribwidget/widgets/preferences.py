"""The settings, as every widget shows and changes them."""

from collections.abc import Callable, Mapping
from typing import Any

from cribwidget.widgets.feature import Feature


class Preferences(Feature):
    """`overrides` hold for this widget alone, until its user changes that setting."""

    def __init__(self, refresh: Callable[[], None], overrides: Mapping[str, bool]) -> None:
        self._refresh = refresh
        self._overrides = dict(overrides)

    def value(self, name: str) -> Any:
        return self._overrides.get(name, False)
