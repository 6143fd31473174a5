"""The plain WSGI entry (`uno13 rest`): all but streams. docs/operations.md says what its proxy must do."""

import os
import select
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.cache import close_caches
from django.core.handlers.base import reset_urlconf
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connections, reset_queries
from django.dispatch import receiver

from uno13_api.http.problems import Problem
from uno13_api.serving.bodies import promised_length, put_body, refusing_in_callers_language
from uno13_api.serving.bridge import call_wsgi, refusal

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno13_api.settings")

django_application = get_wsgi_application()

# Django's housekeeping that has nothing to do here. A broken connection is still closed as its request finishes.
request_started.disconnect(close_old_connections)
request_finished.disconnect(close_caches)
request_finished.disconnect(reset_urlconf)
if not settings.DEBUG:
    request_started.disconnect(reset_queries)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
    try:
        with refusing_in_callers_language(environ):
            _read_body(environ)
        status, headers, body = call_wsgi(django_application, environ)
    except Problem as problem:
        status, headers, body = refusal(environ, problem)
    start_response(status, headers)
    return [body]  # granian sends a list in one piece, and anything else in chunks


def _read_body(environ: WSGIEnvironment) -> None:
    """Django would take a chunked body for an empty one, and a cut-off one for all there is."""
    promised = promised_length(environ)
    body = b""
    if promised or "HTTP_TRANSFER_ENCODING" in environ:
        body = environ["wsgi.input"].read(promised or settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    put_body(environ, body, promised)


@receiver(request_started)
def drop_dead_connection(**kwargs: object) -> None:
    """An idle connection has something to read only when PostgreSQL has hung up on it.

    Looking spares each thread one failed request after a restart, without the round trip of CONN_HEALTH_CHECKS.
    """
    database = connections["default"]
    if database.vendor == "postgresql" and database.connection is not None and not database.connection.closed:
        socket = select.poll()
        socket.register(database.connection.fileno(), select.POLLIN)
        if socket.poll(0):
            database.close()
