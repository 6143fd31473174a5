"""Turning a saved file into an Export, or saying plainly why it is none."""

import json
import re

import msgspec

from games.engine import RULES_VERSION
from games.fairplay.export import FORMAT, FORMAT_VERSION, Export
from games.fairplay.replaying import Mismatch


class Unreadable(Exception):
    """The file cannot be judged at all."""


def read_export(data: bytes) -> Export:
    document = _parse(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unreadable(f'it is not an exported match: it lacks "format": "{FORMAT}"')
    for field, newest in (("format_version", FORMAT_VERSION), ("rules_version", RULES_VERSION)):
        if document.get(field) not in range(1, newest + 1):
            raise Unreadable(
                f"its {field} is {document.get(field)!r}, and the newest that this uno13 knows is {newest}"
            )
    try:
        return msgspec.convert(document, Export)
    except msgspec.ValidationError as error:
        if entry := re.search(r"`\$\.moves\[(\d+)\][^`]*`$", str(error)):
            raise Mismatch(int(entry[1]) + 1, str(error)) from None
        raise Unreadable(f"it is not a whole export: {error}") from None


def _parse(data: bytes) -> object:
    if not data.strip():
        raise Unreadable("it is empty")
    try:
        document = json.loads(data, parse_float=_number)
        msgspec.json.encode(document)  # refuses half of a surrogate pair, which no text holds
    except UnicodeError:
        raise Unreadable("it is not JSON in UTF-8, -16 or -32, or is cut off: download it again") from None
    except ValueError as error:
        raise Unreadable(f"it is cut off, or is not JSON ({error})") from None
    except RecursionError:
        raise Unreadable("it is not an exported match: it is nested too deeply") from None
    return document


def _number(text: str) -> float:
    """Some reformatters write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
