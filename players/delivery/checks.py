"""Notice settings that are wrong stop the start, rather than every delivery."""

import base64
import json
from email.utils import parseaddr
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning

from players.delivery.transports import fcm, webpush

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
    if settings.UNO13_FCM_KEY and not _is_service_account(settings.UNO13_FCM_KEY):
        errors.append(Error("UNO13_FCM_KEY_FILE must be the JSON key of a service account.", id="players.E004"))
    if settings.UNO13_APNS_KEY and not is_private_key(settings.UNO13_APNS_KEY, ec.EllipticCurvePrivateKey):
        errors.append(Error("UNO13_APNS_KEY_FILE must be a .p8 key from Apple.", id="players.E005"))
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


def is_private_key(pem: str, kind: type) -> bool:
    try:
        return isinstance(load_pem_private_key(pem.encode(), None), kind)
    except (ValueError, TypeError):
        return False


def _is_service_account(text: str) -> bool:
    try:
        account = json.loads(text)
        whole = all(isinstance(account[field], str) for field in fcm.ACCOUNT_FIELDS)
    except (ValueError, TypeError, KeyError):
        return False
    return whole and is_private_key(account["private_key"], rsa.RSAPrivateKey)


def _is_webhook_secret(secret: str) -> bool:
    try:
        return len(base64.b64decode(secret.removeprefix("whsec_"), validate=True)) >= MIN_SECRET_BYTES
    except ValueError:
        return False
