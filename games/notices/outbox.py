"""Writes notices in the transaction of the move that causes them, so that none is lost and none is invented."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from django.conf import settings

from games.models.notices import OPERATOR, Notice
from players.delivery import MAIL_SERVER, OPERATOR_WEBHOOK
from players.models import Channel, ChannelType, NoticeKind, Player

if TYPE_CHECKING:
    from games.models import Match


class Happening(NamedTuple):
    kind: NoticeKind
    player_id: UUID
    version: int


def queue(*, match: "Match", happenings: Sequence[Happening], people: Mapping[UUID, Player], now: datetime) -> None:
    """Makes no statement unless one of these players has a channel, or the operator has set a webhook."""
    told = [each for each in happenings if (player := people.get(each.player_id)) and player.is_active]
    listening = {each.player_id for each in told if people[each.player_id].has_channels}
    if not listening and not settings.UNO13_WEBHOOK_URL:
        return
    channels = list(Channel.objects.filter(player_id__in=listening, enabled=True)) if listening else []
    Notice.objects.bulk_create(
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
        for route in _routes(happening, channels)
    )


class _Route(NamedTuple):
    medium: str
    channel_id: UUID | None
    receiver: str


def _routes(happening: Happening, channels: list[Channel]) -> list[_Route]:
    routes = [
        _Route(channel.type, channel.id, MAIL_SERVER if channel.type == ChannelType.EMAIL else str(channel.id))
        for channel in channels
        if channel.player_id == happening.player_id and happening.kind in channel.kinds
    ]
    if settings.UNO13_WEBHOOK_URL:
        routes.append(_Route(OPERATOR, None, OPERATOR_WEBHOOK))
    return routes
