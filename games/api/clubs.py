"""Clubs."""

from collections.abc import Mapping
from typing import Any, get_args
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from games.actions import idempotency
from games.api import bodies
from games.clubs import members, reading
from games.clubs.reading import ClubMember, ClubStanding, ClubView
from games.models import Club, Match, Membership
from games.models.club import Role
from games.queries import belonging, viewing
from games.queries.replies import MatchStatus, MatchView, Visibility
from players.accounts.lifecycle import find_player
from players.api.auth import PlayerView
from players.models import Player
from uno13_api.http.fields import DayOrMoment, Flag, StrictSerializer, Text, Word
from uno13_api.http.paging import Page, PageQuery, paginate, paginate_list
from uno13_api.http.problems import invalid
from uno13_api.http.rates import client_address, spend
from uno13_api.http.views import reply
from uno13_api.openapi.operation import operation

MEMBER_ERRORS = ("not_found", "not_member")


class CodeQuery(StrictSerializer):
    code = Text(max_length=64, required=False, help_text="Its join code, for a private one that is not yours yet.")


class NewClubSerializer(StrictSerializer):
    name = bodies.Name()
    visibility = Word(get_args(Visibility), default="private")


class RoleSerializer(StrictSerializer):
    role = Word(get_args(Role))


class ClubsQuery(PageQuery):
    mine = Flag(required=False, help_text="Only those that you belong to.")


class ClubMatchesQuery(PageQuery):
    status = Word(get_args(MatchStatus), required=False)


class SeasonQuery(PageQuery):
    def get_fields(self) -> dict[str, bodies.AnyField]:
        return super().get_fields() | {
            "from": DayOrMoment(required=False, help_text="A time, or a day from its beginning in UTC."),
            "to": DayOrMoment(
                required=False, whole_day=True, help_text="Up to this time, or to the end of this day in UTC."
            ),
        }


def club_named_in(body: Mapping[str, Any], player: Player) -> Club | None:
    """The body's `club`, of which the player must be a member."""
    if body.get("club") is None:
        return None
    if (club := reading.seen_by(player).filter(pk=body["club"]).first()) is None:
        raise invalid({"club": [_("You belong to no such club.")]})
    belonging.require_member(club.id, player.id)
    return club


class CodedView(PlayerView):
    def code_in(self, given: Mapping[str, Any]) -> str | None:
        if code := given.get("code"):
            spend("join_codes", client_address(self.request))
        return code


class ClubBase(CodedView):
    results_per_use = 20

    def show(self, club: Club, status: int = 200) -> HttpResponse:
        return reply(reading.club_views([club], self.player.id)[0], status)


