"""Writes notices in the transaction of the move that causes them, so that none is lost and none is invented."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from django.utils import timezone

from games.models.notices import Notice
from players.delivery.routing import Routes
from players.models import NoticeKind, Player

if TYPE_CHECKING:
    from games.models import Match


class Happening(NamedTuple):
    kind: NoticeKind
    player_id: UUID
    version: int


def queue(*, match: "Match", happenings: Sequence[Happening], people: Mapping[UUID, Player], now: datetime) -> None:
    """Makes no statement unless one of these players has a channel, or the operator has set a webhook."""
    told = [each for each in happenings if (player := people.get(each.player_id)) and player.is_active]
    routes = Routes(people[each.player_id] for each in told)
    notices = [
        Notice(
            match_id=match.id,
            player_id=happening.player_id,
            kind=happening.kind,
            version=happening.version,
            medium=route.medium,
            channel_id=route.channel_id,
            receiver=route.receiver,
            created_at=now,
            due_at=now,
        )
        for happening in told
        for route in routes.to(happening.player_id, happening.kind)
    ]
    if notices:
        Notice.objects.bulk_create(notices)


def tell(
    kind: NoticeKind,
    players: Sequence[Player],
    *,
    match: "Match | None" = None,
    sender: Player | None = None,
    tournament_id: UUID | None = None,
    routes: Routes | None = None,
) -> None:
    """For what is no entry of a match's log. Call it in the transaction of what it tells of."""
    now, routes = timezone.now(), routes or Routes(players)
    Notice.objects.bulk_create(
        Notice(
            match=match,
            player_id=player.id,
            sender=sender,
            tournament_id=tournament_id,
            kind=kind,
            version=match.version if match else 0,
            medium=route.medium,
            channel_id=route.channel_id,
            receiver=route.receiver,
            created_at=now,
            due_at=now,
        )
        for player in players
        if player.is_active
        for route in routes.to(player.id, kind)
    )
