"""Noticing outages by the gaps in a pulse, and seeing that the sweep comes to every clock that ran in one."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from games.models import Match, Outage, Pulse
from games.queries import downtime

logger = logging.getLogger(__name__)

PULSE_EVERY = timedelta(seconds=2)
WOKEN_AT_ONCE = 100
_ROUNDING = timedelta(seconds=1)  # SQLite compares times as text, and writes its own with fewer digits


def beat(part: str) -> None:
    if (last := downtime.pulses().get(part)) is None:
        Pulse.objects.bulk_create([Pulse(part=part, at=Now())], ignore_conflicts=True)
        return
    at, now = last
    if abs(now - at) < PULSE_EVERY:
        return
    with transaction.atomic():
        # Of the processes that come back together, only one still finds the old pulse.
        if (
            Pulse.objects.filter(part=part, at__range=(at - _ROUNDING, at + _ROUNDING)).update(at=now)
            and now - at >= downtime.OUTAGE_FROM
        ):
            Outage.objects.create(part=part, began=at, ended=now)
            logger.warning("An outage has ended", extra={"part": part, "seconds": round((now - at).total_seconds())})


def wake_some_matches() -> None:
    """A few at a time, so that players' moves go first. A match that falls due sooner gets its time back then."""
    unsettled = Outage.objects.filter(settled=False)
    if not unsettled.exists():
        return
    with transaction.atomic():
        if (outage := unsettled.select_for_update(skip_locked=True).order_by("pk").first()) is None:
            return
        timed = Match.objects.filter(due_at__isnull=False, deadline__isnull=False, started_at__lt=outage.ended)
        timed = timed.filter(pk__gt=outage.woken_to) if outage.woken_to else timed
        ids, now = list(timed.order_by("pk").values_list("pk", flat=True)[:WOKEN_AT_ONCE]), timezone.now()
        Match.objects.filter(pk__in=ids, due_at__gt=now).update(due_at=now)
        outage.woken_to, outage.settled = ids[-1] if ids else None, len(ids) < WOKEN_AT_ONCE
        outage.save(update_fields=["woken_to", "settled"])
