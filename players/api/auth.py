"""The base of views that act for the signed-in player."""

from typing import cast

from players.models import Player, Token
from uno13_api.http.views import ApiView


class PlayerView(ApiView):
    @property
    def player(self) -> Player:
        return cast("Player", self.request.user)

    @property
    def token(self) -> Token:
        return cast("Token", self.request.auth)
