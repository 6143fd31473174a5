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
    own = _played_by(player)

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
    if other.id == player.id or other.deleted_at:
        return HeadToHead(0, 0, 0)
    own, theirs = _played_by(player), _played_by(other)

    def shared(mine: QuerySet[Seat], others: QuerySet[Seat]) -> int:
        return mine.filter(match__in=others.values("match")).count()

    won = shared(own.filter(outcome="won"), theirs.filter(outcome="lost"))
    lost = shared(own.filter(outcome="lost"), theirs.filter(outcome="won"))
    return HeadToHead(shared(own, theirs), won, lost)


def _played_by(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player, number__isnull=False).exclude(ending="")
