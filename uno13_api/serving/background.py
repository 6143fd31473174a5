"""On SQLite, threads in the web process do what Celery does elsewhere, by the same functions."""

import logging
import threading
from collections.abc import Callable

from django.db import close_old_connections, connections

from games.actions import uptime
from uno13_api.jobs import JOBS

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        for job in JOBS:
            self.repeat(job.run, every=job.every, name=job.task)

    def repeat(self, job: Callable[[], object], *, every: float, name: str) -> None:
        thread = threading.Thread(target=self._loop, args=(job, every), name=name, daemon=True)
        self._threads.append(thread)
        thread.start()

    def stop(self, patience: float = 3) -> None:
        """A job that is cut short loses nothing: its transaction rolls back, and it is due again at the next start."""
        self._stopping.set()
        for thread in self._threads:
            thread.join(patience)

    def _loop(self, job: Callable[[], object], every: float) -> None:
        while not self._stopping.is_set():
            try:
                job()
            except Exception:
                log.exception("A background job failed", extra={"job": threading.current_thread().name})
            self._stopping.wait(every)
        connections.close_all()


def keep_web_pulse() -> None:
    """Every web process, on any database, shows that players can reach the service: see `games.actions.uptime`."""

    def beat() -> None:
        try:
            uptime.beat("web")
        finally:
            close_old_connections()

    Background().repeat(beat, every=1, name="pulse")
