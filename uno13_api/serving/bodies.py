"""A request's body is whole, and within its limit, before Django sees it."""

import asyncio
import io
from collections.abc import Iterator
from contextlib import contextmanager
from wsgiref.types import WSGIEnvironment

from django.conf import settings

from uno13_api.http.middleware import REFUSAL
from uno13_api.http.problems import Problem
from uno13_api.http.raw_asgi import Receive

_CLOSE = {"Connection": "close"}  # the rest of the body is not going to be read


@contextmanager
def refusing_in_callers_language(environ: WSGIEnvironment) -> Iterator[None]:
    """Only Django can look a token up, so a request that has one goes on to be refused there, with no body."""
    try:
        yield
    except Problem as problem:
        if "HTTP_AUTHORIZATION" not in environ:
            raise
        environ[REFUSAL] = problem
        put_body(environ, b"", 0)


def promised_length(environ: WSGIEnvironment) -> int:
    length = int(environ.get("CONTENT_LENGTH", "0").partition(",")[0])  # the web server has checked its form
    _refuse_if_too_large(length)
    return length


def put_body(environ: WSGIEnvironment, body: bytes, promised: int) -> None:
    _refuse_if_too_large(len(body))
    if len(body) < promised:
        raise Problem("request_timeout", headers=_CLOSE)
    environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(len(body)), io.BytesIO(body)


async def receive_body(environ: WSGIEnvironment, receive: Receive) -> None:
    """Reads on the event loop, so that no client can hold a thread by sending slowly."""
    promised = promised_length(environ)
    body = bytearray()
    more = bool(promised) or "HTTP_TRANSFER_ENCODING" in environ
    try:
        async with asyncio.timeout(settings.UNO13_BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":  # the client has left
                    raise TimeoutError
                body += message.get("body", b"")
                _refuse_if_too_large(len(body))
                more = message.get("more_body", False)
    except TimeoutError:
        raise Problem("request_timeout", headers=_CLOSE) from None
    put_body(environ, bytes(body), promised)


def _refuse_if_too_large(length: int) -> None:
    if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise Problem("too_large", headers=_CLOSE)
