"""Statements of the hot path. Building, parsing and planning one costs several times more than running it."""

import threading
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, TypeVar, cast
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from psycopg.types.datetime import TimestamptzLoader

M = TypeVar("M", bound=Model)
Row = Sequence[Any]
Parameter = str | int | UUID | datetime

MOST_KEPT = 64  # cursors of one connection


class Prepared:
    """A query that the ORM compiles on first use, and that then runs with new parameters."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[str, list[tuple[int, Any, Any]]]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _ = compiler.as_sql()
        by_position = compiler.get_converters([expression for expression, _, _ in compiler.select])
        return sql, [
            (position, convert, expression)
            for position, (converters, expression) in by_position.items()
            for convert in converters
        ]

    def rows(self, *parameters: Parameter) -> list[list[Any]]:
        """The parameters take the place of all the query's own, in the SQL's order."""
        sql, converters = self._compiled
        db = connections[DEFAULT_DB_ALIAS]
        rows = [list(row) for row in execute(db, sql, parameters)]
        for row in rows:
            for position, convert, expression in converters:
                row[position] = convert(row[position], expression, db)
        return rows

    def first(self, *parameters: Parameter) -> list[Any] | None:
        return next(iter(self.rows(*parameters)), None)


def execute(db: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]) -> list[Row]:
    """Runs a statement that will be run again. As with the ORM, it is logged and its errors are Django's."""
    if db.vendor != "postgresql":
        with db.cursor() as cursor:
            cursor.execute(sql, [_for_sqlite(db, value) for value in parameters])
            return list(cursor.fetchall())
    if db.connection is None:
        db.ensure_connection()
    with db.wrap_database_errors:
        sql, kept = _kept.cursor_for(db.connection, sql)
        if db.execute_wrappers or db.queries_logged:
            db.make_debug_cursor(cast("Any", kept)).execute(sql, parameters)
        else:
            db.validate_no_broken_transaction()
            kept.execute(sql, parameters)
        return [] if kept.rownumber is None else kept.fetchall()


@cache
def columns(model: type[Model]) -> tuple[str, ...]:
    """Every column, in the order in which the ORM selects them."""
    return tuple(field.attname for field in model._meta.concrete_fields)


def loaded(model: type[M], row: Row, only: Sequence[str] = ()) -> M:
    """What `Model.from_db` gives, but like unpickling it passes over `__init__`. Columns left out are deferred."""
    instance = model.__new__(model)
    instance.__dict__.update(zip(only or columns(model), row, strict=True))
    instance._state = ModelState()
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


class _KeptCursors(threading.local):
    """A cursor for each statement, since one that is given the very same string again keeps its converters.

    Unlike the ORM's, they bind parameters on the server, so psycopg prepares their statements where the settings allow.
    """

    _connection: psycopg.Connection[Row] | None = None

    def cursor_for(self, connection: psycopg.Connection[Row], sql: str) -> tuple[str, psycopg.Cursor[Row]]:
        if connection is not self._connection or len(self._cursors) > MOST_KEPT:
            self._connection = connection
            self._cursors: dict[str, tuple[str, psycopg.Cursor[Row]]] = {}
        if sql not in self._cursors:
            cursor = psycopg.Cursor(connection)
            cursor.adapters.register_loader("timestamptz", TimestamptzLoader)  # Django's own is not compiled
            self._cursors[sql] = sql, cursor
        return self._cursors[sql]


_kept = _KeptCursors()


def _for_sqlite(db: BaseDatabaseWrapper, value: object) -> Any:
    if isinstance(value, UUID):
        return value.hex
    return db.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
