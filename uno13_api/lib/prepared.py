"""Statements of the hot path. Building, parsing and planning one costs several times more than running it."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.sql.compiler import SQLCompiler
from psycopg import abc
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult
from psycopg.types.datetime import TimestamptzLoader

from uno13_api.lib.postgres.connection import Command, Connection

M = TypeVar("M", bound=Model)
Row = Sequence[Any]
Parameter = str | int | UUID | datetime
Bound = tuple[str, Sequence[Any]]  # a statement and its parameters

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
        return read_together(self, **values)[0]

    def rows_for_each(self, runs: Sequence[Mapping[str, Parameter]]) -> list[list[list[Any]]]:
        """In one round trip."""
        db = connections[DEFAULT_DB_ALIAS]
        return [self._converted(db, rows) for rows in _execute(db, [self._bound(values) for values in runs])]

    def first(self, **values: Parameter) -> list[Any] | None:
        return next(iter(self.rows(**values)), None)

    def _bound(self, values: Mapping[str, Parameter]) -> Bound:
        sql, slots, _ = self._compiled
        return sql, [values[slot.name] if isinstance(slot, Named) else slot for slot in slots]

    def _converted(self, db: BaseDatabaseWrapper, found: Sequence[Row]) -> list[list[Any]]:
        rows = [list(row) for row in found]
        for position, convert, expression in self._compiled[2]:
            for row in rows:
                row[position] = convert(row[position], expression, db)
        return rows


def read_together(*queries: Prepared, **values: Parameter) -> list[list[list[Any]]]:
    """The rows of each query. They run in turn, in one round trip."""
    db = connections[DEFAULT_DB_ALIAS]
    found = _execute(db, [query._bound(values) for query in queries])
    return [query._converted(db, rows) for query, rows in zip(queries, found, strict=True)]


def execute(db: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]) -> list[Row]:
    """Runs a statement that will be run again."""
    return _execute(db, [(sql, parameters)])[0]


def write(db: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]) -> None:
    """Directly inside an outermost `atomic` it travels with the next statement, or the commit, and fails there."""
    if len(db.atomic_blocks) == 1 and _goes_direct(db, parameters):
        with _direct(db):
            db.connection.send_with_next(_statement(db.connection, sql).command(parameters))
    else:
        execute(db, sql, parameters)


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


def unsaved(model: type[M], **values: Any) -> M:
    """What `model(**values)` gives, but passing over `__init__`. Only for a model whose defaults are constants."""
    instance = model.__new__(model)
    instance.__dict__.update(_defaults(model), **values, _state=ModelState())
    return instance


@cache
def _defaults(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field.get_default() for field in model._meta.concrete_fields}


def _with_fixed_types(sql: str, selected: Sequence[Expression], db: BaseDatabaseWrapper) -> str:
    """PostgreSQL refuses a prepared statement whose result changes type, as it would with a migrated column."""
    types = [re.sub(r"\(.*\)", "", each.output_field.cast_db_type(db) or "") for each in selected]  # a length would cut
    names = [f"c{number}" for number in range(len(types))]
    casts = ", ".join(f"{name}::{type}" for name, type in zip(names, types, strict=True))
    return f"SELECT {casts} FROM ({sql}) AS found({', '.join(names)})"


class _Statement(NamedTuple):
    name: bytes | None
    sql: bytes
    types: abc.Transformer

    def command(self, parameters: Sequence[Any]) -> Command:
        return Command(self.sql, self.types.dump_sequence(parameters, [PyFormat.TEXT] * len(parameters)), self.name)

    def rows(self, result: PGresult) -> list[Row]:
        self.types.set_pgresult(result, set_loaders=self.types.pgresult is None)  # its columns never change
        return self.types.load_rows(0, result.ntuples, tuple)


def _execute(db: BaseDatabaseWrapper, bound: Sequence[Bound]) -> list[list[Row]]:
    """In Django's transaction and with Django's errors. Straight to libpq, that costs a third of what a cursor does."""
    if not all(_goes_direct(db, parameters) for _, parameters in bound):
        return [_by_cursor(db, *each) for each in bound]
    with _direct(db):
        statements = [(_statement(db.connection, sql), parameters) for sql, parameters in bound]
        results = db.connection.run(*[statement.command(parameters) for statement, parameters in statements])
        return [statement.rows(result) for (statement, _), result in zip(statements, results, strict=True)]


def _goes_direct(db: BaseDatabaseWrapper, parameters: Sequence[Any]) -> bool:
    watched = db.execute_wrappers or db.queries_logged
    return db.vendor == "postgresql" and not watched and len(parameters) <= MOST_PARAMETERS


def _direct(db: BaseDatabaseWrapper) -> AbstractContextManager[None]:
    if db.connection is None:
        db.ensure_connection()
    db.validate_no_broken_transaction()
    return db.wrap_database_errors


def _by_cursor(db: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]) -> list[Row]:
    with db.cursor() as cursor:
        cursor.execute(sql, [_for_sqlite(db, each) for each in parameters] if db.vendor == "sqlite" else parameters)
        return list(cursor.fetchall()) if cursor.description else []


def _statement(connection: Connection, sql: str) -> _Statement:
    # Kept on the connection, because that is where the statements live: one thread may use several.
    known: dict[str, _Statement] = vars(connection).setdefault("uno13_statements", {})
    if sql not in known:
        known[sql] = _prepare(connection, sql)
    return known[sql]


def _prepare(connection: Connection, sql: str) -> _Statement:
    numbered = (sql % tuple(f"${number + 1}" for number in range(sql.replace("%%", "").count("%s")))).encode()
    name = None if connection.pooled else b"uno13_" + hashlib.sha256(numbered).hexdigest()[:32].encode()
    if name:
        connection.prepare(name, numbered)
    context = connection.cursor()
    context.adapters.register_loader("timestamptz", TimestamptzLoader)  # Django's own is not compiled
    return _Statement(name, numbered, Transformer(context))


def _for_sqlite(db: BaseDatabaseWrapper, value: object) -> Any:
    if isinstance(value, UUID):
        return value.hex
    return db.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
