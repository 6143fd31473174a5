"""Sending many things for the price of one, with no delay while they are few."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


class Batches(Generic[T]):
    """`send` runs on a thread of its own, at most once in `pause` seconds, and before the process exits."""

    def __init__(self, send: Callable[[list[T]], None], *, pause: float, name: str) -> None:
        self._send, self._pause = send, pause
        self._sender = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._lock = threading.Lock()
        self._held: list[T] = []
        self._sending = False

    def add(self, item: T) -> None:
        with self._lock:
            self._held.append(item)
            if not self._sending:
                self._sender.submit(self._send_while_any)
                self._sending = True

    def _send_while_any(self) -> None:
        while batch := self._take():
            try:
                self._send(batch)
            except Exception:
                log.exception("Sending a batch failed")
            time.sleep(self._pause)

    def _take(self) -> list[T]:
        with self._lock:
            batch, self._held = self._held, []
            self._sending = bool(batch)
        return batch
