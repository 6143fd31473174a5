"""How many streams a player has open, across processes. Without Redis, each process counts for itself."""

import asyncio
import uuid
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from uuid import UUID

import redis
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from uno13_api.http.problems import Problem
from uno13_api.lib import redis_calls

# Each process keeps its counts in a hash that expires with it. KEYS: that hash, and the set of all such hashes.
_RECORD_AND_ADD_UP = """
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
redis.call('SADD', KEYS[2], KEYS[1])
redis.call('EXPIRE', KEYS[2], ARGV[3])
local total = 0
for _, process in ipairs(redis.call('SMEMBERS', KEYS[2])) do
    if redis.call('EXISTS', process) == 0 then redis.call('SREM', KEYS[2], process) end
    total = total + (redis.call('HGET', process, ARGV[1]) or 0)
end
return total
"""


class Quota:
    def __init__(self) -> None:
        self._held: dict[str, int] = {}
        self._stopped = False
        self._everybody = f"{settings.UNO13_REDIS_PREFIX}streams"
        self._own = f"{self._everybody}:{uuid.uuid4().hex}"
        self._lifetime = 3 * settings.UNO13_STREAM_CHECK_SECONDS
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="stream-quota")  # one, so that counts arrive in order

    async def claim(self, player_id: UUID) -> None:
        """Follow it with `release`, even when it raises."""
        if await self._change(player_id, +1) > settings.UNO13_STREAMS_PER_PLAYER:
            detail = _("You have too many streams open. Close one: a single /me/stream covers all your matches.")
            raise Problem("limit_reached", detail)

    def release(self, player_id: UUID) -> None:
        if not self._stopped:
            self._change(player_id, -1)

    def stop(self) -> None:
        """Releases everything in one call, instead of one for each of thousands of streams."""
        self._stopped = True
        self._held.clear()
        self.renew()

    def renew(self) -> None:
        """Keeps this process's counts alive in Redis, and puts right what Redis has missed or lost."""
        held: dict[Any, int] = self._held.copy()

        def replace(connection: redis.Redis) -> None:
            batch = connection.pipeline()
            batch.delete(self._own)
            if held:
                batch.hset(self._own, mapping=held)
                batch.expire(self._own, self._lifetime)
                batch.sadd(self._everybody, self._own)
                batch.expire(self._everybody, self._lifetime)
            batch.execute()

        if settings.REDIS_URL:
            self._thread.submit(redis_calls.attempt, replace)

    def _change(self, player_id: UUID, step: int) -> asyncio.Future[int]:
        player = player_id.hex
        here = self._held.pop(player, 0) + step
        if here:
            self._held[player] = here

        def add_up() -> int:
            arguments = (self._own, self._everybody, player, here, self._lifetime)
            return int(
                redis_calls.attempt(lambda connection: connection.eval(_RECORD_AND_ADD_UP, 2, *arguments)) or here
            )

        return asyncio.get_running_loop().run_in_executor(self._thread, add_up)
