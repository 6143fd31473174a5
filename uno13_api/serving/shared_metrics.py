"""Adds up the metrics of every process that shares a data folder.

Who is alive is told by file locks: they end with their process, even a killed one, and hold across containers.
"""

import fcntl
import os
import socket
from pathlib import Path

from django.conf import settings
from prometheus_client import REGISTRY, CollectorRegistry, multiprocess, values

from uno13_api.serving.metric_values import when_there_is_room

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_HOST = socket.gethostname().replace("_", "-")  # the library splits its file names at underscores


def join() -> None:
    """Call before any collector exists. The first process to start clears what an earlier run left."""
    folder = settings.UNO13_DATA_DIR / "metrics"
    folder.mkdir(exist_ok=True)
    everybody = _open(folder / "running")
    if _try_lock(everybody):
        for left in folder.glob("*.*"):
            left.unlink()
    fcntl.flock(everybody, fcntl.LOCK_SH)
    os.environ[_FOLDER] = str(folder)
    mapped_value = values.MultiProcessValue(_process_name)  # type: ignore[no-untyped-call]
    values.ValueClass = when_there_is_room(mapped_value, folder)


def keep_gauges() -> None:
    """Makes this process's gauges count for as long as it lives."""
    fcntl.flock(_open(Path(os.environ[_FOLDER], f"{_process_name()}.alive")), fcntl.LOCK_EX)
    from uno13_api.lib.metrics import STREAMS  # not before `join`

    STREAMS.set(0)  # a restarted container has the name and process id of the dead one, and so its file


def anybody_running() -> bool:
    """Whether a process that serves from this data folder is alive."""
    path = settings.UNO13_DATA_DIR / "metrics" / "running"
    if not path.exists():
        return False
    descriptor = _open(path)
    try:
        return not _try_lock(descriptor)
    finally:
        os.close(descriptor)


def registry() -> CollectorRegistry:
    if _FOLDER not in os.environ:
        return REGISTRY
    for path in Path(os.environ[_FOLDER]).glob("*.alive"):
        descriptor = _open(path)
        if _try_lock(descriptor):
            multiprocess.mark_process_dead(path.stem)  # type: ignore[no-untyped-call]
        os.close(descriptor)
    everybody = CollectorRegistry()
    multiprocess.MultiProcessCollector(everybody)  # type: ignore[no-untyped-call]
    return everybody


def _process_name() -> str:
    return f"{_HOST}-{os.getpid()}"  # containers repeat each other's process ids


def _open(path: Path) -> int:
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
