"""When a player's clock runs: always, but for quiet hours and vacations. Arithmetic only."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct

Pause = Literal["vacation", "quiet_hours"]

DAY = timedelta(days=1)
NEVER = datetime.max.replace(tzinfo=UTC)


class Availability(Struct, frozen=True, omit_defaults=True):
    time_zone: str = "UTC"
    quiet_start: time | None = None
    quiet_end: time | None = None
    quiet_from: datetime | None = None
    vacation_start: datetime | None = None
    vacation_end: datetime | None = None

    def stretch(self, at: datetime) -> tuple[Pause | None, datetime]:
        """Why the clock is stopped at this moment, if it is, and until when that holds."""
        until = NEVER
        if self.vacation_start and self.vacation_end and at < self.vacation_end:
            if self.vacation_start <= at:
                return "vacation", self.vacation_end
            until = self.vacation_start
        for start, end in self.quiet_windows(at):
            if at < end:
                return ("quiet_hours", min(end, until)) if start <= at else (None, min(start, until))
        return None, until

    def running_seconds(self, since: datetime, until: datetime) -> float:
        seconds = 0.0
        while since < until:
            pause, end = self.stretch(since)
            if pause is None:
                seconds += (min(end, until) - since).total_seconds()
            since = end
        return seconds

    def after(self, since: datetime, seconds: float) -> datetime:
        """The moment at which the clock has run for that many seconds."""
        left = timedelta(seconds=seconds)
        while left > timedelta(0):
            pause, end = self.stretch(since)
            if pause is None:
                if left <= end - since:
                    return since + left
                left -= end - since
            since = end
        return since

    def quiet_windows(self, around: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each day's quiet hours in UTC, without end, from two days before."""
        if self.quiet_start is None or self.quiet_end is None or self.quiet_start == self.quiet_end:
            return
        zone = ZoneInfo(self.time_zone)
        overnight = DAY if self.quiet_end < self.quiet_start else timedelta(0)
        day = around.astimezone(zone).date() - 2 * DAY
        while True:
            # Each end is converted by itself, so a night with a daylight-saving change has its true length.
            start = datetime.combine(day, self.quiet_start, zone).astimezone(UTC)
            end = datetime.combine(day + overnight, self.quiet_end, zone).astimezone(UTC)
            start = max(start, self.quiet_from or start)
            if start < end:
                yield start, end
            day += DAY


ALWAYS = Availability()


def quiet_from_after_change(before: Availability, now: datetime) -> datetime:
    """New hours count from a day after the last quiet spell began, so that switching can't chain two spells."""
    earliest = max(now, before.quiet_from or now)
    for start, _ in before.quiet_windows(now):
        if start > now:
            break
        earliest = max(earliest, start + DAY)
    return earliest
