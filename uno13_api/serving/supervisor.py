"""`uno13 serve`: migrates, starts every process of the mode in use, and stops them all together."""

import multiprocessing
import os
import signal
import socket
import sys
import time
from multiprocessing.connection import wait

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections

from uno13_api.serving import processes

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def serve() -> int:
    processes.listening_address()
    processes.prepare()
    call_command("migrate", interactive=False, verbosity=0)
    connections.close_all()  # a connection must not be shared with a fork

    # Two workers, so that a crowd of deadlines is cleared as fast as moves are made.
    names = ["web", "worker", "worker", "notices", "beat"] if settings.REDIS_URL else ["web"]
    children = [multiprocessing.Process(target=_child, args=(name, os.getpid()), name=name) for name in names]
    stops: list[int] = []
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda number, frame: stops.append(number))
    for child in children:
        child.start()
    try:
        announced = False
        while not stops and not wait([child.sentinel for child in children], timeout=0.25 if announced else 0.05):
            if not announced and (announced := _listening()):
                _announce()
        if stops:
            return 0
        print("uno13: one of the processes ended, so all are stopping.", file=sys.stderr)
        return 1
    finally:
        _stop(children)


def _child(name: str, parent: int) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    processes.follow_parent(parent)
    django.setup()  # where children are spawned instead of forked
    processes.run(name)


def _stop(children: list[multiprocessing.Process]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + processes.GRACE_SECONDS + 2
    for child in children:
        child.join(max(0, deadline - time.monotonic()))
        child.kill()
        child.join()


def _local_host() -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.UNO13_HOST, settings.UNO13_HOST)


def _listening() -> bool:
    try:
        socket.create_connection((_local_host(), settings.UNO13_PORT), timeout=1).close()
    except OSError:
        return False
    return True


def _announce() -> None:
    host = f"[{_local_host()}]" if ":" in _local_host() else _local_host()
    url = f"http://{host}:{settings.UNO13_PORT}"
    store = "PostgreSQL and Redis, with Celery" if settings.REDIS_URL else f"SQLite, in {settings.UNO13_DATA_DIR}"
    print(
        f"UNO13 is running on {store}. Ctrl-C stops it.\n"
        f"  Play   {url}/\n"
        f"  API    {url}/api/v1\n"
        f"  Docs   {url}/api/docs\n"
        f"  Admin  {url}/admin/",
        flush=True,
    )
