import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import engine
from games.fairplay import FORMAT_VERSION
from games.models.fields import CountsField, PositionField, StateField, TableField


class Status(models.TextChoices):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    CANCELLED = "cancelled"


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Chat(models.TextChoices):
    TEXT = "text"
    PHRASES = "phrases"
    OFF = "off"


OPEN = ("waiting", "active")
LONGEST_NAME = 60


class Match(models.Model):
    """Everything that a move needs, on one row. Only `games.change.transaction` writes it, but for chat's counts."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    rules_version = models.PositiveSmallIntegerField(default=engine.RULES_VERSION)
    status = models.CharField(max_length=9, choices=Status, default="waiting")
    version = models.PositiveIntegerField(default=0)

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME, default="", db_default="")
    visibility = models.CharField(max_length=7, choices=Visibility, default="private")
    join_code = models.CharField(max_length=8)
    size = models.PositiveSmallIntegerField()
    free_seats = models.PositiveSmallIntegerField(default=0)
    preset = models.CharField(max_length=16)
    seed = models.CharField(max_length=64)
    position = PositionField(null=True, help_text="Where a sandbox match began.")
    sandbox = models.BooleanField(default=False)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", db_index=False)
    club = models.ForeignKey("games.Club", models.PROTECT, null=True, related_name="+", db_index=False)
    tournament = models.ForeignKey("games.Tournament", models.PROTECT, null=True, related_name="+", db_index=False)
    idempotency_key = models.CharField(max_length=255, null=True)
    body_hash = models.CharField(max_length=64, default="")

    table = TableField()
    state = StateField(null=True)
    turn_player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    turn_version = models.PositiveIntegerField(default=0, help_text="The version at which this turn began.")
    deadline = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="The earliest work of any kind for the sweep.")
    failures = models.PositiveIntegerField(default=0, help_text="Sweeps in a row that failed on this match.")
    last_error = models.TextField(default="")

    chat = models.CharField(max_length=7, choices=Chat, default="phrases", db_default="phrases")
    last_message = models.PositiveBigIntegerField(default=0, db_default=0)
    unread = CountsField(default=dict, db_default=models.Value("{}"), help_text="By player, for those who have any.")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        permissions = (
            ("see_secrets", "Can see the hands and seed of a running match"),
            ("force_timeout", "Can force a timeout"),
            ("extend_deadline", "Can extend deadlines"),
            ("seat_bot", "Can put a bot in a seat"),
            ("cancel_match", "Can cancel a match"),
            ("verify_match", "Can verify a match by replay"),
            ("export_match", "Can export an ended match"),
        )
        # Every move writes to each index that covers its row, so they are partial wherever they can be.
        indexes = (
            models.Index(fields=["created_at"], name="match_by_age"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="match_due"),
            models.Index(fields=["turn_player"], condition=Q(turn_player__isnull=False), name="match_inbox"),
            models.Index(fields=["created_at"], condition=Q(visibility="public", free_seats__gt=0), name="match_lobby"),
            models.Index(
                fields=["created_at"],
                condition=Q(visibility="public", status="active", club__isnull=True),
                name="match_watchable",
            ),
            models.Index(fields=["rematch"], condition=Q(rematch__isnull=False), name="match_rematch"),
            models.Index(fields=["created_at"], condition=Q(sandbox=True), name="match_sandbox"),
            models.Index(fields=["club", "created_at"], condition=Q(club__isnull=False), name="match_club"),
            models.Index(
                fields=["tournament"], condition=Q(tournament__isnull=False, status="active"), name="match_tournament"
            ),
            models.Index(fields=["failures"], condition=Q(failures__gt=0), name="match_failing"),
        )
        constraints = (
            models.UniqueConstraint(fields=["join_code"], name="match_join_code_once"),
            models.UniqueConstraint(fields=["host", "idempotency_key"], name="match_created_once"),
            models.CheckConstraint(condition=Q(status__in=Status.values), name="match_status_known"),
            models.CheckConstraint(
                condition=Q(size__range=(engine.MIN_SEATS, engine.MAX_SEATS)), name="match_size_possible"
            ),
            models.CheckConstraint(
                condition=~Q(status__in=("active", "finished")) | Q(state__isnull=False), name="match_dealt_once_begun"
            ),
            # An open match with nothing due could be stuck for ever.
            models.CheckConstraint(
                condition=Q(status__in=OPEN, due_at__isnull=False, ended_at__isnull=True)
                | (~Q(status__in=OPEN) & Q(due_at__isnull=True, deadline__isnull=True, ended_at__isnull=False)),
                name="match_due_until_ended",
            ),
        )

    def __str__(self) -> str:
        return f"Match {str(self.id)[:8]}"

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def dealt(self) -> engine.State:
        """The engine's state, of a match known to have started."""
        assert self.state is not None
        return self.state

    def now(self) -> datetime:
        """The match's own time, which runs ahead in an advanced sandbox."""
        return timezone.now() + timedelta(seconds=self.table.time_offset)
