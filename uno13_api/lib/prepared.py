"""Statements of the hot path. Building, parsing and planning one costs several times more than running it."""

import hashlib
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.sql.compiler import SQLCompiler
from psycopg import abc
from psycopg.adapt import PyFormat, Transformer
from psycopg.types.datetime import TimestamptzLoader

from uno13_api.lib.postgres.connection import Connection

M = TypeVar("M", bound=Model)
Row = Sequence[Any]
Parameter = str | int | UUID | datetime

MOST_PARAMETERS = 100  # longer statements are rare and come in many lengths, so they are not kept


class Named(Expression):
    """Stands in a `Prepared` query for the value that each run gives under this name."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        return "%s", [self]


class Prepared:
    """A query that the ORM compiles on first use, and that then runs with new values for its `Named` parts."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], list[tuple[int, Any, Any]]]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        selected = [expression for expression, _, _ in compiler.select]
        if compiler.connection.vendor == "postgresql":
            sql = _with_fixed_types(sql, selected, compiler.connection)
        converters = [
            (position, convert, expression)
            for position, (steps, expression) in compiler.get_converters(selected).items()
            for convert in steps
        ]
        return sql, slots, converters

    def rows(self, **values: Parameter) -> list[list[Any]]:
        sql, slots, converters = self._compiled
        db = connections[DEFAULT_DB_ALIAS]
        parameters = [values[slot.name] if isinstance(slot, Named) else slot for slot in slots]
        rows = [list(row) for row in execute(db, sql, parameters)]
        for row in rows:
            for position, convert, expression in converters:
                row[position] = convert(row[position], expression, db)
        return rows

    def first(self, **values: Parameter) -> list[Any] | None:
        return next(iter(self.rows(**values)), None)


def execute(db: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]) -> list[Row]:
    """Runs a statement that will be run again, in Django's transaction and with Django's errors."""
    watched = db.execute_wrappers or db.queries_logged
    if db.vendor != "postgresql" or watched or len(parameters) > MOST_PARAMETERS:
        with db.cursor() as cursor:
            cursor.execute(sql, [_for_sqlite(db, each) for each in parameters] if db.vendor == "sqlite" else parameters)
            return list(cursor.fetchall()) if cursor.description else []
    if db.connection is None:
        db.ensure_connection()
    db.validate_no_broken_transaction()
    with db.wrap_database_errors:
        return _run(db.connection, sql, parameters)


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


def _with_fixed_types(sql: str, selected: Sequence[Expression], db: BaseDatabaseWrapper) -> str:
    """PostgreSQL refuses a prepared statement whose result changes type, as it would with a migrated column."""
    types = [re.sub(r"\(.*\)", "", each.output_field.cast_db_type(db) or "") for each in selected]  # a length would cut
    names = [f"c{number}" for number in range(len(types))]
    casts = ", ".join(f"{name}::{type}" for name, type in zip(names, types, strict=True))
    return f"SELECT {casts} FROM ({sql}) AS found({', '.join(names)})"


class _Statement(NamedTuple):
    name: bytes
    sql: bytes
    types: abc.Transformer


def _run(connection: Connection, sql: str, parameters: Sequence[Any]) -> list[Row]:
    """Goes straight to libpq, at a third of the cost of a cursor."""
    # Kept on the connection, because that is where the statements live: one thread may use several.
    known: dict[str, _Statement] = vars(connection).setdefault("uno13_statements", {})
    fresh = sql not in known
    if fresh:
        known[sql] = _prepare(connection, sql, len(parameters))
    name, numbered, types = known[sql]
    values: Any = types.dump_sequence(parameters, [PyFormat.TEXT] * len(parameters))
    if connection.pooled:
        connection.pgconn.send_query_params(numbered, values)
    else:
        connection.pgconn.send_query_prepared(name, values)
    try:
        result = connection.result()
    except (psycopg.ProgrammingError, psycopg.NotSupportedError) as error:
        if fresh:
            raise
        connection.close()  # its parameters' types no longer fit the tables; a new connection prepares anew
        raise psycopg.OperationalError("The schema has changed under a prepared statement.") from error
    types.set_pgresult(result)
    return types.load_rows(0, result.ntuples, tuple)


def _prepare(connection: Connection, sql: str, parameters: int) -> _Statement:
    numbered = (sql % tuple(f"${number + 1}" for number in range(parameters))).encode()
    name = b"uno13_" + hashlib.sha256(numbered).hexdigest()[:32].encode()
    if not connection.pooled:
        connection.pgconn.send_prepare(name, numbered)
        connection.result()
    context = connection.cursor()
    context.adapters.register_loader("timestamptz", TimestamptzLoader)  # Django's own is not compiled
    return _Statement(name, numbered, Transformer(context))


def _for_sqlite(db: BaseDatabaseWrapper, value: object) -> Any:
    if isinstance(value, UUID):
        return value.hex
    return db.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
