"""Lists paged by key, newest first, so that the last page costs what the first does."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import ValidationError
from django.db.models import Max, QuerySet
from django.http import HttpRequest

from uno13_api.adminkit.filters import refuse
from uno13_api.lib import keyset

if TYPE_CHECKING:
    from uno13_api.adminkit.records import RecordAdmin

CURSOR = "before"


class Listing(ChangeList):
    model_admin: "RecordAdmin[Any]"

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        # The cursor is no filter, and a link to another filter or search starts again from the top.
        self.params.pop(CURSOR, None)
        self.filter_params.pop(CURSOR, None)
        return super().get_queryset(request, exclude_parameters)

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return [f"-{field}" for field in self.model_admin.get_key(request)]

    def get_results(self, request: HttpRequest) -> None:
        key, most = self.model_admin.get_key(request), self.model_admin.most_searched
        cursor = self._read_cursor(request, key)
        rows = self.queryset.filter(keyset.after(self.get_ordering(request, self.queryset), cursor))
        floor = 0
        if most and key == ("id",):
            top = cursor[0] if cursor else self.model._default_manager.aggregate(top=Max("pk", default=0))["top"]
            floor = max(0, top - most)
            rows = rows.filter(pk__gte=floor)
        found = list(rows[: self.list_per_page + 1])
        self.result_list = found[: self.list_per_page]

        self.counted = most is None
        # A search that finds little has just read the whole table, which a count would do again.
        all_shown = not cursor and len(found) <= self.list_per_page
        self.result_count = self.queryset.count() if self.counted and not all_shown else len(self.result_list)
        self.stopped_after = most if floor and len(found) <= self.list_per_page else None
        self.older_url = None
        if len(found) > self.list_per_page:
            last = self.result_list[-1]
            self.older_url = self.get_query_string({CURSOR: ",".join(str(getattr(last, field)) for field in key)})
        elif floor:
            self.older_url = self.get_query_string({CURSOR: str(floor)})
        self.newest_url = self.get_query_string() if cursor else None
        self.dated = key[0] == "created_at"
        self.show_admin_actions = bool(found)

    def _read_cursor(self, request: HttpRequest, key: Sequence[str]) -> list[Any]:
        """The key's values, or its first ones: a date alone will do."""
        typed = request.GET.get(CURSOR, "")
        try:
            values = [
                self.opts.get_field(field).to_python(part)  # type: ignore[union-attr]
                for field, part in zip(key, typed.split(",") if typed else (), strict=False)
            ]
            if None in values:
                raise ValueError
            return [_in_utc(value) if isinstance(value, datetime) else value for value in values]
        except (ValidationError, ValueError, OverflowError):
            raise refuse(request, CURSOR, typed) from None


def _in_utc(at: datetime) -> datetime:
    return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
