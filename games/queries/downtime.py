"""In which stretches of time nobody could play."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models.functions import Now

from games.models import Outage, Pulse

OUTAGE_FROM = timedelta(seconds=30)
SILENT_FROM = timedelta(seconds=5)


class Downtime(NamedTuple):
    spans: list[tuple[datetime, datetime]]  # in order of their beginnings; they may overlap
    web_is_silent: bool  # which may yet turn out to be an outage


def pulses() -> dict[str, tuple[datetime, datetime]]:
    """Each part's last pulse, and the present moment by the same clock."""
    return {part: (at, now) for part, at, now in Pulse.objects.annotate(now=Now()).values_list("part", "at", "now")}


def read() -> Downtime:
    # Pulses first: a gap that is closed between the two statements is then seen twice, rather than not at all.
    latest = pulses()
    spans = [(at, now) for at, now in latest.values() if now - at >= OUTAGE_FROM]
    spans += Outage.objects.values_list("began", "ended")
    silent = "web" in latest and latest["web"][1] - latest["web"][0] >= SILENT_FROM
    return Downtime(sorted(spans), silent)
