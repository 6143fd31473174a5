from typing import Literal, get_args

from django.db import models

from games.models.fields import EventsField, MoveField
from games.models.match import Match

By = Literal["player", "timeout", "order", "bot", "admin", "system"]


class Move(models.Model):
    """One entry of a match's log: a move, or any other change. Rows are only ever appended."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()
    partija = models.PositiveIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    type = models.CharField(max_length=16)
    by = models.CharField(max_length=8, choices=[(by, by) for by in get_args(By)])
    at = models.DateTimeField()
    move = MoveField(null=True, help_text="What the engine was given, if anything.")
    events = EventsField()
    idempotency_key = models.CharField(max_length=255, null=True)
    body_hash = models.CharField(max_length=64, default="")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["match", "version"], name="move_version_once"),
            models.UniqueConstraint(
                fields=["match", "seat", "idempotency_key"],
                condition=models.Q(idempotency_key__isnull=False),
                name="move_key_once",
            ),
        )

    def __str__(self) -> str:
        return f"Move {self.version}"
