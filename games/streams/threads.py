"""The few threads on which streams read the database. Each keeps one connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections

P = ParamSpec("P")
T = TypeVar("T")


class Readers:
    def __init__(self, name: str, threads: int) -> None:
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def read() -> T:
            try:
                return job(*args, **kwargs)
            except (OperationalError, InterfaceError):
                # The connection may have lain idle through a restart of the database, and reading twice is harmless.
                close_old_connections()
                return job(*args, **kwargs)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self.pool, read)


# Apart, so that a crowd of reconnecting clients does not hold up the moves of those who are connected.
live = Readers("stream-live", 2)
opening = Readers("stream-opening", 1)
