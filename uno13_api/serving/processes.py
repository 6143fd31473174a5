"""Each kind of process. `uno13 serve` runs them all; docker-compose.yml gives each a container."""

import contextlib
import errno
import gc
import os
import resource
import signal
import socket
import threading
import time
from importlib import import_module
from typing import Any

import django
from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand

from uno13_api.lib.postgres.connection import limit_time
from uno13_api.serving import cores, shared_metrics

GRACE_SECONDS = 10  # how long work in hand may take to finish after SIGTERM
SPARE_CONNECTIONS = 4096  # beyond the streams, so that a full house of streams leaves room for requests

_QUIET = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
_CELERY = {
    "worker": ["worker", "--queues=turns", "--pool=solo", "--concurrency=1", *_QUIET],
    "notices": ["worker", "--queues=notices", "--pool=solo", "--concurrency=1", *_QUIET],
    "beat": ["beat"],
}


def prepare() -> None:
    """Loads the application once, before any fork."""
    shared_metrics.join()
    django.setup()
    BaseCommand().check(fail_level=checks.ERROR)  # also imports every view
    gc.freeze()  # what is loaded by now stays for good, and need not be searched for garbage
    gc.set_threshold(10_000)  # nearly all that a request makes is freed before then, without a search


def run(name: str) -> None:
    if name != "web" and settings.REDIS_URL is None:
        raise ImproperlyConfigured(f"`uno13 {name}` needs DATABASE_URL and REDIS_URL. On SQLite, use `uno13 serve`.")
    if name in _CELERY:
        limit_time()
        from uno13_api.celery import app

        app.start(["--quiet", *_CELERY[name]])
    else:
        _serve_http(wsgi=name == "rest")


def listening_address() -> tuple[socket.AddressFamily, str]:
    """Where to listen, once it is known to be free: granian would share a port with another granian in silence."""
    host, port = settings.UNO13_HOST, settings.UNO13_PORT
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ImproperlyConfigured(f"Port {port} is in use. Stop what holds it, or set PORT to another.") from None
        raise ImproperlyConfigured(f"Cannot listen on {host}:{port} (UNO13_HOST, PORT): {error.strerror}.") from None
    return family, str(address[0])


def follow_parent(parent: int) -> None:
    """Ends this process after its parent, even one that was killed outright."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, name="follow-parent", daemon=True).start()


def _serve_http(*, wsgi: bool) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels

    connections = settings.UNO13_MAX_STREAMS + SPARE_CONNECTIONS
    _raise_file_limit(connections + 1024)
    server = Granian(
        "uno13_api.wsgi" if wsgi else "uno13_api.asgi",
        address=listening_address()[1],
        port=settings.UNO13_PORT,
        interface=Interfaces.WSGI if wsgi else Interfaces.ASGI,
        workers=settings.UNO13_WEB_WORKERS,
        blocking_threads=settings.UNO13_WEB_THREADS if wsgi else 1,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=64 * 1024),  # bounds the request line and headers
        websockets=False,
        backlog=4096,
        backpressure=connections,
        respawn_failed_workers=True,
        workers_kill_timeout=GRACE_SECONDS,
        log_level=LogLevels.warning,
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
    )
    server.serve(target_loader=_load_in_worker)


def _load_in_worker(module: str) -> Any:
    cores.keep_to_one()
    follow_parent(os.getppid())
    django.setup()  # where workers are spawned instead of forked
    shared_metrics.keep_gauges()
    limit_time()
    application = import_module(module).application
    import_module("uno13_api.serving.background").keep_web_pulse()  # it needs Django set up
    return application


def _raise_file_limit(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with contextlib.suppress(ValueError):  # macOS has a lower ceiling than it admits to
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard)
            )
