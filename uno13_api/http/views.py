"""The base of every API view. It is the hot path, so it leaves out DRF's negotiation, parsers and renderers."""

from collections.abc import Mapping
from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.views import APIView

from uno13_api.http.failures import problem_for
from uno13_api.http.fields import QueryText
from uno13_api.http.language import accepted_language
from uno13_api.http.parsing import read_json
from uno13_api.http.problems import Problem, invalid, plain_text, problem_response
from uno13_api.http.validation import Body, SerializerClass, validate

MAX_KEY_LENGTH = 255

_encode = msgspec.json.Encoder(enc_hook=plain_text).encode


def reply(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> HttpResponse:
    if body is not None:
        return HttpResponse(_encode(body), "application/json", status, headers=headers)
    response = HttpResponse(status=status, headers=headers)
    del response["Content-Type"]
    return response


class ApiView(APIView):
    """Needs no token. A subclass authenticates in `initial`, and sets `needs_token` so that the schema says so."""

    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    needs_token: ClassVar[bool] = False
    _language = settings.LANGUAGE_CODE

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.request = Request(request)
        method = (request.method or "").lower()
        try:
            if header := request.META.get("HTTP_ACCEPT_LANGUAGE"):
                self.speak(accepted_language(header))
            if method not in self.http_method_names or not hasattr(self, method):
                raise Problem("method_not_allowed", headers={"Allow": ", ".join(self.allowed_methods)})
            self.initial(self.request, *args, **kwargs)
            response: HttpResponseBase = getattr(self, method)(self.request, *args, **kwargs)
            return response
        except Exception as error:
            if (problem := problem_for(error)) is None:
                raise
            return problem_response(problem)
        finally:
            self.speak(settings.LANGUAGE_CODE)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Runs before the handler."""

    def speak(self, language: str | None) -> None:
        """Words the rest of this request in that language; nothing changes when none is given."""
        if language and language != self._language:
            translation.activate(language)
            self._language = language

    def read(self, body: Body) -> dict[str, Any]:
        return validate(body, read_json(self.request._request))

    def query(self, serializer: SerializerClass) -> dict[str, Any]:
        """An empty parameter counts as absent; of a repeated one, the last counts."""
        return validate(serializer, {name: QueryText(value) for name, value in self.request.GET.items() if value})

    def idempotency_key(self) -> str | None:
        key: str = self.request._request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if len(key) > MAX_KEY_LENGTH or not (key.isascii() and key.isprintable()):
            message = _("Must be at most %(limit)d printable ASCII characters.") % {"limit": MAX_KEY_LENGTH}
            raise invalid({"Idempotency-Key": [message]})
        return key or None
