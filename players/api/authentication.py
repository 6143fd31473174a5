"""Who is calling: DRF's authentication, by a bearer token."""

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.accounts import tokens
from players.models import Player, Token
from uno13_api.http.problems import Problem


def bearer_token(authorization: str) -> str:
    """Empty when the header holds none."""
    scheme, _, raw = authorization.strip().partition(" ")
    return raw.strip() if scheme.lower() == "bearer" else ""


def held_token(request: Request) -> Token | None:
    """The working token, if any, that came with a call which needs none."""
    raw = bearer_token(request.META.get("HTTP_AUTHORIZATION", ""))
    try:
        return tokens.authenticate(raw) if raw else None
    except Problem:
        return None


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if not (raw := bearer_token(request._request.META.get("HTTP_AUTHORIZATION", ""))):
            return None
        token = tokens.authenticate(raw)
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
