import uuid
from typing import Literal, get_args

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models.player import Player

ReportReason = Literal["abuse", "name", "cheating", "stalling", "other"]
REPORT_REASONS: tuple[ReportReason, ...] = get_args(ReportReason)


class Report(models.Model):
    """A complaint for staff. It keeps its own copy of what it is about, which may be changed or deleted meanwhile."""

    class Status(models.TextChoices):
        OPEN = "open"
        DISMISSED = "dismissed"
        MUTED = "muted"
        NAME_RESET = "name_reset"
        SUSPENDED = "suspended"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports_met")
    reason = models.CharField(max_length=8, choices=[(reason, reason) for reason in REPORT_REASONS])
    text = models.TextField(blank=True)
    match_id = models.UUIDField(null=True)
    message_id = models.PositiveBigIntegerField(null=True)
    evidence = models.JSONField(help_text="The player's names, and the chat, as they were.")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    idempotency_key = models.CharField(max_length=255, null=True)
    body_hash = models.CharField(max_length=64, default="")

    class Meta:
        default_permissions = ("view",)
        permissions = (("handle_report", "Can dismiss a report, mute a player and reset a name"),)
        indexes = (models.Index(fields=["created_at"], condition=Q(status="open"), name="report_queue"),)
        constraints = (models.UniqueConstraint(fields=["reporter", "idempotency_key"], name="report_made_once"),)

    def __str__(self) -> str:
        return f"Report {str(self.id)[:8]}"
