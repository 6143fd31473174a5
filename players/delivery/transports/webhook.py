"""Webhooks, signed as Standard Webhooks."""

import base64
import secrets
from uuid import UUID

from django.utils import timezone
from standardwebhooks import Webhook

from players.delivery.transports import http


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def send(*, url: str, secret: str, id: UUID, body: bytes, trusted: bool = False) -> None:
    now = timezone.now()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": str(id),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(str(id), now, body.decode()),
    }
    http.post(url, body=body, headers=headers, trusted=trusted)
