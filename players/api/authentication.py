"""Who is calling: DRF's authentication, by a bearer token."""

import time
from wsgiref.types import WSGIEnvironment

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.accounts import tokens
from players.models import Player, Token
from uno13_api.http.problems import Problem
from uno13_api.http.waiting import FOUND_AHEAD, WAITING

MOST_BEHIND = 7
# A token is looked up after its request has come, and at most so long before the request gets its thread.
FRESH_SECONDS = 0.1

_Found = dict[str, tuple[Token | None, float]]  # by the token as sent, with the moment at which it was asked for


def bearer_token(authorization: str) -> str:
    """Empty when the header holds none."""
    scheme, _, raw = authorization.strip().partition(" ")
    return raw.strip() if scheme.lower() == "bearer" else ""


def held_token(request: Request) -> Token | None:
    """The working token, if any, that came with a call which needs none."""
    raw = _sent_in(request.META)
    try:
        return tokens.authenticate(raw) if raw else None
    except Problem:
        return None


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        environ = request._request.META
        if not (raw := _sent_in(environ)):
            return None
        token = tokens.admit(_found_ahead(environ, raw) or _look_up_with_those_behind(environ, raw))
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def _sent_in(environ: WSGIEnvironment) -> str:
    return bearer_token(environ.get("HTTP_AUTHORIZATION", ""))


def _found_ahead(environ: WSGIEnvironment, raw: str) -> Token | None:
    token, asked_at = environ.get(FOUND_AHEAD, {}).get(raw, (None, 0))
    return token if time.monotonic() - asked_at < FRESH_SECONDS else None


def _look_up_with_those_behind(environ: WSGIEnvironment, raw: str) -> Token | None:
    """No two requests get the same object, since a view may change its player."""
    asked_at = time.monotonic()
    behind: dict[str, _Found] = {}
    for waiting in environ[WAITING](MOST_BEHIND) if WAITING in environ else ():
        if not waiting[FOUND_AHEAD] and (theirs := _sent_in(waiting)) not in ("", raw, *behind):
            behind[theirs] = waiting[FOUND_AHEAD]
            behind[theirs][theirs] = None, asked_at  # so that no other thread asks for it too
    found = tokens.look_up([raw, *behind])
    for theirs, found_ahead in behind.items():
        found_ahead[theirs] = found.get(theirs), asked_at
    return found.get(raw)
