"""For ASGI handlers that answer without Django."""

from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from typing import Any

from django.utils import translation

from uno13_api.http.cors import cors_headers
from uno13_api.http.language import accepted_language
from uno13_api.http.problems import CONTENT_TYPE, Problem, problem_body
from uno13_api.lib.logs import choose_request_id

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]

# Called on the event loop when the process is told to stop. The server waits for open replies, so streams end here.
on_stop: list[Callable[[], None]] = []


def header(scope: Scope, name: bytes) -> str | None:
    """`name` is in lower case."""
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), None)


def encoded(headers: Iterable[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    return [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]


async def send_problem(
    scope: Scope, send: Send, problem: Problem, *, language: str | None = None, request_id: str | None = None
) -> None:
    with translation.override(language or accepted_language(header(scope, b"accept-language") or "")):
        body = problem_body(problem)
    headers = {
        "Content-Type": CONTENT_TYPE,
        "X-Request-ID": request_id or choose_request_id(header(scope, b"x-request-id")),
        **problem.headers,
        **cors_headers(header(scope, b"origin")),
    }
    await send({"type": "http.response.start", "status": problem.status, "headers": encoded(headers.items())})
    await send({"type": "http.response.body", "body": body})
