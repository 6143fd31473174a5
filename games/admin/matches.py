from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from games import engine
from games.admin import match_page, names, operations, searching, trouble
from games.models import Match, Status, Visibility
from games.queries import stored
from uno13_api.adminkit import filters, markup
from uno13_api.adminkit.records import RecordAdmin


@admin.register(Match)
class MatchAdmin(RecordAdmin[Match]):
    operations = operations.OPERATIONS
    list_display = ("match", "standing", "players", "preset", "entries", "times_out", "created")
    list_filter = (
        filters.belonging_to("player", "seats__player"),
        filters.belonging_to("club", "club"),
        filters.belonging_to("tournament", "pairing__tournament"),
        filters.one_of("trouble", {"overdue": trouble.overdue_match, "failing": trouble.FAILING_MATCH}),
        filters.values_of("status", Status.values),
        filters.values_of("preset", engine.PRESETS),
        filters.one_of(
            "kind", {**{each: Q(visibility=each) for each in Visibility.values}, "sandbox": Q(sandbox=True)}
        ),
        filters.recent("created", "created_at"),
    )
    search_help_text = searching.HELP

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.defer(*stored.ENCODED).prefetch_related(stored.seats_at("seats"))

    def search(self, request: HttpRequest, term: str) -> Q:
        return Q(pk__in=searching.matches_for(request, term))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **more: Any) -> HttpResponse:
        match = self.find(request, object_id)
        if request.method == "POST":
            raise PermissionDenied
        shown = {"title": str(match), "original": match, "offered": self.offered(request, match)}
        return self.page(request, "admin/games/match.html", **shown, **match_page.context(request, match))

    def describe(self, record: Match) -> str:
        return format_html("{} {} {}", record, names.standing(record), self.players(record))

    def match(self, match: Match) -> str:
        return f"{str(match.pk)[:8]} {match.name}".rstrip()

    def standing(self, match: Match) -> str:
        return names.standing(match)

    def players(self, match: Match) -> str:
        listed = []
        for seat in match.seats.all():
            on_turn = match.turn_player_id and seat.player_id == match.turn_player_id
            note = "on turn" if on_turn else "won" if seat.outcome == "won" else seat.status.replace("joined", "")
            name = names.occupant(seat)
            if seat.player and seat.player.suspended:
                name = markup.joined([name, markup.badge("suspended", "bad")])
            listed.append(format_html('{} <span class="quiet">({})</span>', name, note) if note else name)
        return markup.joined(listed, ", ")

    def entries(self, match: Match) -> str:
        return f"{match.version:,}"

    @admin.display(description="deadline")
    def times_out(self, match: Match) -> str:
        return markup.from_now(match.deadline)

    def created(self, match: Match) -> str:
        return markup.moment(match.created_at)
