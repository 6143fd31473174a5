import uuid
from typing import Literal, get_args

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.club import Club
from games.models.match import OPEN

Format = Literal["swiss", "league"]
TournamentStatus = Literal["waiting", "active", "finished", "cancelled"]


class Tournament(models.Model):
    """Its row is locked for every change to it, before any player or match. A table's ending never takes that lock."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=60)
    status = models.CharField(
        max_length=9, choices=[(each, each) for each in get_args(TournamentStatus)], default="waiting"
    )
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="tournaments")
    visibility = models.CharField(max_length=7, default="private")
    join_code = models.CharField(max_length=8, unique=True)

    format = models.CharField(max_length=6, choices=[(each, each) for each in get_args(Format)])
    table_size = models.PositiveSmallIntegerField()
    rounds = models.PositiveSmallIntegerField()
    preset = models.CharField(max_length=16)
    rules = models.JSONField()
    clock = models.JSONField()
    rated = models.BooleanField(default=True)
    max_players = models.PositiveSmallIntegerField(default=1000)
    starts_at = models.DateTimeField(null=True)
    round_seconds = models.PositiveIntegerField(null=True)
    round_every = models.PositiveIntegerField(null=True)

    players = models.PositiveSmallIntegerField(default=0, help_text="Those who have joined, and not withdrawn.")
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest that has been paired.")
    schedule = models.JSONField(default=list, help_text="A league's rounds, as tables of player ids.")
    due_at = models.DateTimeField(null=True, help_text="When it next needs the job, unless a table ends first.")
    last_error = models.TextField(default="")

    idempotency_key = models.CharField(max_length=255, null=True)
    body_hash = models.CharField(max_length=64, default="")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view",)
        permissions = (("manage_tournament", "Can remove a tournament's player, or cancel it"),)
        indexes = (models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"),)
        constraints = (
            models.UniqueConstraint(fields=["organiser", "idempotency_key"], name="tournament_created_once"),
            models.CheckConstraint(
                condition=~Q(status="waiting") | Q(due_at__isnull=False), name="tournament_will_start"
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_orphaned(self) -> bool:
        """Its only organiser was suspended before it began. A club's can have others."""
        return self.status == "waiting" and self.club_id is None and self.organiser.suspended


class Entrant(models.Model):
    """A player in a tournament. One who leaves before the start has no row."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    orders = models.JSONField(null=True, help_text="Null takes the profile's.")
    luck = models.CharField(max_length=128, default="")
    withdrawn = models.BooleanField(default=False)
    removed = models.BooleanField(default=False, help_text="By an organiser or staff, and so for good.")

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["tournament", "player"], name="entrant_once"),)

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Pairing(models.Model):
    """One table of one round. It is written when the round is paired, and dealt by a transaction of its own."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    players = models.JSONField(help_text="Their ids, by seat. One alone has a bye.")
    match = models.OneToOneField("games.Match", models.PROTECT, null=True, related_name="pairing")
    points = models.JSONField(null=True, help_text="By seat, once the table has ended.")
    idle = models.JSONField(default=list, help_text="The ids of those who made no move or plan.")
    announces = models.BooleanField(default=True, help_text="False for rounds that began together with an earlier one.")
    just_ended = models.BooleanField(default=False, help_text="The tournament has yet to look at that.")

    class Meta:
        default_permissions = ()
        indexes = (models.Index(fields=["tournament"], condition=Q(just_ended=True), name="pairing_just_ended"),)
        constraints = (models.UniqueConstraint(fields=["tournament", "round", "number"], name="pairing_once"),)

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"
