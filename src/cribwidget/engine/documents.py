"""Reads versioned JSON, whichever editor it has been through. Every stored format uses this."""

import json
import re
from typing import Any, TypeVar

from cribwidget.engine.errors import RecordError, quoted

MAX_SIZE = 1_000_000  # a game to 999 is under 100,000 bytes, even indented and in UTF-16
MAX_DEPTH = 16

_T = TypeVar("_T")
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def parse(text: object) -> Any:
    """JSON from text, or from bytes in UTF-8, UTF-16 or UTF-32, with or without a mark."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"A record is JSON text, not {quoted(text)}.")
    if len(text) > MAX_SIZE:
        raise RecordError(f"The record is too large: the limit is {MAX_SIZE:,} bytes.")
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
    except UnicodeError:
        raise RecordError("The record is damaged: it is not UTF-8 or UTF-16 text.") from None
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise RecordError("The record is empty.")
    _check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(f"The record is damaged: it is not valid JSON ({error}).") from None


def _check_depth(text: str) -> None:
    depth = 0
    for found in _STRING_OR_BRACKET.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(found[0], 0)
        if depth > MAX_DEPTH:
            raise RecordError(f"The record is nested too deeply: the limit is {MAX_DEPTH} levels.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(f"The record is damaged: {quoted(key)} is given twice.")
        found[key] = value
    return found


def check_format(document: object, name: str, newest: int) -> dict[str, Any]:
    """The document, if it is of this format and no newer than this code can read."""
    if not isinstance(document, dict) or "format" not in document:
        raise RecordError(f"This is not a {name} record: it names no format.")
    if document["format"] != name:
        raise RecordError(f"This is not a {name} record, but {quoted(document['format'])}.")
    version = field(document, "version", int)
    if version > newest:
        raise RecordError(
            f"The record is from a newer version of cribwidget (format {quoted(version)}; "
            f"this one reads up to {newest}). Upgrade cribwidget to open it."
        )
    if version < 1:
        raise RecordError(f"The record is damaged: there is no version {quoted(version)}.")
    return document


def field(document: object, key: str, kind: type[_T]) -> _T:
    """`document[key]`, which must be there and of exactly this type."""
    if not isinstance(document, dict) or key not in document:
        raise RecordError(f"The record is damaged: {key!r} is missing.")
    value = document[key]
    if type(value) is not kind:
        wanted = _KINDS.get(kind, kind.__name__)
        raise RecordError(f"The record is damaged: {key!r} must be {wanted}, not {quoted(value)}.")
    return value
