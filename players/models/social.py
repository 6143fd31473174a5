from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from players.models.player import Player


class Block(models.Model):
    """`blocker` wants nothing to do with `blocked`, who is never told."""

    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks_made", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocks_met")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="block_of_another"),
        )

    def __str__(self) -> str:
        return f"Block {self.pk}"


class Friendship(models.Model):
    """A request, and once it is accepted a friendship. A pair has one row, written under both players' locks."""

    asker = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["asker", "asked"], name="friendship_once"),
            models.CheckConstraint(condition=~Q(asker=F("asked")), name="friendship_with_another"),
        )

    def __str__(self) -> str:
        return f"Friendship {self.pk}"


class FriendRequestRecord(models.Model):
    """A request that caused a notice. It outlives the request, so that asking anew sends no second one."""

    asker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Friend request of {self.at:%Y-%m-%d}"
