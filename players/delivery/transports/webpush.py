"""Web Push: encrypted for one browser (RFC 8291), and signed with this server's VAPID key (RFC 8292)."""

import secrets
import time
from collections.abc import Callable
from email.utils import parseaddr
from functools import lru_cache, partial
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid, b64urlencode

from players.delivery.message import Message
from players.delivery.transports import http
from players.models import Channel, PushKey

KEPT_FOR_SECONDS = 24 * 3600  # by the push service, for a device that is offline
SIGNATURE_SECONDS = 6 * 3600  # how long one is used; it is valid for as long again


def public_key() -> str:
    point = Vapid.from_string(_private_key()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return str(b64urlencode(point))


def prepare(channel: Channel, message: Message) -> Callable[[], None]:
    endpoint = urlsplit(channel.url)
    expires = (int(time.time()) // SIGNATURE_SECONDS + 2) * SIGNATURE_SECONDS
    authorization = _signed(_private_key(), f"{endpoint.scheme}://{endpoint.netloc}", _subject(), expires)
    return partial(_send, channel, message, authorization)


def _send(channel: Channel, message: Message, authorization: str) -> None:
    from pywebpush import WebPusher  # slow to import, and only the process that sends needs it

    subscription = {"endpoint": channel.url, "keys": {"p256dh": channel.public_key, "auth": channel.secret}}
    headers = {
        "Authorization": authorization,
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(KEPT_FOR_SECONDS),
        "Topic": message.topic,
    }
    body = WebPusher(subscription).encode(message.data)["body"]
    http.post(channel.url, body=body, headers=headers, gone=(404, 410))  # RFC 8030 says 404 of an expired subscription


def _private_key() -> str:
    if settings.UNO13_VAPID_PRIVATE_KEY:
        return str(settings.UNO13_VAPID_PRIVATE_KEY)
    return PushKey.objects.get_or_create(id=1, defaults={"private_key": secrets.token_urlsafe(32)})[0].private_key


def _subject() -> str:
    """Push services take only an https: or mailto: contact."""
    subject: str = settings.UNO13_VAPID_SUBJECT or settings.UNO13_PUBLIC_URL
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}" if urlsplit(subject).scheme == "http" else subject


@lru_cache(maxsize=64)
def _signed(private_key: str, audience: str, subject: str, expires: int) -> str:
    """Kept, because push services ask senders not to sign anew for each message."""
    key = Vapid.from_string(private_key)
    key.conf["no-strict"] = True  # its own check refuses a subject with a port or a path
    return str(key.sign({"aud": audience, "sub": subject, "exp": expires})["Authorization"])
