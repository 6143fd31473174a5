"""Web Push: encrypted for one browser (RFC 8291), and signed with this server's VAPID key (RFC 8292)."""

import secrets
import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid, b64urlencode

from players.delivery.transports import http
from players.models import Channel, PushKey

KEPT_FOR_SECONDS = 24 * 3600  # by the push service, for a device that is offline
SIGNATURE_SECONDS = 12 * 3600


def server_key() -> Vapid:
    private_key = settings.UNO13_VAPID_PRIVATE_KEY
    if not private_key:
        kept, _ = PushKey.objects.get_or_create(id=1, defaults={"private_key": secrets.token_urlsafe(32)})
        private_key = kept.private_key
    key = Vapid.from_string(private_key)
    key.conf["no-strict"] = True  # its own check refuses a subject with a port or a path
    return key


def public_key() -> str:
    return str(b64urlencode(server_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def send(*, channel: Channel, key: Vapid, body: bytes, topic: str) -> None:
    """A message that still waits at the push service is replaced by a later one with the same `topic`."""
    from pywebpush import WebPusher

    subscription = {"endpoint": channel.url, "keys": {"p256dh": channel.public_key, "auth": channel.secret}}
    endpoint = urlsplit(channel.url)
    claims = {
        "aud": f"{endpoint.scheme}://{endpoint.netloc}",
        "sub": settings.UNO13_VAPID_SUBJECT or settings.UNO13_PUBLIC_URL,
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    headers = {
        **key.sign(claims),
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(KEPT_FOR_SECONDS),
        "Topic": topic,
    }
    http.post(channel.url, body=WebPusher(subscription).encode(body)["body"], headers=headers)
