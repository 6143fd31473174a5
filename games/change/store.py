"""Locking a match and writing it back: the move path's statements, with SQL written by hand for the write."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models

from games.models import Match, Move
from games.models.fields import StructField
from games.queries.rows import PERSON, read_people
from players.models import Player
from uno13_api.lib import prepared
from uno13_api.lib.prepared import Named, Prepared, loaded, read_together

Fields = Sequence["models.Field[Any, Any]"]

# SQLite has no row locks, and needs none: its transactions begin by taking the one write lock.
_LOCKED_MATCH = Prepared(lambda: Match.objects.select_for_update(no_key=True).filter(pk=Named("id")))
_SEATED = Prepared(lambda: Player.objects.filter(seats__match=Named("id")).values_list(*PERSON))
_MOST_OVERDUE = Prepared(lambda: _most_overdue())
_MOST_OVERDUE_TURN = Prepared(lambda: _most_overdue(deadline__lte=Named("now")))
_FIXED = {"id", "host", "visibility", "join_code", "preset", "seed", "position", "sandbox", "created_at"}
_FIXED |= {"name", "format_version", "rules_version", "idempotency_key", "body_hash"}
_FIXED |= {"club", "tournament", "chat", "last_message", "unread"}
_MATCH_FIELDS = [field for field in Match._meta.concrete_fields if field.name not in _FIXED]
_MOVE_FIELDS = [field for field in Move._meta.concrete_fields if not field.primary_key]

_UPDATE_MATCH = "UPDATE games_match SET {} WHERE id = %s".format(
    ", ".join(f'"{field.column}" = %s' for field in _MATCH_FIELDS)
)
_INSERT_MOVES = "INSERT INTO games_move ({}) VALUES ".format(", ".join(f'"{field.column}"' for field in _MOVE_FIELDS))
_MOVE_VALUES = "({})".format(", ".join(["%s"] * len(_MOVE_FIELDS)))


def lock_match(match_id: UUID) -> Match | None:
    row = _LOCKED_MATCH.first(id=Match._meta.pk.to_python(match_id))
    return loaded(Match, row) if row else None


def lock_with_members(match_id: UUID) -> tuple[Match, dict[UUID, Player]] | None:
    """Two statements: joined to the locking one, the players would be read from before the wait for the lock."""
    matches, seated = read_together(_LOCKED_MATCH, _SEATED, id=Match._meta.pk.to_python(match_id))
    if not matches:
        return None
    match = loaded(Match, matches[0])
    members = set(match.table.members)
    people = {each.id: each for row in seated if (each := loaded(Player, row, PERSON)).id in members}
    return match, people if len(people) == len(members) else read_people(members)


def claim_due_match(now: datetime, *, timeouts_only: bool = False) -> tuple[UUID, int] | None:
    """Locks the most overdue match that nobody else has locked. Returns its id and how often it has failed."""
    row = (_MOST_OVERDUE_TURN if timeouts_only else _MOST_OVERDUE).first(now=now)
    return (row[0], row[1]) if row else None


def write(match: Match, moves: Sequence[Move]) -> None:
    db = connections[DEFAULT_DB_ALIAS]
    update_values = [*_values(match, _MATCH_FIELDS), match.id]
    insert = _INSERT_MOVES + ", ".join([_MOVE_VALUES] * len(moves))
    insert_values = [value for move in moves for value in _values(move, _MOVE_FIELDS)]
    if moves and db.vendor == "postgresql":
        prepared.write(db, f"WITH appended AS ({insert}) {_UPDATE_MATCH}", insert_values + update_values)
        return
    if moves:
        prepared.write(db, insert, insert_values)
    prepared.write(db, _UPDATE_MATCH, update_values)


def _most_overdue(**conditions: object) -> models.QuerySet[Match, tuple[UUID, int]]:
    due = Match.objects.select_for_update(no_key=True, skip_locked=True).filter(due_at__lte=Named("now"), **conditions)
    return due.order_by("due_at").values_list("pk", "failures")[:1]


def _values(row: models.Model, fields: Fields) -> list[Any]:
    held = row.__dict__
    return [
        field.get_prep_value(held[field.attname]) if isinstance(field, StructField) else held[field.attname]
        for field in fields
    ]
