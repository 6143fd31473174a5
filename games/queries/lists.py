"""The lists of matches that a player can ask for."""

from datetime import UTC, datetime
from uuid import UUID

from django.db.models import DateTimeField, Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.models import OPEN, InvitationRecord, Match, Seat
from players.models import Player
from players.social import blocks

_AFTER_EVERY_DEADLINE = datetime(9000, 1, 1, tzinfo=UTC)


def seated_in(player: Player, status: str | None = None) -> QuerySet[Match]:
    """With `listed_at` to sort by: it is `created_at`, but read from an index of the player's own seats."""
    seat = Q(seats__player=player, seats__status__in=("joined", "resigned"))
    # Only a finished match gives ranks, so any other is found without a look at the many finished ones.
    if status not in (None, "finished"):
        seat &= Q(seats__rank=None)
    if status in ("finished", "abandoned"):
        seat &= Q(seats__score__isnull=False)
    return Match.objects.filter(seat, Q(status=status) if status else Q()).annotate(
        listed_at=F("seats__match_created_at")
    )


def invited_to(player: Player) -> QuerySet[Match]:
    invited = Match.objects.filter(seats__player=player, seats__score=None, seats__status="invited")
    return invited.exclude(host__suspended=True)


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
    # One test for each direction: with an OR between them, PostgreSQL reads every seat there is.
    seats = Seat.objects.filter(match=OuterRef("pk"), score=None)
    unshunned = [~Exists(seats.filter(player__in=others)) for others in blocks.apart_from(player.id)]
    return Match.objects.filter(*unshunned, visibility="public", sandbox=False, club=None)


def open_matches_of(player_id: UUID) -> list[UUID]:
    return list(open_seats_of(player_id).values_list("match", flat=True))


def open_seats_of(player_id: UUID) -> QuerySet[Seat]:
    # A seat gets its score when the match ends, so a long history is passed over without a look at its matches.
    # Not a join: PostgreSQL takes a long history for many open matches, and would read everybody's to find them.
    status = Subquery(Match.objects.filter(pk=OuterRef("match")).values("status"))
    return Seat.objects.alias(match_status=status).filter(player=player_id, score=None, match_status__in=OPEN)
