from django.db import models

from players.models.player import Player


class NextSeed(models.Model):
    """The secret seed of the next match that a player creates.

    It has a row of its own, so that saving a player who was read earlier can never bring a used seed back.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    seed = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Next seed of {self.player_id}"
