import hashlib
import uuid
from typing import Literal, get_args

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models.player import Player
from players.models.token import Token

MAX_URL = 2000
MAX_DEVICE_TOKEN = 1024


NoticeKind = Literal[
    "invited",
    "declined",
    "matched",
    "your_turn",
    "new_deal",
    "time_low",
    "timed_out",
    "replaced",
    "match_over",
    "friend_request",
    "message",
    "round_started",
    "tournament_over",
]
NOTICE_KINDS: tuple[NoticeKind, ...] = get_args(NoticeKind)


class ChannelType(models.TextChoices):
    EMAIL = "email"
    WEBPUSH = "webpush"
    WEBHOOK = "webhook"
    FCM = "fcm"
    APNS = "apns"
    EXPO = "expo"


PHONE_TYPES = ("fcm", "apns", "expo")
PUSH_TYPES = ("webpush", *PHONE_TYPES)


def device_digest(address: str) -> str:
    return hashlib.sha256(address.encode()).hexdigest()


class Channel(models.Model):
    """A way to reach a player, and the kinds of notice wanted there."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="channels")
    token = models.ForeignKey(
        Token, null=True, on_delete=models.CASCADE, related_name="+", help_text="A push channel ends with its token."
    )
    added_by = models.UUIDField(null=True, help_text="The token that added a webhook, which outlives it.")
    type = models.CharField(max_length=8, choices=ChannelType)
    kinds = models.JSONField(default=list)
    enabled = models.BooleanField(default=True)
    url = models.CharField(max_length=MAX_URL, blank=True, help_text="The webhook, or the push service's endpoint.")
    secret = models.CharField(max_length=64, blank=True, help_text="The webhook's secret, or Web Push's auth.")
    public_key = models.CharField(max_length=88, blank=True, help_text="Web Push's p256dh.")
    device_token = models.CharField(max_length=MAX_DEVICE_TOKEN, blank=True, default="")
    device = models.CharField(
        max_length=64, default="", blank=True, db_index=True, help_text="A digest of a push address."
    )
    sandbox = models.BooleanField(default=False, help_text="For a development build, at Apple.")
    ticket = models.CharField(max_length=64, blank=True, default="", help_text="Expo's, until its receipt is read.")
    ticket_at = models.DateTimeField(null=True, db_index=True)
    language = models.CharField(max_length=8, blank=True, help_text="Used while the profile names none.")
    last_error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["player"], condition=Q(type="email"), name="channel_one_email_each"),
            models.CheckConstraint(
                condition=Q(type="email", url="")
                | (Q(type__in=["webpush", "webhook"]) & ~Q(url="") & ~Q(secret=""))
                | (Q(type__in=PHONE_TYPES, token__isnull=False) & ~Q(device_token="")),
                name="channel_has_its_address",
            ),
        )

    def __str__(self) -> str:
        return f"{self.type} channel {self.id}"

    @property
    def spoken_language(self) -> str:
        return self.player.language or self.language or settings.LANGUAGE_CODE


class PushKey(models.Model):
    """The generated VAPID key. It lives in the database so that every process, and a restored backup, has it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    private_key = models.CharField(max_length=64)

    class Meta:
        constraints = (models.CheckConstraint(condition=Q(id=1), name="push_key_only_one"),)

    def __str__(self) -> str:
        return "Web Push key"
