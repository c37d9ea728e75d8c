"""What a client and the server agree on. `docs/rooms.md` lists the messages."""

import json
import re
import secrets
import unicodedata
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from cribwidget.engine.cards import DECK, Card, codes
from cribwidget.engine.errors import CardError, CribbageError, IllegalMove, RoomError, quoted
from cribwidget.engine.record import read_rules
from cribwidget.engine.rules import Rules
from cribwidget.engine.view import View

Frame = dict[str, Any]  # one message from the server

VERSION = 1  # js/hosts/socket.js has the same number
MAX_NAME = 24
MAX_MESSAGE = 4096
HEARTBEAT = 5.0  # a client hears from a living server about this often, in seconds

CODE_LENGTH = 6
# No vowels, so no words; and only one of each set that looks or sounds alike (B D P T V, M N).
CODE_SIGNS = "CFHJKMQRTWXY234679"

_JOINERS = "\u200c\u200d"  # invisible, but Persian and many emoji need them
_ERRORS = {kind.__name__: kind for kind in (CardError, IllegalMove, RoomError)}
_CARDS = {str(card): card for card in DECK}
_RULES = tuple(each.name for each in fields(Rules))
_ROWS = ("hand", "discards", "pile", "legal")

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def new_code() -> str:
    """No sign twice, since a double is easily heard as one."""
    return "".join(secrets.SystemRandom().sample(CODE_SIGNS, CODE_LENGTH))


def new_token() -> str:
    """The client makes its own, so that asking for a seat twice takes only one."""
    return secrets.token_hex(32)


def check_code(code: object) -> str:
    """A room's code, in any case, with or without spaces and hyphens."""
    plain = re.sub(r"[\s-]", "", code).upper() if isinstance(code, str) else ""
    if not re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", plain):
        raise RoomError(
            f"There is no room {quoted(code)}: a room’s code has {CODE_LENGTH} letters and digits."
        )
    return plain


def check_name(name: object) -> str:
    """A display name: short, on one line, and with nothing that could disturb the text round it."""
    if not isinstance(name, str):
        raise RoomError(f'A name is text, like "Ada", not {quoted(name)}.')
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > MAX_NAME:
        raise RoomError(f"That name is too long: the limit is {MAX_NAME} characters.")
    kinds = {unicodedata.category(sign) for sign in name if sign not in _JOINERS}
    if kinds & {"Cc", "Cf", "Cs"}:
        raise RoomError(f"A name is plain text, and {quoted(name)} has a control character.")
    if not any(kind[0] in "LNPS" or kind == "Cn" for kind in kinds):  # Cn: a very new emoji
        raise RoomError("Give a name, so that the other player knows who you are.")
    return name


def write_error(error: CribbageError) -> dict[str, str]:
    kind = type(error).__name__
    return {"kind": kind if kind in _ERRORS else "RoomError", "message": str(error)}


def read_error(error: Mapping[str, str]) -> CribbageError:
    return _ERRORS.get(error["kind"], RoomError)(error["message"])


def write_rules(rules: Rules) -> dict[str, Any]:
    """As `asdict`, which is too slow for every message."""
    return {name: getattr(rules, name) for name in _RULES}


def write_view(view: View) -> dict[str, Any]:
    return {
        "seat": view.seat,
        "dealer": view.dealer,
        "phase": view.phase,
        "waiting": view.waiting,
        "winner": view.winner,
        "rules": write_rules(view.rules),
        "scores": view.scores,
        "starter": view.starter and str(view.starter),
        "count": view.count,
        "played": [(seat, str(card)) for seat, card in view.played],
        **{row: codes(getattr(view, row)) for row in _ROWS},
    }


def read_view(view: Mapping[str, Any]) -> View:
    def row(name: str) -> tuple[Card, ...]:
        return tuple(_CARDS[code] for code in view[name])

    return View(
        seat=view["seat"],
        dealer=view["dealer"],
        phase=view["phase"],
        waiting=tuple(view["waiting"]),
        winner=view["winner"],
        rules=read_rules(view["rules"]),
        scores=(view["scores"][0], view["scores"][1]),
        hand=row("hand"),
        discards=row("discards"),
        starter=_CARDS.get(view["starter"]),
        count=view["count"],
        pile=row("pile"),
        played=tuple((seat, _CARDS[code]) for seat, code in view["played"]),
        legal=row("legal"),
    )
