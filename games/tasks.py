"""Celery's entries to the background work. Beat sends them; none carries state, so a lost one costs nothing."""

from celery import shared_task

from games.actions import housekeeping as cleaning
from games.actions import sweep as sweeping
from games.notices import delivery


@shared_task
def sweep() -> int:
    return sweeping.sweep()


@shared_task
def deliver_notices() -> int:
    return delivery.deliver_due()


@shared_task
def housekeeping() -> None:
    cleaning.clean_up()
