"""Who has blocked whom. Each question is one query."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from players.models import Block, Player


def between(one: UUID, other: UUID) -> bool:
    """Whether either has blocked the other."""
    return Block.objects.filter(Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one)).exists()


def among(player_ids: Collection[UUID] | QuerySet) -> set[tuple[UUID, UUID]]:  # type: ignore[type-arg]
    """The (blocker, blocked) pairs within these players. For thousands, pass a query of their ids."""
    return set(Block.objects.filter(blocker__in=player_ids, blocked__in=player_ids).values_list("blocker", "blocked"))


def pairs_among(player_ids: Collection[UUID] | QuerySet) -> set[frozenset[UUID]]:  # type: ignore[type-arg]
    """Likewise, whichever of the two made the block."""
    return set(map(frozenset, among(player_ids)))


def of_any(player_id: UUID, others: Iterable[UUID]) -> set[tuple[UUID, UUID]]:
    """The (blocker, blocked) pairs between one player and any of the others."""
    ids = list(others)
    rows = Block.objects.filter(Q(blocker=player_id, blocked__in=ids) | Q(blocked=player_id, blocker__in=ids))
    return set(rows.values_list("blocker", "blocked"))


def apart_from(player_id: UUID) -> list[QuerySet[Block, Any]]:
    """Two queries of ids: those whom this player has blocked, and those who have blocked them."""
    return [
        Block.objects.filter(blocker=player_id).values("blocked"),
        Block.objects.filter(blocked=player_id).values("blocker"),
    ]


def blocked_by(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(blocks_met__blocker=player)
