"""The threads on which Django answers. Unlike an executor's, they need no second future, and show their queue."""

import asyncio
import threading
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from wsgiref.types import WSGIApplication, WSGIEnvironment

from uno13_api.http.problems import Problem
from uno13_api.http.waiting import FOUND_AHEAD, WAITING
from uno13_api.serving.bridge import Reply, call_wsgi


class Lane:
    """Threads for one kind of request. One that gets no thread in time is refused, having changed nothing."""

    def __init__(self, application: WSGIApplication, *, name: str, threads: int, room: int, patience: float) -> None:
        self._application, self._room, self._patience = application, room, patience
        self._name, self._thread_count = name, threads
        self._jobs: SimpleQueue[asyncio.Future[Reply] | None] = SimpleQueue()
        # Whoever takes a request out of this has it: a thread to answer, or the event loop to refuse.
        self._waiting: dict[asyncio.Future[Reply], WSGIEnvironment] = {}
        self._threads: list[threading.Thread] = []

    async def answer(self, environ: WSGIEnvironment) -> Reply:
        if self._room == 0:
            raise Problem("unavailable")
        while len(self._threads) < self._thread_count:  # from the first request on
            thread = threading.Thread(target=self._work, name=self._name, daemon=True)
            thread.start()
            self._threads.append(thread)
        self._room -= 1
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Reply] = loop.create_future()
        environ[WAITING], environ[FOUND_AHEAD] = self._head_of_queue, {}
        self._waiting[reply] = environ
        self._jobs.put(reply)
        timer = loop.call_later(self._patience, self._refuse, reply)
        try:
            return await reply
        finally:
            timer.cancel()
            self._waiting.pop(reply, None)
            self._room += 1

    def stop(self) -> None:
        """Waits for the requests in hand, also those whose clients have left."""
        threads, self._threads = self._threads, []
        for _ in threads:
            self._jobs.put(None)
        for thread in threads:
            thread.join()

    def _head_of_queue(self, most: int) -> list[WSGIEnvironment]:
        try:
            return list(islice(self._waiting.values(), most))
        except RuntimeError:  # another thread changed it in mid-look
            return []

    def _refuse(self, reply: asyncio.Future[Reply]) -> None:
        if self._waiting.pop(reply, None) is not None:
            _settle(reply, Problem("unavailable"))

    def _work(self) -> None:
        while reply := self._jobs.get():
            self._run(reply)
            del reply  # or an idle thread would keep the last body

    def _run(self, reply: asyncio.Future[Reply]) -> None:
        if (environ := self._waiting.pop(reply, None)) is None:
            return
        outcome: Reply | Exception
        try:
            outcome = call_wsgi(self._application, environ)
        except Exception as error:
            outcome = error
        with suppress(RuntimeError):  # the loop has closed
            reply.get_loop().call_soon_threadsafe(_settle, reply, outcome)


def _settle(reply: asyncio.Future[Reply], outcome: Reply | Exception) -> None:
    if reply.cancelled():
        return
    if isinstance(outcome, Exception):
        reply.set_exception(outcome)
    else:
        reply.set_result(outcome)
