"""From ASGI into Django's WSGI handler, with one hop to a thread and back.

General adapters stream both ways, at the price of a hop for each message; our bodies and replies are small.
"""

import logging
import re
import sys
from functools import lru_cache
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.utils import translation

from uno13_api.http.cors import cors_headers
from uno13_api.http.language import accepted_language
from uno13_api.http.problems import Problem, problem_response
from uno13_api.http.raw_asgi import Scope
from uno13_api.lib.logs import choose_request_id
from uno13_api.lib.metrics import REFUSED

_BOUNDARY = re.compile(r"\s*boundary=[^;]*")
_UNPREFIXED = {"HTTP_CONTENT_TYPE": "CONTENT_TYPE", "HTTP_CONTENT_LENGTH": "CONTENT_LENGTH"}

log = logging.getLogger("uno13_api.requests")


class Reply(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes


def call_wsgi(application: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    media_type, _, parameters = environ.get("CONTENT_TYPE", "").partition(";")
    if parameters and not _BOUNDARY.fullmatch(parameters):
        # Everything here is UTF-8, and an odd charset makes Django raise before any of its error handling.
        environ["CONTENT_TYPE"] = media_type
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
        started[:] = status, headers

    chunks = application(environ, start_response)
    try:
        body = b"".join(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
    return Reply(started[0], started[1], body)


def environ_for(scope: Scope) -> WSGIEnvironment:
    host, port = scope.get("server") or ("localhost", 80)
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode(errors="replace").decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or ("",))[0],
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.errors": sys.stderr,
    }
    for name, raw in scope["headers"]:
        if (key := _environ_key(name)) is None:
            continue
        value = raw.decode("latin-1")
        environ[key] = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{value}" if key in environ else value
    return environ


@lru_cache(maxsize=128)
def _environ_key(header: bytes) -> str | None:
    if b"_" in header:
        return None  # X_Forwarded_For must not pass for the proxy's X-Forwarded-For
    key = f"HTTP_{header.decode('latin-1').upper().replace('-', '_')}"
    return _UNPREFIXED.get(key, key)


def refusal(environ: WSGIEnvironment, problem: Problem) -> Reply:
    """The reply to a request that never reached Django."""
    request_id = choose_request_id(environ.get("HTTP_X_REQUEST_ID"))
    REFUSED.labels(problem.code).inc()
    log.info("refused", extra={"request_id": request_id, "status": problem.status, "code": problem.code})
    with translation.override(accepted_language(environ.get("HTTP_ACCEPT_LANGUAGE", ""))):
        response = problem_response(problem)
    headers = {**response.headers, **cors_headers(environ.get("HTTP_ORIGIN")), "X-Request-ID": request_id}
    return Reply(f"{response.status_code} {response.reason_phrase}", list(headers.items()), response.content)
