"""Queries of the hot path. The ORM takes several times longer to build one than the database takes to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet


class Prepared:
    """A `values_list` query that the ORM compiles on first use, and that then runs with new parameters."""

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

    def first(self, *parameters: str | int | UUID) -> list[Any] | None:
        """The first row. The parameters take the place of all the query's own, in the SQL's order."""
        sql, converters = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        if not connection.features.has_native_uuid_field:
            parameters = tuple(value.hex if isinstance(value, UUID) else value for value in parameters)
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            found = cursor.fetchone()
        if found is None:
            return None
        row = list(found)
        for position, convert, expression in converters:
            row[position] = convert(row[position], expression, connection)
        return row


def columns(model: type[Model]) -> list[str]:
    """Every column, in the order that `Model.from_db` takes them."""
    return [field.attname for field in model._meta.concrete_fields]
