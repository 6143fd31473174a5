"""Everything that staff did, and every look at a secret, in one list that nobody can edit."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from games.admin import searching
from uno13_api.adminkit import audit, filters, markup
from uno13_api.adminkit.records import RecordAdmin
from uno13_api.adminkit.searching import holding

_LOOK, _FAILURE = Q(change_message__startswith=audit.LOOK), Q(change_message__startswith=audit.FAILURE)


@admin.register(LogEntry)
class StaffLogAdmin(RecordAdmin[LogEntry]):
    key = ("id",)
    list_display = fields = ("time", "who", "record", "what")
    list_display_links = None
    list_filter = (
        filters.one_of("kind", {"looks_at_secrets": _LOOK, "actions": ~_LOOK & ~_FAILURE, "failures": _FAILURE}),
        filters.recent("time", "action_time"),
    )
    search_help_text = "The name of a player or a member of staff, the start of a record's id, or words of the entry."

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return LogEntry.objects.prefetch_related("user", "content_type")

    def search(self, request: HttpRequest, term: str) -> Q:
        players = searching.players_for(request, term)
        people = Q(user__in=players) | Q(object_id__in=[str(each) for each in players])
        people |= audit.naming(players)
        return people | Q(object_id__startswith=term.lower()) | Q(object_repr=term) | holding(term, "change_message")

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listing = super().get_changelist_instance(request)
        audit.show_names(listing.result_list)
        return listing

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Staff log"})

    def time(self, entry: LogEntry) -> str:
        return markup.moment(entry.action_time)

    def who(self, entry: LogEntry) -> str:
        return markup.player_link(entry.user)

    def record(self, entry: LogEntry) -> str:
        url = entry.get_admin_url()
        return markup.link(url, entry.object_repr) if url and not entry.is_deletion() else entry.object_repr

    def what(self, entry: LogEntry) -> str:
        return "Deleted." if entry.is_deletion() else entry.get_change_message()
