"""Giving the running clock back the time in which the service was down."""

from datetime import timedelta

from games.change.change import Change
from games.queries.downtime import Downtime
from games.table import clocks


def give_back(change: Change, downtime: Downtime) -> None:
    ahead = timedelta(seconds=change.table.time_offset)
    spans = [(began + ahead, ended + ahead) for began, ended in downtime.spans]
    if given := clocks.give_back(change.table, spans, change.now):
        change.record("outage", [given], by="system", seat=given.seat)
