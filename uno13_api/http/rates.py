"""Rate limits, counted atomically in Redis, or in this process when there is no Redis or it fails."""

import hashlib
import ipaddress
import math
import time
from functools import cache

import limits
import redis
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from uno13_api.http.problems import Problem
from uno13_api.lib import redis_calls
from uno13_api.lib.metrics import RATE_LIMITED

_in_process = FixedWindowRateLimiter(MemoryStorage())
_rate = cache(limits.parse)


def spend(name: str, key: object, *, cost: int = 1) -> None:
    """Counts `cost` uses of settings.UNO13_RATES[name] by `key`, and raises `rate_limited` past it."""
    if not settings.UNO13_RATE_LIMITS:
        return
    rate = _rate(settings.UNO13_RATES[name])
    cost = min(cost, rate.amount // 2 or 1)  # under a low rate a dear call is rare, not impossible
    # Hashed, so that Redis holds no names or addresses and a key's size is ours to choose.
    digest = hashlib.blake2b(str(key).encode(errors="replace"), digest_size=12).hexdigest()
    counter = f"{settings.UNO13_REDIS_PREFIX}{name}:{digest}"
    wait = redis_calls.attempt(lambda connection: _hit(_shared(connection), rate, counter, cost))
    if wait is None:
        wait = _hit(_in_process, rate, counter, cost)
    if wait:
        RATE_LIMITED.labels(name).inc()
        detail = _("Too many requests. Try again in %(seconds)d s.") % {"seconds": wait}
        raise Problem("rate_limited", detail, headers={"Retry-After": str(wait)})


def client_address(request: HttpRequest) -> str:
    """Who is calling. X-Forwarded-For counts only as far back as our own proxies wrote it."""
    address: str = request.META.get("REMOTE_ADDR", "")
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")
    if settings.UNO13_PROXIES and forwarded:
        address = forwarded.split(",")[-settings.UNO13_PROXIES :][0].strip()
    try:
        version6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One subscriber holds a whole /64.
    return str(version6.ipv4_mapped or ipaddress.IPv6Network((int(version6), 64), strict=False))


def _hit(limiter: FixedWindowRateLimiter, rate: limits.RateLimitItem, counter: str, cost: int) -> int:
    """Seconds to wait; 0 when the use is allowed."""
    if limiter.hit(rate, counter, cost=cost):
        return 0
    return max(1, math.ceil(limiter.get_window_stats(rate, counter).reset_time - time.time()))


@cache
def _shared(connection: redis.Redis) -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(RedisStorage("redis://", connection_pool=connection.connection_pool))
