"""Who is calling: DRF's authentication, by a bearer token."""

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.accounts import tokens
from players.models import Player, Token


def bearer_token(authorization: str) -> str:
    """Empty when the header holds none."""
    scheme, _, raw = authorization.strip().partition(" ")
    return raw.strip() if scheme.lower() == "bearer" else ""


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if not (raw := bearer_token(request._request.META.get("HTTP_AUTHORIZATION", ""))):
            return None
        token = tokens.authenticate(raw)
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
