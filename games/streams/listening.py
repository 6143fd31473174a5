"""Hearing of changes and messages. Any may be missed: streams then read it from the database."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import redis.asyncio
from django.conf import settings
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.change.announcements import CHANNEL, CHAT_CHANNEL, Announcement, decode
from uno13_api.lib import redis_calls

QUIET_SECONDS = 5  # after this long Redis is pinged, and after as long again given up on
RECONNECT_SECONDS = 1

OnHint = Callable[[Announcement], None]

log = logging.getLogger(__name__)


async def listen(on_hint: OnHint, on_subscribed: Callable[[], None], on_message: OnHint) -> None:
    """Runs until cancelled. Whatever was announced before an `on_subscribed` may have been missed."""
    hearers = {CHANNEL: on_hint, CHAT_CHANNEL: on_message}
    if settings.REDIS_URL is None:
        await _listen_in_process(hearers, on_subscribed)
        return
    by_name = {redis_calls.redis_channel(channel).encode(): hear for channel, hear in hearers.items()}
    lost = False
    while True:
        try:
            async with _client(settings.REDIS_URL) as client, client.pubsub() as subscription:
                await subscription.subscribe(*by_name)
                while True:
                    message = await _next_message(subscription)
                    if message["type"] == "message":
                        by_name[message["channel"]](decode(message["data"]))
                    elif message["type"] == "subscribe" and message["data"] == len(by_name):
                        lost = False
                        on_subscribed()
        except Exception as error:
            if not lost:
                log.warning("Streams have lost Redis", extra={"error": type(error).__name__})
            lost = True
        await asyncio.sleep(RECONNECT_SECONDS)


async def _listen_in_process(hearers: dict[str, OnHint], on_subscribed: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def pass_on(channel: str, payload: bytes) -> None:
        if channel in hearers:
            loop.call_soon_threadsafe(hearers[channel], decode(payload))

    redis_calls.local_listeners.append(pass_on)
    try:
        on_subscribed()
        await loop.create_future()
    finally:
        redis_calls.local_listeners.remove(pass_on)


def _client(url: str) -> redis.asyncio.Redis:
    return redis.asyncio.Redis.from_url(
        url, socket_connect_timeout=QUIET_SECONDS, socket_timeout=QUIET_SECONDS, retry=Retry(NoBackoff(), 0)
    )


async def _next_message(subscription: redis.asyncio.client.PubSub) -> dict[str, Any]:
    message: dict[str, Any] | None = await subscription.get_message(timeout=QUIET_SECONDS)
    if message is None:
        # A connection whose other end has vanished is as silent as an idle one.
        await subscription.ping()
        message = await subscription.get_message(timeout=QUIET_SECONDS)
    if message is None:
        raise TimeoutError
    return message
