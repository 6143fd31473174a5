from django.db import models

from games.models.fields import StateField
from games.models.match import Match


class Partija(models.Model):
    """One deal, written when it is dealt and when it ends."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        FINISHED = "finished"
        UNFINISHED = "unfinished"

    match = models.ForeignKey(Match, models.CASCADE, related_name="partijas", db_index=False)
    number = models.PositiveIntegerField()
    dealer = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default="active")
    winner = models.PositiveSmallIntegerField(null=True)
    points = models.JSONField(null=True)
    hands = models.JSONField(null=True)
    dealt_version = models.PositiveIntegerField()
    dealt_state = StateField(help_text="The table at that version, from which any later one can be replayed.")
    dealt_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["match", "number"], name="partija_number_once"),
            models.UniqueConstraint(fields=["match"], condition=models.Q(status="active"), name="partija_one_active"),
        )

    def __str__(self) -> str:
        return f"Partija {self.number}"
