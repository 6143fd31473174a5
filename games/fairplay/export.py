"""The file format of an ended match."""

import json
from datetime import datetime
from typing import Any, Final, Literal
from uuid import UUID

import msgspec

from games.engine import Position, Result, Rules, SeatMove

FORMAT: Final = "uno13-match"
FORMAT_VERSION = 1


class ExportedPlayer(msgspec.Struct, frozen=True):
    id: UUID
    username: str | None
    display_name: str


class ExportedSeat(msgspec.Struct, frozen=True):
    """`player` is null for bots and deleted accounts."""

    seat: int
    player: ExportedPlayer | None
    bot: str | None
    luck: str | None
    score: int


class ExportedEntry(msgspec.Struct, frozen=True):
    """One entry of the log, with nothing hidden. `move` is null unless the entry is a move or a timeout."""

    version: int
    partija: int | None
    seat: int | None
    type: str
    by: str
    at: datetime
    move: SeatMove | None
    events: list[dict[str, Any]]


class Export(msgspec.Struct, frozen=True, kw_only=True):
    """An ended match, whole: enough for `uno13 verify` to repeat every shuffle, move and score."""

    format: Literal["uno13-match"]
    format_version: int
    rules_version: int
    id: UUID
    status: Literal["finished", "abandoned", "cancelled"]
    preset: str
    rules: Rules
    clock: dict[str, Any]
    created_at: datetime
    ended_at: datetime | None
    seed: str
    seed_hash: str
    position: Position | None
    seats: list[ExportedSeat]
    result: Result | None
    moves: list[ExportedEntry]


def as_file(export: Export) -> bytes:
    """Pure ASCII, which every editor saves unchanged whatever its code page."""
    return json.dumps(msgspec.to_builtins(export), separators=(",", ":")).encode()
