"""Where a player's notices go: the routes when one is written, and the parcel when it is sent."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils import translation

from players.delivery import OPERATOR_WEBHOOK, SendError, channels, receipts
from players.delivery.courier import Drop, Parcel
from players.delivery.message import Message
from players.delivery.transports import phones, webhook
from players.delivery.transports.registry import TRANSPORTS
from players.models import Channel, Player


class Route(NamedTuple):
    medium: str
    channel_id: UUID | None  # None for the operator's webhook
    receiver: str


class Routes:
    """The routes to some players. Makes no statement unless one of them has a channel."""

    def __init__(self, players: Iterable[Player]) -> None:
        listening = {player.id for player in players if player.has_channels}
        self._channels = list(Channel.objects.filter(player_id__in=listening, enabled=True)) if listening else []

    def to(self, player_id: UUID, kind: str) -> list[Route]:
        routes = [
            Route(channel.type, channel.id, TRANSPORTS[channel.type].shared_receiver or str(channel.id))
            for channel in self._channels
            if channel.player_id == player_id and kind in channel.kinds
        ]
        if settings.UNO13_WEBHOOK_URL:
            routes.append(Route(OPERATOR_WEBHOOK, None, OPERATOR_WEBHOOK))
        return routes


def parcel(message: Message, *, kind: str, channel_id: UUID | None) -> Parcel:
    """Raises Drop if the route has closed since the notice was written."""
    if channel_id is None:
        if not settings.UNO13_WEBHOOK_URL:
            raise Drop("The operator's webhook is no longer set.")
        return Parcel(webhook.prepare_for_operator(message))
    channel = Channel.objects.select_related("player").filter(id=channel_id, enabled=True).first()
    if channel is None or kind not in channel.kinds:
        raise Drop("The channel no longer takes this notice.")
    try:
        if not TRANSPORTS[channel.type].is_set_up():
            raise SendError(phones.NOT_SET_UP)
        with translation.override(channel.spoken_language):
            send = TRANSPORTS[channel.type].prepare(channel, message)
    except SendError as error:
        channels.note_result(channel, error)
        raise Drop(error) from error
    tickets: list[str | None] = []

    def note_result(error: SendError | None) -> None:
        channels.note_result(channel, error)
        for ticket in filter(None, tickets):
            receipts.expect(channel, ticket)

    return Parcel(lambda: tickets.append(send()), on_result=note_result)
