"""The admin's sign-in page spends the same rates as POST /tokens, so that neither is a way around the other."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from players.accounts.lifecycle import spend_sign_in
from uno13_api.http.middleware import Handler, refusal
from uno13_api.http.problems import Problem
from uno13_api.http.rates import client_address


def limit_attempts(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method == "POST" and request.path_info == "/admin/login/":
            try:
                spend_sign_in(username=request.POST.get("username", ""), address=client_address(request))
            except Problem as problem:
                return refusal(request, problem)
        return get_response(request)

    return middleware
