"""Who is looking for a quick match. Their orders and luck are secrets, as at the table."""

from django.contrib import admin
from django.http import HttpRequest

from games.admin import names
from games.models import Seek
from uno13_api.adminkit import markup


@admin.register(Seek)
class SeekAdmin(admin.ModelAdmin[Seek]):
    fields = ("status", "seeker", "size", "pace", "preset", "bots_after", "created_at", "expires_at", "table")
    list_display = fields
    list_filter = ("status", "pace")
    list_select_related = ("player",)
    ordering = ("-created_at",)

    def seeker(self, seek: Seek) -> str:
        return markup.player_link(seek.player)

    def table(self, seek: Seek) -> str | None:
        return names.match_link(seek.match_id) if seek.match_id else None

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column that the address names, and so let the luck be guessed."""
        return lookup in ("status__exact", "pace__exact")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Seek | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Seek | None = None) -> bool:
        return False
