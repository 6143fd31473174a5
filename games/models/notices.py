from django.db import models

from players.models import NOTICE_KINDS, ChannelType, Outgoing, Player

OPERATOR = "operator"


class Notice(Outgoing):
    """One thing to tell one player by one channel. Its id stays the same however often it is sent."""

    match = models.ForeignKey("games.Match", on_delete=models.CASCADE, null=True, related_name="notices")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    sender = models.ForeignKey(Player, on_delete=models.CASCADE, null=True, related_name="+", db_index=False)
    tournament = models.ForeignKey("games.Tournament", models.PROTECT, null=True, related_name="+", db_index=False)
    kind = models.CharField(max_length=16, choices=[(kind, kind) for kind in NOTICE_KINDS])
    version = models.PositiveIntegerField(help_text="0 with no match.")
    medium = models.CharField(max_length=8, choices=[*ChannelType.choices, (OPERATOR, "Operator's webhook")])
    # No foreign key: a channel deleted during a move would fail that move's commit.
    channel_id = models.UUIDField(null=True)

    class Meta(Outgoing.Meta):
        permissions = (("retry_notice", "Can retry a notice"),)

    def __str__(self) -> str:
        return f"{self.kind} by {self.medium}"
