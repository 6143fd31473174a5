"""Firebase Cloud Messaging, HTTP v1, as the operator's service account. Needs the extra `push`."""

import json
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings

from players.delivery.message import Message
from players.delivery.transports import phones
from players.models import Channel

URL = "https://fcm.googleapis.com"
SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
ACCOUNT_FIELDS = ("project_id", "client_email", "private_key", "token_uri")

_access: dict[str, tuple[str, float]] = {}  # by service account: the token, and until when to use it


def is_set_up() -> bool:
    return bool(settings.UNO13_FCM_KEY)


def prepare(channel: Channel, message: Message) -> Callable[[], None]:
    alert = phones.Alert.of(message)
    expires = int(time.time()) + phones.KEPT_FOR_SECONDS
    body = {
        "token": channel.device_token,
        "notification": {"title": alert.title, "body": alert.body},
        # Firebase takes only text here.
        "data": {name: value if isinstance(value, str) else json.dumps(value) for name, value in alert.data.items()},
        "android": {
            "priority": "high",
            "ttl": f"{phones.KEPT_FOR_SECONDS}s",
            "notification": {"tag": alert.topic, "notification_count": alert.badge},
        },
        "apns": {
            "headers": {"apns-collapse-id": alert.topic, "apns-expiration": str(expires)},
            "payload": {"aps": alert.aps},
        },
    }
    return partial(_send, json.loads(settings.UNO13_FCM_KEY), body)


def _send(account: dict[str, str], message: dict[str, Any]) -> None:
    url = f"{URL}/v1/projects/{account['project_id']}/messages:send"
    reply = phones.post(url, json={"message": message}, headers={"Authorization": f"Bearer {_access_token(account)}"})
    if reply.status_code == 200:
        return
    error = phones.body_of(reply).get("error", {})
    # Only Firebase's own detail speaks of the token: a bare 400 or 404 is about the message or the project.
    codes = {detail.get("errorCode") for detail in error.get("details", ())}
    if "UNREGISTERED" in codes or ("INVALID_ARGUMENT" in codes and "registration token" in error.get("message", "")):
        raise phones.dead_token()
    if reply.status_code == 401:
        _access.clear()
    reason = next(filter(None, codes), error.get("status"))
    raise phones.failure(reply, service="fcm", reason=reason, final=reply.status_code == 400)


def _access_token(account: dict[str, str]) -> str:
    """By the JWT grant of RFC 7523."""
    import jwt

    token, until = _access.get(account["client_email"], ("", 0))
    now = int(time.time())
    if now < until:
        return token
    claims = {
        "iss": account["client_email"],
        "scope": SCOPE,
        "aud": account["token_uri"],
        "iat": now,
        "exp": now + 3600,
    }
    grant = {
        "grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer",
        "assertion": jwt.encode(claims, account["private_key"], "RS256"),
    }
    reply = phones.post(account["token_uri"], data=grant)
    granted = phones.body_of(reply)
    if "access_token" not in granted:
        raise phones.failure(reply, service="fcm", reason=granted.get("error"))
    _access[account["client_email"]] = granted["access_token"], now + granted["expires_in"] - 60
    return str(granted["access_token"])
