"""What staff do to an account short of suspending it."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from players.accounts import lifecycle
from players.models import Player
from players.models.locks import lock


def mute(player: Player, span: timedelta | None) -> None:
    """None lifts it."""
    player.muted_until = timezone.now() + span if span else None
    player.save(update_fields=["muted_until"])


@transaction.atomic
def reset_name(player: Player, *, username_too: bool) -> Player:
    player = lock(player)
    number = 10_000_000 + secrets.randbelow(90_000_000)
    player.display_name = f"Player {number}"
    if username_too and player.username:
        player.set_username(f"player{number}")
    player.save()
    lifecycle.mark_changed(player)
    return player
