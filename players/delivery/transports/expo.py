"""Expo's push service. It answers with a ticket, and says in a later receipt what Apple or Google answered."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import requests
from django.conf import settings

from players.delivery import SendError
from players.delivery.message import Message
from players.delivery.transports import phones
from players.models import Channel

URL = "https://exp.host/--/api/v2/push"


def prepare(channel: Channel, message: Message) -> Callable[[], str]:
    alert = phones.Alert.of(message)
    body = {
        "to": channel.device_token,
        "title": alert.title,
        "body": alert.body,
        "data": alert.data,
        "badge": alert.badge,
        "sound": "default",
        "priority": "high",
        "ttl": phones.KEPT_FOR_SECONDS,
        "collapseId": alert.topic,
        "tag": alert.topic,  # Android replaces a notification that is already shown only by this
    }
    return partial(_send, body)


def receipts(tickets: Sequence[str]) -> dict[str, SendError | None]:
    """How each ticket's message fared. Those that Expo can't tell of yet are left out."""
    reply, found = _ask("getReceipts", {"ids": list(tickets)})
    return {ticket: _fault(reply, receipt) for ticket, receipt in found.items()}


def _send(body: dict[str, Any]) -> str:
    reply, (ticket,) = _ask("send", [body])
    if error := _fault(reply, ticket):
        raise error
    return str(ticket["id"])


def _ask(call: str, body: object) -> tuple[requests.Response, Any]:
    token = settings.UNO13_EXPO_ACCESS_TOKEN
    reply = phones.post(f"{URL}/{call}", json=body, headers={"Authorization": f"Bearer {token}"} if token else {})
    answer = phones.body_of(reply)
    if reply.status_code != 200 or "data" not in answer:
        raise phones.failure(reply, service="expo", reason=[each.get("code") for each in answer.get("errors", ())])
    return reply, answer["data"]


def _fault(reply: requests.Response, result: dict[str, Any]) -> SendError | None:
    if result["status"] == "ok":
        return None
    reason = (result.get("details") or {}).get("error")
    if reason == "DeviceNotRegistered":
        return phones.dead_token()
    return phones.failure(reply, service="expo", reason=reason, final=reason == "MessageTooBig")
