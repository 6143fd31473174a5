"""Redis is only a hint: a call to it is brief, never raises, and is not tried again for a while after a failure."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT_SECONDS = 0.1
REST_SECONDS = 5.0

T = TypeVar("T")
log = logging.getLogger(__name__)

_resting_until: dict[str, float] = {}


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
    """Its name in this installation."""
    return f"{settings.UNO13_REDIS_PREFIX}{channel}"
