"""Notice settings that are wrong stop the start, rather than every delivery."""

import base64
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning

from players.delivery.transports import webpush

MIN_SECRET_BYTES = 24  # what Standard Webhooks asks for


def check_notice_settings(**_: Any) -> list[CheckMessage]:
    errors: list[CheckMessage] = []
    if settings.UNO13_WEBHOOK_URL and not _is_webhook_secret(settings.UNO13_WEBHOOK_SECRET):
        errors.append(
            Error(
                "UNO13_WEBHOOK_URL needs UNO13_WEBHOOK_SECRET: 24 or more random bytes in base64.",
                hint="Make one with: echo whsec_$(openssl rand -base64 32)",
                id="players.E001",
            )
        )
    if settings.UNO13_VAPID_PRIVATE_KEY:
        try:
            webpush.public_key()
        except (ValueError, TypeError):
            errors.append(Error("UNO13_VAPID_PRIVATE_KEY must be a P-256 key in base64url.", id="players.E002"))
    if settings.UNO13_PRODUCTION and settings.UNO13_LOOPBACK_RECEIVERS:
        errors.append(Error("UNO13_LOOPBACK_RECEIVERS would let players call this machine.", id="players.E003"))
    if not settings.UNO13_SENDS_MAIL:
        errors.append(
            Warning(
                "Mail is not set up: nobody can confirm an address, ask for a reset link or get notices by mail.",
                hint="Set UNO13_EMAIL_URL to an SMTP server.",
                id="players.W001",
            )
        )
    elif settings.UNO13_PRODUCTION and parseaddr(settings.DEFAULT_FROM_EMAIL)[1].endswith("@localhost"):
        errors.append(Warning("Mail servers refuse a sender at localhost. Set UNO13_EMAIL_FROM.", id="players.W002"))
    return errors


def _is_webhook_secret(secret: str) -> bool:
    try:
        return len(base64.b64decode(secret.removeprefix("whsec_"), validate=True)) >= MIN_SECRET_BYTES
    except ValueError:
        return False
