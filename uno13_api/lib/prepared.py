"""Statements of the hot path. Building, parsing and planning one costs several times more than running it."""

import hashlib
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, TypeVar
from uuid import UUID

import psycopg
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.sql.compiler import SQLCompiler
from psycopg import abc, pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGconn, PGresult
from psycopg.types.datetime import TimestamptzLoader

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
    if (
        db.vendor != "postgresql"
        or watched
        or len(parameters) > MOST_PARAMETERS
        or not settings.UNO13_PREPARED_STATEMENTS
    ):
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


def _run(connection: psycopg.Connection[Row], sql: str, parameters: Sequence[Any]) -> list[Row]:
    """Goes straight to libpq, at a third of the cost of a cursor."""
    # Kept on the connection, because that is where the statements live: one thread may use several.
    known: dict[str, tuple[bytes, abc.Transformer]] = vars(connection).setdefault("uno13_statements", {})
    server = connection.pgconn
    if not connection.autocommit and server.transaction_status == pq.TransactionStatus.IDLE:
        _checked(server, server.exec_(b"BEGIN"))  # which psycopg leaves to a transaction's first statement
    if sql not in known:
        known[sql] = _prepare(connection, sql, len(parameters))
    name, types = known[sql]
    values: Any = types.dump_sequence(parameters, [PyFormat.TEXT] * len(parameters))
    result = _checked(server, server.exec_prepared(name, values))
    types.set_pgresult(result)
    return types.load_rows(0, result.ntuples, tuple)


def _prepare(connection: psycopg.Connection[Row], sql: str, parameters: int) -> tuple[bytes, abc.Transformer]:
    numbered = (sql % tuple(f"${number + 1}" for number in range(parameters))).encode()
    name = b"uno13_" + hashlib.sha256(numbered).hexdigest()[:32].encode()
    _checked(connection.pgconn, connection.pgconn.prepare(name, numbered))
    context = connection.cursor()
    context.adapters.register_loader("timestamptz", TimestamptzLoader)  # Django's own is not compiled
    return name, Transformer(context)


def _checked(server: PGconn, result: PGresult) -> PGresult:
    if result.status != pq.ExecStatus.FATAL_ERROR:
        return result
    if server.status == pq.ConnStatus.BAD:
        raise psycopg.OperationalError(result.get_error_message())
    raise psycopg.errors.error_from_result(result)


def _for_sqlite(db: BaseDatabaseWrapper, value: object) -> Any:
    if isinstance(value, UUID):
        return value.hex
    return db.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
