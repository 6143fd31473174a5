"""Hearing of changes and messages. Any may be missed: streams then read it from the database."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

import redis.asyncio
from django.conf import settings
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.change.announcements import CHANNEL, CHAT_CHANNEL, Announcement, decode
from uno13_api.lib import redis_calls

QUIET_SECONDS = 5  # Redis is pinged this often, and given as long to answer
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
            async with (
                asyncio.timeout(QUIET_SECONDS) as patience,
                _client(settings.REDIS_URL) as client,
                client.pubsub() as subscription,
                AsyncExitStack() as held,
            ):
                await subscription.subscribe(*by_name)
                held.callback(asyncio.create_task(_keep_pinging(subscription)).cancel)
                async for message in subscription.listen():
                    if message["type"] == "message":
                        by_name[message["channel"]](decode(message["data"]))
                        continue
                    patience.reschedule(asyncio.get_running_loop().time() + 2 * QUIET_SECONDS)
                    if message["type"] == "subscribe" and message["data"] == len(by_name):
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
    return redis.asyncio.Redis.from_url(url, socket_timeout=None, retry=Retry(NoBackoff(), 0))


async def _keep_pinging(subscription: redis.asyncio.client.PubSub) -> None:
    """A connection whose other end has vanished is as silent as an idle one."""
    with suppress(redis.RedisError):  # the listener notices, by the missing answer
        while True:
            await asyncio.sleep(QUIET_SECONDS)
            await subscription.ping()
