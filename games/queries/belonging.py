"""Who belongs to a club, and who may therefore see its tournaments."""

from typing import cast
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import Entrant, Membership, Tournament
from games.models.club import Role
from uno13_api.http.problems import Problem


def role_in(club_id: UUID, player_id: UUID) -> Role | None:
    roles = Membership.objects.filter(club=club_id, player=player_id).values_list("role", flat=True)
    return cast("Role | None", roles.first())


def require_member(club_id: UUID | None, player_id: UUID) -> None:
    """With no club, anybody will do."""
    if club_id and not role_in(club_id, player_id):
        raise Problem("not_member")


def tournaments_seen_by(player_id: UUID) -> QuerySet[Tournament]:
    """In a club only membership counts, so that someone who has been removed sees no more."""
    own = Q(organiser=player_id) | Q(
        pk__in=Entrant.objects.filter(player=player_id, removed=False).values("tournament")
    )
    clubs = Membership.objects.filter(player=player_id).values("club")
    public = Q(visibility="public") & ~Q(organiser__suspended=True, club=None, started_at=None)
    return Tournament.objects.defer("schedule").filter(public | Q(club__in=clubs) | Q(own, club=None))
