"""Tournaments."""

from datetime import datetime, timedelta
from typing import Any, get_args
from uuid import UUID

import msgspec
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from games.actions import idempotency
from games.api import bodies
from games.api.clubs import CodedView, CodeQuery, club_named_in
from games.models import Entrant, Tournament
from games.models.tournament import Format, TournamentStatus
from games.queries import belonging
from games.queries.replies import Visibility
from games.tournaments import entries, replies, spreadsheet
from games.tournaments.replies import TournamentStanding, TournamentTable, TournamentView
from games.tournaments.standings import standings
from players.accounts.lifecycle import find_player
from uno13_api.http.fields import Flag, Id, Integer, Moment, StrictSerializer, Word
from uno13_api.http.paging import Page, PageQuery, paginate, paginate_list
from uno13_api.http.views import reply
from uno13_api.openapi.operation import Download, operation

MOST_PLAYERS = 1000
MOST_ROUNDS = 20
YEAR = 365 * bodies.DAY
ORGANISER_ERRORS = ("not_found", "not_host")


class NewTournamentSerializer(bodies.GameSettingsSerializer):
    name = bodies.Name()
    format = Word(get_args(Format))
    table_size = Integer(2, 6)
    rounds = Integer(1, MOST_ROUNDS)
    visibility = Word(get_args(Visibility), required=False)
    max_players = Integer(2, MOST_PLAYERS, required=False, help_text="With no `starts_at`, it starts once it is full.")
    starts_at = Moment(required=False, allow_null=True)
    round_seconds = Integer(2, YEAR, required=False, allow_null=True, help_text="Then a table ends on its scores.")
    round_every = Integer(1, YEAR, required=False, allow_null=True, help_text="The least seconds from round to round.")
    rated = Flag(required=False)
    club = Id(required=False, allow_null=True, help_text="A club that you organise: only its members can join.")

    def validate_starts_at(self, at: datetime | None) -> datetime | None:
        if at and not timezone.now() < at < timezone.now() + timedelta(seconds=YEAR):
            raise serializers.ValidationError(_("Must be in the future, and within a year."))
        return at

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("rules", {}).get("partners"):
            raise serializers.ValidationError({"rules.partners": _("In a tournament everyone plays for themselves.")})
        return attrs


class JoinTournamentSerializer(bodies.JoinSerializer, CodeQuery):
    pass


class TournamentsQuery(PageQuery):
    status = Word(get_args(TournamentStatus), required=False)
    club = Id(required=False)
    mine = Flag(required=False, help_text="Only those that you organise or have played in.")


class TablesQuery(PageQuery):
    round = Integer(1, MOST_ROUNDS, required=False)
    player = Id(required=False, help_text="Only this player's tables and byes.")


class TournamentBase(CodedView):
    results_per_use = 20

    def show(self, tournament_id: UUID, status: int = 200) -> HttpResponse:
        tournament = Tournament.objects.defer("schedule").get(pk=tournament_id)
        return reply(replies.tournament_views([tournament], self.player.id)[0], status)


class TournamentsView(TournamentBase):
    rates = {"POST": "matches"}

    @operation(
        "listTournaments",
        summary="List public tournaments, and yours",
        tag="Tournaments",
        query=TournamentsQuery,
        replies={200: Page[TournamentView]},
    )
    def get(self, request: Request) -> HttpResponse:
        query = self.query(TournamentsQuery)
        found = belonging.tournaments_seen_by(self.player.id).filter(
            **{name: query[name] for name in ("status", "club") if name in query}
        )
        if query.get("mine"):
            entered = Entrant.objects.filter(player=self.player).values("tournament")
            found = found.filter(pk__in=entered) | found.filter(organiser=self.player)
        rows, next_url = paginate(request, found, ordering=("-created_at", "id"), query=query)
        return reply(Page(replies.tournament_views(rows, self.player.id), next_url))

    @operation(
        "createTournament",
        summary="Create a tournament",
        tag="Tournaments",
        body=NewTournamentSerializer,
        replies={201: TournamentView},
        errors=["not_host", "not_member", "limit_reached"],
        idempotent=True,
        examples={"A league of sixteen": {"name": "Winter league", "format": "league", "table_size": 4, "rounds": 5}},
    )
    def post(self, request: Request) -> HttpResponse:
        """Its organiser plays only by joining."""
        body = self.read(NewTournamentSerializer)
        attempt = idempotency.attempt(self.idempotency_key(), body)
        preset, rules, clock = bodies.settings_in(body)
        settings = body | {
            "preset": preset,
            "rules": msgspec.to_builtins(rules),
            "clock": msgspec.to_builtins(clock),
            "club": club_named_in(body, self.player),
        }
        return self.show(entries.create(organiser=self.player, settings=settings, attempt=attempt).id, 201)


