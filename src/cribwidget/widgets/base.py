"""What every widget shares: one lock, one road for intents, and one `state` trait."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

import anywidget
import traitlets

from cribwidget import bundled
from cribwidget.engine.errors import CribbageError
from cribwidget.widgets import assets
from cribwidget.widgets.feature import Feature
from cribwidget.widgets.preferences import Preferences


class Widget(anywidget.AnyWidget):
    """A subclass names its `_entry` under `js/`, and writes `_state`, `_act` and `_picture`."""

    _entry: ClassVar[str]
    _setting = _telling = False

    state = traitlets.Dict(read_only=True, help="All that the page draws.").tag(sync=True)

    def __init__(self, *features: Feature, overrides: Mapping[str, bool] | None = None) -> None:
        # One widget's messages are handled on several threads at once.
        self._lock = threading.RLock()
        self._stale = False
        self._news: deque[Any] = deque()
        self._notice: str | None = None
        self._preferences = Preferences(self._refresh, overrides or {})
        self._features = (self._preferences, *features)
        self._esm = assets.module(self._entry)
        self._css = bundled.styles()
        super().__init__()
        self.on_msg(self._receive)

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    def _act(self, intent: Mapping[str, Any]) -> bool:
        """Carry out an intent, and say whether it did anything."""
        raise NotImplementedError

    def _picture(self) -> tuple[str, str]:
        """The text and the HTML that stand for this widget where it cannot run."""
        raise NotImplementedError

    def _derived(self, state: dict[str, Any]) -> dict[str, Any]:
        """Other read-only traits, which follow from the state."""
        return {}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Make a change alone, then show it."""
        try:
            with self._lock:
                try:
                    yield
                finally:
                    self._publish()
        finally:
            if self._stale:
                self._refresh()

    def _refresh(self) -> None:
        """Show a change, from any thread. Never waits: whoever holds the lock will show it."""
        self._stale = True
        while self._stale and self._lock.acquire(blocking=False):
            try:
                self._publish()
            finally:
                self._lock.release()

    def _publish(self) -> None:
        self._stale = False
        state = {**self._state(), "notice": self._notice}
        for feature in self._features:
            state |= feature.state()
        with self.hold_sync():
            self._setting = True
            try:
                for name, value in {"state": state, **self._derived(state)}.items():
                    self.set_trait(name, value)
            finally:
                self._setting = False
            self._tell_observers()

    def notify_change(self, change: Any) -> None:
        """Queued, so that an observer of one trait finds the others up to date."""
        if self._setting:
            self._news.append(change)
        else:
            super().notify_change(change)

    def _tell_observers(self) -> None:
        """In order: if an observer makes a move, all hear of it after the change before it."""
        if self._telling:
            return
        self._telling = True
        try:
            while self._news:
                super().notify_change(self._news.popleft())
        finally:
            self._telling = False

    def _receive(self, _widget: object, intent: object, _buffers: Sequence[bytes]) -> None:
        if not isinstance(intent, dict) or not isinstance(intent.get("type"), str):
            return
        try:
            with self._changing():
                before, self._notice = self._notice, None
                if not (any(each.act(intent) for each in self._features) or self._act(intent)):
                    self._notice = before
        except Exception as error:
            # Nothing that a handler raises or prints is ever seen, so the widget must say it.
            expected = isinstance(error, CribbageError)
            with self._changing():
                self._notice = str(error) if expected else f"Something went wrong: {error!r}"
        finally:
            if isinstance(intent.get("id"), str):
                self.send({"answered": intent["id"]})

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The page sends intents and sets no trait; ipywidgets would let it set read-only ones."""

    def close(self) -> None:
        """Close the widget and remove it from the page."""
        for feature in getattr(self, "_features", ()):  # also called on a half-made widget
            feature.close()
        super().close()

    def __repr__(self) -> str:
        with self._lock:
            return self._picture()[0]

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        with self._lock:
            text, html = self._picture()
        return {**data, "text/plain": text, "text/html": html}, metadata
