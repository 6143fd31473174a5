from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from games.models.match import Match

if TYPE_CHECKING:
    _Moment = models.DateTimeField[datetime, datetime]
else:
    _Moment = models.DateTimeField


class MatchCreatedAtField(_Moment):
    """Takes its value from the seat's match when the seat is stored, in bulk too."""

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        if add:
            setattr(model_instance, self.attname, model_instance.match.created_at)
        return super().pre_save(model_instance, add)


class Seat(models.Model):
    """Who belongs to a match and how it went for them, for lists and statistics. Live values are in `Match.table`."""

    class Status(models.TextChoices):
        INVITED = "invited"
        JOINED = "joined"
        RESIGNED = "resigned"

    class Outcome(models.TextChoices):
        WON = "won"
        LOST = "lost"

    class Ending(models.TextChoices):
        FINISHED = "finished"
        ABANDONED = "abandoned"
        CANCELLED = "cancelled"

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    match_created_at = MatchCreatedAtField(db_default=Now(), help_text="Puts a player's matches in order in one index.")
    ending = models.CharField(
        max_length=9, choices=Ending, default="", db_default="", help_text="The match's status, once it has ended."
    )
    number = models.PositiveSmallIntegerField(null=True, help_text="Given at the start.")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=8, default="")
    status = models.CharField(max_length=8, choices=Status, default="joined")
    planned = models.BooleanField(default=False, db_default=False, help_text="A plan takes its turns.")
    outcome = models.CharField(max_length=4, choices=Outcome, default="")
    score = models.PositiveIntegerField(null=True, help_text="At the end of the match.")
    partijas_won = models.PositiveIntegerField(null=True)
    rank = models.PositiveSmallIntegerField(null=True)
    points = models.FloatField(null=True, help_text="In the season of the match's club.")
    rating_after = models.IntegerField(null=True)

    class Meta:
        indexes = (
            models.Index(fields=["player", "-match_created_at", "match"], name="seat_history"),
            # Finds a player's open matches, or those that ended in one way, however many others they have.
            models.Index(fields=["player", "ending", "-match_created_at", "match"], name="seat_by_ending"),
            models.Index(
                fields=["player", "-match_created_at", "match"], condition=Q(status="invited"), name="seat_invited"
            ),
        )
        constraints = (
            models.UniqueConstraint(fields=["player", "match"], name="seat_one_per_player"),
            models.UniqueConstraint(fields=["match", "number"], name="seat_number_once"),
            models.CheckConstraint(
                condition=Q(player__isnull=False, bot="") | (Q(player__isnull=True) & ~Q(bot="")),
                name="seat_person_or_bot",
            ),
        )

    def __str__(self) -> str:
        return "Seat" if self.number is None else f"Seat {self.number}"
