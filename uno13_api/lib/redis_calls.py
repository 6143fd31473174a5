"""Redis is only a hint: a call to it is brief, never raises, and is not tried again for a while after a failure."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.retry import Retry

TIMEOUT_SECONDS = 0.1
REST_SECONDS = 5.0

T = TypeVar("T")
log = logging.getLogger(__name__)

# Without Redis there is one web process, and these get each (channel, payload) on the publisher's thread.
local_listeners: list[Callable[[str, bytes], None]] = []

_resting_until: dict[str, float] = {}


class _Publishers(threading.local):
    def __init__(self) -> None:
        self.by_pool: dict[redis.ConnectionPool, AbstractConnection] = {}


_publishers = _Publishers()


@cache
def client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS, retry=Retry(NoBackoff(), 0)
    )


def attempt(call: Callable[[redis.Redis], T]) -> T | None:
    """The call's result, or None when Redis is not set up, is resting or fails."""
    url = settings.REDIS_URL
    if url is None or time.monotonic() < _resting_until.get(url, 0):
        return None
    try:
        return call(client(url))
    except (redis.RedisError, OSError) as error:
        _resting_until[url] = time.monotonic() + REST_SECONDS
        log.warning("Redis is unavailable", extra={"error": type(error).__name__})
        return None


def redis_channel(channel: str) -> str:
    """The name to subscribe to for what `publish` sends on this channel."""
    return f"{settings.UNO13_REDIS_PREFIX}{channel}"


def publish(channel: str, payload: bytes) -> None:
    if settings.REDIS_URL is not None:
        attempt(partial(_send_unanswered, ("PUBLISH", redis_channel(channel), payload)))
        return
    for listener in tuple(local_listeners):
        try:
            listener(channel, payload)
        except Exception:
            log.exception("A listener failed")


def _send_unanswered(command: tuple[str | bytes, ...], server: redis.Redis) -> None:
    """Waiting for the answer would cost more than all the rest, so it is read before this thread's next command."""
    pool = server.connection_pool
    connection = _publishers.by_pool.pop(pool, None)
    if connection is None or not _has_answered(connection):
        connection = pool.connection_class(**pool.connection_kwargs)
    connection.send_command(*command)
    _publishers.by_pool[pool] = connection


def _has_answered(connection: AbstractConnection) -> bool:
    """False once Redis has hung up, as in a restart."""
    try:
        connection.read_response()
        return not connection.can_read()
    except redis.ConnectionError:
        return False