class TournamentDetailView(TournamentBase):
    @operation(
        "getTournament",
        summary="Look at a tournament",
        tag="Tournaments",
        query=CodeQuery,
        replies={200: TournamentView},
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        return self.show(entries.visible(tournament_id, self.player, self.code_in(self.query(CodeQuery))).id)


class JoinTournamentView(TournamentBase):
    @operation(
        "joinTournament",
        summary="Join a tournament",
        tag="Tournaments",
        body=JoinTournamentSerializer,
        replies={200: TournamentView},
        errors=[
            "not_found",
            "not_member",
            "not_accepting",
            "match_full",
            "match_started",
            "match_not_active",
            "limit_reached",
        ],
        examples={"By its code": {"code": "K7MP2XQD", "orders": {"call_uno": True}}},
    )
    def post(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """A Swiss one takes players until half of its rounds are played. Joining again replaces `orders` and `luck`."""
        body = self.read(JoinTournamentSerializer)
        choices = {name: body[name] for name in ("orders", "luck") if body.get(name) is not None}
        entries.join(tournament_id=tournament_id, player=self.player, code=self.code_in(body), choices=choices)
        return self.show(tournament_id)


class LeaveTournamentView(TournamentBase):
    @operation(
        "leaveTournament",
        summary="Withdraw from a tournament",
        tag="Tournaments",
        replies={204: None},
        errors=["not_found"],
    )
    def post(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """Your running tables are resigned."""
        self.read(StrictSerializer)
        entries.leave(tournament_id=tournament_id, player=self.player)
        return reply(None, 204)


class StartTournamentView(TournamentBase):
    @operation(
        "startTournament",
        summary="Start a tournament now",
        tag="Tournaments",
        replies={200: TournamentView},
        errors=[*ORGANISER_ERRORS, "match_started", "match_not_active", "too_few_players"],
    )
    def post(self, request: Request, tournament_id: UUID) -> HttpResponse:
        self.read(StrictSerializer)
        entries.start(tournament_id=tournament_id, organiser=self.player)
        return self.show(tournament_id)


class CancelTournamentView(TournamentBase):
    @operation(
        "cancelTournament",
        summary="Cancel a tournament, and its running tables",
        tag="Tournaments",
        replies={200: TournamentView},
        errors=[*ORGANISER_ERRORS, "match_not_active"],
    )
    def post(self, request: Request, tournament_id: UUID) -> HttpResponse:
        self.read(StrictSerializer)
        entries.cancel(tournament_id=tournament_id, organiser=self.player)
        return self.show(tournament_id)


class EntrantView(TournamentBase):
    @operation(
        "removeTournamentPlayer",
        summary="Withdraw a player for good",
        tag="Tournaments",
        replies={204: None},
        errors=ORGANISER_ERRORS,
    )
    def delete(self, request: Request, tournament_id: UUID, player: str) -> HttpResponse:
        entries.remove(tournament_id=tournament_id, organiser=self.player, player=find_player(player))
        return reply(None, 204)


class StandingsView(TournamentBase):
    @operation(
        "listTournamentStandings",
        summary="Read the standings",
        tag="Tournaments",
        query=PageQuery,
        replies={200: Page[TournamentStanding]},
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        query, tournament = self.query(PageQuery), entries.visible(tournament_id, self.player)
        self.spend(tournament.players * tournament.round // 200)  # every table is read, however short the page
        lines, next_url = paginate_list(request, standings(tournament), query=query)
        return reply(Page(replies.standing_views(lines), next_url))


class StandingsFileView(TournamentBase):
    rates = {"GET": "exports"}

    @operation(
        "downloadTournamentStandings",
        summary="Download the standings for a spreadsheet",
        tag="Tournaments",
        replies={200: Download("text/csv")},
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        lines = replies.standing_views(standings(entries.visible(tournament_id, self.player)))
        headers = {"Content-Disposition": f'attachment; filename="uno13-standings-{tournament_id}.csv"'}
        return HttpResponse(spreadsheet.as_csv(lines), "text/csv; charset=utf-8", headers=headers)


class TablesView(TournamentBase):
    @operation(
        "listTournamentTables",
        summary="List the tables, round by round",
        tag="Tournaments",
        query=TablesQuery,
        replies={200: Page[TournamentTable]},
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        query = self.query(TablesQuery)
        pairings = entries.visible(tournament_id, self.player).pairings.exclude(players=[])
        pairings = pairings.exclude(match=None, points__isnull=True)  # paired, and about to be dealt
        pairings = pairings.filter(round=query["round"]) if "round" in query else pairings
        pairings = pairings.filter(players__icontains=str(query["player"])) if "player" in query else pairings
        rows, next_url = paginate(request, pairings, ordering=("round", "number"), query=query)
        return reply(Page(replies.table_views(rows), next_url))
