"""Views that need a signed-in player."""

from typing import Any

from rest_framework.request import Request

from players.accounts import tokens
from players.models import Player, Token
from uno13_api.http.problems import Problem
from uno13_api.http.views import ApiView


def bearer_token(authorization: str) -> str:
    scheme, _, raw = authorization.strip().partition(" ")
    if scheme.lower() != "bearer" or not raw:
        raise Problem("unauthenticated")
    return raw.strip()


class PlayerView(ApiView):
    player: Player
    token: Token
    needs_token = True

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        self.token = tokens.authenticate(bearer_token(request._request.META.get("HTTP_AUTHORIZATION", "")))
        self.player = self.token.player
        self.speak(self.player.language)
