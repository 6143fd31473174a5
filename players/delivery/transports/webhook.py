"""Webhooks, signed as Standard Webhooks."""

import base64
import secrets
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.utils import timezone
from standardwebhooks import Webhook

from players.delivery.message import Message
from players.delivery.transports import http
from players.models import Channel


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def prepare(channel: Channel, message: Message) -> Callable[[], None]:
    return partial(_send, message, url=channel.url, secret=channel.secret, trusted=False)


def prepare_for_operator(message: Message) -> Callable[[], None]:
    return partial(_send, message, url=settings.UNO13_WEBHOOK_URL, secret=settings.UNO13_WEBHOOK_SECRET, trusted=True)


def _send(message: Message, *, url: str, secret: str, trusted: bool) -> None:
    now = timezone.now()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": str(message.id),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(str(message.id), now, message.data.decode()),
    }
    http.post(url, body=message.data, headers=headers, trusted=trusted)
