"""Cross-origin access to the API, as plain headers, so that Django and the bare ASGI handlers share one policy.

Tokens are never cookies, so credentials are not allowed.
"""

import re

from django.conf import settings

_LOCALHOST = re.compile(r"(https?|capacitor)://(([a-z0-9-]+\.)*localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?")

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": (
        "Accept-Language, Authorization, Cache-Control, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, "
        "X-Request-ID"
    ),
    "Access-Control-Max-Age": "86400",
}


def cors_headers(origin: str | None, *, preflight: bool = False) -> dict[str, str]:
    """The headers for a reply to a request with this Origin."""
    if not origin or not _allowed(origin):
        return {"Vary": "Origin"}
    return {
        "Vary": "Origin",
        "Access-Control-Allow-Origin": "*" if "*" in settings.UNO13_CORS_ORIGINS else origin,
        "Access-Control-Expose-Headers": "Content-Disposition, ETag, Location, Retry-After, X-Request-ID",
        **(_PREFLIGHT if preflight else {}),
    }


def _allowed(origin: str) -> bool:
    allowed = settings.UNO13_CORS_ORIGINS
    return "*" in allowed or origin in allowed or ("localhost" in allowed and bool(_LOCALHOST.fullmatch(origin)))