class ClubsView(ClubBase):
    rates = {"POST": "matches"}

    @operation(
        "listClubs",
        summary="List public clubs, and yours",
        tag="Clubs",
        query=ClubsQuery,
        replies={200: Page[ClubView]},
    )
    def get(self, request: Request) -> HttpResponse:
        query, clubs = self.query(ClubsQuery), reading.seen_by(self.player)
        if query.get("mine"):
            clubs = clubs.filter(pk__in=Membership.objects.filter(player=self.player).values("club"))
        rows, next_url = paginate(request, clubs, ordering=("-created_at", "id"), query=query)
        return reply(Page(reading.club_views(rows, self.player.id), next_url))

    @operation(
        "createClub",
        summary="Found a club",
        tag="Clubs",
        body=NewClubSerializer,
        replies={201: ClubView},
        errors=["limit_reached"],
        idempotent=True,
        examples={"A club": {"name": "Thursday table"}},
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(NewClubSerializer)
        return self.show(
            members.found(founder=self.player, attempt=idempotency.attempt(self.idempotency_key(), body), **body), 201
        )


class ClubDetailView(ClubBase):
    @operation(
        "getClub", summary="Look at a club", tag="Clubs", query=CodeQuery, replies={200: ClubView}, errors=["not_found"]
    )
    def get(self, request: Request, club_id: UUID) -> HttpResponse:
        return self.show(reading.visible(club_id, self.player, self.code_in(self.query(CodeQuery))))


class JoinClubView(ClubBase):
    @operation(
        "joinClub",
        summary="Join a club",
        tag="Clubs",
        body=CodeQuery,
        replies={200: ClubView},
        errors=["not_found", "not_accepting", "limit_reached"],
        examples={"By its code": {"code": "K7MP2XQD"}},
    )
    def post(self, request: Request, club_id: UUID) -> HttpResponse:
        return self.show(members.join(club_id=club_id, player=self.player, code=self.code_in(self.read(CodeQuery))))


class LeaveClubView(ClubBase):
    @operation("leaveClub", summary="Leave a club", tag="Clubs", replies={204: None}, errors=["not_found"])
    def post(self, request: Request, club_id: UUID) -> HttpResponse:
        """If you were its last organiser, the member of longest standing becomes one."""
        self.read(StrictSerializer)
        members.leave(club_id=club_id, player=self.player)
        return reply(None, 204)


class MembersView(ClubBase):
    @operation(
        "listClubMembers",
        summary="List a club's members",
        tag="Clubs",
        query=PageQuery,
        replies={200: Page[ClubMember]},
        errors=MEMBER_ERRORS,
    )
    def get(self, request: Request, club_id: UUID) -> HttpResponse:
        memberships = reading.as_member(club_id, self.player).memberships.select_related("player")
        rows, next_url = paginate(request, memberships, ordering=("id",), query=self.query(PageQuery))
        return reply(Page([reading.member_view(row) for row in rows], next_url))


class MemberView(ClubBase):
    @operation(
        "setClubRole",
        summary="Set a member's role",
        tag="Clubs",
        body=RoleSerializer,
        replies={200: ClubMember},
        errors=["not_found", "not_host", "last_organiser", "limit_reached"],
        examples={"Promote": {"role": "organiser"}},
    )
    def put(self, request: Request, club_id: UUID, player: str) -> HttpResponse:
        """It also takes back a member who was removed."""
        role = self.read(RoleSerializer)["role"]
        return reply(
            reading.member_view(
                members.set_role(club_id=club_id, organiser=self.player, player=find_player(player), role=role)
            )
        )

    @operation(
        "removeClubMember",
        summary="Remove a member",
        tag="Clubs",
        replies={204: None},
        errors=["not_found", "not_host"],
    )
    def delete(self, request: Request, club_id: UUID, player: str) -> HttpResponse:
        """They cannot join again by themselves."""
        members.remove(club_id=club_id, organiser=self.player, player=find_player(player))
        return reply(None, 204)


class ClubMatchesView(PlayerView):
    @operation(
        "listClubMatches",
        summary="List a club's matches",
        tag="Clubs",
        query=ClubMatchesQuery,
        replies={200: Page[MatchView]},
        errors=MEMBER_ERRORS,
    )
    def get(self, request: Request, club_id: UUID) -> HttpResponse:
        query = self.query(ClubMatchesQuery)
        matches = Match.objects.filter(club=reading.as_member(club_id, self.player))
        matches = matches.filter(status=query["status"]) if "status" in query else matches
        rows, next_url = paginate(request, matches, ordering=("-created_at", "id"), query=query)
        return reply(Page(viewing.views_of(rows, self.player.id), next_url))


class SeasonView(ClubBase):
    @operation(
        "listClubStandings",
        summary="Read a season's table",
        tag="Clubs",
        query=SeasonQuery,
        replies={200: Page[ClubStanding]},
        errors=MEMBER_ERRORS,
    )
    def get(self, request: Request, club_id: UUID) -> HttpResponse:
        """The points are a tournament's, over the club's matches that ended in that time."""
        query, club = self.query(SeasonQuery), reading.as_member(club_id, self.player)
        self.spend(club.members // 50)  # the whole season is added up, however short the page
        lines, next_url = paginate_list(
            request, reading.season(club, since=query.get("from"), until=query.get("to")), query=query
        )
        return reply(Page(reading.standing_views(lines), next_url))
