"""What a player sees of clubs."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum
from msgspec import Struct

from games.actions import codes
from games.models import Club, Membership, Seat
from games.models.club import Role
from games.queries import belonging
from games.queries.projection import player_ref
from games.queries.replies import Visibility
from players.accounts.replies import PlayerRef
from players.models import Player
from uno13_api.http.problems import Problem


class ClubView(Struct):
    """`role` and `join_code` are null unless you are a member. `members` is a count."""

    id: UUID
    name: str
    visibility: Visibility
    role: Role | None
    join_code: str | None
    members: int
    created_at: datetime


class ClubMember(Struct):
    player: PlayerRef
    role: Role


class ClubStanding(Struct):
    """Those who are level share a `rank`. A deleted account's `player` is null."""

    rank: int
    player: PlayerRef | None
    points: float
    played: int


def seen_by(player: Player) -> QuerySet[Club]:
    own = Membership.objects.filter(player=player).values("club")
    return Club.objects.filter(Q(visibility="public", members__gt=0) | Q(pk__in=own))


def visible(club_id: UUID, player: Player, code: str | None = None) -> Club:
    """Its code shows a private club to anybody."""
    clubs = seen_by(player) | Club.objects.filter(join_code=codes.as_stored(code or ""), members__gt=0)
    if club := clubs.filter(pk=club_id).first():
        return club
    raise Problem("not_found")


def as_member(club_id: UUID, player: Player) -> Club:
    club = visible(club_id, player)
    belonging.require_member(club_id, player.id)
    return club


def club_views(clubs: Sequence[Club], viewer: UUID) -> list[ClubView]:
    roles = dict(Membership.objects.filter(player=viewer).values_list("club", "role"))
    return [
        ClubView(
            id=club.id,
            name=club.name,
            visibility=cast("Visibility", club.visibility),
            role=cast("Role | None", roles.get(club.id)),
            join_code=club.join_code if club.id in roles else None,
            members=club.members,
            created_at=club.created_at,
        )
        for club in clubs
    ]


def member_view(membership: Membership) -> ClubMember:
    return ClubMember(PlayerRef.of(membership.player), cast("Role", membership.role))


def season(club: Club, *, since: datetime | None, until: datetime | None) -> list[tuple[int, UUID, float, int]]:
    """Rank, player, points and matches, best first, over the matches that ended from `since` and before `until`."""
    seats = Seat.objects.filter(match__club=club, points__isnull=False, player__isnull=False)
    seats = seats.filter(match__ended_at__gte=since) if since else seats
    seats = seats.filter(match__ended_at__lt=until) if until else seats
    totals = [
        (round(points, 2), played, player)
        for player, points, played in seats.values_list("player").annotate(Sum("points"), Count("pk"))
    ]
    totals.sort(key=lambda each: (-each[0], each[1], each[2]))
    first_with: dict[float, int] = {}
    return [
        (first_with.setdefault(points, at), player, points, played)
        for at, (points, played, player) in enumerate(totals, 1)
    ]


def standing_views(lines: Sequence[tuple[int, UUID, float, int]]) -> list[ClubStanding]:
    people = Player.objects.in_bulk([line[1] for line in lines])
    return [ClubStanding(rank, player_ref(people, player), points, played) for rank, player, points, played in lines]
