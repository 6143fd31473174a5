"""The lists of matches that a player can ask for."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import DateTimeField, Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.db.models.sql.compiler import SQLCompiler

from games.models import OPEN, InvitationRecord, Match, Seat
from players.models import Player
from players.social import blocks

_AFTER_EVERY_DEADLINE = datetime(9000, 1, 1, tzinfo=UTC)


def seated_in(player: Player, status: str | None = None) -> QuerySet[Match]:
    """With `listed_at` to sort by: it is `created_at`, but read from an index of the player's own seats."""
    seat = Q(seats__player=player, seats__status__in=("joined", "resigned"))
    if status in OPEN:
        seat &= Q(seats__ending="", status=status)
    elif status:
        seat &= Q(seats__ending=status)
    return Match.objects.filter(seat).annotate(listed_at=F("seats__match_created_at"))


def invited_to(player: Player) -> QuerySet[Match]:
    return matches_of(invited_seats().filter(player=player)).exclude(host__suspended=True)


def invitation_records_of(player: Player) -> QuerySet[InvitationRecord]:
    return InvitationRecord.objects.filter(Q(inviter=player) | Q(invitee=player))


def inbox_of(player: Player) -> QuerySet[Match]:
    """The matches that wait for this player, with an `urgency` to sort by that is never null."""
    urgency = Coalesce("deadline", Value(_AFTER_EVERY_DEADLINE, DateTimeField()))
    return Match.objects.filter(turn_player=player).annotate(urgency=urgency)


def unplanned_by(player: Player) -> QuerySet[Match]:
    """The running matches in which this player plays, with no plan."""
    return matches_of(open_seats().filter(player=player, status="joined", planned=False)).filter(status="active")


def lobby(player: Player) -> QuerySet[Match]:
    return _public_for(player).filter(free_seats__gt=0).exclude(host__suspended=True)


def watchable(player: Player) -> QuerySet[Match]:
    return _public_for(player).filter(status="active")


def _public_for(player: Player) -> QuerySet[Match]:
    # One test for each direction: with an OR between them, PostgreSQL reads every seat there is.
    seats = open_seats().filter(match=OuterRef("pk"))
    unshunned = [~Exists(seats.filter(player__in=others)) for others in blocks.apart_from(player.id)]
    return Match.objects.filter(*unshunned, visibility="public", sandbox=False, club=None)


def open_matches_of(player_id: UUID) -> list[UUID]:
    return list(open_seats().filter(player=player_id).values_list("match", flat=True))


def open_seats() -> QuerySet[Seat]:
    """Invitations too. Reach their matches by `matches_of` or a subquery, never by a join."""
    return Seat.objects.filter(ending="")


def invited_seats() -> QuerySet[Seat]:
    """All are open: an invitation's seat is deleted when its match starts or ends."""
    return Seat.objects.filter(status="invited")


def matches_of(seats: QuerySet[Seat]) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=_Few(seats.values("match")))


class _Few(Subquery):
    """Rows to look up one by one. PostgreSQL takes a long history for many open seats, and would read every match to
    join them; an array it takes to be short."""

    def as_postgresql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        return self.as_sql(compiler, connection, template="(SELECT unnest(ARRAY(%(subquery)s)))")
