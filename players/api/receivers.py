"""Where a player wants notices sent: a URL, a browser's push subscription, or a phone's token."""

import base64
import re
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django.conf import settings
from django.core.exceptions import ValidationError as DjangoValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import FloatField

from players.delivery.transports import http
from players.models.channel import MAX_DEVICE_TOKEN, MAX_URL
from uno13_api.http.fields import StrictSerializer, Text


class ReceiverUrl(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_URL, **options)

    def to_internal_value(self, data: Any) -> str:
        url = super().to_internal_value(data)
        try:
            URLValidator(schemes=["http", "https"])(url)
            urlsplit(url).port  # noqa: B018 - raises for a port out of range
        except (DjangoValidationError, ValueError):
            raise ValidationError(_("Enter a full address that begins with https:// or http://.")) from None
        if http.is_plainly_private(url):
            raise ValidationError(_("Notices can be sent only to public addresses."))
        return url


class DeviceToken(Text):
    shape = r"[\w:.-]+"

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_DEVICE_TOKEN, **options)

    def to_internal_value(self, data: Any) -> str:
        token = self.tidy(super().to_internal_value(data))
        if not re.fullmatch(self.shape, token, flags=re.ASCII):
            raise ValidationError(_("This is not a device token of that push service."))
        return token

    def tidy(self, token: str) -> str:
        return token


class AppleToken(DeviceToken):
    shape = r"([0-9a-f]{2})+"

    def tidy(self, token: str) -> str:
        """iOS prints one as <740f4707 bebcf74f …>."""
        return re.sub(r"[<> ]", "", token).lower()


class ExpoToken(DeviceToken):
    shape = r"Expo(nent)?PushToken\[[^\[\]\s]+\]"


class PushKeysSerializer(StrictSerializer):
    p256dh = Text(max_length=88)
    auth = Text(max_length=24)

    def validate_p256dh(self, text: str) -> str:
        try:
            point = _decode(text, size=65)
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
        except ValueError:
            raise ValidationError(_("This is not a P-256 public key in base64url.")) from None
        return _encode(point)

    def validate_auth(self, text: str) -> str:
        try:
            return _encode(_decode(text, size=16))
        except ValueError:
            raise ValidationError(_("This is not a 16-byte secret in base64url.")) from None


class PushSubscriptionSerializer(StrictSerializer):
    """What the browser's `PushSubscription.toJSON()` gives."""

    endpoint = ReceiverUrl()
    expirationTime = FloatField(required=False, allow_null=True)
    keys = PushKeysSerializer()

    def validate_endpoint(self, url: str) -> str:
        scheme = "https?" if settings.UNO13_LOOPBACK_RECEIVERS else "https"
        if not re.match(rf"{scheme}://[^/@\[]+(/|$)", url, flags=re.IGNORECASE):
            raise ValidationError(_("A push endpoint is https:// followed by the push service's host name."))
        return url


def _decode(text: str, *, size: int) -> bytes:
    raw = base64.urlsafe_b64decode(text + "==")  # reads plain base64 too, as some mobile libraries send
    if len(raw) != size:
        raise ValueError(len(raw))
    return raw


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")
