"""The page behind the link in every notice mail. Mail programs POST to it directly (RFC 8058)."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from players.delivery import channels, links

_POLICY = "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'"


@csrf_exempt  # the signed link is the proof, and a mail program has no cookie
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    player = links.UNSUBSCRIBE.find(token)
    # A GET changes nothing, because mail scanners open links.
    done = request.method == "POST"
    if player and done:
        channels.unsubscribe(player)
    with translation.override((player and player.language) or translation.get_language_from_request(request)):
        response = render(request, "players/unsubscribe.html", {"known": bool(player), "done": done})
    response.status_code = 200 if player else 404
    response["Content-Security-Policy"] = _POLICY
    response["Referrer-Policy"] = "no-referrer"
    return response


urlpatterns = [path("unsubscribe/<str:token>", unsubscribe)]
