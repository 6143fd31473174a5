import uuid
from typing import Literal, get_args

from django.conf import settings
from django.db import models
from django.utils import timezone

Role = Literal["member", "organiser"]


class Club(models.Model):
    """People who play a season together. Its row is locked for every change to its members."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=60)
    visibility = models.CharField(max_length=7, default="private")
    join_code = models.CharField(max_length=8, unique=True)
    members = models.PositiveIntegerField(default=0, help_text="With none left, it is closed for good.")
    barred = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", help_text="Removed by an organiser.")
    founder = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    idempotency_key = models.CharField(max_length=255, null=True)
    body_hash = models.CharField(max_length=64, default="")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ("view",)
        permissions = (("manage_club", "Can appoint a club's organiser, or close it"),)
        constraints = (models.UniqueConstraint(fields=["founder", "idempotency_key"], name="club_created_once"),)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=9, choices=[(role, role) for role in get_args(Role)], default="member")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["club", "player"], name="membership_once"),)

    def __str__(self) -> str:
        return self.role
