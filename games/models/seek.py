import uuid
from typing import Literal, get_args

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.match import Match

Pace = Literal["live", "daily"]
SeekStatus = Literal["waiting", "matched", "cancelled", "expired"]


class Seek(models.Model):
    """A wish for a quick match. Its status changes once, from `waiting`. Lock its player before it, or not at all."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    status = models.CharField(max_length=9, choices=[(each, each) for each in get_args(SeekStatus)], default="waiting")
    size = models.PositiveSmallIntegerField()
    pace = models.CharField(max_length=5, choices=[(each, each) for each in get_args(Pace)])
    preset = models.CharField(max_length=16)
    bots_after = models.PositiveIntegerField(null=True, help_text="Seconds, after which bots fill the table.")
    orders = models.JSONField(null=True, help_text="Null takes the profile's.")
    luck = models.CharField(max_length=128, default="")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    idempotency_key = models.CharField(max_length=255, null=True)
    body_hash = models.CharField(max_length=64, default="")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ("view",)
        indexes = (models.Index(fields=["pace", "expires_at"], condition=Q(status="waiting"), name="seek_waiting"),)
        constraints = (
            models.UniqueConstraint(fields=["player", "idempotency_key"], name="seek_created_once"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(status="waiting", pace="live"), name="seek_one_live"
            ),
            models.CheckConstraint(
                condition=Q(status="matched", match__isnull=False) | (~Q(status="matched") & Q(match__isnull=True)),
                name="seek_matched_to_a_match",
            ),
        )

    def __str__(self) -> str:
        return f"Seek {str(self.id)[:8]}"
