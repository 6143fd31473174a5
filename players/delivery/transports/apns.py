"""Apple's push service: HTTP/2, with a token signed by the operator's key. Needs the extra `push`."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from django.conf import settings

from players.delivery import SendError
from players.delivery.message import Message
from players.delivery.transports import phones
from players.models import Channel

if TYPE_CHECKING:
    import httpx

PRODUCTION_URL, SANDBOX_URL = "https://api.push.apple.com", "https://api.sandbox.push.apple.com"
TOKEN_SECONDS = 40 * 60  # Apple refuses a token that is an hour old, and new ones more often than every 20 minutes
_STARTED = int(time.time())
# httpx's HTTP/2 connection is not safe for several threads, and Apple asks that connections be kept open.
_of_this_thread = threading.local()


def is_set_up() -> bool:
    return bool(settings.UNO13_APNS_KEY)


def prepare(channel: Channel, message: Message) -> Callable[[], None]:
    alert, now = phones.Alert.of(message), int(time.time())
    issued = now - (now - _STARTED) % TOKEN_SECONDS
    token = _signed(settings.UNO13_APNS_KEY, settings.UNO13_APNS_KEY_ID, settings.UNO13_APNS_TEAM_ID, issued)
    headers = {
        "authorization": f"bearer {token}",
        "apns-id": str(message.id),
        "apns-topic": settings.UNO13_APNS_TOPIC,
        "apns-push-type": "alert",
        "apns-collapse-id": alert.topic,
        "apns-expiration": str(now + phones.KEPT_FOR_SECONDS),
    }
    url = f"{SANDBOX_URL if channel.sandbox else PRODUCTION_URL}/3/device/{channel.device_token}"
    return partial(_send, url, headers, alert)


def _send(url: str, headers: dict[str, str], alert: phones.Alert) -> None:
    import httpx

    try:
        reply = _client().post(url, headers=headers, json={**alert.data, "aps": alert.aps})
    except httpx.HTTPError as error:
        raise SendError(phones.UNREACHABLE) from error
    if reply.status_code == 200:
        return
    reason = phones.body_of(reply).get("reason")
    # Not DeviceTokenNotForTopic: a mistyped UNO13_APNS_TOPIC would turn every channel off.
    if reply.status_code == 410 or reason == "BadDeviceToken":
        raise phones.dead_token()
    raise phones.failure(reply, service="apns", reason=reason, final=reply.status_code == 413)


def _client() -> "httpx.Client":
    import httpx

    if not hasattr(_of_this_thread, "client"):
        limits = httpx.Limits(keepalive_expiry=600)
        _of_this_thread.client = httpx.Client(http1=False, http2=True, timeout=phones.SECONDS, limits=limits)
    client: httpx.Client = _of_this_thread.client
    return client


@lru_cache(maxsize=1)
def _signed(key: str, key_id: str, team_id: str, issued: int) -> str:
    import jwt

    return jwt.encode({"iss": team_id, "iat": issued}, key, "ES256", headers={"kid": key_id})
