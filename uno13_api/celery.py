"""The Celery application, which runs `uno13_api.jobs`."""

import os
import ssl
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from celery import Celery, beat, schedules, signals
from django.conf import settings

from uno13_api.jobs import JOBS, Job
from uno13_api.lib import redis_calls

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno13_api.settings")

MOST_WAITING = 8  # tasks in a queue: one run does the work of all that were left out
FREQUENT_SECONDS = 60

_STARTED = datetime.now(UTC) - timedelta(seconds=time.monotonic())


def _steady_now() -> datetime:
    """A clock that is set back would otherwise stop beat for as long."""
    return _STARTED + timedelta(seconds=time.monotonic())


class Beat(beat.Scheduler):
    """Keeps no file, and lets no backlog grow. Celery's `expires` would trust two machines' clocks to agree."""

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery would wake 10 ms early, and spin until the task is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        queue = f"{settings.UNO13_REDIS_PREFIX}{entry.options['queue']}"
        waiting: Any = redis_calls.attempt(lambda server: server.llen(queue)) or 0
        if waiting < MOST_WAITING or entry.schedule.seconds > FREQUENT_SECONDS:
            super().apply_entry(entry, producer)
        else:
            show_signs_of_life()


app = Celery("uno13", broker=settings.REDIS_URL)
app.conf.update(
    task_default_queue="turns",
    task_ignore_result=True,
    task_publish_retry=False,  # beat sends the next one in a moment
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,  # mail to the console stays readable
    worker_enable_remote_control=False,
    CELERY_DB_REUSE_MAX=sys.maxsize,  # else the connection, and its prepared statements, end with every task
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        "global_keyprefix": settings.UNO13_REDIS_PREFIX,
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        # An acknowledgement that fails in Redis keeps its prefetch slot for good, and the worker then takes no more.
        "ack_emulation": False,
    },
    beat_scheduler=f"{__name__}:Beat",
    beat_schedule={
        job.task: {
            "task": job.task,
            "schedule": schedules.schedule(job.every, nowfun=_steady_now),
            "options": {"queue": job.queue},
            "last_run_at": _steady_now() - timedelta(seconds=job.every),  # so that restarts cannot starve a rare job
        }
        for job in JOBS
    },
)
if (settings.REDIS_URL or "").startswith("rediss:"):
    # Left alone, Celery would take any certificate.
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


def _register(job: Job) -> None:
    @app.task(name=job.task, queue=job.queue)
    def run() -> None:
        job.run()


for _job in JOBS:
    _register(_job)


@signals.setup_logging.connect
def keep_our_logging(**kwargs: Any) -> None:
    """Celery replaces the logging set-up unless this signal has a receiver."""


@signals.after_task_publish.connect
@signals.task_success.connect
def show_signs_of_life(**kwargs: Any) -> None:
    """A health check reads this file's age, which proves more than a ping would: tasks are really flowing."""
    if settings.UNO13_HEARTBEAT_FILE:
        Path(settings.UNO13_HEARTBEAT_FILE).touch()
