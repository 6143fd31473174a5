import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models.player import Player


class Outgoing(models.Model):
    """A row of an outbox: written in a transaction, and sent later by `players.delivery.courier`."""

    class Status(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.PENDING)
    receiver = models.CharField(max_length=36, help_text="Rows with one receiver wait for each other, and no others.")
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="The next try, or the end of a lease.")
    attempts = models.PositiveSmallIntegerField(default=0)
    last_error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True
        indexes = (models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="%(class)s_due"),)
        constraints = (
            models.CheckConstraint(
                condition=Q(status="pending", due_at__isnull=False) | (~Q(status="pending") & Q(due_at__isnull=True)),
                name="%(class)s_due_while_pending",
            ),
        )


class SendSlot(models.Model):
    """One of the sends that a receiver may have in hand, or a pause that it asked for: see `delivery.slots`."""

    receiver = models.CharField(max_length=36)
    number = models.SmallIntegerField(db_index=True)
    until = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["receiver", "number"], name="send_slot_held_once"),)

    def __str__(self) -> str:
        return f"slot {self.number} of {self.receiver}"


class AccountMail(Outgoing):
    """A mail that was asked for. Its link is made when it is sent, so that no secret is stored."""

    class Purpose(models.TextChoices):
        CONFIRM_EMAIL = "confirm_email"
        RESET_PASSWORD = "reset_password"
        ADDRESS_CHANGED = "address_changed"

    purpose = models.CharField(max_length=16, choices=Purpose)
    address = models.EmailField()
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="+")
    language = models.CharField(max_length=8, help_text="The request's: used while the profile names none.")

    def __str__(self) -> str:
        return f"{self.purpose} mail {self.id}"
