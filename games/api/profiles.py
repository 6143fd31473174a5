"""A player across matches: statistics, the leaderboard, vacations, their data, and leaving for good."""

from datetime import datetime
from uuid import UUID

from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request

from games.actions import accounts
from games.clubs import members
from games.queries.opponents import HeadToHead, head_to_head
from games.queries.own_data import OwnData, data_of
from games.queries.sandbox_time import now_for
from games.queries.statistics import Stats, leaderboard, stats_of
from games.table.clocks import LOBBY_LIMIT
from games.tournaments import entries
from players.accounts import vacations
from players.accounts.lifecycle import find_player
from players.api.auth import PlayerView
from players.api.profile import ProfileView
from players.models import Player
from players.social import friends, invitations
from uno13_api.http.fields import Integer, Moment, StrictSerializer
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.problems import Problem
from uno13_api.http.views import compressed, reply
from uno13_api.openapi.operation import operation


class PublicProfile(Struct):
    """`rating` is null until the first rated match. `blocked` says whether you have blocked them. `vacation` is
    one under way or less than two weeks off, and only those who may invite the player see it."""

    id: UUID
    username: str | None
    display_name: str
    rating: int | None
    stats: Stats
    head_to_head: HeadToHead
    friendship: friends.FriendStatus | None
    blocked: bool
    vacation: vacations.VacationSpan | None


class Ranked(Struct):
    id: UUID
    username: str | None
    display_name: str
    rating: int | None
    rated_matches: int


class VacationInfo(Struct):
    """`until` is null unless you are away, and `booked` is a vacation that has yet to begin. `days_left` counts the
    whole days not yet taken or booked."""

    until: datetime | None
    days_left: int
    booked: vacations.VacationSpan | None


class NewVacationSerializer(StrictSerializer):
    days = Integer(1, vacations.ALLOWANCE.days, help_text="Counted from its start.")
    starts_at = Moment(required=False, allow_null=True, help_text="Up to a year ahead. Default now.")


class MeView(ProfileView):
    @operation("deleteAccount", summary="Delete your account", tag="Players", replies={204: None})
    def delete(self, request: Request) -> HttpResponse:
        """Resigns your seats, and makes your history anonymous."""
        accounts.delete_account(player=self.player)
        entries.forget(self.player)
        members.forget(self.player)
        return reply(None, 204)


class PublicProfileView(PlayerView):
    @operation(
        "getPlayer",
        summary="Look a player up by id or username",
        tag="Players",
        replies={200: PublicProfile},
        errors=["not_found"],
    )
    def get(self, request: Request, name: str) -> HttpResponse:
        player = find_player(name)
        if player is None:
            raise Problem("not_found")
        stats = stats_of(player)
        return reply(
            PublicProfile(
                player.id,
                player.username,
                player.display_name,
                player.rating,
                stats,
                vacation=_vacation_shown(player, self.player),
                head_to_head=head_to_head(self.player, player),
                friendship=friends.status_with(self.player, player),
                blocked=self.player.blocks_made.filter(blocked=player).exists(),
            )
        )


class LeaderboardView(PlayerView):
    results_per_use = 50

    @operation(
        "getLeaderboard", summary="List players by rating", tag="Players", query=PageQuery, replies={200: Page[Ranked]}
    )
    @compressed
    def get(self, request: Request) -> HttpResponse:
        """Those with five rated matches or more."""
        query = self.query(PageQuery)
        rows, next_url = paginate(request, leaderboard(), ordering=("-rating", "id"), query=query, many_ties=True)
        ranked = [Ranked(row.id, row.username, row.display_name, row.rating, row.rated_matches) for row in rows]
        return reply(Page(ranked, next_url))


class VacationView(PlayerView):
    @operation("getVacation", summary="Read your vacation", tag="Players", replies={200: VacationInfo})
    def get(self, request: Request) -> HttpResponse:
        return _vacation_of(self.player)

    @operation(
        "setVacation",
        summary="Go on vacation",
        tag="Players",
        body=NewVacationSerializer,
        replies={200: VacationInfo},
        errors=["limit_reached"],
        examples={"A week": {"days": 7}},
    )
    def put(self, request: Request) -> HttpResponse:
        """Stops your clock in matches with `pauses`. There are 30 days in any 365."""
        return self._set(**self.read(NewVacationSerializer))

    @operation("endVacation", summary="Come back, or cancel a booking", tag="Players", replies={200: VacationInfo})
    def delete(self, request: Request) -> HttpResponse:
        """The time that you did not use is returned."""
        return self._set(0)

    def _set(self, days: int, starts_at: datetime | None = None) -> HttpResponse:
        return _vacation_of(accounts.set_vacation(player=self.player, days=days, starts_at=starts_at))


class OwnDataView(PlayerView):
    rates = {"GET": "own_data"}

    @operation("downloadOwnData", summary="Download your data", tag="Players", replies={200: OwnData})
    def get(self, request: Request) -> HttpResponse:
        """Each match's moves are in its log and its export."""
        headers = {"Content-Disposition": 'attachment; filename="uno13.json"', "Cache-Control": "no-store"}
        return reply(data_of(self.player), headers=headers)


def _vacation_of(player: Player) -> HttpResponse:
    now = now_for(player)
    span, left = vacations.span_of(player, now), vacations.days_left(player, now)
    if span and span.starts_at <= now:
        return reply(VacationInfo(span.until, left, None))
    return reply(VacationInfo(None, left, span))


def _vacation_shown(player: Player, viewer: Player) -> vacations.VacationSpan | None:
    now = now_for(player)
    span = vacations.span_of(player, now)
    soon = span and span.starts_at <= now + LOBBY_LIMIT  # an invitation made now could still be open then
    return span if soon and invitations.accepts(player, viewer.id) else None
