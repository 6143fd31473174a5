"""The base of every API view."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from uno13_api.http.language import accepted_language, caller_language
from uno13_api.http.parsing import read_query
from uno13_api.http.policies import spend_route_rate
from uno13_api.http.problems import Problem, invalid, plain_text
from uno13_api.http.validation import Body, SerializerClass, validate

MAX_KEY_LENGTH = 255

# For a handler whose reply is long and holds no credential: a compressed size can give one away, so each opts in.
compressed = method_decorator(gzip_page)

_encode = msgspec.json.Encoder(enc_hook=plain_text).encode


def reply(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> HttpResponse:
    if body is not None:
        return HttpResponse(_encode(body), "application/json", status, headers=headers)
    response = HttpResponse(status=status, headers=headers)
    del response["Content-Type"]
    return response


class ApiView(APIView):
    """Needs a token and spends a rate, by DRF's default classes in the settings."""

    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    # By method, a name in UNO13_RATES to spend in place of `reads`, `writes` or `anonymous`.
    rates: ClassVar[Mapping[str, str]] = {}
    # A list spends one use more for each so many results that it may return. The default suits views of matches.
    results_per_use: ClassVar[int] = 5
    _language = settings.LANGUAGE_CODE

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        finally:
            self.speak(settings.LANGUAGE_CODE)  # the thread's next request may be anybody's

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        method = (request._request.method or "").lower()
        if method not in self.http_method_names or not hasattr(self, method):  # said with or without a token
            self.speak(caller_language(request._request))
            raise Problem("method_not_allowed", headers={"Allow": ", ".join(self.allowed_methods)})
        if header := request._request.META.get("HTTP_ACCEPT_LANGUAGE"):
            self.speak(accepted_language(header))
        super().initial(request, *args, **kwargs)

    def perform_authentication(self, request: Request) -> None:
        self.speak(getattr(request.user, "language", None))

    def speak(self, language: str | None) -> None:
        """Words the rest of this request in that language; nothing changes when none is given."""
        if language and language != self._language:
            translation.activate(language)
            self._language = language

    def read(self, body: Body) -> dict[str, Any]:
        return validate(body, dict(self.request.data))

    def query(self, serializer: SerializerClass) -> dict[str, Any]:
        query = validate(serializer, read_query(dict(self.request.GET.lists())))
        self.spend(query.get("limit", 0) // self.results_per_use)
        return query

    def spend(self, uses: int) -> None:
        """So many more of this route's rate, for a call that costs more than most."""
        if uses:
            spend_route_rate(self.request, self, cost=uses)

    def idempotency_key(self) -> str | None:
        key: str = self.request._request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if len(key) > MAX_KEY_LENGTH or not (key.isascii() and key.isprintable()):
            message = _("Must be at most %(limit)d printable ASCII characters.") % {"limit": MAX_KEY_LENGTH}
            raise invalid({"Idempotency-Key": [message]})
        return key or None


class PublicView(ApiView):
    """Open to anybody. It looks at no token, so a stale one does no harm."""

    authentication_classes: Sequence[type[BaseAuthentication]] = ()
    permission_classes: Sequence[type[BasePermission]] = (AllowAny,)
