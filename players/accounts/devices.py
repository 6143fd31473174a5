"""The cookie by which a device that has signed in before is told from a guesser beside it. It opens nothing."""

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from players.accounts import links
from players.models import Player

COOKIE = "uno13_device"


def proof_in(request: HttpRequest) -> str:
    return request.COOKIES.get(COOKIE, "")


def remember(response: HttpResponseBase, player: Player) -> None:
    proof, lasts = links.KNOWN_DEVICE.make(player), links.KNOWN_DEVICE.lasts
    response.set_cookie(COOKIE, proof, lasts, secure=settings.UNO13_PRODUCTION, httponly=True, samesite="Strict")
