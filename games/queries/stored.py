"""Reading matches and their logs so that one row which cannot be decoded spoils nothing but itself."""

from collections.abc import Iterable
from typing import Any, NamedTuple, cast
from uuid import UUID

import msgspec
from django.db.models import Prefetch, QuerySet, TextField
from django.db.models.functions import Cast

from games import engine
from games.models import Match, Move, Partija, Seat
from games.models.fields import EventsField
from games.table import Table
from games.table.events import RecordedEvent

ENCODED = ("table", "state", "position")

_ENDINGS = ("cancel", "abandon", "concede")


class Snapshot(NamedTuple):
    version: int
    table: Table
    state: engine.State | None


class Unreadable(Exception):
    """The stored rows give no table."""


def seats_at(lookup: str) -> "Prefetch[Any]":
    """Names come from the seats' own rows, which are plain columns."""
    named = ("player__username", "player__display_name", "player__suspended")
    seats = Seat.objects.select_related("player").only("match", "number", "bot", "status", "outcome", *named)
    return Prefetch(lookup, seats.order_by("number", "id"))


def with_match(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.prefetch_related(Prefetch("match", Match.objects.only("status", "version")), seats_at("match__seats"))


def moves() -> QuerySet[Move]:
    return Move.objects.defer("move", "events").annotate(events_text=Cast("events", TextField()))


def events_of(move: Move) -> list[RecordedEvent] | None:
    """Of a row from `moves()`. None if they cannot be decoded."""
    try:
        return cast("list[RecordedEvent]", EventsField.decoder.decode(cast("Any", move).events_text))
    except msgspec.DecodeError:
        return None


def snapshot(match_id: UUID) -> Snapshot | None:
    try:
        return Snapshot(*Match.objects.values_list("version", "table", "state").get(pk=match_id))
    except msgspec.DecodeError:
        return None


def state_at(match_id: UUID, version: int) -> engine.State | None:
    """The table after that entry, replayed from its partija's deal. None before the first deal."""
    deals = Partija.objects.filter(match=match_id, dealt_version__lte=version).order_by("-number")
    try:
        deal = deals.values_list("dealt_version", "dealt_state").first()
        if deal is None:
            return None
        since = Move.objects.filter(match=match_id, version__gt=deal[0], version__lte=version).order_by("version")
        return _replayed(deal[1], since.values_list("type", "seat", "move"))
    except Exception as error:  # a damaged row can make the engine fail in any way
        raise Unreadable from error


def _replayed(state: Any, entries: Iterable[tuple[str, Any, engine.SeatMove | None]]) -> engine.State:
    for kind, seat, move in entries:
        if move:
            state, _ = engine.apply(state, seat, move)
        elif kind in _ENDINGS:
            state = engine.halt(state)
    return cast("engine.State", state)
