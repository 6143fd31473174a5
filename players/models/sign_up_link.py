import uuid
from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from players.models.player import Player

LASTS = timedelta(days=14)
MAX_USES = 100


def _expiry() -> datetime:
    return timezone.now() + LASTS


class SignUpLink(models.Model):
    """An invitation to a server that asks for one. Its code is its signed id, so no secret is stored."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    inviter = models.ForeignKey(Player, models.CASCADE, related_name="sign_up_links")
    uses = models.PositiveSmallIntegerField(default=1, validators=[MaxValueValidator(MAX_USES)])
    used = models.PositiveSmallIntegerField(default=0)
    joined = models.ManyToManyField(Player, related_name="joined_by")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(default=_expiry)

    class Meta:
        verbose_name = "sign-up link"
        default_permissions = ("add", "change", "view")

    def __str__(self) -> str:
        return f"sign-up link {self.id.hex[:8]}"
