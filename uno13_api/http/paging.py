"""Keyset paging: a page costs the same however deep it is, and rows added meanwhile are never seen twice."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, Generic, TypeVar

import msgspec
from django.core import signing
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from uno13_api.http.fields import Integer, StrictSerializer, Text
from uno13_api.http.problems import invalid
from uno13_api.lib import keyset

T = TypeVar("T")
M = TypeVar("M", bound=Model)


class Page(msgspec.Struct, Generic[T]):
    results: list[T]
    next: str | None


class PageQuery(StrictSerializer):
    limit = Integer(1, 500, default=100, help_text="The most results to return.")
    cursor = Text(max_length=500, required=False, help_text="Where to go on from; `next` carries it.")


def paginate(
    request: HttpRequest,
    queryset: QuerySet[M],
    *,
    ordering: Sequence[str],
    query: Mapping[str, Any],
    many_ties: bool = False,
) -> tuple[list[M], str | None]:
    """One page and the next one's URL. `ordering` names fields or annotations: never null, and unique together.

    With `many_ties` a later page may take a query for each key, but never reads the earlier rows that share its first.
    """
    salt = f"cursor {queryset.model._meta.label} {' '.join(ordering)}"
    start = _position_in(query["cursor"], salt) if "cursor" in query else []
    stretches = keyset.stretches_after(ordering, start) if start and many_ties else [keyset.after(ordering, start)]
    limit = query["limit"]
    rows: list[M] = []
    for stretch in stretches:
        rows += queryset.filter(stretch).order_by(*ordering)[: limit + 1 - len(rows)]  # no query once the page is full
    if len(rows) <= limit:
        return rows, None
    position = [reduce(getattr, key.lstrip("-").split("__"), rows[limit - 1]) for key in ordering]
    return rows[:limit], _next_url(request, position, salt)


def paginate_list(request: HttpRequest, whole: list[T], *, query: Mapping[str, Any]) -> tuple[list[T], str | None]:
    """For a list that has to be worked out whole, such as standings."""
    start = _position_in(query["cursor"], "cursor of a list") if "cursor" in query else 0
    end = start + query["limit"]
    return whole[start:end], _next_url(request, end, "cursor of a list") if end < len(whole) else None


def _position_in(cursor: str, salt: str) -> Any:
    # The signature means that only values we wrote reach the query.
    try:
        return signing.Signer(salt=salt).unsign_object(cursor)
    except signing.BadSignature:
        raise invalid({"cursor": [_("Not a cursor of this list. Follow `next` as it is.")]}) from None


def _next_url(request: HttpRequest, position: object, salt: str) -> str:
    parameters = request.GET.copy()
    parameters["cursor"] = signing.Signer(salt=salt).sign_object(msgspec.to_builtins(position))
    return request.build_absolute_uri(f"?{parameters.urlencode()}")
