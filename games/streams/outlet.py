"""Writing to one reader. A single timer serves for its heartbeats and its patience: one for each write costs more."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from django.conf import settings

from uno13_api.http.raw_asgi import Send

HEARTBEATS_OF_PATIENCE = 2


class Outlet:
    def __init__(self, send: Send, on_quiet: Callable[[], None], patience: asyncio.Timeout) -> None:
        self._send, self._on_quiet, self._patience = send, on_quiet, patience
        self._loop = asyncio.get_running_loop()
        self._writing, self._since = False, self._loop.time()
        self.timer = self._loop.call_later(settings.UNO13_STREAM_HEARTBEAT_SECONDS, self._look)

    async def write(self, body: bytes, *, more: bool = True) -> None:
        """The server makes this wait while the reader's buffers are full."""
        self._writing, self._since = True, self._loop.time()
        await self._send({"type": "http.response.body", "body": body, "more_body": more})
        self._writing = False

    def _look(self) -> None:
        now, pause = self._loop.time(), settings.UNO13_STREAM_HEARTBEAT_SECONDS
        due = self._since + pause * (HEARTBEATS_OF_PATIENCE if self._writing else 1)
        if now < due:
            self.timer = self._loop.call_at(min(due, now + pause), self._look)
        elif self._writing:
            self._patience.reschedule(now)
        else:
            self._on_quiet()
            self.timer = self._loop.call_later(pause, self._look)


@asynccontextmanager
async def open_outlet(send: Send, *, on_quiet: Callable[[], None]) -> AsyncIterator[Outlet]:
    """Calls `on_quiet` when a heartbeat is due, and raises TimeoutError once a write has waited too long."""
    async with asyncio.timeout(None) as patience:
        outlet = Outlet(send, on_quiet, patience)
        try:
            yield outlet
        finally:
            outlet.timer.cancel()
