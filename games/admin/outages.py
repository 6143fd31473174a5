"""The outages that the service has noticed in itself."""

from django.contrib import admin
from django.http import HttpRequest

from games.models import Outage
from uno13_api.adminkit import markup


@admin.register(Outage)
class OutageAdmin(admin.ModelAdmin[Outage]):
    list_display = fields = ("part", "began", "ended", "length", "settled")
    ordering = ("-ended",)

    def length(self, outage: Outage) -> str:
        return markup.duration(round((outage.ended - outage.began).total_seconds()))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Outage | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Outage | None = None) -> bool:
        return False
