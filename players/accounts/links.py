"""The links in account mails."""

from datetime import timedelta

from players.delivery.links import Link

CONFIRM_EMAIL = Link("confirm_email", timedelta(days=7), lambda player: player.email.lower())
RESET_PASSWORD = Link("reset_password", timedelta(hours=2), lambda player: f"{player.password} {player.email.lower()}")
