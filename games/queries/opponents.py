"""Whom a player has played with, and how it went."""

from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from msgspec import Struct

from games.models import Seat
from players.models import Player


class HeadToHead(Struct):
    """Your ended matches together. You `won` those that you won and they lost, and `lost` the reverse."""

    played: int
    won: int
    lost: int


def opponents_of(player: Player) -> QuerySet[Any]:
    """Players, each with the fields of HeadToHead and `last_played_at`."""
    own = Seat.objects.filter(player=player, number__isnull=False, match__ended_at__isnull=False)

    def count(mine: str, theirs: str) -> Count:
        return Count(
            "seats", filter=Q(seats__outcome=theirs, seats__match__in=own.filter(outcome=mine).values("match"))
        )

    others = Player.objects.filter(deleted_at=None).exclude(id=player.id)
    return others.filter(seats__match__in=own.values("match"), seats__number__isnull=False).annotate(
        last_played_at=Max("seats__match__ended_at"),
        played=Count("seats"),
        won=count("won", "lost"),
        lost=count("lost", "won"),
    )


def head_to_head(player: Player, other: Player) -> HeadToHead:
    row = opponents_of(player).filter(id=other.id).order_by("id").first()
    return HeadToHead(row.played, row.won, row.lost) if row else HeadToHead(0, 0, 0)
