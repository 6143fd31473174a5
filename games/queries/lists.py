"""The lists of matches that a player can ask for."""

from datetime import UTC, datetime
from uuid import UUID

from django.db.models import DateTimeField, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from games.models import OPEN, InvitationRecord, Match, Seat
from players.models import Player
from players.social import blocks

_AFTER_EVERY_DEADLINE = datetime(9000, 1, 1, tzinfo=UTC)


def seated_in(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(seats__player=player, seats__status__in=("joined", "resigned"))


def invited_to(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(seats__player=player, seats__status="invited").exclude(host__suspended=True)


def invitation_records_of(player: Player) -> QuerySet[InvitationRecord]:
    return InvitationRecord.objects.filter(Q(inviter=player) | Q(invitee=player))


def inbox_of(player: Player) -> QuerySet[Match]:
    """The matches that wait for this player, with an `urgency` to sort by that is never null."""
    urgency = Coalesce("deadline", Value(_AFTER_EVERY_DEADLINE, DateTimeField()))
    return Match.objects.filter(turn_player=player).annotate(urgency=urgency)


def unplanned_by(player: Player) -> QuerySet[Match]:
    """The running matches in which this player plays, with no plan."""
    return Match.objects.filter(
        status="active", seats__player=player, seats__score=None, seats__status="joined", seats__planned=False
    )


def lobby(player: Player) -> QuerySet[Match]:
    return _public_for(player).filter(free_seats__gt=0).exclude(host__suspended=True)


def watchable(player: Player) -> QuerySet[Match]:
    return _public_for(player).filter(status="active")


def _public_for(player: Player) -> QuerySet[Match]:
    shunned = Seat.objects.filter(blocks.apart_from(player.id, "player"), match=OuterRef("pk"))
    return Match.objects.filter(~Exists(shunned), visibility="public", sandbox=False, club=None)


def open_matches_of(player_id: UUID) -> list[UUID]:
    return list(Match.objects.filter(seats__player=player_id, status__in=OPEN).values_list("pk", flat=True))
