"""Metrics' values in mapped files, which outlive a full disk.

A new series takes a new piece of its file. With no room for that, the kernel would end the process with SIGBUS, and the
first 503 on a full disk is just such a series.
"""

import shutil
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

SPARE_BYTES = 1024 * 1024  # for what others write between the look and our own write


def when_there_is_room(mapped_value: Callable[..., Any], folder: Path) -> Callable[..., Any]:
    """Takes the place of the library's class of values."""

    def map_if_possible(*args: Any, **kwargs: Any) -> Any:
        return mapped_value(*args, **kwargs) if shutil.disk_usage(folder).free >= SPARE_BYTES else None

    def value(*args: Any, **kwargs: Any) -> Any:
        attempt = partial(map_if_possible, *args, **kwargs)
        return attempt() or _Unmapped(attempt)

    return value


class _Unmapped:
    """Counts in memory, and hands its count on with the first change after room has been made."""

    def __init__(self, attempt: Callable[[], Any]) -> None:
        self._attempt, self._lock = attempt, threading.Lock()
        self._mapped: Any = None
        self._held = 0.0

    def inc(self, amount: float) -> None:
        with self._lock:
            self._held += amount
            if self._is_mapped():
                self._mapped.inc(self._held)
                self._held = 0.0

    def set(self, value: float, timestamp: float | None = None) -> None:
        with self._lock:
            self._held = value
            if self._is_mapped():
                self._mapped.set(value)
                self._held = 0.0

    def get(self) -> float:
        with self._lock:
            return float(self._mapped.get()) if self._mapped else self._held

    def get_exemplar(self) -> None:
        """Mapped values keep none either."""

    def _is_mapped(self) -> bool:
        self._mapped = self._mapped or self._attempt()
        return self._mapped is not None
