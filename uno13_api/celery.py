"""The Celery application. Tasks only ask for a look at the database, so a lost or repeated one does no harm."""

import os
from pathlib import Path
from typing import Any

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno13_api.settings")

app = Celery("uno13", broker=settings.REDIS_URL)
app.conf.update(
    imports=["games.tasks"],
    task_default_queue="turns",
    task_routes={"games.tasks.deliver_notices": {"queue": "notices"}},
    task_ignore_result=True,
    task_publish_retry=False,  # beat sends the next one in a second
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,  # mail to the console stays readable
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        "global_keyprefix": settings.UNO13_REDIS_PREFIX,
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        # An acknowledgement that fails in Redis keeps its prefetch slot for good, and the worker then takes no more.
        "ack_emulation": False,
    },
    beat_scheduler="celery.beat:Scheduler",  # keeps no file
    beat_schedule={
        "sweep": {"task": "games.tasks.sweep", "schedule": 1, "options": {"expires": 2}},
        "notices": {"task": "games.tasks.deliver_notices", "schedule": 1, "options": {"expires": 2}},
        "housekeeping": {"task": "games.tasks.housekeeping", "schedule": 3600, "options": {"expires": 3600}},
    },
)


@signals.setup_logging.connect
def keep_our_logging(**kwargs: Any) -> None:
    """Celery replaces the logging set-up unless this signal has a receiver."""


@signals.after_task_publish.connect
@signals.task_success.connect
def show_signs_of_life(**kwargs: Any) -> None:
    """A health check reads this file's age, which proves more than a ping would: tasks are really flowing."""
    if settings.UNO13_HEARTBEAT_FILE:
        Path(settings.UNO13_HEARTBEAT_FILE).touch()
