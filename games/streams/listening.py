"""Hearing of changes and messages. Any may be missed: streams then read it from the database."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

import redis.asyncio
from django.conf import settings
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.change import announcements
from games.change.announcements import Announcement
from uno13_api.lib import redis_calls

QUIET_SECONDS = 5  # Redis is pinged this often, and given as long to answer
RECONNECT_SECONDS = 1

Hear = Callable[[Announcement], None]

log = logging.getLogger(__name__)


async def listen(hear: Hear, on_subscribed: Callable[[], None]) -> None:
    """Runs until cancelled. Whatever was announced before an `on_subscribed` may have been missed."""
    loop = asyncio.get_running_loop()

    def pass_on(announcement: Announcement) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(hear, announcement)

    announcements.hearers.append(pass_on)
    try:
        if settings.REDIS_URL is None:
            on_subscribed()
            await loop.create_future()
        else:
            await _listen_to_redis(settings.REDIS_URL, hear, on_subscribed)
    finally:
        announcements.hearers.remove(pass_on)


async def _listen_to_redis(url: str, hear: Hear, on_subscribed: Callable[[], None]) -> None:
    lost = False
    while True:
        try:
            async with (
                asyncio.timeout(QUIET_SECONDS) as patience,
                _client(url) as client,
                client.pubsub() as subscription,
                AsyncExitStack() as held,
            ):
                await subscription.subscribe(redis_calls.redis_channel(announcements.CHANNEL))
                held.callback(asyncio.create_task(_keep_pinging(subscription)).cancel)
                async for message in subscription.listen():
                    if message["type"] == "message":
                        for announcement in announcements.decode(message["data"]):
                            hear(announcement)
                        continue
                    patience.reschedule(asyncio.get_running_loop().time() + 2 * QUIET_SECONDS)
                    if message["type"] == "subscribe":
                        lost = False
                        on_subscribed()
        except Exception as error:
            if not lost:
                log.warning("Streams have lost Redis", extra={"error": type(error).__name__})
            lost = True
        await asyncio.sleep(RECONNECT_SECONDS)


def _client(url: str) -> redis.asyncio.Redis:
    return redis.asyncio.Redis.from_url(url, socket_timeout=None, retry=Retry(NoBackoff(), 0))


async def _keep_pinging(subscription: redis.asyncio.client.PubSub) -> None:
    """A connection whose other end has vanished is as silent as an idle one."""
    with suppress(redis.RedisError):  # the listener notices, by the missing answer
        while True:
            await asyncio.sleep(QUIET_SECONDS)
            await subscription.ping()
