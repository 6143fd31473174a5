"""The ASGI handler of both streams. Django's own would hold a thread for each."""

import asyncio
import contextlib
import logging
import random
import re
from uuid import UUID

from django.conf import settings
from django.urls.converters import UUIDConverter

from games.streams import requests, threads
from games.streams.hub import Hub
from games.streams.outlet import Outlet, open_outlet
from games.streams.stream import Stream
from uno13_api.http import raw_asgi
from uno13_api.http.cors import cors_headers
from uno13_api.http.failures import problem_for
from uno13_api.http.problems import Problem
from uno13_api.http.raw_asgi import Receive, Scope, Send
from uno13_api.lib.logs import choose_request_id
from uno13_api.lib.metrics import STREAMS

OPENING_SECONDS = 30  # long enough for everybody to come back at once after a restart
HEARTBEAT = b": heartbeat\n\n"

_PATH = re.compile(rf"/api/v1/(?:me|matches/({UUIDConverter.regex}))/stream/?")
_HEADERS = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",  # nginx would hold events back
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)


def handles(scope: Scope) -> bool:
    """Other methods are left to Django, which answers preflights and refuses the rest."""
    return scope["method"] in ("GET", "HEAD") and _PATH.fullmatch(scope["path"]) is not None


class Streams:
    def __init__(self) -> None:
        self.hub = Hub()
        self._room: int = settings.UNO13_MAX_STREAMS

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _PATH.fullmatch(scope["path"])
        match_id = UUID(found[1]) if found and found[1] else None
        request_id, language = choose_request_id(raw_asgi.header(scope, b"x-request-id")), None
        self._room -= 1
        with contextlib.ExitStack() as held:
            held.callback(self._make_room)
            try:
                if self._room < 0:
                    raise Problem("unavailable", headers={"Retry-After": "5"})
                async with asyncio.timeout(OPENING_SECONDS):
                    caller = await threads.opening.run(requests.identify, scope)
                    language = caller.language
                    stream = requests.stream_for(scope, caller, match_id)
                    held.callback(self.hub.quota.release, caller.player_id)
                    await self.hub.quota.claim(caller.player_id)
                    held.enter_context(self.hub.following(stream))
                    await stream.chat.open()
                    first = await stream.open()
                    stream.chat.stir_if_behind()
            except Exception as error:
                problem = _problem(error)
                _log("stream refused", request_id, match_id, status=problem.status, code=problem.code)
                await raw_asgi.send_problem(scope, send, problem, language=language, request_id=request_id)
                return
            _log("stream opened", request_id, match_id, status=200)
            held.enter_context(STREAMS.track_inprogress())
            held.callback(asyncio.create_task(_close_on_disconnect(stream, receive)).cancel)
            try:
                await _begin(scope, send, request_id)
                async with open_outlet(send, on_quiet=stream.stirred.set) as outlet:
                    if scope["method"] == "GET":
                        # Clients wait for different times, so that a restart does not bring them all back at once.
                        await outlet.write(b"retry: %d\n%b" % (random.randrange(1000, 3000), first or HEARTBEAT))
                        del first  # or each idle stream would keep its own
                        await _pour(stream, outlet)
                    await outlet.write(b"", more=False)
            except TimeoutError:
                _log("slow reader dropped", request_id, match_id)

    def _make_room(self) -> None:
        self._room += 1


async def _begin(scope: Scope, send: Send, request_id: str) -> None:
    headers = {**_HEADERS, "X-Request-ID": request_id, **cors_headers(raw_asgi.header(scope, b"origin"))}
    await send({"type": "http.response.start", "status": 200, "headers": raw_asgi.encoded(headers.items())})


async def _pour(stream: Stream, outlet: Outlet) -> None:
    while not stream.closed:
        await stream.stirred.wait()
        stream.stirred.clear()
        if not stream.closed:
            await outlet.write(await stream.take() + await stream.chat.take() or HEARTBEAT)


async def _close_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.close()


def _problem(error: Exception) -> Problem:
    if isinstance(error, TimeoutError):
        return Problem("unavailable")
    if problem := problem_for(error):
        return problem
    log.exception("Opening a stream failed")
    return Problem("server_error")


def _log(message: str, request_id: str, match_id: UUID | None, **facts: object) -> None:
    """Never the address, which may hold a ticket."""
    log.info(message, extra={"request_id": request_id, "match_id": match_id, **facts})
