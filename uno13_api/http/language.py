"""Which language a reply is in."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils.translation import get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header
from rest_framework.request import Request
from rest_framework.settings import api_settings

from uno13_api.http.problems import Problem


@lru_cache(maxsize=256)
def accepted_language(header: str) -> str:
    """The best language we have for an Accept-Language header."""
    for code, quality in parse_accept_lang_header(header):
        try:
            if quality:
                return get_supported_language_variant(code)
        except LookupError:
            continue
    return settings.LANGUAGE_CODE


def caller_language(request: HttpRequest) -> str:
    """For a refusal made before any view has asked who calls: the profile's language, if a valid token was sent."""
    schemes: Any = api_settings.DEFAULT_AUTHENTICATION_CLASSES
    with suppress(Problem, DatabaseError):
        for scheme in schemes:
            if (found := scheme().authenticate(Request(request))) and found[0].language:
                return str(found[0].language)
    return accepted_language(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
