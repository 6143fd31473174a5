from django.conf import settings
from django.db import models


class Allowance(models.Model):
    """What an account has used of its automatic moves: see `games.change.pace`. No row means that it has them all."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    whole_at = models.DateTimeField(help_text="When all that was used will have grown back.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Allowance of {self.player_id}"
