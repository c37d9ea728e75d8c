"""Keeps the server's pauses short, and hands memory back when rooms close."""

import ctypes
import gc
import sys
from contextlib import suppress


class Memory:
    def __init__(self) -> None:
        self._busiest = 0
        # A full collection stops every table. Matches hold no cycles, so few are needed.
        gc.collect()
        gc.freeze()
        gc.set_threshold(5000, 10, 100)

    def note(self, in_use: int) -> None:
        """Tidy up each time the number of rooms and connections has halved."""
        self._busiest = max(self._busiest, in_use)
        if in_use * 2 < self._busiest:
            self._busiest = in_use
            gc.collect()
            if sys.platform == "linux":
                with suppress(AttributeError):  # only glibc has it, and only glibc needs it
                    ctypes.CDLL(None).malloc_trim(0)
