"""The links in account mails."""

from datetime import timedelta

from django.conf import settings

from players.delivery.links import Link
from players.models import Player

CONFIRM_EMAIL = Link("confirm_email", timedelta(days=7), lambda player: player.email.lower())
# A link made for a player must not open the admin, should they become staff meanwhile.
RESET_PASSWORD = Link(
    "reset_password", timedelta(hours=2), lambda player: f"{player.password} {player.email.lower()} {player.is_staff}"
)
KNOWN_DEVICE = Link("known_device", timedelta(days=400), lambda player: player.password)


def reset_url(player: Player) -> str:
    return f"{settings.UNO13_PUBLIC_URL}/reset-password#token={RESET_PASSWORD.make(player)}"
