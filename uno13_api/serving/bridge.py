"""From ASGI into Django's WSGI handler, with one hop to a thread and back.

The whole body is read first, on the event loop, so that no client can hold a thread by sending slowly. General
adapters stream both ways instead, at the price of a hop for each message.
"""

import asyncio
import io
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from uno13_api.http.bare import Receive, Scope
from uno13_api.http.problems import Problem

_CLOSE = {"Connection": "close"}  # the rest of the body is not going to be read
_BOUNDARY = re.compile(r"\s*boundary=[^;]*")
_UNPREFIXED = {"HTTP_CONTENT_TYPE": "CONTENT_TYPE"}


class Reply(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes


class Lane:
    """Threads for one kind of request. One that gets no thread in time is refused, having changed nothing."""

    def __init__(self, application: WSGIApplication, *, name: str, threads: int, room: int, patience: float) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._room = room
        self._patience = patience

    async def answer(self, environ: WSGIEnvironment) -> Reply:
        if self._room == 0:
            raise Problem("unavailable")
        self._room -= 1
        job = self._threads.submit(call_wsgi, self._application, environ)
        timer = asyncio.get_running_loop().call_later(self._patience, job.cancel)  # no effect once it has begun
        try:
            return await asyncio.wrap_future(job)
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise Problem("unavailable") from None
        finally:
            timer.cancel()
            self._room += 1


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
        if b"_" in name:
            continue  # X_Forwarded_For must not pass for the proxy's X-Forwarded-For
        key = f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}"
        key, value = _UNPREFIXED.get(key, key), raw.decode("latin-1")
        environ[key] = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{value}" if key in environ else value
    return environ


async def read_body(environ: WSGIEnvironment, receive: Receive) -> bool:
    """Puts the body into `environ`. False when the client left before sending it all."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    promised = int(environ.pop("HTTP_CONTENT_LENGTH", "0").split(",")[0])  # the server has checked its form
    if promised > limit:
        raise Problem("too_large", headers=_CLOSE)
    body = bytearray()
    more = bool(promised) or "HTTP_TRANSFER_ENCODING" in environ
    try:
        async with asyncio.timeout(settings.UNO13_BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    return False
                body += message.get("body", b"")
                if len(body) > limit:
                    raise Problem("too_large", headers=_CLOSE)
                more = message.get("more_body", False)
    except TimeoutError:
        raise Problem("request_timeout", headers=_CLOSE) from None
    environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(len(body)), io.BytesIO(body)
    return len(body) >= promised
