"""The settings, as every widget shows and changes them."""

from collections.abc import Callable, Mapping
from typing import Any

from cribwidget.storage import settings
from cribwidget.widgets.feature import Feature


class Preferences(Feature):
    """`overrides` hold for this widget alone, until its user changes that setting."""

    def __init__(self, refresh: Callable[[], None], overrides: Mapping[str, bool]) -> None:
        self._refresh = refresh
        self._overrides = dict(overrides)
        self._shown = False
        self._store = settings.store()
        self._store.change({})  # takes in what another kernel has changed
        self._store.listen(self)

    def value(self, name: str) -> Any:
        return self._overrides.get(name, getattr(self._store.current, name))

    def state(self) -> dict[str, Any]:
        self._shown = True
        return {
            "settings": vars(self._store.current) | self._overrides,
            "settings_warning": self._store.problem,
        }

    def act(self, intent: Mapping[str, Any]) -> bool:
        changes = intent.get("changes")
        if intent["type"] != "settings" or not isinstance(changes, dict):
            return False
        settings.check(changes)
        for name in changes:
            self._overrides.pop(name, None)
        self._store.change(changes)
        return True

    def settings_changed(self) -> None:
        if self._shown:  # or else the widget is still being made
            self._refresh()

    def close(self) -> None:
        self._store.ignore(self)
