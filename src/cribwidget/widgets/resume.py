"""Coming back to a match."""

import os
from pathlib import Path

from cribwidget import bots
from cribwidget.engine.errors import RecordError, quoted
from cribwidget.storage import exchange, home, matches
from cribwidget.table.start import StartScreen
from cribwidget.widgets.saving import Resumed
from cribwidget.widgets.table import Options, Table


def resume(file: str | os.PathLike[str] | None = None, *, bot: str = "normal") -> Table:
    """A table with your latest unfinished match, exactly as you left it.

    file: open this record instead: a download, a saved match, or what `game.to_json()` gave.
        A finished match opens at its result. An unfinished one goes on as a new saved match.
    bot: the level that plays on, if the record names none.

    Raises `RecordError` if there is nothing to resume, or the file cannot be read.
    """
    level = bots.check_level(bot)
    opened, problems = matches.latest() if file is None else (_from_file(file, level), [])
    if opened is None:
        nothing = "There is no unfinished match on this device. Begin one with cw.play()."
        raise RecordError("\n".join([nothing, *problems]))
    return Table(Resumed(opened, problems), Options(StartScreen(opened.match.game.rules)))


def _from_file(file: object, level: str) -> matches.Opened:
    if not isinstance(file, str | os.PathLike) or "\0" in str(file):
        raise RecordError(f"file must be a record's path, not {quoted(file)}.")
    if str(file).lstrip().startswith('{"'):
        raise RecordError(
            "file must be a record's path, not its text. "
            "To play on from text, use cw.play(game=cw.Game.from_json(text))."
        )
    try:
        data = home.read_bytes(Path(os.path.expanduser(file)))  # noqa: PTH111 - never raises
        return matches.Opened(exchange.open_record(data, level))
    except (OSError, UnicodeError, RecordError) as error:
        raise RecordError(f"{file} could not be opened: {home.cause(error)}") from error
