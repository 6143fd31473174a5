"""Gives each web worker a core of its own.

A worker's threads take turns at Python's one lock, several times a request. Between cores each turn costs a wake-up
and a cold cache; on one core it costs next to nothing. Under SCHED_BATCH a thread that is woken does not
interrupt the running one only to find the lock taken.
"""

import os
import socket
import sys
from contextlib import suppress

from django.conf import settings

_claims: list[socket.socket] = []


def keep_to_one() -> None:
    """Call in a worker before it starts threads. Only with a worker for every core: else some cores would lie idle."""
    if sys.platform != "linux" or not settings.UNO13_PIN_WORKERS:
        return
    cores = os.sched_getaffinity(0)
    if len(cores) != settings.UNO13_WEB_WORKERS:
        return
    for core in sorted(cores):
        if _claim(core):
            os.sched_setaffinity(0, {core})
            with suppress(OSError):  # a sandbox may forbid it, or know no such policy
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            return


def _claim(core: int) -> bool:
    """A socket's abstract name is freed with its process, so a worker's replacement gets the same core."""
    claim = socket.socket(socket.AF_UNIX)
    try:
        claim.bind(f"\0uno13-{os.getppid()}-{settings.UNO13_PORT}-{core}")
    except OSError:
        claim.close()
        return False
    _claims.append(claim)
    return True
