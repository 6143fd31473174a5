"""Partijas and moves: a match's history, row by row. Their lists show only what a spectator would see."""

from typing import Any, TypeVar, get_args

import msgspec
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from games.admin import cards, drawing, names, searching, secrecy, words
from games.admin.names import Names
from games.models import By, Move, Partija
from games.queries import replies, stored
from uno13_api.adminkit import filters, markup
from uno13_api.adminkit.records import RecordAdmin

Row = TypeVar("Row", Move, Partija)

# Standing orders are a secret of a running match, so a filter must not tell their moves from the player's.
_MOVERS = {by: Q(by=by) for by in get_args(By) if by != "order"} | {"player": Q(by__in=("player", "order"))}


class HistoryAdmin(RecordAdmin[Row]):
    """These tables have no index for the admin's sake, since every move would pay for it."""

    key = ("id",)
    key_within_matches: tuple[str, str]
    most_searched = 200_000
    search_help_text = searching.HELP
    template: str

    def get_key(self, request: HttpRequest) -> tuple[str, ...]:
        narrowed = request.GET.get("match") or request.GET.get("q", "").strip()
        return self.key_within_matches if narrowed else self.key

    def search(self, request: HttpRequest, term: str) -> Q:
        return Q(match__in=searching.matches_for(request, term))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **more: Any) -> HttpResponse:
        row = self.find(request, object_id)
        if request.method == "POST":
            raise PermissionDenied
        sight = secrecy.sight_of(request, row.match, page=str(row).lower())
        shown = {"title": f"{row} of {str(row.match).lower()}", "original": row, "sight": sight}
        return self.page(request, self.template, **shown, **self.details(row, Names(row.match), sight))

    def details(self, row: Row, called: Names, sight: secrecy.Sight) -> dict[str, Any]:
        raise NotImplementedError


@admin.register(Move)
class MoveAdmin(HistoryAdmin[Move]):
    key_within_matches = ("match_id", "version")
    template = "admin/games/move.html"
    list_display = ("entry", "in_match", "partija", "what_happened", "made_by", "time")
    list_filter = (
        filters.belonging_to("match", "match"),
        filters.one_of("by", _MOVERS, heading="mover"),
        filters.values_of("type", get_args(replies.EntryType)),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return stored.with_match(stored.moves())

    def details(self, row: Move, called: Names, sight: secrecy.Sight) -> dict[str, Any]:
        events = [sight.event(event) for event in stored.events_of(row) or ()]
        return {
            "entry": words.entry(row, called, sight),
            "table": drawing.draw_at(row.match, row.version, called, sight),
            "events": "\n".join(msgspec.json.format(msgspec.json.encode(event), indent=0).decode() for event in events),
        }

    def entry(self, move: Move) -> str:
        return str(move)

    @admin.display(description="match")
    def in_match(self, move: Move) -> str:
        return names.match_link(move.match_id, f"?at={move.version}")

    def what_happened(self, move: Move) -> str:
        return words.entry(move, Names(move.match), secrecy.SPECTATOR).words

    @admin.display(description="by")
    def made_by(self, move: Move) -> str:
        return secrecy.SPECTATOR.mover(move)

    def time(self, move: Move) -> str:
        return markup.moment(move.at)


@admin.register(Partija)
class PartijaAdmin(HistoryAdmin[Partija]):
    key_within_matches = ("match_id", "number")
    most_searched = 50_000  # its rows are several times as wide
    template = "admin/games/partija.html"
    list_display = ("partija", "in_match", "status", "won_by", "gains", "dealt", "ended")
    list_filter = (
        filters.belonging_to("match", "match"),
        filters.one_of(
            "status",
            {**{each: Q(status=each) for each in Partija.Status.values}, "blocked": Q(status="finished", winner=None)},
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Partija]:
        return stored.with_match(Partija.objects.defer("dealt_state"))

    def details(self, row: Partija, called: Names, sight: secrecy.Sight) -> dict[str, Any]:
        # The hands left at a partija's end were shown to everybody.
        left = zip(row.hands or (), row.points or (), strict=False)
        return {
            "won_by": self.won_by(row),
            "dealt": self.dealt(row),
            "ended": self.ended(row),
            "ending": [(called.seat(seat), cards.hand(hand), points) for seat, (hand, points) in enumerate(left)],
            "table": drawing.draw_at(row.match, row.dealt_version, called, sight),
        }

    def partija(self, partija: Partija) -> str:
        return str(partija)

    @admin.display(description="match")
    def in_match(self, partija: Partija) -> str:
        return names.match_link(partija.match_id, f"?at={partija.dealt_version}")

    def won_by(self, partija: Partija) -> str:
        if partija.winner is None:
            return "nobody: blocked" if partija.status == "finished" else "–"
        return Names(partija.match).seat(partija.winner)

    @admin.display(description="points by seat")
    def gains(self, partija: Partija) -> str:
        return " · ".join(map(str, partija.points or ())) or "–"

    def dealt(self, partija: Partija) -> str:
        return markup.moment(partija.dealt_at)

    def ended(self, partija: Partija) -> str:
        return markup.moment(partija.ended_at)
