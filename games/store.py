"""The statements of the move path, written by hand: compiling them through the ORM costs more than running them."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper

from games.models import Match, Move
from players.models import Player

M = TypeVar("M", bound=models.Model)
Fields = Sequence["models.Field[Any, Any]"]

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
    db = connections["default"]
    # SQLite has no row locks, and needs none: its transactions begin by taking the one write lock.
    locking = " FOR NO KEY UPDATE" if lock and db.vendor == "postgresql" else ""
    return next(iter(_select(db, Match, "id = %s" + locking, [_key(db, match_id)])), None)


def read_people(player_ids: Collection[UUID]) -> dict[UUID, Player]:
    if not player_ids:
        return {}
    db = connections["default"]
    where = "id IN ({})".format(", ".join(["%s"] * len(player_ids)))
    return {player.id: player for player in _select(db, Player, where, [_key(db, each) for each in player_ids])}


def read_moves(match_id: UUID, *, after: int, until: int, or_key: tuple[int, str] | None = None) -> list[Move]:
    """The entries in that range, oldest first, and with them the one that a seat made under an idempotency key."""
    db = connections["default"]
    key = _key(db, match_id)
    clauses: list[str] = []
    params: list[object] = []
    if after < until:
        clauses.append("match_id = %s AND version > %s AND version <= %s")
        params += [key, after, until]
    if or_key:
        clauses.append("match_id = %s AND seat = %s AND idempotency_key = %s")
        params += [key, *or_key]
    if not clauses:
        return []
    where = f" UNION {_reader(Move)[0]} WHERE ".join(clauses)
    return sorted(_select(db, Move, where, params), key=lambda move: move.version)


def write(match: Match, moves: Sequence[Move]) -> None:
    db = connections["default"]
    update_params = [*_values(db, match, _MATCH_FIELDS), _key(db, match.id)]
    insert = _INSERT_MOVES + ", ".join([_MOVE_VALUES] * len(moves))
    insert_params = [value for move in moves for value in _values(db, move, _MOVE_FIELDS)]
    with db.cursor() as cursor:
        if moves and db.vendor == "postgresql":
            cursor.execute(f"WITH appended AS ({insert}) {_UPDATE_MATCH}", insert_params + update_params)
            return
        if moves:
            cursor.execute(insert, insert_params)
        cursor.execute(_UPDATE_MATCH, update_params)


def _select(db: BaseDatabaseWrapper, model: type[M], where: str, params: Sequence[Any]) -> list[M]:
    select, converters = _reader(model)
    with db.cursor() as cursor:
        cursor.execute(f"{select} WHERE {where}", params)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for position, (functions, column) in converters.items():
            for convert in functions:
                row[position] = convert(row[position], column, db)
    return [model.from_db("default", (), row) for row in rows]


@cache
def _reader(model: type[models.Model]) -> tuple[str, dict[int, Any]]:
    """The ORM's own SELECT of every column, and what turns each into a Python value."""
    compiler = model._base_manager.order_by().query.get_compiler("default")
    sql, _ = compiler.as_sql()
    return sql, compiler.get_converters([column for column, _, _ in compiler.select])


def _values(db: BaseDatabaseWrapper, row: models.Model, fields: Fields) -> list[Any]:
    return [field.get_db_prep_value(getattr(row, field.attname), db) for field in fields]


def _key(db: BaseDatabaseWrapper, key: UUID) -> Any:
    return Match._meta.pk.get_db_prep_value(key, db)
