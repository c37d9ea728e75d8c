"""A part of a widget with its own slice of the state and its own intents."""

from collections.abc import Mapping
from typing import Any


class Feature:
    """Every method is called with the widget's lock held."""

    def state(self) -> dict[str, Any]:
        """Keys to add to the widget's state."""
        return {}

    def act(self, intent: Mapping[str, Any]) -> bool:
        """See an intent before the widget does; return True to keep it."""
        return False

    def seated(self) -> None:
        """A table has turned to a new match, a room or the start screen."""

    def close(self) -> None:
        """The widget is closing."""
