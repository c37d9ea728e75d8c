"""Hard's own process: a view goes in as a line of JSON, and its move comes out."""

import asyncio
import json
import logging
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from cribwidget import bots
from cribwidget.bots.protocol import choose
from cribwidget.engine.cards import Card, codes
from cribwidget.engine.notation import cards
from cribwidget.engine.view import View
from cribwidget.rooms.protocol import encode, read_view, write_view

_PATIENCE_SECONDS = 20

_log = logging.getLogger(__name__)


class Thinker:
    """The process starts when first needed. It ends with its input, so never outlives a server."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._turn = asyncio.Lock()

    async def choose(self, view: View) -> tuple[Card, ...]:
        async with self._turn:
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    return await self._ask(view)
            except (OSError, ValueError) as error:
                _log.warning("Hard's process failed, so the server made its move: %r", error)
                await self.close()
                return choose(bots.bot("hard"), view)

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _ask(self, view: View) -> tuple[Card, ...]:
        if self._process is None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__),
                stdin=PIPE,
                stdout=PIPE,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},  # its arrays are small
            )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{encode(write_view(view))}\n".encode())
        return cards(json.loads(await self._process.stdout.readline()))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    hard = bots.bot("hard")
    with suppress(BrokenPipeError):
        for line in sys.stdin:
            answer = encode(codes(choose(hard, read_view(json.loads(line)))))
            os.write(sys.stdout.fileno(), f"{answer}\n".encode())
