"""What the push services for phones have in common. Their addresses are ours, never a player's."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec
import requests
from django.utils.translation import gettext_lazy as _

from players.delivery import Gone, Refused, SendError
from players.delivery.message import Message
from players.delivery.transports import http

logger = logging.getLogger(__name__)

SECONDS = 10  # to connect, and again for the reply
KEPT_FOR_SECONDS = 24 * 3600  # by the service, for a phone that is off
NOT_SET_UP = _("This server is not set up to send to this push service.")
UNREACHABLE = _("The push service could not be reached.")


@dataclass(frozen=True)
class Alert:
    """A message as a phone shows it, worded in the channel's language."""

    title: str
    body: str
    badge: int
    topic: str
    data: dict[str, Any]

    @classmethod
    def of(cls, message: Message) -> "Alert":
        return cls(
            str(message.title), str(message.body), message.badge, message.topic, msgspec.json.decode(message.data)
        )

    @property
    def aps(self) -> dict[str, Any]:
        """Apple's part, which Firebase passes on too."""
        return {"alert": {"title": self.title, "body": self.body}, "badge": self.badge, "sound": "default"}


class Reply(Protocol):
    @property
    def status_code(self) -> int: ...
    @property
    def headers(self) -> Mapping[str, Any]: ...
    def json(self) -> Any: ...


def post(url: str, **request: Any) -> requests.Response:
    try:
        return requests.post(url, timeout=SECONDS, allow_redirects=False, **request)
    except requests.RequestException as error:
        raise SendError(UNREACHABLE) from error


def body_of(reply: Reply) -> dict[str, Any]:
    """Empty for what is no JSON object, such as a proxy's error page."""
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def dead_token() -> Gone:
    return Gone(_("The push service no longer knows this device."))


def failure(reply: Reply, *, service: str, reason: object, final: bool = False) -> SendError:
    """Refused credentials are for the operator to mend, so the message waits for that, and the log says why."""
    status = reply.status_code
    logger.warning("A push service refused", extra={"service": service, "status": status, "reason": str(reason)})
    kind = Refused if final else SendError
    pause = http.asked_delay(reply.headers.get("Retry-After", ""))
    return kind(_("The push service refused the message ({status})."), status=status, retry_after=pause)
