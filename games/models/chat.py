from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.match import Match


class Message(models.Model):
    """A line of a match's chat. It holds no seat: seats are renumbered until the match starts."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="messages", db_index=False)
    number = models.PositiveBigIntegerField(help_text="Its `id` in the API.")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField(default="")
    phrase = models.CharField(max_length=20, default="")
    at = models.DateTimeField()
    idempotency_key = models.CharField(max_length=255, null=True)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["match", "number"], name="message_number_once"),
            models.UniqueConstraint(fields=["match", "player", "idempotency_key"], name="message_sent_once"),
            models.CheckConstraint(condition=Q(text="") ^ Q(phrase=""), name="message_text_or_phrase"),
        )

    def __str__(self) -> str:
        return f"Message {self.number}"


class ChatReader(models.Model):
    """A player's place in a chat. Only chats with messages have these, so streams check few rows."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="readers")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    read_up_to = models.PositiveBigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["player", "match"], name="chat_reader_once"),)

    def __str__(self) -> str:
        return f"Read up to {self.read_up_to}"
