"""The signed tokens in mailed links. Nothing is stored: a link dies when what it was made for changes."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from players.models import Player
from uno13_api.http.problems import invalid


@dataclass(frozen=True)
class Link:
    purpose: str
    lasts: timedelta | None
    bound_to: Callable[[Player], str]

    def make(self, player: Player) -> str:
        return self._signer().sign(f"{player.id.hex}.{self._fingerprint(player)}")

    def find(self, token: str) -> Player | None:
        """The player that a live token was made for."""
        try:
            player_id, fingerprint = self._signer().unsign(token, max_age=self.lasts).split(".")
        except signing.BadSignature:
            return None
        player = Player.objects.filter(id=player_id, deleted_at__isnull=True).first()
        return player if player and constant_time_compare(fingerprint, self._fingerprint(player)) else None

    def open(self, token: str) -> Player:
        if player := self.find(token):
            return player
        raise invalid({"token": [_("This link is incomplete, used or out of date. Ask for a new one.")]})

    def _signer(self) -> signing.TimestampSigner:
        return signing.TimestampSigner(salt=f"players.links.{self.purpose}", sep=".")

    def _fingerprint(self, player: Player) -> str:
        return salted_hmac(self.purpose, self.bound_to(player), algorithm="sha256").hexdigest()[:24]


UNSUBSCRIBE = Link("unsubscribe", None, lambda player: player.email.lower())
