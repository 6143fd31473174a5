"""The transport of each type of channel."""

from collections.abc import Callable
from dataclasses import dataclass

from players.delivery import MAIL_SERVER
from players.delivery.message import Message
from players.delivery.transports import apns, email, expo, fcm, webhook, webpush
from players.models import Channel, ChannelType


@dataclass(frozen=True)
class Transport:
    # Runs in the channel's language, and may read the database. What it returns sends, on a thread that may not.
    # A send may return a ticket, for `receipts`.
    prepare: Callable[[Channel, Message], Callable[[], str | None]]
    shared_receiver: str | None = None  # where all such channels go through one server of the operator's
    is_set_up: Callable[[], bool] = lambda: True


TRANSPORTS: dict[str, Transport] = {
    ChannelType.APNS: Transport(apns.prepare, is_set_up=apns.is_set_up),
    ChannelType.EXPO: Transport(expo.prepare),
    ChannelType.FCM: Transport(fcm.prepare, is_set_up=fcm.is_set_up),
    ChannelType.EMAIL: Transport(email.prepare, shared_receiver=MAIL_SERVER),
    ChannelType.WEBHOOK: Transport(webhook.prepare),
    ChannelType.WEBPUSH: Transport(webpush.prepare),
}
