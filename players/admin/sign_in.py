"""The admin's sign-in page spends the same rates as POST /tokens, so that neither is a way around the other."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from players import names
from players.accounts import devices, passwords
from players.models import Player
from uno13_api.http.middleware import Handler, refusal
from uno13_api.http.problems import Problem
from uno13_api.http.rates import client_address


def limit_attempts(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or request.path_info != "/admin/login/":
            return get_response(request)
        name = names.username_key(request.POST.get("username", ""))
        accounts = Player.objects.filter(username_key=name) if name.isprintable() else ()
        try:
            passwords.spend_sign_in(
                name=name, accounts=accounts, address=client_address(request), device_proof=devices.proof_in(request)
            )
        except Problem as problem:
            return refusal(request, problem)
        response = get_response(request)
        if response.status_code == 302 and isinstance(player := getattr(request, "user", None), Player):
            devices.remember(response, player)
        return response

    return middleware
