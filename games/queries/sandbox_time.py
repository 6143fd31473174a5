"""The time that a player lives in."""

from datetime import datetime

from django.utils import timezone

from games.models import Match
from players.models import Player


def now_for(player: Player) -> datetime:
    """A sandbox's guest keeps the time of their latest match there, which may have been advanced."""
    if not player.is_sandbox:
        return timezone.now()
    match = Match.objects.filter(seats__player=player, sandbox=True).order_by("created_at").last()
    return match.now() if match else timezone.now()
