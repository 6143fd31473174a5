"""The one ASGI entry: streams go to a small async handler, and all else to Django on threads."""

import asyncio
import signal
import threading
from types import FrameType

from django.conf import settings

from games.streams import asgi as streams
from uno13_api.http import raw_asgi
from uno13_api.http.problems import Problem
from uno13_api.http.raw_asgi import Receive, Scope, Send
from uno13_api.serving.background import Background
from uno13_api.serving.bodies import receive_body, refusing_in_callers_language
from uno13_api.serving.bridge import environ_for, refusal
from uno13_api.serving.lanes import Lane
from uno13_api.wsgi import django_application

# Hashing a password costs as much as a dozen moves, so the calls that may do it queue for a thread of their own.
PASSWORD_CALLS = {
    ("POST", "/api/v1/players"),
    ("POST", "/api/v1/tokens"),
    ("POST", "/api/v1/tokens/current/proof"),
    ("PATCH", "/api/v1/me"),
    ("POST", "/api/v1/me/password"),
    ("POST", "/api/v1/password-resets/confirm"),
    ("POST", "/admin/login"),
}
# These wait for a sign-in provider, which may be slow or down.
PROVIDER_CALLS = {("POST", f"/api/v1/{path}") for path in ("tokens/oidc", "me/identities", "oidc-redirects")}

# A refusal costs a thread too. Held back this long, on no thread, it slows a client that asks again at once.
RATE_LIMITED_PAUSE = 0.25

_requests = Lane(django_application, name="request", threads=settings.UNO13_WEB_THREADS, room=2000, patience=10)
_passwords = Lane(django_application, name="password", threads=1, room=400, patience=10)
_providers = Lane(django_application, name="provider", threads=2, room=400, patience=10)
_streams = streams.Streams()
raw_asgi.on_stop.append(_streams.hub.stop)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
    elif streams.handles(scope):
        await _streams(scope, receive, send)
    else:
        await _answer_by_django(scope, receive, send)


async def _answer_by_django(scope: Scope, receive: Receive, send: Send) -> None:
    call = scope["method"], scope["path"].removesuffix("/")
    lane = _passwords if call in PASSWORD_CALLS else _providers if call in PROVIDER_CALLS else _requests
    environ = environ_for(scope)
    try:
        with refusing_in_callers_language(environ):
            await receive_body(environ, receive)
        status, headers, body = await lane.answer(environ)
    except Problem as problem:
        status, headers, body = refusal(environ, problem)
    if status.startswith("429"):
        await asyncio.sleep(RATE_LIMITED_PAUSE)
    await send({"type": "http.response.start", "status": int(status[:3]), "headers": raw_asgi.encoded(headers)})
    await send({"type": "http.response.body", "body": body})


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    background = Background()
    if settings.REDIS_URL is None:
        background.start()
    if threading.current_thread() is threading.main_thread():
        _announce_stop_on(signal.SIGINT)
        _announce_stop_on(signal.SIGTERM)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for part in (_requests, _passwords, _providers, background):
        await asyncio.to_thread(part.stop)
    await send({"type": "lifespan.shutdown.complete"})


def _announce_stop_on(number: signal.Signals) -> None:
    """ASGI's own shutdown message comes only after every reply has ended, which a stream never does by itself."""
    loop, servers_handler = asyncio.get_running_loop(), signal.getsignal(number)

    def handler(number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            for callback in tuple(raw_asgi.on_stop):
                loop.call_soon_threadsafe(callback)
        if callable(servers_handler):
            servers_handler(number, frame)

    signal.signal(number, handler)
