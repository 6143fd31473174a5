from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from players.availability import Availability, quiet_from_after_change

HOUR = 3600
RIGA_NIGHTS = Availability("Europe/Riga", time(23), time(7))
ZONES = ["UTC", "Europe/Riga", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe", "Pacific/Kiritimati"]


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.mark.parametrize(
    ("noon", "quiet_hours"), [(utc(2027, 1, 9, 12), 8), (utc(2027, 3, 27, 12), 7), (utc(2027, 10, 30, 12), 9)]
)
def test_a_night_has_its_true_length_across_a_daylight_saving_change(noon, quiet_hours):
    assert RIGA_NIGHTS.after(noon, 12 * HOUR) == noon + timedelta(hours=12 + quiet_hours)


def test_quiet_hours_inside_the_skipped_hour_stop_nothing_that_night():
    skipped = Availability("Europe/Riga", time(3, 30), time(4, 15))
    assert skipped.running_seconds(utc(2027, 3, 27, 12), utc(2027, 3, 28, 12)) == 24 * HOUR


def test_a_vacation_and_quiet_hours_are_not_counted_twice():
    away = replace(RIGA_NIGHTS, vacation_start=utc(2027, 1, 9, 23), vacation_end=utc(2027, 1, 10, 23))
    assert away.stretch(utc(2027, 1, 10, 1))[0] == "vacation"
    assert away.after(utc(2027, 1, 9, 20), 2 * HOUR) == utc(2027, 1, 11, 6)


schedules = st.builds(
    lambda zone, hour, length: Availability(zone, time(hour), time((hour + length) % 24)),
    st.sampled_from(ZONES),
    st.integers(0, 23),
    st.integers(1, 12),
)
moments = st.integers(0, 365 * 24 * 60).map(lambda minutes: utc(2027, 1, 1) + timedelta(minutes=minutes))


@given(schedules, moments, st.integers(1, 14 * 24 * HOUR))
def test_the_clock_has_run_exactly_its_seconds_at_the_deadline(schedule, start, seconds):
    assert schedule.running_seconds(start, schedule.after(start, seconds)) == seconds


@given(st.lists(st.tuples(schedules, st.integers(1, 20)), min_size=5, max_size=30))
def test_no_way_of_switching_gives_more_than_twelve_quiet_hours_a_day(switches):
    now = start = utc(2027, 1, 4)
    schedule, running = Availability(), 0.0
    for wanted, hours in switches:
        schedule = replace(wanted, quiet_from=quiet_from_after_change(schedule, now))
        running += schedule.running_seconds(now, now := now + timedelta(hours=hours))
    quiet_hours = ((now - start).total_seconds() - running) / HOUR
    assert quiet_hours <= 12 * ((now - start).days + 1)
