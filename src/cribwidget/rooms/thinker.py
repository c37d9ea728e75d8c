"""Hard's own process: a view goes in as a line of JSON, and its move comes out."""

import asyncio
import json
import logging
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections import deque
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
        self._starting = asyncio.Lock()
        self._reader: asyncio.Task[None] | None = None
        self._answers: deque[asyncio.Future[bytes]] = deque()

    async def choose(self, view: View) -> tuple[Card, ...]:
        try:
            return cards(json.loads(await self._ask(view)))
        except (OSError, ValueError) as error:
            _log.warning("Hard's process failed, so the server made its move: %r", error)
            return choose(bots.bot("hard"), view)

    async def close(self) -> None:
        if self._reader:
            self._reader.cancel()
            await asyncio.wait([self._reader])

    async def _ask(self, view: View) -> bytes:
        """Questions do not wait for earlier answers, or a busy server would starve the process."""
        async with self._starting:
            if self._process is None:
                self._process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", __name__),
                    stdin=PIPE,
                    stdout=PIPE,
                    env={"OPENBLAS_NUM_THREADS": "1", **os.environ},  # its arrays are small
                )
                self._reader = asyncio.create_task(self._read(self._process))
        process, answer = self._process, asyncio.get_running_loop().create_future()
        assert process.stdin
        self._answers.append(answer)
        process.stdin.write(f"{encode(write_view(view))}\n".encode())
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return bytes(await answer)
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            raise

    async def _read(self, process: Process) -> None:
        assert process.stdout
        try:
            async for line in process.stdout:
                if not (answer := self._answers.popleft()).done():
                    answer.set_result(line)
        finally:
            self._process = None
            while self._answers:
                if not (answer := self._answers.popleft()).done():
                    answer.set_exception(OSError("it has stopped"))
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    hard = bots.bot("hard")
    with suppress(BrokenPipeError):
        for line in sys.stdin:
            answer = encode(codes(choose(hard, read_view(json.loads(line)))))
            os.write(sys.stdout.fileno(), f"{answer}\n".encode())
