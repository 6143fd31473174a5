"""List filters, each a fixed set of conditions: offering the choices costs no query."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

Condition = Q | Callable[[], Q]  # a function, when it depends on the time
Filter = type[admin.SimpleListFilter]


def refuse(request: HttpRequest, parameter: str, value: str) -> IncorrectLookupParameters:
    messages.error(request, f"“{value[:60]}” is not a possible value of “{parameter}”, so the whole list is shown.")
    return IncorrectLookupParameters()


def one_of(parameter: str, conditions: Mapping[str, Condition], *, heading: str | None = None) -> Filter:
    class OneOf(admin.SimpleListFilter):
        title = heading or parameter
        parameter_name = parameter

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, value.replace("_", " ").capitalize()) for value in conditions]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if not (value := self.value()):
                return queryset
            if (condition := conditions.get(value)) is None:
                raise refuse(request, parameter, value)
            return queryset.filter(condition() if callable(condition) else condition)

    return OneOf


def values_of(field: str, values: Iterable[str]) -> Filter:
    return one_of(field, {value: Q(**{field: value}) for value in values})


def recent(parameter: str, field: str) -> Filter:
    def within(**span: int) -> Condition:
        return lambda: Q(**{f"{field}__gte": timezone.now() - timedelta(**span)})

    return one_of(parameter, {"past_hour": within(hours=1), "past_day": within(days=1), "past_week": within(days=7)})


def belonging_to(parameter: str, lookup: str) -> Filter:
    """The rows of one match or player. Other pages link to it; it is only shown while in use."""

    class BelongingTo(admin.SimpleListFilter):
        title = parameter
        parameter_name = parameter

        def lookups(self, request: HttpRequest, model_admin: Any) -> Iterator[tuple[str, str]]:
            if value := self.value():
                yield value, f"{parameter.capitalize()} {value[:8]}"

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            value = self.value() or ""
            try:
                return queryset.filter(**{lookup: UUID(value.strip())})
            except ValueError:
                raise refuse(request, parameter, value) from None

    return BelongingTo
