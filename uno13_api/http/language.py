"""Which language a reply is in."""

from functools import lru_cache

from django.conf import settings
from django.utils.translation import get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header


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
