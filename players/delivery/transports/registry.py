"""The transport of each type of channel."""

from collections.abc import Callable
from dataclasses import dataclass

from players.delivery import MAIL_SERVER
from players.delivery.message import Message
from players.delivery.transports import email, webhook, webpush
from players.models import Channel, ChannelType


@dataclass(frozen=True)
class Transport:
    # Runs in the channel's language, and may read the database. What it returns sends, on a thread that may not.
    prepare: Callable[[Channel, Message], Callable[[], None]]
    shared_receiver: str | None = None  # where all such channels go through one server of the operator's


TRANSPORTS: dict[str, Transport] = {
    ChannelType.EMAIL: Transport(email.prepare, shared_receiver=MAIL_SERVER),
    ChannelType.WEBHOOK: Transport(webhook.prepare),
    ChannelType.WEBPUSH: Transport(webpush.prepare),
}
