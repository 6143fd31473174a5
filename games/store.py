"""The statements of the move path. The ORM compiles each read once; the write is the only SQL written by hand."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Match, Move
from games.models.fields import StructField
from players.models import Player
from players.prepared import Prepared, execute, loaded

Fields = Sequence["models.Field[Any, Any]"]

_SOME = UUID(int=0)  # stands for a parameter, as do the other values in these queries


def _in_range() -> QuerySet[Move]:
    return Move.objects.filter(match=_SOME).filter(version__gt=1).filter(version__lte=1)


def _under_key() -> QuerySet[Move]:
    return Move.objects.filter(match=_SOME).filter(seat=1).filter(idempotency_key="?")


_MATCH = Prepared(lambda: Match.objects.filter(pk=_SOME))
# SQLite has no row locks, and needs none: its transactions begin by taking the one write lock.
_LOCKED_MATCH = Prepared(lambda: Match.objects.select_for_update(no_key=True).filter(pk=_SOME))
_MOST_OVERDUE = Prepared(
    lambda: (
        Match.objects.select_for_update(no_key=True, skip_locked=True)
        .filter(due_at__lte=timezone.now())
        .order_by("due_at")
        .values_list("pk", "failures")[:1]
    )
)
_IN_RANGE = Prepared(_in_range)
_UNDER_KEY = Prepared(_under_key)
_IN_RANGE_OR_UNDER_KEY = Prepared(lambda: _in_range().union(_under_key()))

# All that a match asks of its players. Any other field would be fetched by a statement of its own.
_PERSON = ["id", "username", "display_name", "deleted_at", "suspended", "has_channels", "revision"]
_PERSON += ["time_zone", "quiet_start", "quiet_end", "quiet_from", "vacation_start", "vacation_end"]

_FIXED = {"id", "host", "visibility", "join_code", "preset", "seed", "position", "sandbox", "created_at"}
_FIXED |= {"format_version", "rules_version", "idempotency_key", "body_hash"}
_MATCH_FIELDS = [field for field in Match._meta.concrete_fields if field.name not in _FIXED]
_MOVE_FIELDS = [field for field in Move._meta.concrete_fields if not field.primary_key]

_UPDATE_MATCH = "UPDATE games_match SET {} WHERE id = %s".format(
    ", ".join(f'"{field.column}" = %s' for field in _MATCH_FIELDS)
)
_INSERT_MOVES = "INSERT INTO games_move ({}) VALUES ".format(", ".join(f'"{field.column}"' for field in _MOVE_FIELDS))
_MOVE_VALUES = "({})".format(", ".join(["%s"] * len(_MOVE_FIELDS)))


def read_match(match_id: UUID, *, lock: bool = False) -> Match | None:
    row = (_LOCKED_MATCH if lock else _MATCH).first(Match._meta.pk.to_python(match_id))
    return loaded(Match, row) if row else None


def claim_due_match(now: datetime) -> tuple[UUID, int] | None:
    """Locks the most overdue match that nobody else has locked. Returns its id and how often it has failed."""
    row = _MOST_OVERDUE.first(now)
    return (row[0], row[1]) if row else None


def read_people(player_ids: Collection[UUID]) -> dict[UUID, Player]:
    rows = _people(len(player_ids)).rows(*player_ids) if player_ids else []
    people = [loaded(Player, row, _PERSON) for row in rows]
    return {player.id: player for player in people}


def read_moves(match_id: UUID, *, after: int, until: int, or_key: tuple[int, str] | None = None) -> list[Move]:
    """The entries in that range, oldest first, and with them the one that a seat made under an idempotency key."""
    if after >= until:
        rows = _UNDER_KEY.rows(match_id, *or_key) if or_key else []
    elif or_key:
        rows = _IN_RANGE_OR_UNDER_KEY.rows(match_id, after, until, match_id, *or_key)
    else:
        rows = _IN_RANGE.rows(match_id, after, until)
    return sorted((loaded(Move, row) for row in rows), key=lambda move: move.version)


def write(match: Match, moves: Sequence[Move]) -> None:
    db = connections[DEFAULT_DB_ALIAS]
    update_values = [*_values(match, _MATCH_FIELDS), match.id]
    insert = _INSERT_MOVES + ", ".join([_MOVE_VALUES] * len(moves))
    insert_values = [value for move in moves for value in _values(move, _MOVE_FIELDS)]
    if moves and db.vendor == "postgresql":
        execute(db, f"WITH appended AS ({insert}) {_UPDATE_MATCH}", insert_values + update_values)
        return
    if moves:
        execute(db, insert, insert_values)
    execute(db, _UPDATE_MATCH, update_values)


@lru_cache(maxsize=32)
def _people(count: int) -> Prepared:
    # Not one array parameter: PostgreSQL would plan that anew each time.
    some = [UUID(int=number) for number in range(count)]
    return Prepared(lambda: Player.objects.filter(pk__in=some).values_list(*_PERSON))


def _values(row: models.Model, fields: Fields) -> list[Any]:
    held = row.__dict__
    return [
        field.get_prep_value(held[field.attname]) if isinstance(field, StructField) else held[field.attname]
        for field in fields
    ]
